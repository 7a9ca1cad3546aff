"""The peer of encoder.mjs: the plain method with centring, or the pair model, in PyTorch. Its task is JSON on stdin."""

import json
import re
import sys
import time
import warnings

import numpy as np
import torch
import transformers as hf
from tokenizers import Tokenizer

task = json.load(sys.stdin)
device, layer, decoder = task["device"], task["layer"], task["kind"] == "decoder"
BATCH_TOKENS = 1024 if device == "cpu" else 16384
torch.set_num_threads(task["threads"])
warnings.simplefilter("ignore")
hf.logging.set_verbosity_error()
hf.logging.disable_progress_bar()
tokenizer = Tokenizer.from_file(f"{task['folder']}/tokenizer.json")
tokenizer.no_truncation()
tokenizer.no_padding()


class TooSlow(Exception):
    """Carries the seconds that all the work would take."""


def load(variant):
    """Only the blocks up to the layer, and no final norm unless it is the last."""
    config = hf.AutoConfig.from_pretrained(task["folder"])
    text = config.get_text_config()
    depth, text.num_hidden_layers, text.use_cache = text.num_hidden_layers, layer, False
    dtype = torch.bfloat16 if variant == "bfloat16" else torch.float32
    model = hf.AutoModel.from_pretrained(task["folder"], config=config, dtype=dtype).to(device)
    model = getattr(model, "language_model", model)
    if decoder and layer < depth:
        model.norm = torch.nn.Identity()
    if not decoder:
        model.pooler = None
    if variant == "int8":
        torch.ao.quantization.quantize_dynamic(model, {torch.nn.Linear}, inplace=True)
    return model


def batches(sequences):
    """Sorted by length, so that there is hardly any padding."""
    ordered = sorted(sequences, key=len, reverse=True)
    while ordered:
        count = max(1, BATCH_TOKENS // len(ordered[0]))
        yield ordered[:count]
        ordered = ordered[count:]


def last_layer(model, ids, mask, batch):
    hidden = model(input_ids=ids, attention_mask=mask).last_hidden_state
    return {one: hidden[row, 1 : 1 + len(one)] for row, one in enumerate(batch)}


def layers_with_first_token(model, ids, mask, batch):
    hidden = model(input_ids=ids, attention_mask=mask, output_hidden_states=True).hidden_states
    return {one: [hidden[each][row, : 1 + len(one)] for each in task["layers"]] for row, one in enumerate(batch)}


def encode(model, sequences, limit, rows_of=last_layer):
    before, after = ([model.config.bos_token_id], []) if decoder else np.reshape(tokenizer.encode("").ids, (2, 1))
    states, done, total, start = {}, 0, sum(map(len, sequences)), time.perf_counter()
    for batch in batches(sequences):
        framed = [torch.tensor([*before, *ids, *after]) for ids in batch]
        ids = torch.nn.utils.rnn.pad_sequence(framed, batch_first=True).to(device)
        # A decoder never looks at padding on the right, and is faster without a mask.
        mask = None if decoder else (torch.arange(ids.shape[1]) < torch.tensor([[len(row)] for row in framed])).to(device)
        states |= rows_of(model, ids, mask, batch)
        done += sum(map(len, batch))
        seconds = time.perf_counter() - start
        if seconds > 10 and seconds * total / done > limit:
            raise TooSlow(seconds * total / done)
    return states


def predict(model, documents, pairs, limit=float("inf")):
    """A document is a list of units: its sentences, or its whole text. A unit that comes again is encoded once."""
    texts = list({text for units in documents for text in units})
    windows, owners, counts = {}, {}, {}
    for text, encoding in zip(texts, tokenizer.encode_batch(texts, add_special_tokens=False)):
        ids, most = encoding.ids, task["maxSubwords"]
        windows[text] = [tuple(ids[first : first + most]) for first in range(0, len(ids), most)]
        ends = [word.end() for word in re.finditer("[^ ]+", text)]
        lasts = [max(start, end - 1) for start, end in encoding.offsets]
        owners[text], counts[text] = np.searchsorted(ends, lasts, side="right").clip(max=len(ends) - 1), len(ends)
    states = encode(model, {window for unit in windows.values() for window in unit}, limit)

    def rows(units):
        matrix = torch.cat([states[window] for text in units for window in windows[text]]).float()
        return torch.nn.functional.normalize(matrix - matrix.mean(0), dim=1)

    def by_word(units, scores):
        firsts = np.cumsum([0] + [counts[text] for text in units])
        words = np.concatenate([first + owners[text] for first, text in zip(firsts, units)])
        sums, sizes = (np.bincount(words, weights, firsts[-1]) for weights in (scores.cpu().numpy(), None))
        return (sums / sizes.clip(min=1)).round(6).tolist()

    scores = []
    for a, b in ((documents[a], documents[b]) for a, b in pairs):
        cosines = rows(a) @ rows(b).T
        scores.append({"a": by_word(a, 1 - cosines.amax(1)), "b": by_word(b, 1 - cosines.amax(0))})
    return scores


def time_plain(model, variant, limit):
    predict(model, [[task["warmUp"]]], [[0, 0]])
    start = time.perf_counter()
    scores = predict(model, task["documents"], task["pairs"], limit)
    return {"seconds": time.perf_counter() - start, "scores": scores}


def time_pair_model(model, variant, limit):
    """From subword ids to their states, which go to a file in the order of the sequences."""
    sequences = [tuple(ids) for ids in task["sequences"]]
    encode(model, sequences[:1], limit, layers_with_first_token)
    start = time.perf_counter()
    states = encode(model, set(sequences), limit, layers_with_first_token)
    if device == "cuda":
        torch.cuda.synchronize()
    seconds, file = time.perf_counter() - start, f"{task['scratch']}/{variant}"
    torch.cat([rows for ids in sequences for rows in states[ids]]).float().cpu().numpy().tofile(file)
    return {"seconds": seconds, "states": file}


results = []
with torch.inference_mode():
    for variant in task["variants"]:
        result = {"name": f"PyTorch {torch.__version__}, {variant}, {device if device == 'cpu' else torch.cuda.get_device_name()}"}
        limit = 2 * results[0]["seconds"] if results else float("inf")
        try:
            result |= (time_pair_model if "sequences" in task else time_plain)(load(variant), variant, limit)
        except TooSlow as stop:
            [result["seconds"]] = stop.args
        results.append(result)
json.dump(results, sys.stdout)
