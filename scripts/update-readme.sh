#!/usr/bin/env bash
# Measures the README's timing tables, and rewrites them between their markers.
set -euo pipefail
cd "$(dirname "$0")/.."
cargo build --release --quiet
ricochet=target/release/ricochet

# The section's name, the flags of the report, and then those of the batch.
table() {
    "$ricochet" batch "${@:3}" --one-at-a-time --repeat 5 --threads 2 |
        "$ricochet" report - --update README.md --section "$1" "$2"
}

table course --columns=input,size,robots,answer,time puzzles/course
table course-all --columns=input,solutions,time puzzles/course -all_solutions
table examples --by=folder puzzles mazes
