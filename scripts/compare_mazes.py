#!/usr/bin/env python3
"""Times `ricochet maze` against scipy's Dijkstra and against `wc -w`, corner to corner.

It needs numpy, pandas and scipy, 8 GiB of memory, and 2 GB in the temporary folder.
"""

import itertools
import json
import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from measure import RICOCHET, build, header, line, medians, run

# Each pair is none, brick, adobe or unlisted in the ratio 3:2:1:1.
RANDOM = f"--unconnected --extra-openings {6 / 7}"
MAZES = [
    ("random", 2000, RANDOM),
    ("perfect", 2000, "--extra-openings 0"),
    ("open", 2000, "--extra-openings 1 --brick 0 --adobe 0"),
    ("random", 6325, RANDOM),
]
WEIGHTS = {"none": 1.0, "brick": 6.0, "adobe": 3.0}
RUNS = 3


def scipy_search(path: Path, cells: int) -> tuple[float, float]:
    """The cost, and the median time of the search alone, on a graph that holds both directions."""
    walls = pd.read_csv(path, sep=" ", skiprows=1, names=["a", "b", "wall"])
    ends = walls["a"].to_numpy(np.int32), walls["b"].to_numpy(np.int32)
    one_way = csr_array((walls["wall"].map(WEIGHTS).to_numpy(float), ends), shape=(cells, cells))
    graph, times = one_way + one_way.T, []
    for _ in range(RUNS):
        started = time.perf_counter()
        costs = dijkstra(graph, indices=[0], min_only=True)
        times.append(time.perf_counter() - started)
    return float(costs[-1]), statistics.median(times)


def compare(path: Path, name: str, side: int, flags: str) -> None:
    solve: list[str | Path] = [RICOCHET, "maze", path, "5", "2", "0", "last", "--threads=2"]
    # The first seed whose corners are joined.
    for seed in itertools.count(1):
        recipe = f"generate maze --rows {side} --cols {side} --seed {seed} {flags}"
        with path.open("w") as file:
            subprocess.run([RICOCHET, *recipe.split()], stdout=file, check=True)
        answers = [json.loads(run([*solve, "--format=json"]).output) for _ in range(RUNS)]
        if answers[0]["status"] == "solved":
            break
    search = statistics.median(answer["seconds"] for answer in answers)
    whole, words = medians([solve, ["wc", "-w", path]], RUNS)
    cost, theirs = scipy_search(path, side * side)
    if cost != answers[0]["cost"]:
        raise SystemExit(f"{name}: scipy found {cost}, and ricochet {answers[0]['cost']}")
    cells = [
        f"{name}, {side}×{side}",
        f"{path.stat().st_size / 1e6:,.0f} MB",
        f"{search:.3f} s",
        f"{theirs:.2f} s, {theirs / search:.1f}×",
        f"{whole.seconds:.3f} s",
        f"{words.seconds:.2f} s, {words.seconds / whole.seconds:.1f}×",
        f"{whole.peak_mib:.0f} MiB",
    ]
    print(line(cells), flush=True)


def main() -> None:
    build()
    os.environ["LC_ALL"] = "C"
    print(header("Maze", "File", "Search", "scipy", "Whole process", "`wc -w`", "Memory"))
    with tempfile.TemporaryDirectory() as folder:
        for maze in MAZES:
            compare(Path(folder, "maze.txt"), *maze)


if __name__ == "__main__":
    main()
