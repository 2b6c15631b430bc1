#!/usr/bin/env python3
"""Times a loop over a folder in Python against `ricochet batch`, both on one thread.

    scripts/compare_python.py FOLDER

It needs the module: `pip install ./python`.
"""

import statistics
import sys
import time
from pathlib import Path

from ricochet import Puzzle

from measure import RICOCHET, build, run


def main() -> None:
    build()
    folder, loops, batches = Path(sys.argv[1]), [], []
    for _ in range(9):
        started = time.perf_counter()
        for file in sorted(folder.iterdir()):
            Puzzle.read(file).solve(threads=1)
        loops.append(time.perf_counter() - started)
        batches.append(run([RICOCHET, "batch", folder, "--threads", "1"]).seconds)
    loop, batch = statistics.median(loops), statistics.median(batches)
    print(f"Python {loop:.3f} s, batch {batch:.3f} s: {loop / batch:.2f} times as long")


if __name__ == "__main__":
    main()
