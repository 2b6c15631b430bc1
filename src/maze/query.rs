//! A question to a maze, and its notation: `BRICK_COST ADOBE_COST START END`.

use std::fmt;
use std::str::FromStr;

use super::shape::Shape;
use super::{Cost, Wall};
use crate::Error;
use crate::error::{Checked, Fault};
use crate::text::{Source, Words, quote, whole_number};

/// A cell of a maze. It is parsed from its number, or from `last`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Spot {
    /// The cell of this number, from 0.
    Cell(u64),
    /// The lower right cell.
    Last,
}

impl Spot {
    pub(super) fn cell(self, shape: Shape, what: &str) -> Checked<u32> {
        match self {
            Self::Cell(cell) => shape.check_cell(cell, what),
            Self::Last => Ok(shape.cells() - 1),
        }
    }

    pub(super) fn read(word: &str) -> Checked<Self> {
        let last = word.eq_ignore_ascii_case("last").then_some(Self::Last);
        last.or_else(|| whole_number(word).map(Self::Cell)).ok_or_else(|| {
            Fault::new(format!("{} is not a cell", quote(word)))
                .help("give a whole number from 0, or `last`")
        })
    }
}

impl From<u32> for Spot {
    fn from(cell: u32) -> Self {
        Self::Cell(cell.into())
    }
}

impl FromStr for Spot {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Ok(Self::read(text.trim())?)
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cell(cell) => cell.fmt(f),
            Self::Last => f.write_str("last"),
        }
    }
}

/// The costs of the walls, and the two ends of the path. It is written as `5 2 0 last`.
///
/// Queries sort by costs and then by start, which is the order in which a
/// [`Router`](super::Router) answers them fastest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
#[must_use]
pub struct Query {
    /// What breaking a brick wall adds to a step.
    pub brick: Cost,
    /// What breaking an adobe wall adds to a step.
    pub adobe: Cost,
    /// Where the path starts.
    pub start: Spot,
    /// Where it ends.
    pub end: Spot,
}

impl Default for Query {
    fn default() -> Self {
        Self { brick: 5.into(), adobe: 2.into(), start: Spot::Cell(0), end: Spot::Last }
    }
}

impl Query {
    /// From the first cell to the last, with brick at 5 and adobe at 2.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the cost of brick.
    pub fn brick(self, brick: Cost) -> Self {
        Self { brick, ..self }
    }

    /// Sets the cost of adobe.
    pub fn adobe(self, adobe: Cost) -> Self {
        Self { adobe, ..self }
    }

    /// Sets the start.
    pub fn start(self, start: impl Into<Spot>) -> Self {
        Self { start: start.into(), ..self }
    }

    /// Sets the end.
    pub fn end(self, end: impl Into<Spot>) -> Self {
        Self { end: end.into(), ..self }
    }

    /// In millionths, a step through this wall, if that is possible.
    pub(super) fn step_through(&self, wall: Wall) -> Option<u128> {
        [Cost::INFINITE, Cost(0), self.brick, self.adobe][wall as usize].step()
    }
}

/// `places` says which word is the cost of brick, that of adobe, the start and the end.
pub(super) fn parse(source: Source, places: [usize; 4]) -> Checked<Query> {
    let mut words: Vec<_> = Words::new(source.0).collect();
    let data = source.0.split('#').next().unwrap_or_default().trim();
    if words.len() > 4 && data.split_whitespace().count() == 4 {
        // Spaces do the separating, so the commas inside the words are decimal.
        words = data.split_whitespace().map(|word| word.trim_matches([',', '"'])).collect();
    }
    if words.len() != 4 {
        let advice = if data.contains('\u{fffd}') {
            "; and save the file as UTF-8"
        } else if words.len() > 4 && words[4].starts_with(char::is_alphabetic) {
            "; put `#` before a note"
        } else if data.contains(',') {
            "; with decimal commas, put `;` between them"
        } else {
            ""
        };
        return Err(source
            .fault(data, format!("a query has four values, and this line has {}", words.len()))
            .help(format!("write BRICK_COST ADOBE_COST START END, such as `5 2 0 last`{advice}")));
    }
    let [brick, adobe, start, end] = places.map(|place| words[place]);
    let cost =
        |word| Cost::read(word, data.contains(';')).map_err(|fault| source.locate(word, fault));
    let spot = |word| Spot::read(word).map_err(|fault| source.locate(word, fault));
    Ok(Query { brick: cost(brick)?, adobe: cost(adobe)?, start: spot(start)?, end: spot(end)? })
}

impl FromStr for Query {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Ok(parse(Source(text), [0, 1, 2, 3])?)
    }
}

impl fmt::Display for Query {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {} {}", self.brick, self.adobe, self.start, self.end)
    }
}
