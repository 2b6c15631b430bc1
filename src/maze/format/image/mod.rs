//! Pictures of mazes, as PNG. Black is a wall, and any bright colour is open.
//!
//! A picture is read in the first of three ways that accounts for all of its walls: as `thin_walls`
//! between wide cells, as squares of several pixels that are each a cell, or as a pixel for each cell.
//! Each way keeps what is joined to what, so the choice changes the unit of length and never the verdict.

mod marks;
mod pixels;
mod thin_walls;

use crate::Error;
use crate::limits::Budget;
use crate::maze::Maze;
use crate::maze::grid::Mark;
use crate::maze::shape::Shape;
use marks::Marks;
use pixels::{Frame, Paint, Pixels};

pub(crate) const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";

pub(super) fn parse(file: &[u8], budget: &Budget) -> Result<Maze, Error> {
    let pixels = Pixels::decode(file, drop, budget)?;
    let marks = marks::find(&pixels, budget)?;
    budget.check()?;
    match thin_walls::Grid::find(&pixels) {
        Some(grid) => grid.maze(marks.as_ref(), budget),
        None => of_squares(&pixels, marks.as_ref(), budget),
    }
}

fn of_squares(pixels: &Pixels, marks: Option<&Marks>, budget: &Budget) -> Result<Maze, Error> {
    let frame = outer_wall(pixels, marks).unwrap_or(pixels.whole());
    let side = cell_side(pixels, frame, marks);
    let [rows, cols] = frame.map(|[first, last]| (last + 1 - first) / side);
    let mut maze = Maze::closed(Shape::new(rows.into(), cols.into())?, budget)?;
    // Where the start fills one cell, so does each goal, and goals may lie side by side.
    let goal_cells = marks.filter(|it| it.start_pixels == (side * side) as usize);
    for cell in 0..rows * cols {
        budget.check_at(cell as usize)?;
        let middle = |axis: usize, index: u32| frame[axis][0] + index * side + side / 2;
        match pixels.at([middle(0, cell / cols), middle(1, cell % cols)]) {
            Paint::Wall => maze.mark(cell, Mark::Solid)?,
            paint if goal_cells.is_some_and(|it| it.goal_paint == paint) => {
                maze.mark(cell, Mark::End)?
            }
            _ => {}
        }
    }
    if let Some(marks) = marks {
        let cell =
            |[row, col]: [u32; 2]| (row - frame[0][0]) / side * cols + (col - frame[1][0]) / side;
        maze.mark(cell(marks.start), Mark::Start)?;
        marks.goals.iter().try_for_each(|&goal| maze.mark(cell(goal), Mark::End))?;
    }
    maze.finish_map();
    Ok(maze)
}

/// The wall around the maze, if what lies outside it is only a margin: it holds all the marks, or else it
/// has two gaps. A path must not go round by the margin.
fn outer_wall(pixels: &Pixels, marks: Option<&Marks>) -> Option<Frame> {
    let frame @ [[top, bottom], [left, right]] = pixels.frame_of(|paint| paint == Paint::Wall)?;
    let is_wall = |place| pixels.at(place) == Paint::Wall;
    let has_corners = [[top, left], [top, right], [bottom, left], [bottom, right]].map(is_wall);
    let opens = |before, here| usize::from(is_wall(before) && !is_wall(here));
    let across = |row| (left..right).map(|col| opens([row, col], [row, col + 1])).sum::<usize>();
    let down = |col| (top..bottom).map(|row| opens([row, col], [row + 1, col])).sum::<usize>();
    let gaps = across(top) + across(bottom) + down(left) + down(right);
    let is_inside =
        |[row, col]: &[u32; 2]| (top..=bottom).contains(row) && (left..=right).contains(col);
    let is_margin = match marks {
        Some(marks) => gaps <= 2 && marks.goals.iter().chain([&marks.start]).all(is_inside),
        None => gaps == 2,
    };
    (has_corners == [true; 4] && is_margin).then_some(frame)
}

/// How many pixels wide a cell is.
fn cell_side(pixels: &Pixels, frame: Frame, marks: Option<&Marks>) -> u32 {
    /// Fewer squares than this to a side are no sign of a scale.
    const LEAST_CELLS: u32 = 3;

    if let Some(marks) = marks {
        let side = pixels.square_side(frame, |paint| paint as u8);
        if marks.start_pixels == (side * side) as usize {
            return side;
        }
    }
    let side = pixels.square_side(frame, |paint| (paint == Paint::Wall).into());
    if frame.iter().all(|[first, last]| last + 1 - first >= LEAST_CELLS * side) { side } else { 1 }
}

/// Whether it looks like nothing but a maze, unlike a plot or a photograph: it has few colours, or only
/// pure ones, or thin walls in shades of grey.
#[cfg(feature = "batch")]
pub(crate) fn is_plainly_maze(file: &[u8], budget: &Budget) -> bool {
    const FEW: usize = 4;

    let (mut colours, mut are_pure, mut are_grey) = (Vec::new(), true, true);
    let look = |colour: [u32; 3]| {
        if colours.len() <= FEW && !colours.contains(&colour) {
            colours.push(colour);
        }
        let is_pure = colour.iter().all(|channel| channel % 255 == 0);
        are_pure &= is_pure;
        are_grey &= is_pure || colour == [colour[0]; 3];
    };
    Pixels::decode(file, look, budget).is_ok_and(|pixels| {
        colours.len() <= FEW || are_pure || are_grey && thin_walls::Grid::find(&pixels).is_some()
    })
}
