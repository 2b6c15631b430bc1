//! A whole maze as NumPy arrays, and as a sparse matrix.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use ricochet::Direction;
use ricochet::maze::{Maze, Query, Wall};

use crate::arrays::{from_numpy, small_numbers, to_numpy};
use crate::errors::OrRaise;

/// The number of a wall in an array is its place here.
pub const WALLS: [Wall; 4] = [Wall::None, Wall::Brick, Wall::Adobe, Wall::Carbon];

fn cells(maze: &Maze) -> std::ops::Range<u32> {
    0..maze.rows() * maze.cols()
}

pub fn flags<'py>(
    py: Python<'py>,
    maze: &Maze,
    flag: fn(&Maze, u32) -> bool,
) -> PyResult<Bound<'py, PyAny>> {
    let flags: Vec<_> = cells(maze).map(|cell| flag(maze, cell).into()).collect();
    to_numpy(py, &flags, "bool", &[maze.rows(), maze.cols()])
}

/// Whether its solid cells say all about its walls.
pub fn is_map(maze: &Maze) -> bool {
    let solid = cells(maze).map(|cell| maze.is_solid(cell)).collect();
    Maze::from_cells(maze.rows(), maze.cols(), solid).is_ok_and(|map| {
        cells(maze)
            .all(|cell| Direction::ALL.iter().all(|&it| map.wall(cell, it) == maze.wall(cell, it)))
    })
}

pub fn to_arrays<'py>(py: Python<'py>, maze: &Maze) -> PyResult<Bound<'py, PyDict>> {
    let number = |wall| WALLS.iter().position(|&it| it == wall).unwrap_or(0) as u8;
    let walls: Vec<_> =
        cells(maze).flat_map(|cell| Direction::ALL.map(|it| number(maze.wall(cell, it)))).collect();
    let arrays = PyDict::new(py);
    arrays.set_item("walls", to_numpy(py, &walls, "uint8", &[maze.rows(), maze.cols(), 4])?)?;
    arrays.set_item("solid", flags(py, maze, Maze::is_solid)?)?;
    arrays.set_item("water", flags(py, maze, Maze::is_water)?)?;
    arrays.set_item("start", maze.start_mark())?;
    arrays.set_item("ends", maze.end_marks())?;
    Ok(arrays)
}

pub fn of_walls(walls: &Bound<PyAny>) -> PyResult<Maze> {
    let ([rows, cols, 4], numbers) = small_numbers(walls, WALLS.len() as u8 - 1)? else {
        return Err(PyValueError::new_err("the last axis must have the four sides"));
    };
    let mut maze = Maze::new(rows, cols).or_raise()?;
    let wall = |cell: u32, side: Direction| {
        WALLS.get(usize::from(numbers[4 * cell as usize + side as usize]))
    };
    for cell in cells(&maze) {
        let below = (cell + cols < rows * cols).then_some((
            cell + cols,
            Direction::South,
            Direction::North,
        ));
        let beside =
            ((cell + 1) % cols > 0).then_some((cell + 1, Direction::East, Direction::West));
        for (other, side, back) in below.into_iter().chain(beside) {
            let agreed = wall(cell, side).filter(|&it| Some(it) == wall(other, back));
            let refused = || {
                PyValueError::new_err(format!(
                    "cells {cell} and {other} must have the same wall between them, from 0 to 3"
                ))
            };
            maze.set_wall(cell, other, *agreed.ok_or_else(refused)?).or_raise()?;
        }
    }
    Ok(maze)
}

/// The cells on which an array of the maze's size is true.
pub fn chosen_cells(maze: &Maze, array: Option<&Bound<PyAny>>) -> PyResult<Vec<u32>> {
    let Some((shape, flags)) = array.map(from_numpy).transpose()? else { return Ok(Vec::new()) };
    if shape != [maze.rows(), maze.cols()] {
        return Err(PyValueError::new_err("the arrays must have the same rows and columns"));
    }
    Ok(cells(maze).filter(|&cell| flags[cell as usize]).collect())
}

/// The costs, their columns, and where each row's begin.
pub fn compressed_rows<'py>(
    py: Python<'py>,
    maze: &Maze,
    query: &Query,
) -> PyResult<[Bound<'py, PyAny>; 3]> {
    let (mut costs, mut columns, mut starts) =
        (Vec::new(), Vec::new(), Vec::from(0i32.to_ne_bytes()));
    let mut count = 0;
    for cell in cells(maze) {
        for (next, cost) in maze.neighbours(cell, query) {
            costs.extend(f64::from(cost).to_ne_bytes());
            columns.extend(next.to_ne_bytes());
            count += 1u32;
        }
        starts.extend(count.to_ne_bytes());
    }
    Ok([
        to_numpy(py, &costs, "float64", &[count])?,
        to_numpy(py, &columns, "int32", &[count])?,
        to_numpy(py, &starts, "int32", &[cells(maze).end + 1])?,
    ])
}
