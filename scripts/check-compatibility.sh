#!/usr/bin/env bash
# Builds the first release's command against today's library, and has today's command resume a
# summary that it wrote. It needs the repository's history.
set -euo pipefail
cd "$(dirname "$0")/.."
root=$PWD
release=2f97139
scratch=$(mktemp -d)
# As an example of this crate, it links to the library that the tests have built.
example=$root/examples/released
mkdir -p "$example"
trap 'rm -rf "$scratch" "$example"; rmdir --ignore-fail-on-non-empty "$root/examples"' EXIT

git archive $release:src main.rs cli | tar x -C "$example"
sed -i 's/env!("CARGO_PKG_VERSION")/"0.1.0"/' "$example/cli/summary/row.rs"
git archive $release puzzles mazes | tar x -C "$scratch"
cargo rustc --quiet --locked --example released -- -C opt-level=0
[[ -n ${RICOCHET:-} ]] || cargo build --quiet --locked
built=${CARGO_TARGET_DIR:-$root/target}/debug
cd "$scratch"

"$built/examples/released" batch puzzles/course puzzles/examples mazes --csv old.csv
cp old.csv new.csv
rows=$(($(wc -l <old.csv) - 1))
"${RICOCHET:-$built/ricochet}" batch puzzles/course puzzles/examples mazes \
    --csv new.csv --resume --expect old.csv | tee resumed.log
grep -q "^$rows rows kept" resumed.log
