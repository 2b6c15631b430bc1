//! What a picture of a maze shows, whichever way it is drawn.

use crate::Direction;
use crate::maze::{Maze, Query, Route, Spot, Wall};

/// A maze, with the ends of a query and its route, ready to be drawn.
pub struct Scene<'a> {
    pub(super) maze: &'a Maze,
    pub(super) query: Option<Query>,
    pub(super) route: Option<&'a Route>,
    /// The start and the end.
    pub(super) ends: Option<[u32; 2]>,
    /// For each cell, a bit for each side that the path crosses.
    crossings: Vec<u8>,
}

impl<'a> Scene<'a> {
    /// The `query` must be one that the maze can answer.
    pub fn new(maze: &'a Maze, query: Option<Query>, route: Option<&'a Route>) -> Self {
        let cells = maze.rows() * maze.cols();
        let mut crossings = vec![0; cells as usize];
        for pair in route.iter().flat_map(|route| route.path.windows(2)) {
            let (low, high) = (pair[0].min(pair[1]), pair[0].max(pair[1]));
            let side = if high - low == maze.cols() { Direction::South } else { Direction::East };
            crossings[low as usize] |= 1 << side as u8;
            crossings[high as usize] |= 1 << side.opposite() as u8;
        }
        let cell = |spot| if let Spot::Cell(cell) = spot { cell as u32 } else { cells - 1 };
        Self {
            maze,
            query,
            route,
            ends: query.map(|query| [query.start, query.end].map(cell)),
            crossings,
        }
    }

    pub(super) fn is_on_path(&self, cell: u32) -> bool {
        self.crossings[cell as usize] != 0
    }

    /// The wall on one side of a cell, and whether the path crosses it.
    pub(super) fn side(&self, cell: u32, side: Direction) -> (Wall, bool) {
        (self.maze.wall(cell, side), self.crossings[cell as usize] >> side as u8 & 1 == 1)
    }
}
