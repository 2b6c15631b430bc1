#!/usr/bin/env python3
"""Times `ricochet batch` against the reference solver, and checks that their answers agree.

    scripts/compare.py FOLDER...          folders of puzzles in the project's own format
    scripts/compare.py --fresh SEED       sets that are generated for this run

Each figure is the whole process.
"""

import argparse
import csv
import re
import subprocess
import tempfile
from pathlib import Path

from measure import RICOCHET, ROOT, build, header, line, medians, rows, run

REFERENCE = ROOT / "target/reference"

DEALS = {
    "deals4": "--count 1000",
    "deals5": "--count 1000 --robots 5",
    "deep": "--count 28 --min-moves 14",
}
# Rows, columns, robots and goals.
BOARDS = {
    "large": [(32, 32, 4, 1), (64, 64, 4, 1), (24, 100, 4, 1), (128, 128, 3, 1), (256, 256, 2, 1)],
    "crowd": [(16, 16, 12, 1), (16, 16, 16, 1), (32, 32, 8, 1)],
    "goals": [(12, 12, 4, 3), (16, 16, 4, 4), (16, 16, 5, 2)],
}
DRAWS = 12
# A board is kept if the reference settles it, and needs this many states to.
HARD = range(50_000, 3_000_000)


def reference_rows(output: str) -> list[list[str]]:
    return list(csv.reader(output.splitlines()))


def generate(folder: Path, seed: int) -> list[Path]:
    def make(name: str, recipe: str) -> None:
        run([RICOCHET, "generate", *recipe.split(), f"--seed={seed}", "--out", folder / name])

    for name, flags in DEALS.items():
        make(name, f"deal {flags}")
    for name, shapes in BOARDS.items():
        for shape in shapes:
            flags = "--rows {} --cols {} --robots {} --goals {}".format(*shape)
            make(name, f"puzzle {flags} --count {DRAWS}")
        tried = run([REFERENCE, "--max-states", str(HARD.stop), *(folder / name).iterdir()])
        for file, _, _, states in reference_rows(tried.output):
            if int(states) not in HARD:
                Path(file).unlink()
    return [folder / name for name in DEALS | BOARDS]


def compare(folder: Path, scratch: Path, threads: int, runs: int) -> None:
    # The reference reads no comments.
    files = sorted(folder.glob("*.txt"))
    bare = [scratch / file.name for file in files]
    for file, copy in zip(files, bare, strict=True):
        copy.write_text(re.sub("#.*", "", file.read_text()))
    batch: list[str | Path] = [RICOCHET, "batch", *files, "--threads"]
    theirs, ours, alone = medians([[REFERENCE, *bare], [*batch, str(threads)], [*batch, "1"]], runs)

    known = {Path(file).name: moves for file, moves, *_ in reference_rows(theirs.output)}
    found = {Path(row["file"]).name: row["cost"] or "none" for row in rows(ours.output)}
    if found != known:
        raise SystemExit(f"the answers differ: {found.items() ^ known.items()}")
    states = sum(int(row["states"]) for row in rows(alone.output))
    ratio = theirs.seconds / ours.seconds
    times = [f"{theirs.seconds:.1f} s", f"{ours.seconds * 1e3:.0f} ms", f"**{ratio:.0f}×**"]
    rest = [f"{alone.seconds * 1e3:.0f} ms", f"{states / 1e6:.2f} M", f"{ours.peak_mib:.0f} MiB"]
    print(line([f"`{folder.name}`", f"{len(files):,}", *times, *rest]), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folders", nargs="*", type=Path, metavar="FOLDER")
    parser.add_argument("--fresh", type=int, metavar="SEED")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    if not arguments.folders and arguments.fresh is None:
        parser.error("give a folder, such as puzzles/records, or --fresh SEED")

    build()
    source = ROOT / "benches/robots/reference.rs"
    subprocess.run(["rustc", "-O", "--edition", "2021", "-o", REFERENCE, source], check=True)
    with tempfile.TemporaryDirectory() as name:
        scratch, folders, threads = Path(name), arguments.folders, arguments.threads
        if arguments.fresh is not None:
            folders += generate(scratch, arguments.fresh)
        ours = [f"{threads} threads", "Ratio", "1 thread", "States", "Memory"]
        print(header("Set", "Puzzles", "Reference", *ours))
        for folder in folders:
            compare(folder, scratch, threads, arguments.runs)


if __name__ == "__main__":
    main()
