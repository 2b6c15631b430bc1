//! The formats of mazes. A list of walls is defined by `plain`, and `stream` reads it at speed. The
//! others have a file each, and are read whole.

mod cells;
mod clean;
pub(crate) mod image;
pub(crate) mod moving_ai;
pub(crate) mod plain;
mod posts;
mod queries;
pub(crate) mod stream;
#[cfg(test)]
mod tests;

use super::Maze;
use crate::Error;
use crate::limits::Budget;
use crate::text::{self, Source};
pub(crate) use cells::Cells;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Format {
    MovingAi,
    Posts,
    Cells(Cells),
    Image,
}

impl Format {
    /// The format that only the shape of the whole text gives away, if any.
    pub fn shaped_like(text: &str) -> Option<Self> {
        let cells =
            || [Cells::Matrix, Cells::Blocks].into_iter().find(|cells| cells.resembles(text));
        posts::resembles(text).then_some(Self::Posts).or_else(|| cells().map(Self::Cells))
    }

    pub fn parse(self, bytes: &[u8], budget: &Budget) -> Result<Maze, Error> {
        let text = || text::as_str(bytes);
        match self {
            Self::MovingAi => moving_ai::parse_map(Source(&text()), budget),
            Self::Posts => posts::parse(Source(&text()), budget),
            Self::Cells(cells) => cells.parse(Source(&text()), budget),
            Self::Image => image::parse(bytes, budget),
        }
    }
}
