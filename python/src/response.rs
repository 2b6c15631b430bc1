//! The response to a puzzle, as an answer's attributes and as a picture.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use ricochet::answer::PuzzleResponse;
use ricochet::render::Image;
use ricochet::robots::{Move, Puzzle, Reach};

use crate::answer::row;
use crate::arrays::to_numpy;
use crate::options::shared_limits;

/// `wrap` makes Python's puzzle of the library's.
pub fn fields<'py, T: IntoPyObject<'py>>(
    py: Python<'py>,
    puzzle: &Puzzle,
    response: &PuzzleResponse,
    wrap: fn(Puzzle) -> T,
) -> PyResult<Bound<'py, PyDict>> {
    let (fields, maps) = (row(py, &response.answer)?, PyDict::new(py));
    fields.set_item("moves", response.answer.solution.as_ref().map(|it| words(it.moves())))?;
    for (robot, map) in &response.maps {
        let value = |reach: &Reach| {
            reach.moves().map_or(-1 - i32::from(*reach == Reach::Open), |it| it as i32)
        };
        let bytes: Vec<_> =
            map.rows().flatten().flat_map(|reach| value(reach).to_ne_bytes()).collect();
        maps.set_item(
            robot.map_or("any".into(), String::from),
            to_numpy(py, &bytes, "int32", &[puzzle.rows(), puzzle.cols()])?,
        )?;
        fields.set_item("reach", &maps)?;
    }
    if let Some(hardest) = &response.hardest {
        fields.set_item("starts_by_moves", &hardest.starts_by_moves)?;
        fields.set_item("unsolvable_starts", hardest.unsolvable_starts)?;
        fields.set_item("hardest", Vec::from_iter(hardest.starts.iter().cloned().map(wrap)))?;
    }
    Ok(fields)
}

pub fn draw(puzzle: &Puzzle, response: Option<&PuzzleResponse>) -> Option<String> {
    String::from_utf8(Image::Svg.of_puzzle(puzzle, response, &shared_limits(None)).ok()?).ok()
}

pub fn words(moves: &[Move]) -> Vec<String> {
    moves.iter().map(Move::to_string).collect()
}
