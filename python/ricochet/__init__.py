"""Optimal solvers for Ricochet Robots puzzles, and for mazes with breakable walls.

>>> answer = Puzzle.parse("3 3  robot A 1 1  goal A 3 3").solve(count=True)
>>> answer.status, answer.cost, answer.moves, answer.solutions
('solved', 2, ['AS', 'AE'], 2)

The options are named as the command's flags are, with underscores.
"""

from ._ricochet import Answer, Cancel, Maze, Puzzle, __version__, batch

__all__ = ["Answer", "Cancel", "Maze", "Puzzle", "__version__", "batch"]
