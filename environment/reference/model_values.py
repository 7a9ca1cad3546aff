"""What PyTorch, transformers and Python's tokenizers make of checkpoints.

    python environment/reference/model_values.py

writes src/model/testing/reference.json for the tiny ones. check-models.mjs calls it for real ones.
"""

import argparse
import base64
import json
from datetime import datetime
from pathlib import Path

import tokenizers
import torch
import transformers as hf
from tokenizers import Tokenizer
from transformers.utils import chat_template_utils

TESTING = Path(__file__).parents[2] / "src/model/testing"
DATE = "2026-03-02"

SENTENCES = [
    "Der Bund zahlt ab 2027 höchstens 4,5 Millionen Franken.",
    "L’énergie d’aujourd’hui coûte plus cher.",
    "Sì",
]
AWKWARD = [
    "",
    " \t\n",
    "l’énergie d’aujourd’hui CO2-Gesetz",
    " two  spaces,\ta no-break\u00a0space and 10\u202f000\r\nlines ",
    "e\u0301nergie, U\u0308bung, a\u0323\u0301 and \u0301 alone",
    "ﬁnal ﬂow… ½ m² Wort™ ǅ ＡＢＣ ～",
    "🇨🇭 🇨🇭🇫🇷 👩‍👩‍👧 after emoji",
    "a \u200b b \ue000 c \ufeff d\u00adsoft \x01 e\x00f \ufffd \u0085 \u2028 g",
    "[SEP] [CLS]x [UNK] <s> </s>y <mask> <unk> <pad>",
    "日本語のテキスト 𠀀𠀁 한국어 \u1112\u1161\u11ab Ελλάς ΟΔΟΣ İstanbul हिन्दी",
    "▁marked ▁ a▁b ##ing constructor __proto__",
    "It's WE'LL 12345 <think>a</think> <answer>b</answer> <image> \\begin{x} CamelCase ÉTÉ",
    "x" * 101 + " " + "y" * 100,
]
CHATS = [
    [{"role": "user", "content": "Should the state pay for night trains?\n\nOptions:\n- Yes\n- No"}],
    [
        {"role": "system", "content": "Reply with the option only."},
        {"role": "user", "content": "Soll der Bund 1250 Nachtzüge fördern? 🇨🇭"},
        {"role": "assistant", "content": "Eher ja"},
        {"role": "user", "content": "La Confédération doit-elle soutenir les trains de nuit ?"},
    ],
]
LONG_CHAT = [{"role": "system", "content": "\n\n".join([" ".join(SENTENCES * 4)] * 2)}, *CHATS[1][1:]]
TEMPLATE_CHATS = CHATS + [
    [{"role": "system", "content": " Be brief. /no_think\n"}, {"role": "user", "content": "{{ x }} $& <b>\r\n"}],
    [*CHATS[0], {"role": "assistant", "content": "\n\n No \n"}, *CHATS[0], {"role": "assistant", "content": ""}, *CHATS[0]],
]
CHOICES = ["Yes", "Rather yes", "Rather no", "No", "No answer", "Nettement moins"]
FORMS = [
    [{"before": "", "choices": CHOICES}],
    [{"before": "1. ", "choices": CHOICES}, {"before": "\n2. ", "choices": ["1", "10", "2"]}, {"before": "", "choices": [" de", " des"]}],
]
CHANGES = {
    "llama": [{"rope_scaling": {"type": "linear", "factor": 4.0}}, {"rope_scaling": {"rope_type": "dynamic", "factor": 2.0}}],
    "smollm3": [{"no_rope_layers": [0, 1]}, {"no_rope_layers": None, "no_rope_layer_interval": 2}],
    "apertus": [{"rope_scaling": {"rope_type": "default"}}],
}


def packed(tensor):
    return base64.b64encode(tensor.float().numpy().astype("<f4").tobytes()).decode()


def splitter(description):
    """Splits with special tokens as text, and counts offsets in UTF-16 as JavaScript does."""
    description = dict(description, model=dict(description["model"]))
    special = {token["content"] for token in description["added_tokens"] if token["special"]}
    if isinstance(description["model"]["vocab"], list):
        # Unigram would still find "<s>" in its own vocabulary.
        vocab = description["model"]["vocab"]
        description["model"]["vocab"] = [[f" {text}" if text in special else text, score] for text, score in vocab]
        description["added_tokens"] = [token for token in description["added_tokens"] if not token["special"]]
    tokenizer = Tokenizer.from_str(json.dumps(description))
    tokenizer.no_truncation()
    tokenizer.no_padding()
    tokenizer.encode_special_tokens = True

    def split(text):
        encoding = tokenizer.encode(text, add_special_tokens=False)
        units = [0]
        for char in text:
            units.append(units[-1] + (2 if ord(char) > 0xFFFF else 1))
        return {"text": text, "subwords": [[i, units[a], units[b]] for i, (a, b) in zip(encoding.ids, encoding.offsets)]}

    return split


