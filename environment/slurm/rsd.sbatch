#!/usr/bin/env bash
# One shard of `rsd predict`, `sweep`, `geometry` or `fit`, for submit.sh. The memory suits an encoder such as LaBSE.
#SBATCH --job-name=konkordanz-rsd
#SBATCH --cpus-per-task=4
#SBATCH --time=04:00:00
#SBATCH --requeue
#SBATCH --open-mode=append
set -euo pipefail

shards=$1 run=$2
shift 2
exec node "$KONKORDANZ_MAIN" rsd "$@" \
  --shard "$SLURM_ARRAY_TASK_ID/$shards" --out "$run.shards/$SLURM_ARRAY_TASK_ID"
