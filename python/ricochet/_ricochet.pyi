from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import timedelta
from os import PathLike
from typing import (
    Any,
    Literal,
    Self,
    SupportsFloat,
    SupportsIndex,
    TypeAlias,
    TypedDict,
    Unpack,
    final,
)

import numpy as np
from numpy.typing import ArrayLike, NDArray

__all__ = ["Answer", "Cancel", "Maze", "Puzzle", "__version__", "batch"]
__version__: str

_Path: TypeAlias = str | PathLike[str]
_Cell: TypeAlias = tuple[int, int]
_CellLike: TypeAlias = Sequence[SupportsIndex] | NDArray[np.integer[Any]]
_Spot: TypeAlias = SupportsIndex | str | _CellLike
_Cost: TypeAlias = SupportsFloat | str
_Pieces: TypeAlias = str | Mapping[Any, _CellLike] | Iterable[str | tuple[str | None, _CellLike]]
_Moves: TypeAlias = str | Sequence[str]

class _Limits(TypedDict, total=False):
    threads: int | list[int] | None
    time_limit: float | str | timedelta | None
    memory_limit: int | str | None
    keep_going: bool
    cancel: Cancel | None

class _Listing(_Limits, total=False):
    all_solutions: bool
    limit: int | None
    count: bool

class _Edits(TypedDict, total=False):
    goal: _Pieces
    robot: _Pieces
    after: _Moves
    barriers: bool

class _PuzzleOptions(_Listing, _Edits, total=False):
    max_moves: int | None
    must_turn: bool
    played: _Moves
    visualize: str | bool | None
    hardest: bool

class _SolveOptions(_PuzzleOptions, total=False):
    explain: bool
    trace: bool | _Path

class _Change(TypedDict):
    seconds: float
    method: str
    lower_bound: int
    upper_bound: int | None
    states: int

class _RouteOptions(_Listing, total=False):
    diagonal: bool

class _BatchOptions(_PuzzleOptions, _RouteOptions, total=False):
    all_targets: bool
    exclude: str | Sequence[str]
    legend: str
    trace: _Path
    run: str | list[str] | dict[str, str]
    ok_exit: list[int]
    skip_larger: bool
    stdin: bool
    warmup: int
    name: str
    prune: bool
    moves_only: bool
    brick_cost: _Cost
    adobe_cost: _Cost
    start: _Spot
    end: _Spot
    queries: _Path
    csv: _Path
    solutions: _Path
    resume: bool
    retry: bool
    shard: str
    one_at_a_time: bool
    repeat: int

class _DrawOptions(_Limits, total=False):
    robots: int
    goals: int
    density: float
    moves: int
    min_moves: int
    unique: bool
    solvable: bool
    unsolvable: bool
    max_draws: int

@final
class Cancel:
    def __new__(cls) -> Self: ...
    def cancel(self) -> None: ...
    @property
    def cancelled(self) -> bool: ...

@final
class Answer:
    # The columns of the summary.
    file: str | None
    kind: str | None
    query: str | None
    solution: str | None
    input_hash: str | None
    version: str | None
    mode: str | None
    message: str | None
    shard: str | None
    scenario: str | None
    keep_going: Literal["yes"] | None
    solver: str | None
    program_hash: str | None
    verdict: str | None
    lower_bound: int | float | None
    upper_bound: int | float | None
    solutions: int | float | None
    published_length: int | float | None
    density: int | float | None
    rows: int | None
    cols: int | None
    robots: int | None
    goals: int | None
    states: int | None
    runs: int | None
    memory_limit_bytes: int | None
    peak_bytes: int | None
    threads: int | None
    inputs: int | None
    scenario_line: int | None
    start_x: int | None
    start_y: int | None
    goal_x: int | None
    goal_y: int | None
    parse_seconds: float | None
    seconds: float | None
    min_seconds: float | None
    max_seconds: float | None
    time_limit_seconds: float | None
    cpu_seconds: float | None
    # These are there only if they were asked for.
    all_solutions: list[list[str]] | list[list[int]]
    reach: dict[str, NDArray[np.int32]]
    starts_by_moves: list[int]
    unsolvable_starts: int
    hardest: list[Puzzle]
    explanation: str
    trace: list[_Change]
    # This is there for a maze.
    broken: list[tuple[int, int, str]]
    def __new__(cls, fields: dict[str, Any], svg: str | None = None) -> Self: ...
    @property
    def status(
        self,
    ) -> Literal[
        "solved", "unsolvable", "over_max_moves", "time_limit", "memory_limit", "interrupted"
    ]: ...
    @property
    def cost(self) -> int | float | None: ...
    @property
    def moves(self) -> list[str] | None: ...
    @property
    def path(self) -> list[int] | None: ...
    def reach_at(self, robot: str, cell: _CellLike) -> int | None: ...
    def to_dict(self) -> dict[str, Any]: ...
    def _repr_svg_(self) -> str | None: ...

