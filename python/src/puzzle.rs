//! `ricochet.Puzzle`.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::Read;
use std::path::PathBuf;
use std::sync::Arc;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use ricochet::Number;
use ricochet::answer::PuzzleQuestion;
use ricochet::check::Checker;
use ricochet::robots::{self, Cell, Deal, Lean, Outcome, PuzzleRecipe, Replay, Robot, Wanted};
use ricochet::{Direction, Error, Input};

use crate::answer::{Answer, listed};
use crate::arrays::{from_numpy, to_numpy};
use crate::errors::OrRaise;
use crate::interrupt::interruptible;
use crate::options::{self, Options, shared_limits};
use crate::records::Records;
use crate::response::{draw, fields, words};
use crate::values;

type Place = (u32, u32);

/// A board with robots and goals. Rows and columns count from 1.
///
/// `robots` and `goals` are dicts or pairs of names and cells, such as `{"A": (1, 2)}`. A goal for any robot
/// has the name `None`. `walls` are pairs of a cell and a side, such as `((2, 3), "east")`.
///
/// Puzzles compare and hash by position. Do not add to one while it is in a set.
#[pyclass(eq, module = "ricochet")]
#[derive(PartialEq)]
pub struct Puzzle(pub Arc<robots::Puzzle>);

#[pymethods]
impl Puzzle {
    #[new]
    #[pyo3(signature = (rows, cols, robots = None, goals = None, walls = None))]
    fn new(
        rows: u32,
        cols: u32,
        robots: Option<&Bound<PyAny>>,
        goals: Option<&Bound<PyAny>>,
        walls: Option<&Bound<PyAny>>,
    ) -> PyResult<Self> {
        let mut puzzle = robots::Puzzle::new(rows, cols).or_raise()?;
        for wall in walls.map(|it| it.try_iter()).transpose()?.into_iter().flatten() {
            let [cell, side]: [Bound<PyAny>; 2] = wall?.extract()?;
            puzzle.add_wall(values::cell(&cell, None)?, options::parsed(&side)?).or_raise()?;
        }
        for robot in robots.map(values::robots).transpose()?.unwrap_or_default() {
            puzzle.add_robot(robot.name, robot.cell).or_raise()?;
        }
        puzzle.set_goals(&goals.map(values::goals).transpose()?.unwrap_or_default()).or_raise()?;
        Ok(puzzle.into())
    }

    /// Reads text in any supported format. `barriers` gives a board of printed tiles their barriers.
    #[staticmethod]
    #[pyo3(signature = (text, barriers = false))]
    fn parse(text: &Bound<PyAny>, barriers: bool) -> PyResult<Self> {
        let bytes = options::bytes(text)?;
        let puzzle = match str::from_utf8(&bytes) {
            Ok(text) => text.parse(),
            Err(_) => read(&bytes[..]),
        };
        puzzle.and_then(|puzzle| with_barriers(puzzle, barriers)).or_raise().map(Self::from)
    }

    /// The same from a file.
    #[staticmethod]
    #[pyo3(signature = (path, barriers = false))]
    fn read(py: Python, path: PathBuf, barriers: bool) -> PyResult<Self> {
        let puzzle = py.detach(|| with_barriers(read(std::fs::File::open(&path)?)?, barriers));
        puzzle.map_err(|error| error.in_file(&path)).or_raise().map(Self::from)
    }

    /// A random deal of the board game, or a board of a `size` such as 32 or `(20, 30)`. It is the
    /// first file that `ricochet generate` writes for that seed.
    #[staticmethod]
    #[pyo3(signature = (seed = 1, size = None, **options))]
    fn generate(
        py: Python,
        seed: u64,
        size: Option<&Bound<PyAny>>,
        options: Option<&Bound<PyDict>>,
    ) -> PyResult<Self> {
        let size = size.map(values::size).transpose()?;
        let (mut wanted, mut recipe) =
            (Wanted::default(), size.map(|(rows, cols)| PuzzleRecipe::new(rows, cols)));
        let (robots, draws, limits) = Options::read(options, |it| {
            (wanted.moves, wanted.min_moves, wanted.unique) =
                (it.get("moves")?, it.get("min_moves")?, it.flag("unique")?);
            (wanted.solvable, wanted.unsolvable) = (it.flag("solvable")?, it.flag("unsolvable")?);
            let robots = it.get("robots")?.unwrap_or(4);
            if let Some(given) = recipe.take() {
                let given = given.robots(robots).goals(it.get("goals")?.unwrap_or(1));
                recipe = Some(it.get("density")?.into_iter().fold(given, PuzzleRecipe::density));
            }
            Ok((robots, it.get("max_draws")?.unwrap_or(100_000), it.limits()?))
        })?;
        interruptible(py, limits, |limits| {
            let puzzles = (0..draws).map(|draw| match &recipe {
                Some(recipe) => recipe.puzzle(seed, draw),
                None => Ok(Deal::random(seed, draw, robots)?.puzzle()),
            });
            wanted.first_of(puzzles, limits, |_| ())?.map(Self::from).ok_or_else(|| {
                Error::Usage(format!(
                    "none of {draws} draws is as wanted; ask for less, or raise `max_draws`"
                ))
            })
        })
    }

