"""Writes the tiny random ONNX exports of src/model/testing, and in exports.json what PyTorch makes of their models.

    python environment/reference/tiny_exports.py    (torch, transformers, onnx)

Their inputs and outputs are named as Optimum names them. They borrow the tokenizers of tiny_checkpoints.py.
"""

import json
import shutil

import onnx
import torch
import transformers as hf
from model_values import CHATS, DATE, LONG_CHAT, SENTENCES, TESTING, chat_values, packed

WORDS = json.loads((TESTING / "tiny-llama/config.json").read_text())["vocab_size"]
TOKENS = {0: "batch_size", 1: "sequence_length"}


def prepared(name, model, lender, files):
    folder = TESTING / name
    shutil.rmtree(folder, ignore_errors=True)
    model.eval().config.save_pretrained(folder)
    for file in files:
        shutil.copy(TESTING / lender / file, folder)
    return folder, hf.PreTrainedTokenizerFast.from_pretrained(folder)


def export(model, forward, example, file, inputs, outputs):
    wrapper = type("Exported", (torch.nn.Module,), {"forward": lambda _, *tensors: forward(*tensors)})()
    wrapper.model = model
    file.parent.mkdir(exist_ok=True)
    names = dict(input_names=list(inputs), output_names=list(outputs), dynamic_axes=inputs | outputs)
    torch.onnx.export(wrapper.eval(), example, file, **names, opset_version=17, dynamo=False)


def encoder():
    """DistilBERT, with its graph at the top of the folder, where Optimum's exporter puts it."""
    sizes = dict(vocab_size=WORDS, dim=16, hidden_dim=32, n_layers=2, n_heads=2, max_position_embeddings=128)
    model = hf.DistilBertModel(hf.DistilBertConfig(**sizes, initializer_range=0.3, attn_implementation="eager"))
    folder, tokenizer = prepared("exported-distilbert", model, "tiny-bert", ["tokenizer.json", "tokenizer_config.json"])
    forward = lambda ids, mask: model(ids, attention_mask=(1.0 - mask[:, None, None, :]) * -1e9).last_hidden_state
    ids = torch.ones(1, 5, dtype=torch.long)
    inputs = {"input_ids": TOKENS, "attention_mask": TOKENS}
    export(model, forward, (ids, ids.clone()), folder / "model.onnx", inputs, {"last_hidden_state": TOKENS})
    framed = [(text, tokenizer.encode(text)) for text in SENTENCES]
    return [{"text": text, "states": packed(model(torch.tensor([ids])).last_hidden_state[0, 1:-1])} for text, ids in framed]


def decoder():
    """Qwen3, laid out as on the hub: in onnx/, with a KV cache, and with its weights in a file of their own."""
    sizes = dict(vocab_size=WORDS, hidden_size=16, intermediate_size=32, num_hidden_layers=2, head_dim=8)
    sizes |= dict(num_attention_heads=4, num_key_value_heads=2, max_position_embeddings=1024, eos_token_id=2)
    model = hf.Qwen3ForCausalLM(hf.Qwen3Config(**sizes, initializer_range=0.3, attn_implementation="eager"))
    files = ["tokenizer.json", "tokenizer_config.json", "generation_config.json"]
    folder, tokenizer = prepared("exported-qwen3", model, "tiny-llama", files)

    def forward(ids, mask, positions, *past):
        cache = hf.DynamicCache()
        for layer in range(2):
            cache.update(past[2 * layer], past[2 * layer + 1], layer)
        hidden = (mask.cumsum(1)[:, None, None, :] - 1 > positions[:, None, :, None]) * -1e9
        logits = model(ids, attention_mask={"full_attention": hidden}, position_ids=positions, past_key_values=cache).logits
        return logits, *(tensor for layer in cache.layers for tensor in (layer.keys, layer.values))

    parts = [f"{layer}.{part}" for layer in range(2) for part in ("key", "value")]
    inputs = {"input_ids": TOKENS, "attention_mask": {0: "batch_size", 1: "total_length"}, "position_ids": TOKENS}
    inputs |= {f"past_key_values.{part}": {0: "batch_size", 2: "past_sequence_length"} for part in parts}
    outputs = {"logits": TOKENS} | {f"present.{part}": {0: "batch_size", 2: "total_length"} for part in parts}
    ones = lambda length: torch.ones(1, length, dtype=torch.long)
    example = (ones(3), ones(5), torch.tensor([[2, 3, 4]]), *(torch.zeros(1, 2, 2, 8) for _ in parts))
    file = folder / "onnx/model.onnx"
    export(model, forward, example, file, inputs, outputs)
    onnx.save(onnx.load(file), file, save_as_external_data=True, location="model.onnx_data")
    chats = [chat_values(model, tokenizer, messages, tiny=True) for messages in [*CHATS, LONG_CHAT]]
    return [{key: chat[key] for key in ("messages", "prompt", "reply", "forms")} for chat in chats]


torch.manual_seed(1)
with torch.no_grad():
    values = {"date": DATE, "texts": encoder(), "chats": decoder()}
(TESTING / "exports.json").write_text(json.dumps(values, separators=(",", ":")) + "\n")
