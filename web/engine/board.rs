//! A board as the page draws it.

use ricochet::robots::{self, Cell, Puzzle, Tile};
use ricochet::{Direction, Error};
use serde::Serialize;
use ts_rs::TS;

use crate::Place;

#[derive(Serialize, TS)]
pub struct Board {
    rows: u32,
    cols: u32,
    walls: Walls,
    solid: Vec<Place>,
    targets: Vec<Target>,
    barriers: Vec<Barrier>,
}

/// The cells that have a wall on each of these sides.
#[derive(Serialize, TS)]
pub struct Walls {
    pub east: Vec<Place>,
    pub south: Vec<Place>,
}

#[derive(Serialize, TS)]
pub struct Target {
    name: Option<char>,
    shape: String,
    title: String,
    cell: Place,
}

#[derive(Serialize, TS)]
pub struct Barrier {
    name: char,
    lean: char,
    cell: Place,
}

#[derive(Serialize, TS)]
pub struct TileView {
    digit: char,
    name: String,
    board: Board,
}

pub fn place(cell: Cell) -> Place {
    [cell.row, cell.col]
}

pub fn tiles() -> Result<Vec<TileView>, Error> {
    let view = |tile: Tile| TileView {
        digit: tile.digit,
        board: Board::of(&tile.board, &tile.targets),
        name: tile.name,
    };
    Ok(Tile::all().map(view).collect())
}

/// The cells that nothing can enter: those that are walled all round, and the block in the middle of the printed
/// board.
pub struct Solids<'a> {
    puzzle: &'a Puzzle,
    has_centre: bool,
}

impl<'a> Solids<'a> {
    pub fn of(puzzle: &'a Puzzle) -> Self {
        use Direction::{East, North, South, West};
        let corners = [
            (8, 8, [North, West]),
            (8, 9, [North, East]),
            (9, 8, [South, West]),
            (9, 9, [South, East]),
        ];
        let is_closed = |&(row, col, sides): &(u32, u32, [Direction; 2])| {
            sides.iter().all(|&side| puzzle.has_wall(Cell::new(row, col), side))
        };
        Self {
            puzzle,
            has_centre: (puzzle.rows(), puzzle.cols()) == (16, 16) && corners.iter().all(is_closed),
        }
    }

    pub fn has(&self, cell: Cell) -> bool {
        self.has_centre && matches!((cell.row, cell.col), (8..=9, 8..=9))
            || Direction::ALL.iter().all(|&side| self.puzzle.has_wall(cell, side))
    }
}

impl Board {
    pub fn of(puzzle: &Puzzle, targets: &[robots::Target]) -> Self {
        let solids = Solids::of(puzzle);
        let walled =
            |side| puzzle.cells().filter(|&cell| puzzle.has_wall(cell, side)).map(place).collect();
        let target = |target: &robots::Target| Target {
            name: target.robot,
            shape: target.shape.to_string(),
            title: target.to_string(),
            cell: place(target.cell),
        };
        let barrier = |cell| {
            let barrier = puzzle.barrier(cell)?;
            Some(Barrier { name: barrier.robot, lean: barrier.lean.symbol(), cell: place(cell) })
        };
        Self {
            rows: puzzle.rows(),
            cols: puzzle.cols(),
            walls: Walls { east: walled(Direction::East), south: walled(Direction::South) },
            solid: puzzle.cells().filter(|&cell| solids.has(cell)).map(place).collect(),
            targets: targets.iter().map(target).collect(),
            barriers: puzzle.cells().filter_map(barrier).collect(),
        }
    }
}