    /// The number of rows.
    #[getter]
    fn rows(&self) -> u32 {
        self.0.rows()
    }

    /// The number of columns.
    #[getter]
    fn cols(&self) -> u32 {
        self.0.cols()
    }

    /// Each robot's row and column.
    #[getter]
    fn robots(&self) -> BTreeMap<char, Place> {
        places(self.0.robots())
    }

    /// Each goal's robot, or `None` for any, with its row and column.
    #[getter]
    fn goals(&self) -> Vec<(Option<char>, Place)> {
        self.0.goals().iter().map(|goal| (goal.robot, (goal.cell.row, goal.cell.col))).collect()
    }

    /// The printed targets by name, if the walls are those of the game's tiles.
    #[getter]
    fn targets(&self) -> BTreeMap<String, Place> {
        self.0.targets().iter().map(|it| (it.to_string(), (it.cell.row, it.cell.col))).collect()
    }

    /// Places a robot, named by a letter, on a free cell: its row and its column, or the two as a pair.
    #[pyo3(signature = (name, row, col = None))]
    fn add_robot(&mut self, name: char, row: &Bound<PyAny>, col: Option<u32>) -> PyResult<()> {
        Arc::make_mut(&mut self.0).add_robot(name, values::cell(row, col)?).or_raise()
    }

    /// Adds a goal for a robot, or with `None` for any.
    #[pyo3(signature = (robot, row, col = None))]
    fn add_goal(
        &mut self,
        robot: Option<char>,
        row: &Bound<PyAny>,
        col: Option<u32>,
    ) -> PyResult<()> {
        Arc::make_mut(&mut self.0).add_goal(robot, values::cell(row, col)?).or_raise()
    }

    /// Walls one side of a cell: `north`, `south`, `east` or `west`.
    fn add_wall(&mut self, row: u32, col: u32, side: &str) -> PyResult<()> {
        Arc::make_mut(&mut self.0)
            .add_wall(Cell::new(row, col), side.parse().or_raise()?)
            .or_raise()
    }

    /// Adds a diagonal barrier that lets `robot` through, and leans as a slash or a backslash.
    fn add_barrier(&mut self, robot: char, row: u32, col: u32, lean: char) -> PyResult<()> {
        let lean = [Lean::Slash, Lean::Backslash].into_iter().find(|it| it.symbol() == lean);
        let lean = lean.ok_or_else(|| PyValueError::new_err("a barrier leans as / or \\"))?;
        Arc::make_mut(&mut self.0).add_barrier(robot, Cell::new(row, col), lean).or_raise()
    }

    /// A copy with other robots and goals, such as `edited(robot={"R": (1, 2)}, after="RE", goal="vortex")`.
    #[pyo3(signature = (**options))]
    fn edited(&self, options: Option<&Bound<PyDict>>) -> PyResult<Self> {
        Options::read(options, Options::setup)?.set_up((*self.0).clone()).or_raise().map(Self::from)
    }

    /// The moves that can be made now, such as `["AS", "AE"]`.
    fn legal_moves(&self) -> Vec<String> {
        words(&self.0.legal_moves())
    }

    /// The position after one move, such as `"AE"`. One that is not legal is a `ValueError`.
    fn step(&self, r#move: &str) -> PyResult<Self> {
        r#move.parse().and_then(|step| self.0.step(step)).or_raise().map(Self::from)
    }

    /// Whether every goal has its robot.
    fn is_solved(&self) -> bool {
        self.0.is_solved()
    }

    /// Searches for a shortest solution. `count`, `all_solutions`, `visualize` and `hardest` ask for more.
    ///
    /// Each map under `reach` is a NumPy array, with -1 for never and -2 for a cell that a limit left open.
    /// Arrays count from 0, so the cell `(1, 1)` is at `[0, 0]`. `Answer.reach_at` takes a cell as it is written.
    #[pyo3(signature = (**options))]
    fn solve(&self, py: Python, options: Option<&Bound<PyDict>>) -> PyResult<Answer> {
        let (asked, records, limits) = Options::read(options, |it| {
            Ok((it.puzzle_question()?, Records::read(it)?, it.limits()?))
        })?;
        let puzzle = Arc::clone(&self.0);
        let (response, list) = interruptible(py, limits.start(), |limits| {
            let response = asked.ask(&puzzle, limits)?;
            let all = response
                .outcome
                .as_ref()
                .and_then(Outcome::all_solutions)
                .filter(|_| asked.all_solutions);
            let list = listed(
                all.iter().flat_map(|all| all.iter()).map(|it| words(it.moves())),
                asked.limit,
                limits,
            )?;
            Ok((response, list))
        })?;
        let fields = fields(py, &puzzle, &response, Self::from)?;
        records.add_to(&fields, &response)?;
        asked.all_solutions.then(|| fields.set_item("all_solutions", list)).transpose()?;
        Ok(Answer::of(fields, move || draw(response.position_of(&puzzle), Some(&response))))
    }

