#!/usr/bin/env bash
# For each release: builds its command against today's library, and has today's command resume a
# summary that it wrote. Then runs the last release's Python tests, if today's module is installed.
# It needs the repository's history.
set -euo pipefail
cd "$(dirname "$0")/.."
root=$PWD
built=${CARGO_TARGET_DIR:-$root/target}/debug
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
[[ -n ${RICOCHET:-} ]] || cargo build --quiet --locked

# A package for the command of the version $1, with the crates that either command has.
manifest() {
    cat <<END
[package]
name = "released"
version = "$1"
edition = "2024"

[profile.dev]
debug = false

[dependencies]
ricochet.path = "$root"
ctrlc = { version = "3", features = ["termination"] }
plotters = { version = "0.3", default-features = false, features = ["svg_backend", "line_series", "point_series"] }
END
    for crate in annotate-snippets anyhow bytesize clap clap_complete clap_mangen console csv encoding_rs_io \
        humantime indicatif path-clean png rayon rustix serde serde_json strum svg sysinfo tempfile thiserror walkdir \
        xxhash-rust; do
        echo "$crate = { version = \"*\", default-features = false }"
    done
}

check_command() (
    release=$1
    package=$scratch/package
    rm -rf "$package"
    mkdir -p "$package/src" "$scratch/$release"
    git archive "$release" | tar x -C "$scratch/$release"
    git archive "$release:src" main.rs cli | tar xm -C "$package/src"
    manifest "$2" >"$package/Cargo.toml"
    cp Cargo.lock "$package"
    cargo rustc --quiet --manifest-path "$package/Cargo.toml" --target-dir "$built/.." -- --cap-lints allow

    cd "$scratch/$release"
    "$built/released" batch puzzles/course puzzles/examples mazes --csv old.csv
    cp old.csv new.csv
    rows=$(($(wc -l <old.csv) - 1))
    "${RICOCHET:-$built/ricochet}" batch puzzles/course puzzles/examples mazes \
        --csv new.csv --resume --expect old.csv | tee resumed.log
    grep -q "^$rows rows kept" resumed.log
)

check_command 2f97139 0.1.0
check_command 0e01131 0.2.0

cd "$scratch/0e01131/python/tests"
if python3 -c 'import ricochet' 2>/dev/null; then
    python3 -m pytest --quiet
else
    echo "the Python module is not installed, so its tests were left out"
fi
