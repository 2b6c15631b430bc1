//! The targets that are printed on the tiles, and the tiles one by one.

use std::fmt;

use super::deal::{COLOUR_NAMES, COLOURS, laid};
use super::tiles::Laid;
use super::{Cell, Puzzle};

/// The symbol of a printed target.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::Display, strum::EnumString,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[non_exhaustive]
pub enum Shape {
    /// A circle.
    Circle,
    /// A triangle.
    Triangle,
    /// A square.
    Square,
    /// A hexagon.
    Hexagon,
    /// The one target for any robot.
    Vortex,
}

/// A printed target. It is displayed as its name, such as `red-triangle` or `vortex`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Target {
    /// The robot of its colour, or `None` for the vortex.
    pub robot: Option<char>,
    /// Its symbol.
    pub shape: Shape,
    /// Where it is.
    pub cell: Cell,
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_name(self.robot, self.shape, f)
    }
}

pub(super) fn write_name(
    robot: Option<char>,
    shape: Shape,
    f: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    match COLOURS.iter().position(|&colour| Some(colour) == robot) {
        Some(colour) => write!(f, "{}-{shape}", COLOUR_NAMES[colour]),
        None => write!(f, "{shape}"),
    }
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
            laid.walls().for_each(|(cell, side)| board.board.add_wall(cell, side));
            laid.barriers()
                .try_for_each(|(robot, cell, lean)| board.add_barrier(robot, cell, lean))
                .ok()?;
            let name = format!("{}{}", tile % 4 + 1, ['A', 'B', 'C', 'D'][tile / 4]);
            Some(Self { digit, name, board, targets: laid.targets().collect() })
        })
    }
}

impl Puzzle {
    /// The printed targets, by colour and shape, if the walls are those of four printed tiles. So a
    /// position has them whichever format it came from.
    pub fn targets(&self) -> Vec<Target> {
        let mut targets: Vec<_> =
            self.tiles().into_iter().flat_map(laid).flat_map(Laid::targets).collect();
        let colour = |robot| COLOURS.iter().position(|&it| Some(it) == robot).unwrap_or(usize::MAX);
        targets.sort_by_key(|target| (colour(target.robot), target.shape));
        targets
    }
}
