#!/usr/bin/env bash
# One shard of a survey with a vLLM of its own, for submit.sh. It serves LLM_NAME, with any SERVE_FLAGS,
# and asks that model alone.
#SBATCH --job-name=konkordanz-survey-vllm
#SBATCH --gres=gpu:1
#SBATCH --cpus-per-task=8
#SBATCH --time=04:00:00
#SBATCH --requeue
#SBATCH --open-mode=append
set -euo pipefail

shards=$1 run=$2
shift 2
read -ra serve_flags <<<"${SERVE_FLAGS-}"

# Other jobs may share the node, so the server takes a free port, and a key that only this job knows.
port=$(node -e 'const s = net.createServer().listen(0, "127.0.0.1", () => { console.log(String(s.address().port)); s.close(); })')
LLM_API_KEY=$(node -p 'crypto.randomUUID()')
export LLM_API_KEY LLM_SERVER=vllm LLM_BASE_URL=http://127.0.0.1:$port/v1

log=$run.shards/$SLURM_ARRAY_TASK_ID.vllm.log

# A parser puts the reasoning apart from the answer. One in SERVE_FLAGS goes before this guess.
case $(tr '[:upper:]' '[:lower:]' <<<"$LLM_NAME") in
  *apertus*) parser=(--reasoning-parser apertus) ;;
  *deepseek-r1* | *qwq*) parser=(--reasoning-parser deepseek_r1) ;;
  *qwen3*instruct* | *qwen3*coder*) parser=() ;;
  *qwen3*) parser=(--reasoning-parser qwen3) ;;
  *) parser=() ;;
esac
[[ ${SERVE_FLAGS-} != *--reasoning[-_]parser* ]] || parser=()

# Starts vLLM with these further flags, and fails if it stops before it is ready.
serve() {
  # Without --generation-config, the checkpoint's own sampling settings would apply, and no run would record them.
  VLLM_API_KEY=$LLM_API_KEY vllm serve "$LLM_NAME" --host 127.0.0.1 --port "$port" --generation-config vllm \
    --tensor-parallel-size "${SLURM_GPUS_ON_NODE:-1}" "$@" "${serve_flags[@]}" >>"$log" 2>&1 &
  server=$!
  trap 'kill "$server" 2>/dev/null || true' EXIT
  until curl --silent --output /dev/null --fail --max-time 10 --noproxy 127.0.0.1 "http://127.0.0.1:$port/health"; do
    kill -0 "$server" 2>/dev/null || return 1
    sleep 1
  done
}

# Not every build of vLLM has the parser. Without one, the reasoning stays in the reply, where its tags mark it.
if ! serve "${parser[@]}" && ! { [[ ${#parser[@]} -gt 0 ]] && grep -qi 'reasoning.\?parser' "$log" && serve; }; then
  echo "vLLM stopped before it was ready: see $log" >&2
  exit 1
fi

# With a trap, the shell outlasts Slurm's SIGTERM until the survey has stored what it holds.
trap : TERM
node "$KONKORDANZ_MAIN" survey run "$@" --model "$LLM_NAME" \
  --shard "$SLURM_ARRAY_TASK_ID/$shards" --out "$run.shards/$SLURM_ARRAY_TASK_ID"