@final
class Puzzle:
    def __new__(
        cls,
        rows: SupportsIndex,
        cols: SupportsIndex,
        robots: _Pieces | None = None,
        goals: _Pieces | None = None,
        walls: Iterable[tuple[_CellLike, str]] | None = None,
    ) -> Self: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
    @staticmethod
    def parse(text: str | bytes, barriers: bool = False) -> Puzzle: ...
    @staticmethod
    def read(path: _Path, barriers: bool = False) -> Puzzle: ...
    @staticmethod
    def generate(
        seed: int = 1, size: _Spot | None = None, **options: Unpack[_DrawOptions]
    ) -> Puzzle: ...
    @property
    def rows(self) -> int: ...
    @property
    def cols(self) -> int: ...
    @property
    def robots(self) -> dict[str, _Cell]: ...
    @property
    def goals(self) -> list[tuple[str | None, _Cell]]: ...
    @property
    def targets(self) -> dict[str, _Cell]: ...
    def add_robot(self, name: str, row: int | _CellLike, col: int | None = None) -> None: ...
    def add_goal(self, robot: str | None, row: int | _CellLike, col: int | None = None) -> None: ...
    def add_wall(self, row: int, col: int, side: str) -> None: ...
    def add_barrier(self, robot: str, row: int, col: int, lean: Literal["/", "\\"]) -> None: ...
    def edited(self, **options: Unpack[_Edits]) -> Puzzle: ...
    def legal_moves(self) -> list[str]: ...
    def step(self, move: str) -> Puzzle: ...
    def is_solved(self) -> bool: ...
    def solve(self, **options: Unpack[_SolveOptions]) -> Answer: ...
    def check(
        self, output: _Moves, strict: bool = False, **options: Unpack[_PuzzleOptions]
    ) -> dict[str, Any]: ...
    def replay(self, moves: _Moves, must_turn: bool = False) -> list[dict[str, _Cell]]: ...
    def to_id(self) -> str: ...
    def to_numpy(self) -> NDArray[np.bool_]: ...
    @staticmethod
    def from_numpy(walls: ArrayLike) -> Puzzle: ...
    def _repr_svg_(self) -> str | None: ...

@final
class Maze:
    def __new__(cls, rows: int, cols: int) -> Self: ...
    @staticmethod
    def parse(text: str | bytes, legend: str | None = None) -> Maze: ...
    @staticmethod
    def read(path: _Path, legend: str | None = None) -> Maze: ...
    @staticmethod
    def generate(rows: int, cols: int, seed: int = 1, extra_openings: float = 0.25) -> Maze: ...
    @staticmethod
    def from_numpy(solid: ArrayLike) -> Maze: ...
    @property
    def rows(self) -> int: ...
    @property
    def cols(self) -> int: ...
    def set_wall(
        self, a: int, b: int, wall: Literal["none", "brick", "adobe", "carbon"]
    ) -> None: ...
    def route(
        self,
        start: _Spot | None = None,
        end: _Spot | None = None,
        brick: _Cost | None = None,
        adobe: _Cost | None = None,
        **options: Unpack[_RouteOptions],
    ) -> Answer: ...
    def routes(
        self,
        pairs: Iterable[Sequence[_Spot]] | NDArray[np.integer[Any]],
        brick: _Cost | None = None,
        adobe: _Cost | None = None,
        **options: Unpack[_RouteOptions],
    ) -> list[Answer]: ...
    def to_numpy(self) -> NDArray[np.bool_]: ...
    def to_arrays(self) -> dict[str, Any]: ...
    @staticmethod
    def from_arrays(
        walls: ArrayLike,
        solid: ArrayLike | None = None,
        water: ArrayLike | None = None,
        start: int | None = None,
        ends: Sequence[int] | None = None,
    ) -> Maze: ...
    def to_sparse(
        self, brick: _Cost | None = None, adobe: _Cost | None = None
    ) -> tuple[tuple[NDArray[np.float64], NDArray[np.int32], NDArray[np.int32]], _Cell]: ...
    def _repr_svg_(self) -> str | None: ...

def batch(
    paths: _Path | Puzzle | Maze | Iterable[_Path | Puzzle | Maze],
    progress: Callable[[int, int], object] | None = None,
    **options: Unpack[_BatchOptions],
) -> list[dict[str, Any]]: ...