    /// Judges moves, or all that a program has printed. It gives `verdict`, `moves`, `shortest` and `message`.
    #[pyo3(signature = (output, strict = false, **options))]
    fn check<'py>(
        &self,
        output: &Bound<'py, PyAny>,
        strict: bool,
        options: Option<&Bound<PyDict>>,
    ) -> PyResult<Bound<'py, PyDict>> {
        let (asked, limits) =
            Options::read(options, |it| Ok((it.puzzle_question()?, it.limits()?)))?;
        let (py, puzzle) = (output.py(), &self.0);
        let text = output.extract::<String>().ok();
        let moves = text.is_none().then(|| options::moves(output)).transpose()?.unwrap_or_default();
        let judgement = interruptible(py, limits.start(), |limits| {
            let mut checker = Checker::puzzle(puzzle, asked, limits)?.strict(strict);
            Ok(match text {
                Some(text) => checker.judge(text.as_bytes()),
                None => checker.judge_solution(&moves),
            })
        })?;
        let fields = PyDict::new(py);
        fields.set_item("verdict", judgement.verdict.to_string())?;
        fields.set_item("moves", judgement.moves.as_ref().and_then(Number::to_u64))?;
        fields.set_item("shortest", judgement.shortest.as_ref().and_then(Number::to_u64))?;
        fields.set_item("message", judgement.message).map(|()| fields)
    }

    /// Where the robots stand at the start, and after each move. An illegal one is a `ValueError`.
    #[pyo3(signature = (moves, must_turn = false))]
    fn replay(
        &self,
        moves: &Bound<PyAny>,
        must_turn: bool,
    ) -> PyResult<Vec<BTreeMap<char, Place>>> {
        let mut game = Replay::new(&self.0, must_turn).or_raise()?;
        let mut positions = vec![places(game.robots())];
        for &step in options::moves(moves)?.moves() {
            let illegal = |why| {
                PyValueError::new_err(format!(
                    "move {} ({step}) is illegal: {why}",
                    positions.len()
                ))
            };
            game.play(step).map_err(illegal)?;
            positions.push(places(game.robots()));
        }
        Ok(positions)
    }

    /// The position as a game ID.
    fn to_id(&self) -> PyResult<String> {
        self.0.to_deal().or_raise().map(|deal| deal.to_string())
    }

    /// The walls, as an array of rows by columns by four: north, south, east and west. The cell `(1, 1)` is
    /// at `[0, 0]`.
    fn to_numpy<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let walls: Vec<_> =
            sides(&self.0).map(|(cell, side)| self.0.has_wall(cell, side).into()).collect();
        to_numpy(py, &walls, "bool", &[self.rows(), self.cols(), 4])
    }

    /// A board without robots, from such an array.
    #[staticmethod]
    fn from_numpy(walls: &Bound<PyAny>) -> PyResult<Self> {
        let ([rows, cols, 4], walls) = from_numpy(walls)? else {
            return Err(PyValueError::new_err("the last axis must have the four sides"));
        };
        let mut puzzle = robots::Puzzle::new(rows, cols).or_raise()?;
        let mut walled = sides(&puzzle).zip(walls).filter(|it| it.1);
        walled.try_for_each(|((cell, side), _)| puzzle.add_wall(cell, side)).or_raise()?;
        Ok(puzzle.into())
    }

    fn __hash__(&self) -> u64 {
        BuildHasherDefault::<DefaultHasher>::default().hash_one(&self.0)
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!(
            "<Puzzle of {} by {}, with robots {}>",
            self.rows(),
            self.cols(),
            String::from_iter(self.robots().keys())
        )
    }

    fn _repr_svg_(&self) -> Option<String> {
        draw(&self.0, None)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        Ok((py.get_type::<Self>().getattr("parse")?, (self.__str__(),)))
    }
}

impl From<robots::Puzzle> for Puzzle {
    fn from(puzzle: robots::Puzzle) -> Self {
        Self(puzzle.into())
    }
}

fn read(reader: impl Read + Send) -> Result<robots::Puzzle, Error> {
    Input::open(reader)?.puzzle(&shared_limits(None))
}

fn with_barriers(puzzle: robots::Puzzle, barriers: bool) -> Result<robots::Puzzle, Error> {
    let mut asked = PuzzleQuestion::default();
    asked.barriers = barriers;
    asked.set_up(puzzle)
}

fn places(robots: &[Robot]) -> BTreeMap<char, Place> {
    robots.iter().map(|robot| (robot.name, (robot.cell.row, robot.cell.col))).collect()
}

fn sides(puzzle: &robots::Puzzle) -> impl Iterator<Item = (Cell, Direction)> + use<> {
    puzzle.cells().flat_map(|cell| Direction::ALL.map(|side| (cell, side)))
}
