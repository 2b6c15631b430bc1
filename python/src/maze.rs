//! `ricochet.Maze`.

use std::path::PathBuf;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use ricochet::answer::{MazeQuestion, MazeResponse};
use ricochet::maze::{self, MazeRecipe, Router};
use ricochet::render::Image;
use ricochet::{Error, Input, Limits};

use crate::answer::{Answer, listed, row};
use crate::arrays::from_numpy;
use crate::errors::OrRaise;
use crate::interrupt::interruptible;
use crate::maze_arrays::{self, chosen_cells};
use crate::options::{self, Options, shared_limits};

/// A grid of cells, numbered from 0 row by row. `Maze(rows, cols)` has no openings yet.
#[pyclass(module = "ricochet")]
pub struct Maze(pub maze::Maze);

#[pymethods]
impl Maze {
    #[new]
    fn new(rows: u32, cols: u32) -> PyResult<Self> {
        maze::Maze::new(rows, cols).or_raise().map(Self)
    }

    /// Reads text in any supported format, or the bytes of a picture. A `legend` such as `solid=%,start=P`
    /// says what its characters mean.
    #[staticmethod]
    #[pyo3(signature = (text, legend = None))]
    fn parse(text: &Bound<PyAny>, legend: Option<&str>) -> PyResult<Self> {
        let legend = options::legend(legend)?;
        let bytes = options::bytes(text)?;
        interruptible(text.py(), shared_limits(None), |limits| {
            Input::open_with_legend(&bytes[..], legend)?.maze(limits)
        })
        .map(Self)
    }

    /// The same from a file.
    #[staticmethod]
    #[pyo3(signature = (path, legend = None))]
    fn read(py: Python, path: PathBuf, legend: Option<&str>) -> PyResult<Self> {
        let legend = options::legend(legend)?;
        let read =
            |limits: &_| Input::open_with_legend(std::fs::File::open(&path)?, legend)?.maze(limits);
        interruptible(py, shared_limits(None), |limits| {
            read(limits).map_err(|it| it.in_file(&path))
        })
        .map(Self)
    }

    /// A random maze. Without `extra_openings` it is a perfect one.
    #[staticmethod]
    #[pyo3(signature = (rows, cols, seed = 1, extra_openings = 0.25))]
    fn generate(
        py: Python,
        rows: u32,
        cols: u32,
        seed: u64,
        extra_openings: f64,
    ) -> PyResult<Self> {
        py.detach(|| MazeRecipe::new(rows, cols).extra_openings(extra_openings).maze(seed, 0))
            .or_raise()
            .map(Self)
    }

    /// A map from an array of rows by columns, in which zero is open and all else solid.
    #[staticmethod]
    fn from_numpy(solid: &Bound<PyAny>) -> PyResult<Self> {
        let ([rows, cols], solid) = from_numpy(solid)?;
        maze::Maze::from_cells(rows, cols, solid).or_raise().map(Self)
    }

