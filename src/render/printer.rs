//! Chooses how a response is printed.

use std::io::{self, Write};

use super::Layout;
use super::listing::{Listing, notation, shown_moves};
use super::puzzle_text::PuzzleText;
use super::route;
use crate::answer::{MazeResponse, PuzzleResponse};
use crate::robots::{Outcome, Puzzle};
use crate::{Limits, Stop};

/// A way to print a response.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Format {
    /// For people: the board after each move, or the path and the walls that it breaks.
    #[default]
    #[cfg_attr(feature = "cli", value(help = "The board after each move"))]
    Text,
    /// One solution a line, such as `AN AE BS`. For a maze it is the same as text.
    #[cfg_attr(feature = "cli", value(help = "One solution a line, such as `AN AE BS`"))]
    Moves,
    /// One object, with the columns of an [`Answer`](crate::answer::Answer) among its keys.
    #[cfg(feature = "serde")]
    #[cfg_attr(
        feature = "cli",
        value(help = "One object, with the columns of a summary among its keys")
    )]
    Json,
    /// A plan for the planning competition's domain. For a maze it is the same as text.
    #[cfg_attr(feature = "cli", value(alias = "pddl"))]
    #[cfg_attr(feature = "cli", value(help = "A plan for the planning competition's PDDL domain"))]
    Plan,
}

/// Prints responses. A list can be endless, so it stops at a limit, and returns which.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Printer {
    /// How.
    pub format: Format,
    /// Give away only the length, the robots that move, and this many moves.
    pub hint: Option<usize>,
    /// How boards are drawn.
    pub(crate) layout: Layout,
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
        let puzzle = response.position_of(puzzle);
        let listing = &Listing::new(response.question.limit, limits);
        let Self { hint, layout, has_colour, .. } = *self;
        match self.format {
            #[cfg(feature = "serde")]
            Format::Json => super::json::write_puzzle(puzzle, response, hint, listing, out)?,
            Format::Plan => match response.outcome.as_ref().and_then(Outcome::solution) {
                Some(solution) => super::plan::write(puzzle, solution, out)?,
                None => writeln!(out, "; {}", response.answer.words())?,
            },
            Format::Text | Format::Moves => {
                let has_boards = self.format == Format::Text;
                PuzzleText { puzzle, response, hint, has_boards, layout, has_colour, listing }
                    .write(out)?;
            }
        }
        Ok(listing.stop())
    }

    /// The same as one of several, each for a goal of its own. One solution takes one line.
    pub(crate) fn target(
        &self,
        puzzle: &Puzzle,
        response: &PuzzleResponse,
        limits: &Limits,
        out: &mut dyn Write,
    ) -> io::Result<Option<Stop>> {
        let PuzzleResponse { question, answer, outcome, maps, hardest, .. } = response;
        let goals: Vec<_> = question.edits.goals.iter().map(ToString::to_string).collect();
        if !matches!(self.format, Format::Text | Format::Moves) {
            return self.puzzle(puzzle, response, limits, out);
        } else if question.all_solutions || !maps.is_empty() {
            writeln!(out, "{}:", goals.join(" "))?;
            return Self { format: Format::Moves, ..*self }.puzzle(puzzle, response, limits, out);
        }
        let start = hardest.as_ref().and_then(|hardest| hardest.starts.first()?.to_deal().ok());
        let moves = notation(shown_moves(outcome.as_ref(), self.hint));
        let count =
            answer.solutions.as_ref().map(|count| format!("{count} ways: ")).unwrap_or_default();
        let shown = start.map_or(moves, |start| start.to_string());
        let line = format!("{:<15} {:>2}  {count}{shown}", goals.join(" "), answer.words());
        writeln!(out, "{}", line.trim_end()).map(|()| None)
    }

    /// Prints the response to a question about a maze.
    pub fn maze(
        &self,
        response: &MazeResponse,
        limits: &Limits,
        out: &mut dyn Write,
    ) -> io::Result<Option<Stop>> {
        let listing = &Listing::new(response.question.limit, limits);
        match self.format {
            #[cfg(feature = "serde")]
            Format::Json => super::json::write_maze(response, listing, out)?,
            Format::Text | Format::Moves | Format::Plan => {
                route::write_text(response, listing, out)?
            }
        }
        Ok(listing.stop())
    }
}
