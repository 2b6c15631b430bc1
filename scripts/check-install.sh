#!/usr/bin/env bash
# Installs the committed code from a git URL and from `cargo package`, and tries each binary. It also
# checks that the packaged library compiles without any feature.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export CARGO_TARGET_DIR=$scratch/target

try() {
    local ricochet=$scratch/$1/bin/ricochet
    "$ricochet" generate deal --count 20 --out "$1/inputs"
    "$ricochet" generate maze --count 5 --out "$1/inputs"
    "$ricochet" batch "$1/inputs" --csv "$1/results.csv"
    [[ $(grep -c ,solved, "$1/results.csv") == 25 ]]
    echo "the install from $1 works"
}

cargo install --quiet --locked --root git --git "file://$root" ricochet
try git

cargo package --quiet --locked --no-verify --manifest-path "$root/Cargo.toml"
tar xf target/package/ricochet-*.crate
cargo install --quiet --locked --root package --path ricochet-*/
try package
(cd ricochet-*/ && cargo clippy --quiet --locked --no-default-features -- -D warnings)
