//! Pictures with thin walls between wide, square cells, as web generators draw them.
//!
//! The walls lie on the lines of a grid. A picture is taken for one only if every stretch between two
//! crossings is all wall or all open, and every cell is empty.

use super::marks::Marks;
use super::pixels::{Frame, Paint, Pixels};
use crate::limits::Budget;
use crate::maze::grid::Mark;
use crate::maze::shape::Shape;
use crate::maze::{Maze, Wall};
use crate::{Direction, Error};

pub struct Grid<'a> {
    pixels: &'a Pixels,
    thickness: u32,
    /// The rows and the columns of pixels on which the lines lie.
    lines: [Vec<u32>; 2],
}

fn is_ink(paint: Paint) -> bool {
    matches!(paint, Paint::Wall | Paint::Grey)
}

/// The pixel that is so far along the row, or with `axis` 1 the column, of this number.
fn place(axis: usize, line: u32, along: u32) -> [u32; 2] {
    if axis == 0 { [line, along] } else { [along, line] }
}

impl<'a> Grid<'a> {
    pub fn find(pixels: &'a Pixels) -> Option<Self> {
        let frame = pixels.frame_of(is_ink)?;
        // Most rows cross walls, and few run along them.
        let sampled_rows = (frame[0][0]..=frame[0][1]).take(256);
        let mut lengths: Vec<_> =
            sampled_rows.flat_map(|row| runs(pixels, frame, 0, row)).collect();
        lengths.sort_unstable();
        let thickness = *lengths.get(lengths.len() / 2)?;
        let walled = [0, 1].map(|axis| walled_lines(pixels, frame, axis, thickness));
        let gaps = walled.iter().flat_map(|lines| lines.windows(2).map(|it| it[1] - it[0]));
        let pitch = gaps.min().filter(|&pitch| pitch >= (3 * thickness).max(4))?;
        let grid = Self { pixels, thickness, lines: walled.map(|lines| filled_in(&lines, pitch)) };
        let spans_frame = |(lines, [first, last]): (&Vec<u32>, [u32; 2])| {
            lines.len() > 2
                && lines[0] < first + pitch / 2
                && lines[lines.len() - 1] + pitch / 2 > last
        };
        (grid.lines.iter().zip(frame).all(spans_frame) && grid.is_clean()).then_some(grid)
    }

    pub fn maze(&self, marks: Option<&Marks>, budget: &Budget) -> Result<Maze, Error> {
        let [rows, cols] = self.size();
        let mut maze = Maze::closed(Shape::new(rows as u64, cols as u64)?, budget)?;
        let mut gaps = Vec::new();
        for cell in 0..maze.shape.cells() {
            budget.check_at(cell as usize)?;
            for side in
                Direction::ALL.into_iter().filter(|&it| self.ink_on(cell, it).next() == Some(false))
            {
                match maze.shape.has_neighbour(cell, side) {
                    true => maze.put(cell, side, Wall::None),
                    false => gaps.push(cell),
                }
            }
        }
        if let Some(marks) = marks {
            maze.mark(self.cell_at(marks.start), Mark::Start)?;
            marks.goals.iter().try_for_each(|&goal| maze.mark(self.cell_at(goal), Mark::End))?;
        }
        maze.run_between(gaps);
        Ok(maze)
    }

    fn size(&self) -> [usize; 2] {
        [0, 1].map(|axis| self.lines[axis].len() - 1)
    }

    /// A pixel outside the grid belongs to the nearest cell.
    fn cell_at(&self, place: [u32; 2]) -> u32 {
        let [row, col] = [0, 1].map(|axis| {
            let inner_lines = &self.lines[axis][1..self.size()[axis]];
            inner_lines.partition_point(|&line| line < place[axis])
        });
        (row * self.size()[1] + col) as u32
    }

    /// The pixels between a line and the next that no wall on those can cover.
    fn inside(&self, axis: usize, index: usize) -> std::ops::RangeInclusive<u32> {
        self.lines[axis][index] + self.thickness..=self.lines[axis][index + 1] - self.thickness
    }

    fn indices(&self, cell: u32) -> [usize; 2] {
        [cell as usize / self.size()[1], cell as usize % self.size()[1]]
    }

    /// For each pixel along one side of a cell.
    fn ink_on(&self, cell: u32, side: Direction) -> impl Iterator<Item = bool> {
        let (axis, indices) = (side.axis(), self.indices(cell));
        let is_far = matches!(side, Direction::South | Direction::East);
        let line = self.lines[axis][indices[axis] + usize::from(is_far)];
        let along = self.inside(1 - axis, indices[1 - axis]);
        along.map(move |along| is_ink(self.pixels.at(place(axis, line, along))))
    }

    fn is_clean(&self) -> bool {
        (0..self.size().iter().product::<usize>() as u32).all(|cell| {
            let [row, col] = self.indices(cell);
            let is_even = |side| {
                self.ink_on(cell, side).all(|it| it) || !self.ink_on(cell, side).any(|it| it)
            };
            let is_empty = |row| self.inside(1, col).all(|col| !is_ink(self.pixels.at([row, col])));
            Direction::ALL.into_iter().all(is_even) && self.inside(0, row).all(is_empty)
        })
    }
}

/// The lengths of the stretches of ink along a row or a column.
fn runs(pixels: &Pixels, frame: Frame, axis: usize, line: u32) -> Vec<u32> {
    let [first, last] = frame[1 - axis];
    let inked: Vec<_> = (first..=last).map(|at| is_ink(pixels.at(place(axis, line, at)))).collect();
    inked.split(|ink| !ink).map(|run| run.len() as u32).filter(|&len| len > 0).collect()
}

/// The middle of each band of rows, or of columns, along which a wall runs.
fn walled_lines(pixels: &Pixels, frame: Frame, axis: usize, thickness: u32) -> Vec<u32> {
    let has_wall =
        |&line: &u32| runs(pixels, frame, axis, line).iter().any(|&it| it > 3 * thickness);
    let walled: Vec<_> = (frame[axis][0]..=frame[axis][1]).filter(has_wall).collect();
    walled.chunk_by(|a, b| a + 1 == *b).map(|band| band[(band.len() - 1) / 2]).collect()
}

/// Adds the lines on which no wall happens to lie. Lines may be a pixel further apart than the `pitch`.
fn filled_in(walled: &[u32], pitch: u32) -> Vec<u32> {
    let mut lines = Vec::from_iter(walled.first().copied());
    for pair in walled.windows(2) {
        let gap = pair[1] - pair[0];
        let cells = (gap + pitch / 3) / pitch;
        lines
            .extend((1..=cells).map(|cell| {
                pair[0] + (u64::from(gap) * u64::from(cell) / u64::from(cells)) as u32
            }));
    }
    lines
}
