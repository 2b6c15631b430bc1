#!/usr/bin/env python3
"""Measures the README's timing tables, and rewrites them between their markers."""

import os
import re
import tempfile
from pathlib import Path

from measure import RICOCHET, ROOT, build, header, line, rows, run

TIMING = ["--one-at-a-time", "--repeat=5", "--threads=2"]


def course(scratch: Path) -> str:
    """Each puzzle with and without `-all_solutions`."""
    batch: list[str | Path] = [RICOCHET, "batch", "puzzles/course", *TIMING]
    one, every = rows(run(batch).output), rows(run([*batch, "-all_solutions"]).output)
    lines = [header("Puzzle", "Size", "Robots", "Moves", "Time", "Solutions", "Time for all")]
    for single, listed in zip(one, every, strict=True):
        times = [f"{float(row['seconds']) * 1e3:.2f} ms" for row in (single, listed)]
        size, moves = f"{single['rows']}×{single['cols']}", single["cost"] or "no solutions"
        name, count = Path(single["file"]).name, listed["solutions"] or 0
        lines.append(line([name, size, single["robots"], moves, times[0], count, times[1]]))
    return "\n".join(lines)


def examples(scratch: Path) -> str:
    summary = scratch / "examples.csv"
    run([RICOCHET, "batch", "puzzles", "mazes", "--csv", summary, *TIMING])
    return run([RICOCHET, "report", summary, "--by=folder"]).output.strip()


def main() -> None:
    build()
    os.chdir(ROOT)
    readme = Path("README.md")
    text = readme.read_text()
    with tempfile.TemporaryDirectory() as scratch:
        for table in course, examples:
            start, end = f"<!-- {table.__name__} -->\n", f"<!-- /{table.__name__} -->"
            old = re.search(f"{start}(.*){end}", text, flags=re.DOTALL)
            if old is None:
                raise SystemExit(f"README.md has lost the marker {start.strip()} or {end}")
            text = f"{text[: old.start(1)]}{table(Path(scratch))}\n{text[old.end(1) :]}"
    readme.write_text(text)


if __name__ == "__main__":
    main()
