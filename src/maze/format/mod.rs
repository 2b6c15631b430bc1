//! The formats of mazes. A list of walls is defined by `plain`, and `stream` reads it at speed. The
//! others have a file each, and are read whole.

mod cells;
mod clean;
pub(crate) mod image;
pub(crate) mod moving_ai;
pub(crate) mod plain;
mod posts;
mod queries;
mod rows;
pub(crate) mod stream;
mod strokes;
#[cfg(test)]
mod tests;
mod title;
mod underscores;

use super::{Legend, Maze};
use crate::limits::Budget;
use crate::text::{self, Source};
use crate::{Error, Fault};
pub(crate) use cells::Cells;
use cells::Reader;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Format {
    MovingAi,
    Posts,
    Strokes,
    Underscores,
    Cells(Cells),
    /// Blocks whose open cells are `0`.
    ZerosAndHashes,
    Image,
}

impl Format {
    /// The format that is to be told from a printed robot board before that is looked for.
    pub fn like_a_board(text: &str) -> Option<Self> {
        underscores::resembles(text).then_some(Self::Underscores)
    }

    /// The format that only the shape of the whole text gives away, if any.
    pub fn shaped_like(text: &str, legend: &Legend) -> Option<Self> {
        if posts::resembles(text) {
            return Some(Self::Posts);
        } else if strokes::resembles(text) {
            return Some(Self::Strokes);
        } else if legend.is_empty() && cells::are_zeros_and_hashes(text) {
            return Some(Self::ZerosAndHashes);
        }
        let mut kinds = [Cells::Matrix, Cells::Blocks];
        // In a matrix, `#` starts a comment. A legend that has other characters than digits is for blocks.
        if legend.has_blocks() {
            kinds.reverse();
        }
        kinds.into_iter().find(|&kind| Reader { kind, legend }.resembles(text)).map(Self::Cells)
    }

    pub fn parse(self, bytes: &[u8], legend: &Legend, budget: &Budget) -> Result<Maze, Error> {
        let text = || text::as_str(bytes);
        match self {
            Self::MovingAi => moving_ai::parse_map(Source(&text()), legend, budget),
            Self::Posts => posts::parse(Source(&text()), legend, budget),
            Self::Strokes => {
                let (text, _charge) = strokes::with_posts(Source(&text()), budget)?;
                posts::parse(Source(&text), legend, budget)
            }
            Self::ZerosAndHashes => {
                Self::Cells(Cells::Blocks).parse(bytes, &"open=0".parse()?, budget)
            }
            Self::Underscores => underscores::parse(Source(&text()), budget),
            Self::Cells(kind) => Reader { kind, legend }.parse(Source(&text()), budget),
            Self::Image => image::parse(bytes, budget),
        }
    }
}

/// The fault of a text that is in no format, if it is a grid with a character that has no meaning.
pub(crate) fn fault_of_grid(source: Source, legend: &Legend) -> Option<Box<Fault>> {
    Reader { kind: Cells::Blocks, legend }.fault_of_grid(source)
}
