"""What the measuring scripts share: the release binary, timed runs and Markdown tables."""

import csv
import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# The variable names a binary that is already built.
RICOCHET = Path(os.environ.get("RICOCHET", ROOT / "target/release/ricochet"))

Command = Sequence[str | Path]


@dataclass
class Run:
    seconds: float
    peak_mib: float
    output: str


def build() -> None:
    if "RICOCHET" not in os.environ:
        subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=ROOT, check=True)


def run(command: Command) -> Run:
    """Times a whole process, which must succeed. GNU time reports its peak resident memory."""
    with tempfile.TemporaryFile("w+") as output:
        started = time.perf_counter()
        ended = subprocess.run(
            ["time", "-f", "%M", *command], stdout=output, stderr=subprocess.PIPE, text=True
        )
        seconds = time.perf_counter() - started
        if ended.returncode != 0:
            raise SystemExit(f"{command[0]} failed:\n{ended.stderr}")
        output.seek(0)
        return Run(seconds, int(ended.stderr.split()[-1]) / 1024, output.read())


def medians(commands: Sequence[Command], runs: int) -> list[Run]:
    """Runs the commands in turn, so that a slow spell of the machine falls on all of them."""
    rounds = [[run(command) for command in commands] for _ in range(runs)]
    return [
        Run(
            statistics.median(it.seconds for it in own),
            max(it.peak_mib for it in own),
            own[0].output,
        )
        for own in zip(*rounds, strict=True)
    ]


def rows(summary: str) -> list[dict[str, str]]:
    return list(csv.DictReader(summary.splitlines()))


def line(cells: Iterable[object]) -> str:
    return "| " + " | ".join(map(str, cells)) + " |"


def header(*titles: str) -> str:
    return line(titles) + "\n|---|" + "--:|" * (len(titles) - 1)
