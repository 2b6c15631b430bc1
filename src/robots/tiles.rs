//! The sixteen printed tiles of the board game, each a quarter of the board.

use super::Lean::{self, Backslash, Slash};
use super::target::colour_index;
use super::{Cell, Puzzle, Shape, Target};
use crate::Direction::{self, East, North, South, West};

type Corner = [Direction; 2];
/// Column and row from 0, the walls around it, and its colour.
type Printed = (u32, u32, Corner, Option<char>);

const NE: Corner = [North, East];
const NW: Corner = [North, West];
const SE: Corner = [South, East];
const SW: Corner = [South, West];
const R: Option<char> = Some('R');
const G: Option<char> = Some('G');
const B: Option<char> = Some('B');
const Y: Option<char> = Some('Y');
const ANY: Option<char> = None;

/// A tile as it lies in the north-west quarter.
struct Design {
    /// The cell of the first row that is walled to the east.
    top_wall: u32,
    /// The cell of the first column that is walled to the south.
    left_wall: u32,
    targets: &'static [Printed],
}

const fn tile(top_wall: u32, left_wall: u32, targets: &'static [Printed]) -> Design {
    Design { top_wall, left_wall, targets }
}

/// By their digit in a game ID: the four tiles of side A, then of B, C and D.
const TILES: [Design; 16] = [
    tile(1, 5, &[(4, 1, NW, R), (1, 2, NE, G), (6, 3, SE, Y), (3, 6, SW, B)]),
    tile(3, 3, &[(5, 1, SE, G), (1, 2, SW, R), (6, 4, NW, Y), (2, 6, NE, B)]),
    tile(3, 4, &[(5, 2, SE, B), (2, 4, NE, G), (7, 5, SW, R), (1, 6, NW, Y)]),
    tile(3, 6, &[(6, 1, SW, B), (1, 3, NE, Y), (5, 4, NW, G), (2, 5, SE, R), (7, 5, SE, ANY)]),
    tile(4, 5, &[(6, 1, SE, Y), (1, 2, NW, G), (6, 5, NE, B), (3, 6, SW, R)]),
    tile(4, 4, &[(2, 1, NW, Y), (6, 3, SW, B), (4, 5, NE, R), (1, 6, SE, G)]),
    tile(3, 5, &[(1, 1, SW, R), (6, 2, NE, G), (2, 4, SE, B), (7, 5, NW, Y)]),
    tile(4, 4, &[(2, 1, SE, R), (1, 3, SW, G), (6, 4, NW, Y), (5, 6, NE, B), (3, 7, SE, ANY)]),
    tile(1, 6, &[(3, 1, NW, G), (6, 3, SE, Y), (1, 4, SW, R), (4, 6, NE, B)]),
    tile(5, 3, &[(3, 2, NW, Y), (5, 3, SW, B), (2, 4, NE, R), (4, 5, SE, G)]),
    tile(1, 5, &[(4, 1, NE, G), (1, 3, SW, R), (5, 5, NW, Y), (3, 6, SE, B)]),
    tile(2, 3, &[(5, 1, SW, B), (7, 2, SE, ANY), (3, 4, SE, R), (6, 5, NW, G), (1, 6, NE, Y)]),
    tile(5, 5, &[(1, 3, NW, R), (6, 4, SE, Y), (2, 6, NE, G), (3, 6, SW, B)]),
    tile(2, 6, &[(5, 2, SE, G), (6, 2, NW, Y), (1, 5, SW, R), (4, 7, NE, B)]),
    tile(4, 2, &[(6, 2, SE, B), (2, 4, NE, G), (3, 4, SW, R), (5, 6, NW, Y)]),
    tile(4, 6, &[(6, 2, NW, Y), (2, 3, NE, B), (3, 3, SW, G), (1, 5, SE, R), (5, 7, SE, ANY)]),
];

/// The shapes of red, green, blue and yellow, which are the same on every side of a tile.
const SHAPES: [[Shape; 4]; 4] = {
    use Shape::{Circle, Hexagon, Square, Triangle};
    [
        [Circle, Triangle, Square, Hexagon],
        [Square, Hexagon, Triangle, Circle],
        [Triangle, Circle, Hexagon, Square],
        [Hexagon, Square, Circle, Triangle],
    ]
};

