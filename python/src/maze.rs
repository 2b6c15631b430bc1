//! `ricochet.Maze`.

use std::path::PathBuf;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use ricochet::Input;
use ricochet::answer::MazeResponse;
use ricochet::maze::{self, MazeRecipe, Router, Wall};
use ricochet::render::Image;

use crate::answer::{Answer, listed, row};
use crate::arrays::{from_numpy, to_numpy};
use crate::errors::OrRaise;
use crate::interrupt::interruptible;
use crate::options::{self, Options, shared_limits};

/// A grid of cells, numbered from 0 row by row. `Maze(rows, cols)` has no openings yet.
#[pyclass(module = "ricochet")]
pub struct Maze(maze::Maze);

#[pymethods]
impl Maze {
    #[new]
    fn new(rows: u32, cols: u32) -> PyResult<Self> {
        maze::Maze::new(rows, cols).or_raise().map(Self)
    }

    /// Reads text in any supported format, or the bytes of a PNG. A `legend` such as `solid=%,start=P`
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

    /// Which cells are solid.
    fn to_numpy<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let solid: Vec<_> =
            (0..self.rows() * self.cols()).map(|cell| self.0.is_solid(cell).into()).collect();
        to_numpy(py, &solid, "bool", &[self.rows(), self.cols()])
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
        let kind = [Wall::None, Wall::Brick, Wall::Adobe, Wall::Carbon]
            .into_iter()
            .find(|it| it.name() == wall);
        self.0
            .set_wall(
                a,
                b,
                kind.ok_or_else(|| PyValueError::new_err(format!("no wall is called {wall:?}")))?,
            )
            .or_raise()
    }

    /// Finds a cheapest path. A cell is its number, `(row, col)` or `"last"`. By default the path joins the
    /// maze's marks, or else its first and last cells, with brick at 5 and adobe at 2.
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
        let (response, list) = interruptible(py, limits.start(), |limits| {
            let response = asked.ask(&mut Router::new(maze), limits)?;
            let all = response.all.iter().filter(|_| asked.all_solutions);
            let list = listed(all.flat_map(|all| all.paths()), asked.limit, limits)?;
            Ok((response, list))
        })?;
        let (fields, route, this) =
            (row(py, &response.answer)?, response.route(), this.clone().unbind());
        fields.set_item("path", route.map(|route| &route.path))?;
        let broken =
            route.iter().flat_map(|route| &route.broken).map(|it| (it.from, it.to, it.wall.name()));
        fields.set_item("broken", broken.collect::<Vec<_>>())?;
        asked.all_solutions.then(|| fields.set_item("all_solutions", list)).transpose()?;
        Ok(Answer::of(fields, move || {
            Python::attach(|py| this.try_borrow(py).ok()?.draw(Some(&response)))
        }))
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

impl Maze {
    fn draw(&self, response: Option<&MazeResponse>) -> Option<String> {
        String::from_utf8(Image::Svg.of_maze(&self.0, response, &shared_limits(None)).ok()?).ok()
    }
}
