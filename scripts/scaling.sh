#!/usr/bin/env bash
# Solves a folder of boards on 1, 2, 4… threads, up to the machine's cores, and prints each speed-up.
#
#   scripts/scaling.sh FOLDER [FLAGS OF BATCH...]
set -euo pipefail
folder=${1:?give a folder of boards that each take some seconds}
root=$(cd "$(dirname "$0")/.." && pwd)
[[ -n ${RICOCHET:-} ]] || cargo build --release --quiet --manifest-path "$root/Cargo.toml"
ricochet=${RICOCHET:-$root/target/release/ricochet}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

cores=$(getconf _NPROCESSORS_ONLN)
counts=()
for ((threads = 1; threads < cores; threads *= 2)); do counts+=("$threads"); done
for threads in "${counts[@]}" "$cores"; do
    # Exit code 3 says that some board reached a limit. The speed-up leaves those out.
    "$ricochet" batch "$folder" --one-at-a-time --threads "$threads" --csv "$scratch/$threads.csv" \
        "${@:2}" >/dev/null || (($? == 3))
    printf '%3d threads. ' "$threads"
    "$ricochet" report "$scratch/$threads.csv" --baseline "$scratch/1.csv" | grep 'Total speed-up:'
done
