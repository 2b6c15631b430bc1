#!/usr/bin/env bash
# Grows the board, the robots, both, and the goals in turn, and solves each size under limits.
# It leaves sweep.csv and sweep.svg in FOLDER, prints a table, and goes on where it was stopped.
#
#   scripts/sweep.sh FOLDER [TIME_LIMIT [MEMORY_LIMIT [BOARDS_OF_EACH_SIZE]]]
set -euo pipefail
folder=${1:?give a folder for the boards and the results}
root=$(cd "$(dirname "$0")/.." && pwd)
[[ -n ${RICOCHET:-} ]] || cargo build --release --quiet --manifest-path "$root/Cargo.toml"
ricochet=${RICOCHET:-$root/target/release/ricochet}
mkdir -p "$folder"
cd "$folder"

boards() {
    "$ricochet" generate puzzle --rows "$2" --cols "$2" --robots "$3" --goals "$4" \
        --count "$count" --seed 1 --force --out "$1" 2>/dev/null
}
count=${4:-10}
for side in 16 32 64 128 256 512 1024; do boards "side/$(printf %04d "$side")" "$side" 4 1; done
for robots in 2 8 16 26; do boards "robots/$(printf %02d "$robots")" 16 "$robots" 1; done
for side in 64 128 256; do boards "crowd/$(printf %03d "$side")" "$side" 16 1; done
for goals in 2 3 4 6; do boards "goals/$goals" 16 6 "$goals"; done

# Exit code 3 says that some board reached a limit, which is what a sweep is for.
"$ricochet" batch side robots crowd goals --csv sweep.csv --resume --one-at-a-time \
    --time-limit "${2:-10s}" --memory-limit "${3:-4GiB}" >&2 || (($? == 3))
"$ricochet" report sweep.csv --by folder --plot sweep.svg
