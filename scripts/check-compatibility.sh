#!/usr/bin/env bash
# Builds the first release's command against today's library, and has today's command resume a
# summary that it wrote. It needs the repository's history.
set -euo pipefail
cd "$(dirname "$0")/.."
root=$PWD
release=2f97139
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

git archive $release Cargo.toml src/main.rs src/cli puzzles mazes | tar x -C "$scratch"
cp Cargo.lock "$scratch"
cd "$scratch"
# Its own library goes, and today's takes that place.
sed -i -e '/^\[\[\(test\|bench\)\]\]/,/^$/d' -e '/^\[dev-dependencies\]/,/^$/d' -e '/^readme/d' \
    -e 's/^name = "ricochet"/name = "released"/' \
    -e "/^\[dependencies\]/a ricochet = { path = \"$root\", default-features = false }" Cargo.toml
# Without optimisation, it builds far sooner.
CARGO_PROFILE_DEV_OPT_LEVEL=0 cargo build --quiet --target-dir "$root/target"
[[ -n ${RICOCHET:-} ]] || cargo build --quiet --manifest-path "$root/Cargo.toml"

"$root/target/debug/released" batch puzzles/course puzzles/examples mazes --csv old.csv
cp old.csv new.csv
rows=$(($(wc -l <old.csv) - 1))
"${RICOCHET:-$root/target/debug/ricochet}" batch puzzles/course puzzles/examples mazes \
    --csv new.csv --resume --expect old.csv | tee resumed.log
grep -q "^$rows rows kept" resumed.log