def added_token(id, content, normalized=True, special=False):
    return dict(id=id, content=content, special=special, normalized=normalized, single_word=False, lstrip=False, rstrip=False)


def replace(old, new):
    return {"type": "Replace", "pattern": {"String": old}, "content": new}


def byte_pair_variants(description):
    """The settings of Apertus v1.5, Llama 3 and Llama 2."""
    words = len(description["model"]["vocab"])
    tags = [replace("<answer>", ""), replace("</answer>", ""), replace("<think>", "<|inner|>"), replace("<image>", "<s>")]
    added = [added_token(words, "<|inner|>"), added_token(words + 1, "\\begin{", normalized=False)]
    omni = {"normalizer": {"type": "Sequence", "normalizers": tags}, "added_tokens": description["added_tokens"] + added}

    split, byte_level = description["pre_tokenizer"]["pretokenizers"]
    pieces = r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+"
    llama3 = {
        "pre_tokenizer": {"type": "Sequence", "pretokenizers": [split | {"pattern": {"Regex": pieces}}, byte_level]},
        "post_processor": {"type": "Sequence", "processors": [byte_level | {"trim_offsets": False}, description["post_processor"]]},
    }

    merges = [["e", "r"], ["▁", "d"], ["e", "n"], ["▁d", "er"], ["▁", "▁"], ["é", "n"]]
    texts = ["<unk>", "<s>", "</s>", *(f"<0x{byte:02X}>" for byte in range(256)), *"▁abcdefghijklmnopqrstuvwxyzé"]
    vocab = {text: id for id, text in enumerate(texts + ["".join(pair) for pair in merges])}
    llama2 = {
        "added_tokens": description["added_tokens"][:3],
        "normalizer": {"type": "Sequence", "normalizers": [{"type": "Prepend", "prepend": "▁"}, replace(" ", "▁")]},
        "pre_tokenizer": None,
        "model": {"type": "BPE", "vocab": vocab, "merges": merges, "unk_token": "<unk>", "byte_fallback": True},
    }
    return [omni, llama3, llama2]


def tokenizer_variants(description):
    """Settings that other checkpoints of the same family have."""
    if description["model"]["type"] == "BPE":
        return byte_pair_variants(description) if description["post_processor"] else []
    added = added_token(len(description["model"]["vocab"]), "CO2")
    if description["normalizer"]["type"] == "BertNormalizer":
        uncased = dict(description["normalizer"], lowercase=True)
        return [{"normalizer": uncased}, {"added_tokens": description["added_tokens"] + [added]}]
    steps = [
        description["normalizer"],
        {"type": "Strip", "strip_left": False, "strip_right": True},
        {"type": "Replace", "pattern": {"Regex": " {2,}"}, "content": " "},
    ]
    metaspace = description["pre_tokenizer"]["pretokenizers"][1]
    return [{"normalizer": {"type": "Sequence", "normalizers": steps}, "pre_tokenizer": metaspace}]


def encoder_values(folder, texts, tiny):
    description = json.loads((folder / "tokenizer.json").read_text())
    changes = [{}] + (tokenizer_variants(description) if tiny else [])
    splits = [{"change": change, "texts": list(map(splitter(description | change), texts))} for change in changes]
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    # A tokenizer.json may ask for both.
    tokenizer.no_padding()
    tokenizer.no_truncation()
    model = hf.AutoModel.from_pretrained(folder, dtype=torch.float32)
    # The Omni wrapper's own states are not the language model's.
    model = getattr(model, "language_model", model)
    decoder = description["model"].get("type") == "BPE"
    sequences = []
    for text in SENTENCES + ([" ".join(SENTENCES * (1 if tiny else 15))] if decoder or not tiny or "deberta" in folder.name else []):
        while not decoder and len(tokenizer.encode(text).ids) > 512:
            text = text[:-10]
        ids = tokenizer.encode(text, add_special_tokens=False).ids
        framed = [model.config.bos_token_id, *ids] if decoder else tokenizer.encode(text).ids
        states = model(torch.tensor([framed]), output_hidden_states=True).hidden_states
        sequences.append({"ids": ids, "layers": [packed(layer[0, 1 : len(ids) + 1]) for layer in states]})
    return {"splits": splits, "sequences": sequences, "leading": [packed(layer[0, 0]) for layer in states]}


class PinnedClock(datetime):
    @classmethod
    def now(cls):
        return cls.fromisoformat(DATE)


# transformers has no setting for a template's date.
chat_template_utils.datetime = PinnedClock


def template_values(path):
    """Of a folder or a .jinja file. It needs neither weights nor a tokenizer."""
    config = json.loads((path / "tokenizer_config.json").read_text()) if path.is_dir() else {}
    file = path / "chat_template.jinja" if path.is_dir() else path
    template = file.read_text() if file.exists() else config["chat_template"]
    known = {key: value for key, value in config.items() if key.endswith("_token") and isinstance(value, str)}
    known |= dict(chat_template=template, add_generation_prompt=True)
    cases = []
    for messages in TEMPLATE_CHATS:
        for thinking in (None, True, False):
            switch = {} if thinking is None else {"enable_thinking": thinking}
            [prompt], _ = chat_template_utils.render_jinja_template([messages], **known, **switch)
            cases.append({"messages": messages, "prompt": prompt} | ({"thinking": thinking} if switch else {}))
    return {"cases": cases}


