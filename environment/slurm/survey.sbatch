#!/usr/bin/env bash
# One shard of a survey, for submit.sh. An endpoint needs one core, and the embedded model uses all that it gets.
#SBATCH --job-name=konkordanz-survey
#SBATCH --cpus-per-task=4
#SBATCH --time=04:00:00
#SBATCH --requeue
#SBATCH --open-mode=append
set -euo pipefail

shards=$1 run=$2
shift 2
exec node "$KONKORDANZ_MAIN" survey run "$@" \
  --shard "$SLURM_ARRAY_TASK_ID/$shards" --out "$run.shards/$SLURM_ARRAY_TASK_ID"
