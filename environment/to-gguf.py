"""Converts a SmolLM2 or SmolLM3 checkpoint to an 8-bit GGUF file for llama.cpp, whose conda-forge build has no converter.

    python to-gguf.py MODEL OUT.gguf

MODEL is a name on the Hugging Face Hub or a folder. Needs gguf, huggingface_hub and safetensors.
"""

import json
import sys
from pathlib import Path

import gguf
import numpy as np
import safetensors
from huggingface_hub import snapshot_download

Q8 = gguf.GGMLQuantizationType.Q8_0
# By model type and the steps that split text before the merges: llama.cpp's name for that splitting.
SPLITTINGS = {("llama", "Digits", "ByteLevel"): "smollm", ("smollm3", "Split", "ByteLevel"): "llama-bpe"}


def fetch(model, patterns):
    if Path(model).is_dir():
        return Path(model)
    try:
        return Path(snapshot_download(model, allow_patterns=patterns))
    except (OSError, ValueError) as error:
        sys.exit(f"{model} is no folder and could not be downloaded: {error}")


def read_json(file):
    if not file.is_file():
        sys.exit(f"{file} is missing.")
    return json.loads(file.read_text(encoding="utf-8"))


def describe_network(writer, config):
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q8_0)
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config.get("rope_parameters", config)["rope_theta"])


def token_type(added):
    if added is None:
        return gguf.TokenType.NORMAL
    # A reply shows no control token, and the reasoning tags must stay in it.
    return gguf.TokenType.CONTROL if added["special"] else gguf.TokenType.USER_DEFINED


def describe_tokenizer(writer, config, tokenizer, splitting, template):
    added = {token["content"]: token for token in tokenizer["added_tokens"]}
    ids = tokenizer["model"]["vocab"] | {content: token["id"] for content, token in added.items()}
    tokens = sorted(ids, key=ids.get)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(splitting)
    writer.add_token_list(tokens)
    writer.add_token_types([token_type(added.get(token)) for token in tokens])
    writer.add_token_merges([pair if isinstance(pair, str) else " ".join(pair) for pair in tokenizer["model"]["merges"]])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    writer.add_chat_template(template)


def as_float32(tensor):
    if tensor["dtype"] == "BF16":
        # NumPy has no bfloat16, which is the upper half of a float32.
        values = (np.frombuffer(tensor["data"], "<u2").astype("<u4") << 16).view("<f4")
    else:
        values = np.frombuffer(tensor["data"], {"F16": "<f2", "F32": "<f4"}[tensor["dtype"]]).astype("<f4")
    return values.reshape(tensor["shape"])


def pair_rotary_rows(weight, heads):
    """Transformers rotates row i of a head with row i + half; llama.cpp rotates neighbours."""
    return weight.reshape(heads, 2, -1, weight.shape[1]).transpose(0, 2, 1, 3).reshape(weight.shape)


def add_weights(writer, config, files):
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    rotated = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    for file in files:
        for key, tensor in sorted(safetensors.deserialize(file.read_bytes()), key=lambda entry: entry[0]):
            weight = as_float32(tensor)
            if heads := rotated.get(key.split(".")[-2]):
                weight = pair_rotary_rows(weight, heads)
            name = names.get_name(key, try_suffixes=[".weight"])
            if weight.ndim == 1:
                writer.add_tensor(name, weight)
            else:
                writer.add_tensor(name, gguf.quants.quantize(weight, Q8), raw_dtype=Q8)


def convert(model, out):
    folder = fetch(model, ["config.json", "tokenizer.json", "tokenizer_config.json", "chat_template.jinja"])
    config = read_json(folder / "config.json")
    tokenizer = read_json(folder / "tokenizer.json")
    splitters = [step["type"] for step in (tokenizer.get("pre_tokenizer") or {}).get("pretokenizers", [])]
    splitting = SPLITTINGS.get((config.get("model_type"), *splitters))
    if not splitting or config.get("rope_scaling"):
        sys.exit(f"{model} is no SmolLM2 or SmolLM3 checkpoint. Convert it with llama.cpp's convert_hf_to_gguf.py.")
    template = read_json(folder / "tokenizer_config.json").get("chat_template")
    if (folder / "chat_template.jinja").is_file():
        template = (folder / "chat_template.jinja").read_text(encoding="utf-8")
    if not template:
        sys.exit(f"{model} has no chat template. Use an -Instruct checkpoint.")
    files = sorted(fetch(model, ["model*.safetensors"]).glob("model*.safetensors"))
    if not files:
        sys.exit(f"{model} has no safetensors weights.")

    # Written aside and renamed, so that an interrupted conversion is never served.
    draft = out.with_name(f"{out.name}.part")
    writer = gguf.GGUFWriter(draft, config["model_type"])
    describe_network(writer, config)
    describe_tokenizer(writer, config, tokenizer, splitting, template)
    add_weights(writer, config, files)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    draft.replace(out)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    convert(sys.argv[1], Path(sys.argv[2]))
