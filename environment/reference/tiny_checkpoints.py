"""Writes the tiny random checkpoints of src/model/testing. Run model_values.py afterwards.

    python environment/reference/tiny_checkpoints.py    (torch, transformers, sentencepiece)
"""

import json
import shutil

import torch
import transformers as hf
from tiny_tokenizers import ROOT, WORDS, as_released, byte_pairs, unigram, word_piece

FOLDER = ROOT / "src/model/testing"
ENCODER = dict(vocab_size=WORDS, hidden_size=32, intermediate_size=80, num_hidden_layers=4, num_attention_heads=2)
DECODER = dict(ENCODER, num_hidden_layers=2, num_attention_heads=4, num_key_value_heads=2, head_dim=16)
DECODER |= dict(max_position_embeddings=16384, bos_token_id=1, eos_token_id=2, pad_token_id=0)
LLAMA3 = dict(rope_type="llama3", low_freq_factor=1.0, high_freq_factor=4.0, original_max_position_embeddings=64)

LLAMA_TEMPLATE = (
    "{% for m in messages %}<|im_start|>{{ m.role }}\n{{ m.content }}<|im_end|>\n{% endfor %}"
    "{% if add_generation_prompt %}<|im_start|>assistant\n{% endif %}"
)
APERTUS_TEMPLATE = """{{- bos_token -}}
{%- set own = messages[0].role == "system" -%}
<|system_start|>{{ messages[0].content if own else "You are a test. Today is " + strftime_now("%d %b %Y") }}<|system_end|>
{{- "<|developer_start|>Deliberation: " + ("enabled" if enable_thinking else "disabled") + "<|developer_end|>" -}}
{%- for m in (messages[1:] if own else messages) -%}
{%- if m.role == "system" -%}{{ raise_exception("A system prompt must come first") }}{%- endif -%}
<|{{ m.role }}_start|>{{ m.content }}<|{{ m.role }}_end|>
{%- endfor -%}
{%- if add_generation_prompt -%}<|assistant_start|>{%- endif -%}
"""


def randomise(model):
    """No bias is 0 and no norm is 1, so a part left out shows. A subword's own row outweighs its context."""
    torch.manual_seed(1)
    for name, tensor in model.named_parameters():
        spread = 1 if "word_embeddings" in name else 0.3 if "embed_tokens" in name or "lm_head" in name else 0.1
        spread = 0.25 if "_proj" in name else spread
        centre = 1 if "norm" in name.lower() and name.endswith("weight") else 0
        tensor.data = centre + spread * torch.randn(tensor.shape)
    return model


def edit_json(file, change):
    content = json.loads(file.read_text())
    change(content)
    file.write_text(json.dumps(content, indent=2) + "\n")


def save(name, model, tokenizer, dtype=torch.float32, shard="1GB", **tokenizer_config):
    folder = FOLDER / name
    shutil.rmtree(folder, ignore_errors=True)
    randomise(model).to(dtype).save_pretrained(folder, max_shard_size=shard)
    tokenizer.save(str(folder / "tokenizer.json"), pretty=False)
    config = dict(tokenizer_class="PreTrainedTokenizerFast", **tokenizer_config)
    (folder / "tokenizer_config.json").write_text(json.dumps(config, indent=2) + "\n")
    return folder


def as_before_version_5(config):
    scaling = config.pop("rope_parameters")
    config["rope_theta"] = scaling.pop("rope_theta")
    config["rope_scaling"] = None if scaling["rope_type"] == "default" else scaling


save("tiny-bert", hf.BertModel(hf.BertConfig(**ENCODER), add_pooling_layer=False), word_piece())
xlmr = hf.XLMRobertaConfig(**ENCODER, max_position_embeddings=130, type_vocab_size=1, layer_norm_eps=1e-5)
save("tiny-xlmr", hf.XLMRobertaForMaskedLM(xlmr), unigram(), torch.float16, shard="80KB")
# So few buckets that a short sentence reaches the logarithmic ones.
relative = dict(relative_attention=True, position_buckets=16, pos_att_type=["p2c", "c2p"], share_att_key=True, norm_rel_ebd="layer_norm")
deberta = hf.DebertaV2Config(**ENCODER, **relative, max_position_embeddings=128, position_biased_input=False)
save("tiny-deberta", hf.DebertaV2ForSequenceClassification(deberta), unigram(), torch.float16)

llama = hf.LlamaForCausalLM(hf.LlamaConfig(**DECODER, tie_word_embeddings=True))
chat_ml = byte_pairs(["<|endoftext|>", "<|im_start|>", "<|im_end|>"], digits_apart=True)
folder = save("tiny-llama", llama, chat_ml, eos_token="<|im_end|>", chat_template=LLAMA_TEMPLATE)
edit_json(folder / "config.json", as_before_version_5)

smol = hf.SmolLM3Config(**DECODER, no_rope_layers=[1, 0])
folder = save("tiny-smollm3", hf.SmolLM3ForCausalLM(smol), chat_ml, torch.bfloat16, eos_token="<|im_end|>", chat_template=LLAMA_TEMPLATE)
edit_json(folder / "config.json", as_before_version_5)

roles = [f"<|{role}_{side}|>" for role in ("system", "developer", "user", "assistant") for side in ("start", "end")]
special = ["<unk>", "<s>", "</s>", *roles, "<|inner_prefix|>", "<|inner_suffix|>"]
tokenizer = byte_pairs(special, digits_apart=False)
apertus = hf.ApertusConfig(**DECODER, rope_parameters=dict(LLAMA3, rope_theta=12e6, factor=8.0))
text = dict(DECODER, vocab_size=WORDS + 32, output_vocab_size=WORDS, rope_parameters=dict(LLAMA3, rope_theta=4e6, factor=32.0))
omni = hf.Apertus1p5Config(
    text_config=text,
    vision_config=dict(codebook_size=16, embed_dim=4, latent_channels=4, base_channels=32, channel_multiplier=[1], num_res_blocks=1),
    audio_config=dict(model_type="wavtokenizer_encoder", codebook_size=16, codebook_dim=8, hidden_size=8, num_filters=2, upsampling_ratios=[2]),
    image_token_offset=WORDS,
    audio_token_offset=WORDS + 16,
)
for name, model, shard in [
    ("tiny-apertus", hf.ApertusForCausalLM(apertus), "1GB"),
    ("tiny-omni", hf.Apertus1p5ForConditionalGeneration(omni), "80KB"),
]:
    model.generation_config.eos_token_id = [2, special.index("<|assistant_end|>")]
    folder = save(name, model, tokenizer, torch.bfloat16, shard, bos_token="<s>", eos_token="<|assistant_end|>")
    (folder / "chat_template.jinja").write_text(APERTUS_TEMPLATE)
edit_json(FOLDER / "tiny-apertus/config.json", as_before_version_5)

# The 70B model's proportions, and the keys of its config.json, which has no head_dim.
shape = dict(hidden_size=64, intermediate_size=336, num_hidden_layers=3, num_attention_heads=8, num_key_value_heads=1)
large = {key: value for key, value in (DECODER | shape).items() if key != "head_dim"}
large = hf.ApertusConfig(**large, qk_norm=True, post_norm=False, rope_parameters=dict(LLAMA3, rope_theta=12e6, factor=8.0))
folder = save("tiny-70b", hf.ApertusForCausalLM(large), as_released(tokenizer), torch.bfloat16, "150KB", bos_token="<s>")
edit_json(folder / "config.json", as_before_version_5)
