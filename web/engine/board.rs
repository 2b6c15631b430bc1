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

impl Board {
    pub fn of(puzzle: &Puzzle, targets: &[robots::Target]) -> Self {
        let walled = |sides: &[Direction]| {
            let is_walled = |&cell: &Cell| sides.iter().all(|&side| puzzle.has_wall(cell, side));
            puzzle.cells().filter(is_walled).map(place).collect()
        };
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
            walls: Walls { east: walled(&[Direction::East]), south: walled(&[Direction::South]) },
            solid: walled(&Direction::ALL),
            targets: targets.iter().map(target).collect(),
            barriers: puzzle.cells().filter_map(barrier).collect(),
        }
    }
}
