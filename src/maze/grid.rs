//! A maze in one byte a cell: two bits for the wall on each side.

use std::sync::{Arc, Mutex};

use super::Cost;
use super::ends::Reading;
use super::search::{Atlas, SharedDeadEnds, SharedLandmarks};
use super::shape::Shape;
use super::wall::Wall;
use crate::error::Fault;
use crate::hardware::zeroed_table;
use crate::limits::{Budget, Charge};
use crate::{Direction, Error, Limits};

/// A grid of cells, numbered from 0 row by row, with a [`Wall`] between each two neighbours.
///
/// Build one in code, [`parse`](str::parse) it, or read it through [`Input`](crate::Input).
/// Its [`Display`](std::fmt::Display) form is the project's own text format.
#[derive(Debug)]
pub struct Maze {
    pub(super) shape: Shape,
    /// A byte for each cell, and three of padding for the vector code.
    pub(super) sides: Vec<u8>,
    /// Which cells of a map are solid. Empty for any other maze.
    pub(super) solid: Vec<bool>,
    /// Which are water, if any is.
    pub(super) water: Vec<bool>,
    pub(super) marks: Marks,
    /// How it was read, if it was drawn.
    pub(super) reading: Option<Reading>,
    /// What a drawing shows in place of a start and an end, if it does not show both.
    pub(crate) unknown_ends: Option<String>,
    /// The costs of brick and adobe that its file states.
    pub(crate) saved_costs: [Option<Cost>; 2],
    pub(super) dead_ends: SharedDeadEnds,
    pub(super) landmarks: SharedLandmarks,
    /// The tables for diagonal steps on land and on water, once they are made.
    pub(super) atlases: [Mutex<Option<Arc<Atlas>>>; 2],
    pub(super) charge: Charge,
}

/// A copy counts against no memory limit, and makes its own tables.
impl Clone for Maze {
    fn clone(&self) -> Self {
        let (dead_ends, landmarks, atlases) = Default::default();
        Self {
            sides: self.sides.clone(),
            solid: self.solid.clone(),
            water: self.water.clone(),
            marks: self.marks.clone(),
            reading: self.reading.clone(),
            unknown_ends: self.unknown_ends.clone(),
            dead_ends,
            landmarks,
            atlases,
            charge: Budget::start(&Limits::new().threads(1)).no_charge(),
            ..*self
        }
    }
}

impl PartialEq for Maze {
    fn eq(&self, other: &Self) -> bool {
        let is_alike = |cell| {
            self.is_solid(cell) == other.is_solid(cell)
                && self.is_water(cell) == other.is_water(cell)
        };
        (self.cols(), &self.sides, &self.marks, self.saved_costs)
            == (other.cols(), &other.sides, &other.marks, other.saved_costs)
            && (0..self.shape.cells()).all(is_alike)
    }
}

impl Eq for Maze {}

/// Where a maze's file says that its path starts and ends.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Marks {
    pub start: Option<u32>,
    pub ends: Vec<u32>,
}

/// What a file may say of one cell.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mark {
    Start,
    End,
    Solid,
    Water,
}

impl Mark {
    /// A search looks at every end after each distance.
    const MOST_ENDS: usize = 1024;
}

impl Maze {
    /// A maze without openings. It may have from 1 to 268,435,456 cells.
    pub fn new(rows: u32, cols: u32) -> Result<Self, Error> {
        let limits = Limits::new().threads(1);
        Self::closed(Shape::new(rows.into(), cols.into())?, &Budget::start(&limits))
    }

    /// The number of rows.
    pub fn rows(&self) -> u32 {
        self.shape.rows
    }

    /// The number of columns.
    pub fn cols(&self) -> u32 {
        self.shape.cols
    }

    /// The wall on one side of a cell. The border is carbon fibre, and so is all beyond it.
    pub fn wall(&self, cell: u32, side: Direction) -> Wall {
        self.sides.get(cell as usize).map_or(Wall::Carbon, |&sides| Wall::on_side(sides, side))
    }

    /// Whether this is a solid cell, where no path starts or ends.
    pub fn is_solid(&self, cell: u32) -> bool {
        self.solid.get(cell as usize).is_some_and(|&solid| solid)
    }

    /// Sets the wall between two adjacent cells, given in either order.
    pub fn set_wall(&mut self, a: u32, b: u32, wall: Wall) -> Result<(), Error> {
        let (cell, side) = self.shape.pair(a.into(), b.into())?;
        if self.is_solid(a) || self.is_solid(b) {
            return Err(Fault::new(format!("cell {a} or cell {b} is solid")).into());
        }
        self.put(cell, side, wall);
        self.drop_tables();
        Ok(())
    }

