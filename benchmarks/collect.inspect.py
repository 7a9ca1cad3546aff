"""Inspect's side of collect.mjs: python collect.inspect.py PROMPTS.json EPOCHS IN_FLIGHT.

Inspect gets its quickest setting that still keeps a log: no display, no scorer, no live view of the samples.
"""

import json
import os
import sys
from importlib.metadata import version

from inspect_ai import Task, eval
from inspect_ai.dataset import Sample

with open(sys.argv[1], encoding="utf-8") as file:
    samples = [Sample(input=prompt) for prompt in json.load(file)]

[log] = eval(
    Task(dataset=samples),
    model=f"openai-api/llm/{os.environ['LLM_NAME']}",
    epochs=int(sys.argv[2]),
    max_connections=int(sys.argv[3]),
    temperature=0,
    max_tokens=200,
    display="none",
    score=False,
    log_realtime=False,
    log_buffer=10_000,
    log_dir="inspect-logs",
)
if log.status != "success":
    sys.exit(str(log.error))
print(version("inspect-ai"))
