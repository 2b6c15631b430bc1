//! The kinds of wall, and how a cell's byte holds four of them.

use std::fmt;

use crate::Direction;

/// What stands between two neighbouring cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Wall {
    /// Carbon fibre, which nothing breaks. Every pair that a file does not list has it.
    Carbon,
    /// No wall.
    None,
    /// Broken at the query's brick cost.
    Brick,
    /// Broken at the query's adobe cost.
    Adobe,
}

impl Wall {
    /// The walls that a file can list.
    pub(super) const LISTED: [Self; 3] = [Self::None, Self::Brick, Self::Adobe];
    /// The bits of one side, before they are [shifted](Self::shift).
    pub(super) const BITS: u8 = 0b11;

    /// Its word in files and in output.
    pub const fn name(self) -> &'static str {
        ["carbon", "none", "brick", "adobe"][self as usize]
    }

    /// Where a cell's byte keeps one side.
    pub(super) const fn shift(side: Direction) -> u32 {
        2 * side as u32
    }

    pub(super) const fn on_side(sides: u8, side: Direction) -> Self {
        [Self::Carbon, Self::None, Self::Brick, Self::Adobe]
            [(sides >> Self::shift(side) & Self::BITS) as usize]
    }
}

impl fmt::Display for Wall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
