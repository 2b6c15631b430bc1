import doctest
import math
import multiprocessing
import pickle
import signal
import threading
import time
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

import ricochet
from ricochet import Maze, Puzzle

ROOT = Path(__file__).parents[2]
PUZZLE = Puzzle.read(ROOT / "puzzles/course/puzzle1.txt")
MAZE = Maze.read(ROOT / "mazes/tiny.txt")
HOPELESS = Puzzle.generate(size=(40, 40), robots=12, goals=8)


def test_the_examples_in_the_docs_are_right(monkeypatch):
    monkeypatch.chdir(ROOT)
    for results in doctest.testmod(ricochet), doctest.testfile(str(ROOT / "docs/python.md"), False):
        assert results.attempted > 0 and results.failed == 0


def test_solutions_are_listed_checked_and_replayed():
    answer = PUZZLE.solve(all_solutions=True, limit=3)
    assert (answer.cost, answer.solutions, len(answer.all_solutions)) == (6, 24, 3)
    assert PUZZLE.check(answer.moves)["verdict"] == "correct"
    assert PUZZLE.check("BS BN AN AE AS CW BS BE")["verdict"] == "longer"
    assert (3, 6) in PUZZLE.replay(answer.moves)[-1].values()
    assert PUZZLE.solve(max_moves=5).status == "over_max_moves"
    with pytest.raises(ValueError, match="move 2"):
        PUZZLE.replay("AN AN")


def test_a_puzzle_is_built_edited_and_generated():
    puzzle = Puzzle(3, 3)
    puzzle.add_robot("A", 2, 1)
    puzzle.add_barrier("B", 2, 2, "/")
    puzzle.add_wall(3, 1, "east")
    puzzle.add_goal(None, 1, 2)
    assert puzzle.solve().moves == ["AE"]
    assert puzzle.edited(after=["AE"]).solve().moves == []
    deal = Puzzle.generate(seed=3, moves=7)
    assert Puzzle.parse(deal.to_id()).solve().cost == 7
    assert deal.edited(goal="vortex").goals == [(None, deal.targets["vortex"])]


def test_the_hardest_starts_are_puzzles():
    answer = PUZZLE.solve(hardest=True)
    assert answer.hardest[0].solve().cost == answer.cost == len(answer.starts_by_moves) - 1


def test_maps_and_grids_go_to_and_from_numpy():
    reach = Puzzle.parse("1 3 robot A 1 1").solve(visualize="A").reach["A"]
    assert reach.tolist() == [[0, -1, 1]]
    assert (Puzzle.from_numpy(PUZZLE.to_numpy()).to_numpy() == PUZZLE.to_numpy()).all()
    grid = np.array([[0, 0, 1], [0, 0, 0]])
    assert (Maze.from_numpy(grid.T).to_numpy() == grid.T).all()
    assert Maze.from_numpy(grid).route((0, 0), (1, 2), diagonal=True).cost == 2.414214
    assert Maze.from_numpy(np.zeros((41, 41))).route(count=True).solutions == math.comb(80, 40)


def test_a_maze_is_routed():
    answer = MAZE.route(0, 2, brick=5, adobe=2.5)
    assert (answer.cost, answer.path, answer.broken) == (6.5, [0, 1, 4, 5, 2], [(4, 5, "adobe")])
    assert MAZE.route(0, 2, brick=math.inf, adobe="inf").status == "unsolvable"


def test_everything_draws_itself_and_can_be_pickled():
    for thing in PUZZLE, MAZE, PUZZLE.solve(), MAZE.route():
        copy = pickle.loads(pickle.dumps(thing))
        assert repr(copy) == repr(thing)
        assert copy._repr_svg_() == thing._repr_svg_()
        assert copy._repr_svg_().startswith("<svg")


def test_a_batch_gives_rows_for_pandas_and_reports_progress():
    calls = []
    rows = ricochet.batch(ROOT / "puzzles/course", progress=lambda *now: calls.append(now))
    table = pd.DataFrame(rows)
    assert (table.cost.sum(), table.seconds.dtype, calls[-1]) == (45, float, (8, 8))
    with pytest.raises(ZeroDivisionError):
        ricochet.batch([ROOT / "mazes"], progress=lambda done, total: 1 / 0)


def test_bad_input_raises_with_its_line():
    with pytest.raises(ValueError, match="line 2") as raised:
        Puzzle.parse("3 3\nrobto A 1 1")
    assert raised.value.line == 2
    with pytest.raises(FileNotFoundError):
        Maze.read("absent.txt")
    with pytest.raises(TypeError, match="time_limit"):
        PUZZLE.solve(timelimit=1)
    for wrong in {"threads": -1}, {"time_limit": "soon"}, {"goal": "Z=1,1"}:
        with pytest.raises(ValueError):
            PUZZLE.solve(**wrong)


