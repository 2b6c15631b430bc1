//! A question to a maze, and its notation: `BRICK_COST ADOBE_COST START END`.

use std::fmt;
use std::str::FromStr;

use smallvec::{SmallVec, smallvec};

use super::shape::Shape;
use super::{Cost, Maze, Wall};
use crate::Error;
use crate::error::{Checked, Fault};
use crate::text::{Source, Words, quote, whole_number, without_comment};

/// A cell of a maze. It is parsed from its number, from `ROW,COL`, or from `last` or `mark`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Spot {
    /// The cell of this number, from 0.
    Cell(u64),
    /// The lower right cell.
    Last,
    /// The cell in this row and column, both from 0.
    At(u32, u32),
    /// As a start, the maze's start mark, or else its first open cell. As an end, the nearest goal mark,
    /// or else the last open cell. It is an error if a drawing or a picture leaves that end in doubt.
    Mark,
}

impl Spot {
    fn cell(self, shape: Shape, what: &str) -> Checked<u32> {
        let Shape { rows, cols } = shape;
        match self {
            Self::Cell(cell) => shape.check_cell(cell, what),
            Self::At(row, col) if row < rows && col < cols => Ok(row * cols + col),
            Self::At(..) => Err(Fault::new(format!("{what} {self} is out of range"))
                .help(format!("this maze's cells run from 0,0 to {},{}", rows - 1, cols - 1))),
            Self::Last | Self::Mark => Ok(shape.cells() - 1),
        }
    }

    pub(super) fn read(word: &str) -> Checked<Self> {
        let names = [("last", Self::Last), ("mark", Self::Mark)];
        let named = names.into_iter().find(|it| word.eq_ignore_ascii_case(it.0)).map(|it| it.1);
        // `1,000` is a thousand to some, so no column opens with a zero.
        let at = word.split_once(',').filter(|(_, col)| col.len() == 1 || !col.starts_with('0'));
        let at = at.and_then(|(row, col)| Some(Self::At(row.parse().ok()?, col.parse().ok()?)));
        at.or_else(|| whole_number(word).map(Self::Cell)).or(named).ok_or_else(|| {
            Fault::new(format!("{} is not a cell", quote(word)))
                .help("give its number or its ROW,COL, from 0, or `last`")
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
            Self::At(row, col) => write!(f, "{row},{col}"),
            Self::Mark => f.write_str("mark"),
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

    /// The same query, with the cell that stands in for each mark that the maze lacks, if any may.
    pub fn in_maze(self, maze: &Maze) -> Self {
        if maze.unknown_ends.is_some() {
            return self;
        }
        let start = if self.start == Spot::Mark && maze.start_mark().is_none() {
            maze.first_open_cell().into()
        } else {
            self.start
        };
        let end = if self.end == Spot::Mark && maze.end_marks().is_empty() {
            let last = maze.last_open_cell();
            if last + 1 == maze.shape.cells() { Spot::Last } else { last.into() }
        } else {
            self.end
        };
        Self { start, end, ..self }
    }

    /// The start, and the cells on which the path may end.
    pub(crate) fn cells(&self, maze: &Maze) -> Checked<(u32, SmallVec<[u32; 4]>)> {
        let Self { start, end, .. } = self.in_maze(maze);
        let lacks_mark = start == Spot::Mark && maze.start_mark().is_none()
            || end == Spot::Mark && maze.end_marks().is_empty();
        if let Some(cause) = maze.unknown_ends.as_ref().filter(|_| lacks_mark) {
            return Err(maze.fault_of_ends(cause));
        }
        let start = match (start, maze.start_mark()) {
            (Spot::Mark, Some(mark)) => mark,
            _ => start.cell(maze.shape, "the start")?,
        };
        Ok(match end {
            Spot::Mark => (start, maze.end_marks().into()),
            _ => (start, smallvec![end.cell(maze.shape, "the end")?]),
        })
    }

    /// In millionths, a step through this wall, if that is possible.
    pub(super) fn step_through(&self, wall: Wall) -> Option<u128> {
        [Cost::INFINITE, Cost(0), self.brick, self.adobe][wall as usize].step()
    }
}

/// `places` says which word is the cost of brick, that of adobe, the start and the end.
pub(super) fn parse(source: Source, places: [usize; 4]) -> Checked<Query> {
    let mut words: Vec<_> = Words::new(source.0).collect();
    let data = without_comment(source.0).trim();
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
    // Where commas are decimal ones, `3,0` is a spreadsheet's 3, unless the other cell has a column.
    let are_numbers = data.contains(';')
        && [start, end].iter().all(|it| !it.contains(',') || whole_number(it).is_some());
    let spot = |word| match whole_number(word).filter(|_| are_numbers) {
        Some(cell) => Ok(Spot::Cell(cell)),
        None => Spot::read(word).map_err(|fault| source.locate(word, fault)),
    };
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
