"""The module as a guest in another program: threads, exits, long numbers and type checks."""

import pickle
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import ricochet
from ricochet import Cancel, Maze, Puzzle

ROOT = Path(__file__).parents[2]
HOPELESS = "Puzzle.generate(size=(40, 40), robots=12, goals=8)"


def test_a_search_on_another_thread_is_cancelled(tmp_path):
    puzzle = Puzzle.generate(size=(40, 40), robots=12, goals=8)
    (tmp_path / "hopeless.txt").write_text(str(puzzle))
    cancel = Cancel()
    with ThreadPoolExecutor() as pool:
        answer = pool.submit(puzzle.solve, cancel=cancel)
        rows = ricochet.batch(tmp_path, lambda *_: cancel.cancel(), cancel=cancel)
        assert answer.result().status == "interrupted"
    assert cancel.cancelled and {row["status"] for row in rows} <= {"interrupted"}


def test_the_interpreter_exits_quietly_beside_a_search():
    program = f"""
import threading, time
from ricochet import Puzzle
class Slow:
    def __del__(self, sleep=time.sleep):
        sleep(0.3)
slow = Slow()
threading.Thread(target={HOPELESS}.solve, daemon=True).start()
time.sleep(0.1)
"""
    ended = subprocess.run([sys.executable, "-c", program], capture_output=True, check=False)
    assert (ended.returncode, ended.stderr) == (0, b"")


def test_a_count_may_have_any_number_of_digits():
    diamonds = 15_000
    edge = [0, 0, 0, 1] * diamonds
    maze = Maze.from_numpy([edge, [0, 1, 0, 0] * diamonds, edge])
    answer = maze.route(maze.cols, 2 * maze.cols - 1, count=True)
    assert answer.solutions == 2**diamonds
    assert "solved" in repr(answer)


def test_edits_and_barriers_are_applied_once():
    deal = Puzzle.parse("6F1C+43+C9EAFA0A+57")
    with_barriers = Puzzle.parse(str(deal), barriers=True)
    assert deal.edited(barriers=True) == with_barriers != deal
    puzzle = Puzzle.parse("3 3  robot A 1 1  goal A 1 3")
    assert puzzle.solve(after="AS AE").moves == ["AN"]


def test_a_pickle_keeps_the_listed_targets():
    puzzle = Puzzle.read(ROOT / "tests/cases/listed-targets.lp")
    assert pickle.loads(pickle.dumps(puzzle)).targets == puzzle.targets != {}


def test_a_search_explains_and_traces_itself(tmp_path):
    puzzle = Puzzle.read(ROOT / "puzzles/course/puzzle1.txt")
    answer = puzzle.solve(explain=True, trace=tmp_path / "trace.csv")
    assert "rook distances" in answer.explanation
    assert (answer.trace[-1]["lower_bound"], answer.trace[-1]["upper_bound"]) == (6, 6)
    assert len((tmp_path / "trace.csv").read_text().splitlines()) == len(answer.trace) + 1


def test_a_legend_is_taken():
    maze = Maze.read(ROOT / "tests/cases/percent.lay", legend="solid=%,start=P,goal=.")
    assert maze.route().cost == 3


def test_the_stubs_have_every_attribute_and_no_catch_all():
    stubs = Path(ricochet.__file__).with_name("_ricochet.pyi").read_text()
    declared = stubs.split("class Answer:")[1].split("@final")[0]
    names = set(re.findall(r"^    (?:def )?(\w+)[:(]", declared, re.MULTILINE))
    puzzle = Puzzle.parse("3 3  robot A 1 1  goal A 3 3")
    answer = puzzle.solve(all_solutions=True, visualize=True, explain=True, trace=True)
    assert set(answer.to_dict()) <= names and "__getattribute__" not in names