def test_a_limit_gives_bounds():
    answer = HOPELESS.solve(memory_limit="2MiB")
    assert (answer.status, answer.cost) == ("memory_limit", None) and answer.lower_bound > 8


def test_other_threads_run_during_a_search_and_ctrl_c_ends_it():
    # A shell's background job starts with this signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
    deadline = time.monotonic() + 60
    with pytest.raises(KeyboardInterrupt):
        HOPELESS.solve(memory_limit="1GiB", time_limit=120)
    assert time.monotonic() < deadline


def test_a_forked_process_can_search():
    puzzle = Puzzle.read(ROOT / "puzzles/examples/three-goals.txt")
    cost = puzzle.solve().cost
    with multiprocessing.Pool(1) as pool:
        assert pool.apply_async(puzzle.solve).get(timeout=60).cost == cost


def test_a_search_written_with_steps_finds_the_same_length():
    layer, seen, moves = {PUZZLE}, {PUZZLE}, 0
    while not any(it.is_solved() for it in layer):
        layer = {it.step(move) for it in layer for move in it.legal_moves()} - seen
        seen, moves = seen | layer, moves + 1
    assert moves == PUZZLE.solve().cost
    with pytest.raises(ValueError, match="AN is illegal"):
        PUZZLE.step("AN").step("AN")


def test_a_puzzle_is_built_from_any_kind_of_value():
    text = Puzzle.parse("3 4 robot A 1 1 robot B 3 1 goal any 1 3 vertical_wall 2 2.5")
    robots = [("b", np.array([3, 1])), ["A", [np.int64(1), 1]]]
    built = Puzzle(np.int32(3), 4, robots, {None: (1, 3)}, [((2, 2), "east")])
    assert built == text == Puzzle(3, 4, text.robots, text.goals, [([2, 3], "west")])
    assert built.edited(robot={"A": (2, 2)}).robots["A"] == (2, 2)
    assert Puzzle.generate(size=9) == Puzzle.generate(size="9x9") == Puzzle.generate(size=[9, 9])
    for wrong in {"A": (0, 1)}, {"A": 3}, [("A", (1, 1)), ("A", (2, 2))]:
        with pytest.raises(ValueError):
            Puzzle(3, 3, wrong)


def test_a_cell_of_a_map_is_looked_up_as_it_is_written():
    answer = Puzzle(1, 3, {"A": (1, 1)}).solve(visualize="A")
    assert [answer.reach_at("A", (1, col)) for col in (1, 2, 3)] == [0, None, 1]
    with pytest.raises(IndexError):
        answer.reach_at("A", (0, 1))


def test_a_batch_keeps_the_order_of_its_inputs():
    deals = [Puzzle.generate(seed) for seed in range(12)]
    rows = ricochet.batch([ROOT / "puzzles/examples/tiny.txt", *deals, MAZE])
    assert [row["cost"] for row in rows] == [
        3,
        *(it.solve().cost for it in deals),
        MAZE.route().cost,
    ]


def test_a_maze_goes_whole_into_arrays_and_a_sparse_matrix():
    for maze in MAZE, Maze.parse("S.#\n..E\n"), Maze.read(ROOT / "tests/cases/water.map"):
        assert str(Maze.from_arrays(**maze.to_arrays())) == str(maze)
    with pytest.raises(ValueError, match="to_arrays"):
        MAZE.to_numpy()
    maze = Maze.generate(20, 30)
    known = dijkstra(csr_array(*maze.to_sparse(brick=1 / 3)), indices=7)
    answers = maze.routes([(7, end) for end in np.arange(600)[::-1]], brick=1 / 3)
    assert np.allclose([it.cost for it in answers], known[::-1], rtol=0, atol=1e-9)


@pytest.mark.parametrize("cells", [[["0", "1"]], [[0, float("nan")]], [[0, None]]])
def test_an_array_of_other_things_than_numbers_is_refused(cells):
    with pytest.raises(ValueError, match="must hold numbers"):
        ricochet.Maze.from_numpy(cells)


@pytest.mark.parametrize("wall", [256, 0.9, float("inf"), -1])
def test_a_wall_is_one_of_the_four_numbers(wall):
    with pytest.raises(ValueError, match="from 0 to 3"):
        ricochet.Maze.from_arrays(walls=[[[wall] * 4] * 2])


def test_a_batch_takes_a_memory_limit_as_a_float_and_several_programs():
    puzzle = ricochet.Puzzle.parse("2 2 robot A 1 1 goal A 2 1")
    run = {"right": "sh -c 'echo AS' {}", "wrong": "sh -c 'echo AE' {}"}
    rows = ricochet.batch(puzzle, memory_limit=1e9, run=run)
    assert sorted((row["solver"], row["verdict"], row["memory_limit_bytes"]) for row in rows) == [
        ("right", "correct", 10**9),
        ("wrong", "wrong", 10**9),
    ]
