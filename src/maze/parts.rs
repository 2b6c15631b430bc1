//! A maze from its parts, and as a graph.

use super::grid::Mark;
use super::{Cost, Maze, Query, Wall};
use crate::{Direction, Error};

impl Maze {
    /// Marks the cell on which a path starts, unless its query says otherwise.
    pub fn set_start(&mut self, cell: u32) -> Result<(), Error> {
        self.marks.start = Some(self.shape.check_cell(cell.into(), "the start")?);
        Ok(())
    }

    /// Marks a goal. A path ends on the nearest one, unless its query says otherwise.
    pub fn add_end(&mut self, cell: u32) -> Result<(), Error> {
        self.mark(self.shape.check_cell(cell.into(), "the end")?, Mark::End)
    }

    /// Makes a cell solid, and closes its sides.
    pub fn set_solid(&mut self, cell: u32) -> Result<(), Error> {
        self.mark(self.shape.check_cell(cell.into(), "cell")?, Mark::Solid)?;
        let shape = self.shape;
        for side in Direction::ALL.into_iter().filter(|&side| shape.has_neighbour(cell, side)) {
            self.put(cell, side, Wall::Carbon);
        }
        self.drop_tables();
        Ok(())
    }

    /// Makes a cell water. Its sides stay as they are.
    pub fn set_water(&mut self, cell: u32) -> Result<(), Error> {
        self.drop_tables();
        self.mark(self.shape.check_cell(cell.into(), "cell")?, Mark::Water)
    }

    /// The cells that one step leads to, in rising order, each with what that step costs under the query.
    pub fn neighbours(&self, cell: u32, query: &Query) -> impl Iterator<Item = (u32, Cost)> {
        let sides = [Direction::North, Direction::West, Direction::East, Direction::South];
        sides.into_iter().filter_map(move |side| {
            let cost = query.step_through(self.wall(cell, side))?;
            Some((self.shape.toward(cell, side), Cost(cost)))
        })
    }
}
