#!/usr/bin/env bash
# Joins the shards of a run, for submit.sh.
#SBATCH --job-name=konkordanz-merge
#SBATCH --cpus-per-task=1
#SBATCH --time=01:00:00
#SBATCH --requeue
#SBATCH --open-mode=append
set -euo pipefail

shards=$1 run=$2 out=$3
folders=()
for ((shard = 1; shard <= shards; shard++)); do folders+=("$run.shards/$shard"); done
exec node "$KONKORDANZ_MAIN" merge "${folders[@]}" --out "$out"