    /// They are no longer true once the maze has changed.
    pub(super) fn drop_tables(&mut self) {
        (self.dead_ends, self.landmarks, self.atlases) = Default::default();
    }

    /// The cell that is marked as the start, if any is.
    pub fn start_mark(&self) -> Option<u32> {
        self.marks.start
    }

    /// The cells that are marked as goals.
    pub fn end_marks(&self) -> &[u32] {
        &self.marks.ends
    }

    /// A map of open and solid cells, given row by row. Each open one is joined to its open neighbours.
    pub fn from_cells(rows: u32, cols: u32, solid: Vec<bool>) -> Result<Self, Error> {
        let mut maze = Self::new(rows, cols)?;
        if solid.len() != maze.shape.cells() as usize {
            return Err(
                Fault::new(format!("{} cells do not fill {rows} by {cols}", solid.len())).into()
            );
        }
        maze.solid = solid;
        maze.finish_map();
        maze.reading = None;
        Ok(maze)
    }

    pub(super) fn mark(&mut self, cell: u32, mark: Mark) -> Result<(), Error> {
        let Marks { start, ends } = &mut self.marks;
        match mark {
            Mark::Start if start.replace(cell).is_some_and(|other| other != cell) => {
                return Err(Fault::new("this is a second start").help("keep one").into());
            }
            Mark::End if ends.len() == Mark::MOST_ENDS => {
                return Err(
                    Fault::new(format!("a maze may have up to {} goals", ends.len())).into()
                );
            }
            Mark::End if !ends.contains(&cell) => ends.push(cell),
            Mark::Start | Mark::End => {}
            Mark::Solid | Mark::Water => {
                let cells = if mark == Mark::Solid { &mut self.solid } else { &mut self.water };
                if cells.is_empty() {
                    self.charge.grow(self.shape.cells() as usize)?;
                    *cells = vec![false; self.shape.cells() as usize];
                }
                cells[cell as usize] = true;
            }
        }
        Ok(())
    }

    /// Whether this is a cell of a map's water, which is joined only to water.
    pub fn is_water(&self, cell: u32) -> bool {
        self.water.get(cell as usize).is_some_and(|&water| water)
    }

    /// Whether a map would have no wall on a side that is not on the border.
    pub(super) fn is_open_on_map(&self, cell: u32, side: Direction) -> bool {
        let other = self.shape.toward(cell, side);
        !self.is_solid(cell) && !self.is_solid(other) && self.is_water(cell) == self.is_water(other)
    }

    /// Opens every side between two cells of land, or two of water.
    pub(super) fn join_cells(&mut self) {
        for (cell, side) in self.shape.inner_sides() {
            self.sides[cell as usize] |=
                u8::from(self.is_open_on_map(cell, side)) << Wall::shift(side);
        }
        self.mirror();
    }

    pub(super) fn closed(shape: Shape, budget: &Budget) -> Result<Self, Error> {
        let bytes = shape.cells() as usize + 3;
        let charge = budget.charge(bytes)?;
        let (solid, water, marks, dead_ends, landmarks, atlases) = Default::default();
        let saved_costs = [None; 2];
        Ok(Self {
            shape,
            sides: zeroed_table(bytes),
            solid,
            water,
            marks,
            reading: None,
            unknown_ends: None,
            saved_costs,
            dead_ends,
            landmarks,
            atlases,
            charge,
        })
    }

    /// Sets a side that is not on the border, in both of its cells.
    pub(super) fn put(&mut self, cell: u32, side: Direction, wall: Wall) {
        for (cell, side) in [(cell, side), (self.shape.toward(cell, side), side.opposite())] {
            let sides = &mut self.sides[cell as usize];
            *sides =
                *sides & !(Wall::BITS << Wall::shift(side)) | (wall as u8) << Wall::shift(side);
        }
    }

    /// Copies each cell's south and east walls to the cells beyond them. Readers set only those.
    pub(super) fn mirror(&mut self) {
        use Direction::{East, North, South, West};
        const BLOCK: usize = 4096;
        let cells = self.shape.cells() as usize;
        let mut before = [0; BLOCK];
        for (from, to, step) in [(South, North, self.cols() as usize), (East, West, 1)] {
            for start in (step..cells).step_by(BLOCK) {
                let len = BLOCK.min(cells - start);
                before[..len].copy_from_slice(&self.sides[start - step..][..len]);
                for (sides, &before) in self.sides[start..][..len].iter_mut().zip(&before) {
                    let wall = before >> Wall::shift(from) & Wall::BITS;
                    *sides |= wall << Wall::shift(to);
                }
            }
        }
    }
}
