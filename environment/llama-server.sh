#!/bin/sh
# Serves a SmolLM2 or SmolLM3 model at 8 bits with llama.cpp, on loopback, in 4 slots of 8,192 tokens.
# The first start installs llama.cpp from conda-forge into Konkordanz's cache and converts the model.
set -eu

usage="Usage: $0 [MODEL] [PORT]
MODEL is a SmolLM2 or SmolLM3 checkpoint on the Hugging Face Hub (default HuggingFaceTB/SmolLM2-360M-Instruct).
PORT is 8080 by default. LLAMA_SERVER names another build of llama-server, such as one made for this processor."
model=${1:-HuggingFaceTB/SmolLM2-360M-Instruct}
port=${2:-8080}
slots=4
slot_tokens=8192

fail() {
  echo "$1" >&2
  exit 1
}

case $model in
  -h | --help) echo "$usage" && exit ;;
  [!A-Za-z0-9]* | */*/*) fail "$usage" ;;
  */*) ;;
  *) fail "$usage" ;;
esac
case $port in *[!0-9]*) fail "$usage" ;; esac

case $(uname) in
  Darwin) user_cache=$HOME/Library/Caches ;;
  *) user_cache=${XDG_CACHE_HOME:-$HOME/.cache} ;;
esac
home=${KONKORDANZ_CACHE:-$user_cache/konkordanz}/llama-server
mkdir -p "$home"
home=$(cd "$home" && pwd)
tools=$home/tools
weights=$home/$(echo "$model" | sed 's#/#--#')-q8_0.gguf

if [ ! -e "$tools/installed" ]; then
  conda=$(command -v micromamba || command -v mamba || command -v conda) ||
    fail "This needs micromamba, mamba or conda to install llama.cpp: https://mamba.readthedocs.io"
  rm -rf "$tools"
  "$conda" create --yes --quiet --prefix "$tools" --override-channels --channel conda-forge \
    'llama.cpp=*=cpu*' python=3.12 gguf huggingface_hub safetensors >&2
  touch "$tools/installed"
fi

if [ ! -e "$weights" ]; then
  echo "Converting $model" >&2
  "$tools/bin/python" "$(dirname "$0")/to-gguf.py" "$model" "$weights"
fi

echo "LLM_NAME=$model"
echo "LLM_BASE_URL=http://127.0.0.1:$port/v1"
# Without context shift, a conversation that outgrows its slot fails and is not cut.
# With no similarity between slots, a repeated prompt is found in the prompt cache and not read again.
exec "${LLAMA_SERVER:-$tools/bin/llama-server}" --model "$weights" --alias "$model" --host 127.0.0.1 --port "$port" \
  --parallel $slots --ctx-size $((slots * slot_tokens)) --no-context-shift --slot-prompt-similarity 0 --jinja
