#!/usr/bin/env bash
# Submits an array job with one task for each shard, and a job that then merges them. Submitted again, they resume.
set -euo pipefail

usage="Usage: $0 [--SBATCH-FLAG=VALUE…] JOB SHARDS RUN ARGUMENT…
  survey       SHARDS RUN STUDY [FLAG…]                   asks the endpoint in LLM_*, or the embedded model
  survey-vllm  SHARDS RUN STUDY [FLAG…]                   starts vLLM with LLM_NAME beside each shard
  rsd          SHARDS RUN predict|sweep|geometry|fit GOLD_DIR [FLAG…]
Shards and logs go to RUN.shards, and the whole to RUN, which for predict is the files' prefix.
The sbatch flags apply to the merging job too, but for those that size the array. --mem=none asks for no memory."

fail() {
  echo "$1" >&2
  exit 1
}

[[ ${1-} != -h && ${1-} != --help ]] || { echo "$usage" && exit; }
flags=() both=() memory=ours
while [[ ${1-} == -* ]]; do
  case $1 in
    --mem=none) memory=none ;;
    --mem=* | --mem-per-*) memory=given && flags+=("$1") ;;
    --time* | --gres* | --gpu* | --cpus* | --array* | --output* | --error* | --dependency* | -[tcGaoed]*) flags+=("$1") ;;
    *) flags+=("$1") both+=("$1") ;;
  esac
  shift
done
[[ $# -ge 4 && $1 =~ ^(survey|survey-vllm|rsd)$ && $2 =~ ^[1-9][0-9]*$ ]] || fail "$usage"
job=$1 shards=$2 out=$3 run=${3%/}
shift 3
[[ $job != survey-vllm || -n ${LLM_NAME-} ]] || fail "Set LLM_NAME to the model that vLLM is to serve."

# Not in the jobs' own headers, from which no flag could remove it: some sites reject any --mem.
[[ -z ${SBATCH_MEM_PER_NODE-}${SBATCH_MEM_PER_CPU-}${SBATCH_MEM_PER_GPU-} ]] || memory=none
if [[ $memory == ours ]]; then
  case $job in survey) size=16G ;; survey-vllm) size=64G ;; rsd) size=8G ;; esac
  flags+=("--mem=$size")
fi
[[ $memory == none ]] || both+=(--mem=8G)

here=$(cd "$(dirname "$0")" && pwd)
# Slurm runs a copy of each script, which cannot find the package by its own path.
export KONKORDANZ_MAIN=$here/../../dist/cli/main.js
[[ -e $KONKORDANZ_MAIN ]] || fail "Konkordanz is not built. Run: npm run build"
mkdir -p "$run.shards"
logs=${run//%/%%}.shards

array=$(sbatch --parsable --export=ALL --array="1-$shards" --output="$logs/%a.log" "${flags[@]}" \
  "$here/$job.sbatch" "$shards" "$run" "$@")
# After any end and not only a good one, so that the merger names what is missing and does not wait for ever.
merger=$(sbatch --parsable --export=ALL --dependency="afterany:${array%;*}" --output="$logs/merge.log" "${both[@]}" \
  "$here/merge.sbatch" "$shards" "$run" "$out") || {
  # Left in the queue, it would compete for the shards with the next submission.
  scancel "${array%;*}"
  fail "Slurm refused the merging job, so the shards are cancelled too. If it rejects the memory, give --mem=none."
}
echo "Job ${array%;*} runs $shards shards. They and their logs go to $run.shards."
echo "Job ${merger%;*} then merges them into $out."
