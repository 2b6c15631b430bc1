#!/usr/bin/env bash
# Fuzzes the parsers one after another. It needs `cargo install --locked cargo-fuzz`.
#
#   scripts/fuzz.sh [SECONDS [PARSER...]]
set -euo pipefail
cd "$(dirname "$0")/.."

seconds=${1:-600}
parsers=("${@:2}")
if ((${#parsers[@]} == 0)); then
    parsers=(puzzle game_id dump roboyard asp pddl lisbon board walls map posts cells png jpg gif bmp
        scenarios queries transcript summary)
fi

[[ -n ${RICOCHET:-} ]] || cargo build --release --quiet
[[ -f fuzz/Cargo.lock ]] || cp Cargo.lock fuzz/
# Without a sanitizer, it builds on stable Rust. Overflow checks and debug assertions are on.
cargo fuzz build --sanitizer none --debug-assertions --codegen-units 16
ricochet=${RICOCHET:-target/release/ricochet}
fuzzer=fuzz/target/$(rustc --print host-tuple)/release/parsers

seed() {
    case $1 in
    puzzle) cat puzzles/course/puzzle3.txt - <<<'diagonal A 3 3 /' ;;
    game_id) cat puzzles/formats/games.ids ;;
    dump) cut -d! -f4 puzzles/formats/small.dump | python3 -c \
        'import base64, sys, zlib; sys.stdout.buffer.write(zlib.decompress(base64.b64decode(input())[4:]))' ;;
    roboyard) cat tests/cases/ry-{save,share}.txt ;;
    asp) cat tests/cases/{block-comment,with-rules}.lp - <<<'#const n=3. #show a/1. available_target(red,sun,1,2).' ;;
    pddl) echo '(:objects cell-3-2) (:init (blocked cell-1-1 south) (at robot-1 cell-1-1))' \
        '(:goal (and (at robot-1 cell-2-1))))' ;;
    lisbon) cat tests/cases/lisbon.rr ;;
    board) "$ricochet" puzzles/examples/tiny.txt --board compact | cat - tests/cases/own-drawing.txt ;;
    posts) "$ricochet" mazes/tiny.txt 5 2 0 2 --draw ;;
    cells) cat tests/cases/{hash-maze.txt,matrix.csv} ;;
    png) tail -c +9 tests/cases/maze.png ;;
    jpg | gif | bmp) cat "tests/cases/squares.$1" ;;
    walls) "$ricochet" generate maze --rows 4 --cols 5 ;;
    map) tail -n +2 mazes/rooms.map ;;
    scenarios) cat mazes/rooms.scen ;;
    queries) cat mazes/tiny.queries ;;
    transcript) "$ricochet" puzzles/course/puzzle1.txt --all-solutions --limit 2 ;;
    summary) "$ricochet" batch mazes/tiny.txt puzzles/examples/tiny.txt ;;
    esac
}

for parser in "${parsers[@]}"; do
    mkdir -p "fuzz/corpus/$parser" fuzz/artifacts
    seed "$parser" >"fuzz/corpus/$parser/seed"
    PARSER=$parser "$fuzzer" "fuzz/corpus/$parser" -max_total_time="$seconds" -timeout=20 \
        -close_fd_mask=3 -verbosity=0 -print_final_stats=1 -print_funcs=0 \
        -artifact_prefix="fuzz/artifacts/$parser-"
done