/// The barriers of the D tiles.
const BARRIERS: [[(u32, u32, Lean, char); 2]; 4] = [
    [(4, 1, Slash, 'G'), (5, 7, Backslash, 'Y')],
    [(2, 1, Slash, 'B'), (7, 4, Backslash, 'R')],
    [(4, 1, Backslash, 'B'), (6, 3, Backslash, 'Y')],
    [(2, 1, Backslash, 'R'), (3, 6, Backslash, 'G')],
];

/// A tile in its quarter: north-west, north-east, south-east or south-west.
#[derive(Clone, Copy)]
pub(super) struct Laid {
    pub tile: usize,
    pub quarter: usize,
}

impl Laid {
    pub const TILES: usize = TILES.len();

    pub fn walls(self) -> impl Iterator<Item = (Cell, Direction)> {
        let tile = &TILES[self.tile];
        let edges = [(tile.top_wall, 0, East), (0, tile.left_wall, South)];
        let centre = Direction::ALL.map(|side| (7, 7, side));
        let corners =
            tile.targets.iter().flat_map(|&(x, y, sides, _)| sides.map(|side| (x, y, side)));
        edges.into_iter().chain(centre).chain(corners).map(move |(x, y, side)| {
            let clockwise = |side: Direction, _| [East, West, South, North][side as usize];
            (self.cell(x, y), (0..self.quarter).fold(side, clockwise))
        })
    }

    pub fn targets(self) -> impl Iterator<Item = Target> {
        TILES[self.tile].targets.iter().map(move |&(x, y, _, robot)| {
            let colour = colour_index(robot);
            let shape = colour.map_or(Shape::Vortex, |colour| SHAPES[self.tile % 4][colour]);
            Target { robot, shape, cell: self.cell(x, y) }
        })
    }

    pub fn barriers(self) -> impl Iterator<Item = (char, Cell, Lean)> {
        let printed =
            self.tile.checked_sub(TILES.len() - BARRIERS.len()).map(|tile| BARRIERS[tile]);
        printed.into_iter().flatten().map(move |(x, y, lean, robot)| {
            let is_slash = (lean == Slash) == self.quarter.is_multiple_of(2);
            (robot, self.cell(x, y), if is_slash { Slash } else { Backslash })
        })
    }

    fn cell(self, x: u32, y: u32) -> Cell {
        let (x, y) = [(x, y), (15 - y, x), (15 - x, 15 - y), (y, 15 - x)][self.quarter];
        Cell::new(y + 1, x + 1)
    }
}

pub(super) fn laid(tiles: [u8; 4]) -> impl Iterator<Item = Laid> {
    tiles.into_iter().enumerate().map(|(quarter, tile)| Laid { tile: tile.into(), quarter })
}

/// One of the sixteen printed quarters of the board, as it lies in the north-west.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tile {
    /// Its digit in a game ID.
    pub digit: char,
    /// Its number and its side, such as `3B`. A board takes one side of each number.
    pub name: String,
    /// Its walls and barriers, on a board of 8 by 8.
    pub board: Puzzle,
    /// Its targets.
    pub targets: Vec<Target>,
}

impl Tile {
    /// All of them, in the order of their digits.
    pub fn all() -> impl Iterator<Item = Self> {
        ("0123456789ABCDEF".chars().enumerate()).filter_map(|(tile, digit)| {
            let (laid, mut board) = (Laid { tile, quarter: 0 }, Puzzle::new(8, 8).ok()?);
            laid.walls().for_each(|(cell, side)| board.board_mut().add_wall(cell, side));
            laid.barriers()
                .try_for_each(|(robot, cell, lean)| board.add_barrier(robot, cell, lean))
                .ok()?;
            let name = format!("{}{}", tile % 4 + 1, ['A', 'B', 'C', 'D'][tile / 4]);
            Some(Self { digit, name, board, targets: laid.targets().collect() })
        })
    }
}