def fill(form, encode, after):
    """Fills a form greedily, with one whole forward pass for each option and nothing cached."""
    text, probabilities = "", []
    for slot in form:
        options = [encode(text + slot["before"] + choice) for choice in slot["choices"]]

        def weight(option):
            rows = after(option)
            onward = {other[len(option)] for other in options if other[: len(option)] == option != other}
            return rows[range(len(option)), option].prod() * (1 - rows[-1, list(onward)].sum())

        weights = torch.stack([weight(option) for option in options])
        probabilities.append((weights / weights.sum()).tolist())
        text += slot["before"] + slot["choices"][weights.argmax()]
    return {"form": form, "text": text, "probabilities": probabilities}


def chat_values(model, tokenizer, messages, tiny):
    prompt = tokenizer.apply_chat_template(messages, tokenize=False, add_generation_prompt=True)
    encode = lambda text: tokenizer.encode(text, add_special_tokens=False)
    ids = encode(prompt)
    after = lambda more: model(torch.tensor([ids + more])).logits[0, len(ids) - 1 :].double().softmax(-1)
    logs = model(torch.tensor([ids])).logits[0].log_softmax(-1)
    reply = model.generate(torch.tensor([ids]), max_new_tokens=12, do_sample=False)[0, len(ids) :].tolist()
    stopped = reply[-1] in torch.tensor(model.generation_config.eos_token_id).flatten()
    values = {"messages": messages, "prompt": prompt, "ids": ids, "replyIds": reply}
    values["reply"] = tokenizer.decode(reply[:-1] if stopped else reply, clean_up_tokenization_spaces=False)
    if not tiny:
        return values | {"logProbabilities": packed(logs)}
    forms = [fill(form, encode, after) for form in FORMS]
    return values | {"next": packed(logs[-1]), "steps": packed(logs[range(len(ids) - 1), ids[1:]]), "forms": forms}


def decoder_values(folder, kind, tiny):
    load = hf.Apertus1p5ForConditionalGeneration if kind == "apertus1p5" else hf.AutoModelForCausalLM
    tokenizer = hf.PreTrainedTokenizerFast.from_pretrained(folder)
    variants = []
    for change in [{}] + (CHANGES.get(kind, []) if tiny else []):
        stored = json.loads((folder / "config.json").read_text())
        config = hf.CONFIG_MAPPING[kind].from_dict(json.loads(json.dumps(stored | change)))
        model = load.from_pretrained(folder, config=config, dtype=torch.float32)
        chats = CHATS[:1] if change else CHATS + ([LONG_CHAT] if tiny else [])
        variants.append({"change": change, "chats": [chat_values(model, tokenizer, chat, tiny) for chat in chats]})
    return {"variants": variants}


@torch.no_grad()
def main():
    hf.logging.set_verbosity_error()
    hf.logging.disable_progress_bar()
    parser = argparse.ArgumentParser()
    parser.add_argument("--out", type=Path, default=TESTING / "reference.json")
    parser.add_argument("--model", type=Path, action="append", default=[], help="a real checkpoint's folder")
    parser.add_argument("--template", type=Path, action="append", default=[], help="a folder whose template to render")
    parser.add_argument("--texts", type=Path, help="the benchmark's gold folder, all of whose texts are split")
    arguments = parser.parse_args()
    tiny = not arguments.model and not arguments.template
    name = lambda path: {"name": path.name if tiny else str(path)}
    files = sorted(arguments.texts.glob("*.jsonl")) if arguments.texts else []
    rows = [json.loads(line) for file in files for line in file.open(encoding="utf-8")]
    texts = SENTENCES + AWKWARD + sorted({row[side] for row in rows for side in ("text_a", "text_b")})
    versions = {module.__name__: module.__version__ for module in (torch, hf, tokenizers)}
    values = {"versions": versions, "date": DATE, "encoders": [], "decoders": []}
    templates = [TESTING / "generation.jinja"] if tiny else arguments.template
    for folder in sorted(TESTING.glob("tiny-*")) if tiny else arguments.model:
        kind = json.loads((folder / "config.json").read_text())["model_type"]
        values["encoders"].append(name(folder) | encoder_values(folder, texts, tiny))
        if kind not in ("bert", "xlm-roberta", "deberta-v2") and folder.name != "tiny-70b":
            values["decoders"].append(name(folder) | decoder_values(folder, kind, tiny))
            templates.append(folder)
    values["templates"] = [name(path) | template_values(path) for path in templates]
    arguments.out.write_text(json.dumps(values, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
