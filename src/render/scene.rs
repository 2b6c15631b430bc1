//! What a picture of a maze shows, whichever way it is drawn.

use crate::Direction;
use crate::answer::MazeResponse;
use crate::maze::{Maze, Query, Route, Wall};

const ON_PATH: u8 = 1 << 4;

/// A maze, with the ends of a query and its route, ready to be drawn.
pub struct Scene<'a> {
    pub(super) maze: &'a Maze,
    pub(super) query: Option<Query>,
    pub(super) route: Option<&'a Route>,
    pub(super) start: Option<u32>,
    pub(super) ends: Vec<u32>,
    /// For each cell, [`ON_PATH`] and a bit for each side that the path crosses.
    crossings: Vec<u8>,
}

impl<'a> Scene<'a> {
    /// The `response` is about this maze.
    pub fn new(maze: &'a Maze, response: Option<&'a MazeResponse>) -> Self {
        let query = response.map(|response| response.question.query);
        let route = response.and_then(MazeResponse::route);
        let cells = maze.rows() * maze.cols();
        let mut crossings = vec![0; cells as usize];
        for pair in route.iter().flat_map(|route| route.path.windows(2)) {
            let (low, high) = (pair[0].min(pair[1]), pair[0].max(pair[1]));
            [low, high].into_iter().for_each(|cell| crossings[cell as usize] |= ON_PATH);
            if low / maze.cols() != high / maze.cols() && high - low != maze.cols() {
                continue;
            }
            let side = if high - low == maze.cols() { Direction::South } else { Direction::East };
            crossings[low as usize] |= 1 << side as u8;
            crossings[high as usize] |= 1 << side.opposite() as u8;
        }
        let marked = maze.start_mark().map(|start| (start, maze.end_marks().into()));
        let (start, ends) = query.and_then(|query| query.cells(maze).ok()).or(marked).unzip();
        Self { maze, query, route, start, ends: ends.unwrap_or_default().to_vec(), crossings }
    }

    pub(super) fn is_on_path(&self, cell: u32) -> bool {
        self.crossings[cell as usize] != 0
    }

    /// The wall on one side of a cell, and whether the path crosses it.
    pub(super) fn side(&self, cell: u32, side: Direction) -> (Wall, bool) {
        (self.maze.wall(cell, side), self.crossings[cell as usize] >> side as u8 & 1 == 1)
    }
}
