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

# With --exclusive there is no number of CPUs for each task, and the task has the node's.
cpus=${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-1}}
mib=${SLURM_MEM_PER_NODE:-$((${SLURM_MEM_PER_CPU:-0} * cpus))}

# Adds a flag, unless the user has given it.
flags=("$@")
default() {
    [[ " ${flags[*]} " == *" $1"[\ =]* ]] || flags+=("$1" "$2")
}
default --threads "$cpus"
default --progress 60s
if ((mib > 0)); then
    default --memory-limit "$((mib * 3 / 4))MiB"
fi
exec "${RICOCHET:-ricochet}" batch --shard "$shard/${SHARDS:-$SLURM_ARRAY_TASK_MAX}" \
    --csv "shard-$shard.csv" --resume "${flags[@]}"