    /// Which cells of a map are solid. A maze with walls between its cells is a `ValueError`: see `to_arrays`.
    fn to_numpy<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        match maze_arrays::is_map(&self.0) {
            true => maze_arrays::flags(py, &self.0, maze::Maze::is_solid),
            false => Err(PyValueError::new_err(
                "this maze has walls between its cells; `to_arrays()` gives all of it",
            )),
        }
    }

    /// All of the maze, so that `Maze.from_arrays(**maze.to_arrays())` builds it again.
    ///
    /// `walls` is rows by columns by north, south, east and west: 0 for none, 1 for brick, 2 for adobe and 3 for
    /// carbon fibre. `solid` and `water` are rows by columns. `start` and `ends` are the marked cells.
    fn to_arrays<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        maze_arrays::to_arrays(py, &self.0)
    }

    /// A maze from what `to_arrays` gives.
    #[staticmethod]
    #[pyo3(signature = (walls, solid = None, water = None, start = None, ends = None))]
    fn from_arrays(
        walls: &Bound<PyAny>,
        solid: Option<&Bound<PyAny>>,
        water: Option<&Bound<PyAny>>,
        start: Option<u32>,
        ends: Option<Vec<u32>>,
    ) -> PyResult<Self> {
        let mut maze = maze_arrays::of_walls(walls)?;
        chosen_cells(&maze, solid)?.into_iter().try_for_each(|it| maze.set_solid(it)).or_raise()?;
        chosen_cells(&maze, water)?.into_iter().try_for_each(|it| maze.set_water(it)).or_raise()?;
        start.into_iter().try_for_each(|it| maze.set_start(it)).or_raise()?;
        ends.into_iter().flatten().try_for_each(|it| maze.add_end(it)).or_raise()?;
        Ok(Self(maze))
    }

    /// The cost of each step, as the arguments of a sparse matrix: `scipy.sparse.csr_array(*maze.to_sparse())`.
    /// `networkx.from_scipy_sparse_array` makes a graph of that.
    #[pyo3(signature = (brick = None, adobe = None))]
    fn to_sparse<'py>(
        &self,
        py: Python<'py>,
        brick: Option<Bound<'py, PyAny>>,
        adobe: Option<Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let asked = Options::read(None, |it| it.maze_question([None, None, brick, adobe]))?;
        let [costs, columns, starts] =
            maze_arrays::compressed_rows(py, &self.0, &asked.in_maze(&self.0).query)?;
        let cells = self.rows() * self.cols();
        ((costs, columns, starts), (cells, cells)).into_pyobject(py)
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

    /// Sets the wall between two adjacent cells: `none`, `brick`, `adobe` or `carbon`.
    fn set_wall(&mut self, a: u32, b: u32, wall: &str) -> PyResult<()> {
        let kind = maze_arrays::WALLS.into_iter().find(|it| it.name() == wall);
        self.0
            .set_wall(
                a,
                b,
                kind.ok_or_else(|| PyValueError::new_err(format!("no wall is called {wall:?}")))?,
            )
            .or_raise()
    }

    /// Finds a cheapest path. A cell is its number, `(row, col)` or `"last"`. By default the path joins the
    /// maze's marks, or else its first and last open cells, with brick at 5 and adobe at 2. A cost is
    /// rounded to six decimals.
    #[pyo3(signature = (start = None, end = None, brick = None, adobe = None, **options))]
    fn route<'py>(
        this: &Bound<'py, Self>,
        start: Option<Bound<'py, PyAny>>,
        end: Option<Bound<'py, PyAny>>,
        brick: Option<Bound<'py, PyAny>>,
        adobe: Option<Bound<'py, PyAny>>,
        options: Option<&Bound<PyDict>>,
    ) -> PyResult<Answer> {
        let read =
            |it: &mut Options| Ok((it.maze_question([start, end, brick, adobe])?, it.limits()?));
        let ((asked, limits), py, maze) =
            (Options::read(options, read)?, this.py(), &this.try_borrow()?.0);
        let (list, response) = interruptible(py, limits.start(), |limits| {
            let response = asked.ask(&mut Router::new(maze), limits)?;
            Ok((listed_paths(&response, limits)?, response))
        })?;
        Self::answer(this, response, list)
    }

    /// `route` for each pair of a start and an end, in parallel. The time limit is for each.
    #[pyo3(signature = (pairs, brick = None, adobe = None, **options))]
    fn routes<'py>(
        this: &Bound<'py, Self>,
        pairs: &Bound<'py, PyAny>,
        brick: Option<Bound<'py, PyAny>>,
        adobe: Option<Bound<'py, PyAny>>,
        options: Option<&Bound<PyDict>>,
    ) -> PyResult<Vec<Answer>> {
        let read =
            |it: &mut Options| Ok((it.maze_question([None, None, brick, adobe])?, it.limits()?));
        let (mut asked, limits) = Options::read(options, read)?;
        let mut questions = Vec::new();
        for pair in pairs.try_iter()? {
            let [start, end]: [Bound<PyAny>; 2] = pair?.extract()?;
            asked.query = asked.query.start(options::spot(&start)?).end(options::spot(&end)?);
            questions.push(asked);
        }
        let maze = &this.try_borrow()?.0;
        let responses = interruptible(this.py(), limits, |limits| {
            let responses = MazeQuestion::ask_all(&questions, maze, limits)?.into_iter();
            responses.map(|it| Ok((listed_paths(&it, limits)?, it))).collect::<Result<Vec<_>, _>>()
        })?;
        responses.into_iter().map(|(list, response)| Self::answer(this, response, list)).collect()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<Maze of {} by {}>", self.rows(), self.cols())
    }

    fn _repr_svg_(&self) -> Option<String> {
        self.draw(None)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        Ok((py.get_type::<Self>().getattr("parse")?, (self.__str__(),)))
    }
}

fn listed_paths(response: &MazeResponse, limits: &Limits) -> Result<Vec<Vec<u32>>, Error> {
    let all = response.all.iter().filter(|_| response.question.all_solutions);
    listed(all.flat_map(|all| all.paths()), response.question.limit, limits)
}

impl Maze {
    fn answer(this: &Bound<Self>, response: MazeResponse, list: Vec<Vec<u32>>) -> PyResult<Answer> {
        let (fields, route) = (row(this.py(), &response.answer)?, response.route());
        fields.set_item("path", route.map(|route| &route.path))?;
        let broken =
            route.iter().flat_map(|route| &route.broken).map(|it| (it.from, it.to, it.wall.name()));
        fields.set_item("broken", broken.collect::<Vec<_>>())?;
        if response.question.all_solutions {
            fields.set_item("all_solutions", list)?;
        }
        let this = this.clone().unbind();
        Ok(Answer::of(fields, move || {
            Python::attach(|py| this.try_borrow(py).ok()?.draw(Some(&response)))
        }))
    }

    fn draw(&self, response: Option<&MazeResponse>) -> Option<String> {
        String::from_utf8(Image::Svg.of_maze(&self.0, response, &shared_limits(None)).ok()?).ok()
    }
}
