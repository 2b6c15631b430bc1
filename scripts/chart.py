#!/usr/bin/env python3
"""Draws docs/speed.svg from the table of other solvers in docs/performance.md, with matplotlib."""

import re

from matplotlib.figure import Figure

from measure import ROOT

COLOURS = ["#8c8c8c", "#b8b8b8", "#56b4e9", "#0072b2"]


def seconds(cell: str) -> float | None:
    found = re.match(r"([\d.]+) (m?)s", cell)
    return float(found[1]) / (1000 if found[2] else 1) if found else None


def main() -> None:
    text = (ROOT / "docs/performance.md").read_text()
    table = text.split("<!-- peers -->")[1].split("<!-- /peers -->")[0].strip().splitlines()
    titles, _, *rows = ([cell.strip(" `") for cell in row.split("|")[1:-1]] for row in table)
    figure = Figure(figsize=(8, 1.2 * len(rows)), layout="constrained")
    panels = figure.subplots(len(rows), squeeze=False)[:, 0]
    for axes, (name, *cells) in zip(panels, rows, strict=True):
        for solver, cell, colour in zip(titles[1:], cells, COLOURS, strict=False):
            if (time := seconds(cell)) is not None:
                bar = axes.barh(solver.replace("`", ""), time, color=colour)
                axes.bar_label(bar, [cell.replace("`", "")], padding=4)
        axes.set_title(name, loc="left", fontsize=11, fontweight="bold")
        axes.invert_yaxis()
        axes.margins(x=0.12)
        axes.set_xticks([])
        axes.spines[["top", "right", "bottom"]].set_visible(False)
    figure.savefig(ROOT / "docs/speed.svg", metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    main()
