//! The four ways to move on a grid, shared by robots and mazes.

use std::fmt;

/// A compass direction. North is up, and solutions are listed in the order of these variants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    /// Towards the first row.
    North,
    /// Towards the last row.
    South,
    /// Towards the last column.
    East,
    /// Towards the first column.
    West,
}

impl Direction {
    /// North, south, east and west.
    pub const ALL: [Self; 4] = [Self::North, Self::South, Self::East, Self::West];

    /// The direction that undoes this one.
    #[must_use]
    pub const fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    /// Whether this is north or south.
    pub const fn is_vertical(self) -> bool {
        matches!(self, Self::North | Self::South)
    }

    /// `N`, `S`, `E` or `W`.
    pub const fn letter(self) -> char {
        ['N', 'S', 'E', 'W'][self as usize]
    }

    /// 0 for the vertical axis and 1 for the horizontal one.
    pub(crate) const fn axis(self) -> usize {
        self as usize / 2
    }

    /// What one step adds, with wrapping, to a cell's number when rows are `stride` apart.
    pub(crate) const fn step(self, stride: u32) -> u32 {
        match self {
            Self::North => stride.wrapping_neg(),
            Self::South => stride,
            Self::East => 1,
            Self::West => 1u32.wrapping_neg(),
        }
    }

    /// Reads a name or its first letter, in any letter case.
    pub(crate) fn from_word(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|way| {
            word.eq_ignore_ascii_case(way.name()) || word.eq_ignore_ascii_case(&way.name()[..1])
        })
    }

    const fn name(self) -> &'static str {
        ["north", "south", "east", "west"][self as usize]
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl std::str::FromStr for Direction {
    type Err = crate::Error;

    /// Reads a name or its first letter, in any letter case.
    fn from_str(word: &str) -> Result<Self, Self::Err> {
        let unknown =
            || crate::text::Source(word).unknown(word, "direction", &Self::ALL.map(Self::name));
        Ok(Self::from_word(word).ok_or_else(unknown)?)
    }
}
