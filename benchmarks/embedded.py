"""The peer of embedded.mjs: PyTorch's `generate`, one prompt at a time. Reads its task from stdin, as JSON."""

import json
import sys
import time

import torch
import transformers as hf

task = json.load(sys.stdin)
torch.set_num_threads(task["threads"])
hf.logging.set_verbosity_error()
hf.logging.disable_progress_bar()
tokenizer = hf.AutoTokenizer.from_pretrained(task["folder"])


def answer(model, request):
    inputs = tokenizer.apply_chat_template(request["messages"], add_generation_prompt=True, return_tensors="pt", return_dict=True)
    # A reply that rambles on would flatter us, so it gets no more tokens than the longest option has.
    most = max(len(tokenizer.encode(choice, add_special_tokens=False)) for choice in request["form"][0]["choices"])
    prompt = inputs["input_ids"].shape[1]
    return prompt, model.generate(**inputs, max_new_tokens=most, do_sample=False).shape[1] - prompt


def measure(dtype):
    model = hf.AutoModelForCausalLM.from_pretrained(task["folder"], dtype=getattr(torch, dtype))
    answer(model, task["warmUp"])
    start, cpu = time.perf_counter(), time.process_time()
    prompts, replies = zip(*(answer(model, request) for request in task["requests"]))
    return {
        "name": f"PyTorch {torch.__version__} generate, {dtype}",
        "seconds": time.perf_counter() - start,
        "cpuSeconds": time.process_time() - cpu,
        "promptTokens": sum(prompts),
        "replyTokens": sum(replies),
    }


with torch.inference_mode():
    json.dump([measure(dtype) for dtype in ("bfloat16", "float32")], sys.stdout)
