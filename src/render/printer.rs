//! Chooses how a response is printed.

use std::io::{self, Write};

use super::listing::Listing;
use super::puzzle_text::PuzzleText;
use super::route;
use crate::answer::{MazeResponse, PuzzleResponse};
use crate::robots::Puzzle;
use crate::{Limits, Stop};

/// A way to print a response.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// For people: the board after each move, or the path and the walls that it breaks.
    #[default]
    Text,
    /// One solution a line, such as `AN AE BS`. For a maze it is the same as text.
    Moves,
    /// One object, with the columns of an [`Answer`](crate::answer::Answer) among its keys.
    #[cfg(feature = "serde")]
    Json,
}

/// Prints responses. A list can be endless, so it stops at a limit, and returns which.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Printer {
    /// How.
    pub format: Format,
    /// Give away only the length, the robots that move, and this many moves.
    pub hint: Option<usize>,
    /// Colour the robots, for a terminal.
    pub has_colour: bool,
}

impl Printer {
    /// A printer without hints or colour.
    pub fn new(format: Format) -> Self {
        Self { format, ..Self::default() }
    }

    /// Prints the response to a question about `puzzle`.
    pub fn puzzle(
        &self,
        puzzle: &Puzzle,
        response: &PuzzleResponse,
        limits: &Limits,
        out: &mut dyn Write,
    ) -> io::Result<Option<Stop>> {
        let listing = &Listing::new(response.question.limit, limits);
        let Self { hint, has_colour, .. } = *self;
        match self.format {
            #[cfg(feature = "serde")]
            Format::Json => super::json::write_puzzle(puzzle, response, hint, listing, out)?,
            Format::Text | Format::Moves => {
                let has_boards = self.format == Format::Text;
                PuzzleText { puzzle, response, hint, has_boards, has_colour, listing }
                    .write(out)?;
            }
        }
        Ok(listing.stop())
    }

    /// Prints the response to a question about a maze.
    pub fn maze(
        &self,
        response: &MazeResponse,
        limits: &Limits,
        out: &mut dyn Write,
    ) -> io::Result<Option<Stop>> {
        let listing = &Listing::new(None, limits);
        match self.format {
            #[cfg(feature = "serde")]
            Format::Json => super::json::write_maze(response, listing, out)?,
            Format::Text | Format::Moves => route::write_text(response, out)?,
        }
        Ok(listing.stop())
    }
}
