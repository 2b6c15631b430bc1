#!/usr/bin/env bash
# One shard of a batch for each task of a Slurm array. Submit it again to go on after a time-out.
#
#   sbatch --array=1-8 --cpus-per-task=16 --mem=32G scripts/slurm-array.sh boards --time-limit 10min
#   ricochet report shard-*.csv --csv all.csv
#
# To run some tasks again, give their numbers and the total: SHARDS=8 sbatch --array=3,5 ...
#SBATCH --job-name=ricochet
#SBATCH --output=shard-%a.log
set -euo pipefail
shard=${SLURM_ARRAY_TASK_ID:?submit this with sbatch --array=1-N}

limits=(--threads "${SLURM_CPUS_PER_TASK:-1}")
if ((${SLURM_MEM_PER_NODE:-0} > 0)); then
    limits+=(--memory-limit "$((SLURM_MEM_PER_NODE * 3 / 4))MiB")
fi
exec "${RICOCHET:-ricochet}" batch --shard "$shard/${SHARDS:-$SLURM_ARRAY_TASK_MAX}" \
    --csv "shard-$shard.csv" --resume --progress 60s "${limits[@]}" "$@"
