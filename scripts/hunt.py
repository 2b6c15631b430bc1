#!/usr/bin/env python3
"""Looks for the longest position of the printed game, among all its boards and targets.

    scripts/hunt.py FOLDER [--minutes 60] [--threads N]

It solves every start of one goal after another, the most promising first, and goes on where it was
stopped. A goal is promising if walls alone lead to it from few cells, which a rook is slow to
reach. Turning a board changes nothing, so the goal's tile always lies in the north-west.
"""

import argparse
import csv
import itertools
import re
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

from measure import RICOCHET, build

Cell = tuple[int, int]
STEPS = [(-1, 0), (1, 0), (0, 1), (0, -1)]
CORNERS = "00F00FFF"


def output(*arguments: str | Path) -> str:
    return subprocess.run([RICOCHET, *arguments], capture_output=True, text=True).stdout


def boards() -> Iterator[str]:
    for order in itertools.permutations(range(4)):
        for sides in itertools.product(range(4), repeat=4):
            yield "".join(f"{4 * side + tile:X}" for tile, side in zip(order, sides, strict=True))


def walls_of(board: str) -> set[tuple[Cell, Cell]]:
    """Each pair of neighbours that a wall or the border parts, in both orders."""
    pairs = [((i, edge), (i, edge + 1)) for i in range(1, 17) for edge in (0, 16)]
    pairs += [(a[::-1], b[::-1]) for a, b in pairs]
    for kind, row, col in re.findall(r"(\w+)_wall (\d+)\S* (\d+)", output("convert", board)):
        y, x = int(row), int(col)
        pairs.append(((y, x), (y, x + 1) if kind == "vertical" else (y + 1, x)))
    return {*pairs, *((b, a) for a, b in pairs)}


def layers(walls: set[tuple[Cell, Cell]], sources: set[Cell], as_rook: bool) -> list[set[Cell]]:
    """The cells that lead to the sources in 0, 1, 2… moves."""
    found, seen = [sources], set(sources)
    while found[-1]:
        origins = set()
        for (y, x), (dy, dx) in itertools.product(found[-1], STEPS):
            if as_rook or ((y, x), (y - dy, x - dx)) in walls:
                while ((y, x), (y + dy, x + dx)) not in walls:
                    y, x = y + dy, x + dx
                    origins.add((y, x))
        found.append(origins - seen)
        seen |= origins
    return found


def ranked_ids() -> list[str]:
    targets: dict[str, list[tuple[str, Cell]]] = {}
    for tile in output("tiles").split("tile ")[1:]:
        found = re.findall(r"(red|green|blue|yellow)-\w+ at (\d),(\d)", tile)
        targets.setdefault(tile[0], [(name, (int(y), int(x))) for name, y, x in found])
    ranked = []
    for board in boards():
        walls = walls_of(board)
        for colour, (y, x) in targets[board[0]]:
            funnel = set().union(*layers(walls, {(y, x)}, as_rook=False))
            rook = layers(walls, funnel, as_rook=True)
            remoteness = sum(moves * len(cells) for moves, cells in enumerate(rook))
            owner = ["red", "green", "blue", "yellow"].index(colour)
            ranked.append((len(funnel), -remoteness, f"{board}+4{owner}+{CORNERS}+{y - 1}{x - 1}"))
    return [game_id for *_, game_id in sorted(ranked)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--minutes", type=float, default=60)
    parser.add_argument("--threads", default="2")
    arguments = parser.parse_args()
    build()
    ids, summary = arguments.folder / "goals.ids", arguments.folder / "hunt.csv"
    arguments.folder.mkdir(parents=True, exist_ok=True)
    end = time.monotonic() + 60 * arguments.minutes
    if not ids.exists():
        ids.write_text("\n".join(ranked_ids()) + "\n")

    flags = ["--hardest", "--resume", "--one-at-a-time", "--threads", arguments.threads]
    with subprocess.Popen([RICOCHET, "batch", ids, "--csv", summary, *flags]) as batch:
        try:
            batch.wait(end - time.monotonic())
        except subprocess.TimeoutExpired:
            batch.terminate()
    rows = [row for row in csv.DictReader(summary.read_text().splitlines()) if row["cost"]]
    most = max(int(row["cost"]) for row in rows)
    best = [row["query"].split()[0] for row in rows if int(row["cost"]) == most]
    print(f"{len(rows)} of {len(ids.read_text().split())} goals; {len(best)} need {most} moves:")
    print(*best, output("solve", best[0], "--hardest"), sep="\n")


if __name__ == "__main__":
    main()
