//! The list of walls, word by word: after the size, two cells and a wall for each entry.
//!
//! An entry may also be a mark and its cell, such as `start 0`.

use std::fmt;

use crate::maze::ends::UNKNOWN_ENDS_LINE;
use crate::maze::grid::Mark;
use crate::maze::shape::Shape;
use crate::maze::{Cost, Maze, Wall};
use crate::text::{PAGE_LINE, Source, Words, lines, page_fields, whole_number};
use crate::{Direction, Error, Fault};

const MARKS: [(&str, Mark); 4] =
    [("start", Mark::Start), ("end", Mark::End), ("solid", Mark::Solid), ("water", Mark::Water)];

/// An entry: from the top bit down, the lower cell, whether the other lies east of it rather than
/// south, and two bits for the wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry(u32);

impl Entry {
    #[inline(always)]
    pub fn new(cell: u32, is_east: bool, wall: u32) -> Self {
        Self(cell << 3 | u32::from(is_east) << 2 | wall)
    }

    /// Notes the wall in the lower cell, or returns the other wall that is already there.
    #[inline(always)]
    pub fn apply(self, sides: &mut [u8]) -> Result<(), Wall> {
        let side = self.side();
        let (sides, wall) = (&mut sides[self.0 as usize >> 3], self.0 as u8 & Wall::BITS);
        let known = *sides >> Wall::shift(side) & Wall::BITS;
        if known != 0 && known != wall {
            return Err(Wall::on_side(*sides, side));
        }
        *sides |= wall << Wall::shift(side);
        Ok(())
    }

    fn cells(self, shape: Shape) -> [u32; 2] {
        [self.0 >> 3, shape.toward(self.0 >> 3, self.side())]
    }

    #[inline(always)]
    fn side(self) -> Direction {
        if self.0 & 4 == 0 { Direction::South } else { Direction::East }
    }
}

fn wall(word: &str) -> Option<Wall> {
    Wall::LISTED.into_iter().find(|wall| word.eq_ignore_ascii_case(wall.name()))
}

fn mark(word: &str) -> Option<Mark> {
    MARKS.into_iter().find(|it| word.eq_ignore_ascii_case(it.0)).map(|it| it.1)
}

/// Whether only a maze has this word.
pub(crate) fn is_keyword(word: &str) -> bool {
    wall(word).is_some() || mark(word).is_some()
}

/// What a line says.
pub(super) enum Item {
    Wall(Entry),
    Mark(u32, Mark),
    /// Those of brick and adobe, as the page saves them.
    Costs([Option<Cost>; 2]),
    UnknownEnds(String),
}

impl Item {
    /// Adds it to a maze that has only its south and east walls so far.
    pub fn apply(self, maze: &mut Maze) -> Result<(), Refusal> {
        let solid = match self {
            Self::Costs(costs) => {
                maze.saved_costs = costs;
                None
            }
            Self::UnknownEnds(cause) => {
                maze.unknown_ends = Some(cause);
                None
            }
            Self::Wall(entry) => {
                entry.apply(&mut maze.sides).map_err(Refusal::Twice)?;
                entry.cells(maze.shape).into_iter().find(|&cell| maze.is_solid(cell))
            }
            Self::Mark(cell, mark) => {
                maze.mark(cell, mark).map_err(Refusal::Other)?;
                let is_listed = |side: Direction| {
                    let beyond = maze.wall(maze.shape.toward(cell, side), side.opposite());
                    [maze.wall(cell, side), beyond] != [Wall::Carbon; 2]
                };
                (mark == Mark::Solid && Direction::ALL.into_iter().any(is_listed)).then_some(cell)
            }
        };
        let fault = |cell| Fault::new(format!("cell {cell} is solid, but a wall of it is listed"));
        solid.map_or(Ok(()), |cell| Err(Refusal::Other(fault(cell).into())))
    }
}

/// Why an item was not taken.
pub(super) enum Refusal {
    /// The pair has this other wall.
    Twice(Wall),
    Other(Error),
}

pub(crate) fn is_entry(mut words: Words) -> bool {
    let has_cells = words.by_ref().take(2).filter_map(whole_number).count() == 2;
    has_cells && words.next().and_then(wall).is_some()
}

/// Passes each entry of whole lines to `take`, which may refuse it as a contradiction.
pub(super) fn parse(
    source: Source,
    shape: Shape,
    mut take: impl FnMut(Item) -> Result<(), Refusal>,
) -> Result<(), Error> {
    for line in lines(source.0) {
        if let Some(fields) = page_fields(source, line, ["brick", "adobe"])? {
            let [brick, adobe] = fields.map(|cost| {
                cost.map(|it| it.parse()).transpose().map_err(|it| source.locate_error(line, it))
            });
            if let Err(Refusal::Other(error)) = take(Item::Costs([brick?, adobe?])) {
                return Err(error);
            }
        }
        if let Some(cause) = line.strip_prefix(UNKNOWN_ENDS_LINE)
            && let Err(Refusal::Other(error)) = take(Item::UnknownEnds(cause.trim().into()))
        {
            return Err(error);
        }
        let mut words = Words::new(line);
        while let Some(first) = words.next() {
            if let Some(mark) = mark(first) {
                let word = words.next().unwrap_or(first);
                let cell = shape.check_cell(source.number(word, "a cell")?, "cell");
                if let Err(Refusal::Other(error)) =
                    take(Item::Mark(cell.map_err(|it| source.locate(word, it))?, mark))
                {
                    return Err(source.locate_error(first, error));
                }
                continue;
            }
            let a = source.number(first, "a cell")?;
            let cut_off = |last, what: &str| {
                let fault = source
                    .fault(source.span(first, last), format!("the entry is cut off before {what}"));
                fault.help("write two cells and a wall on one line, such as `0 1 brick`")
            };
            let second = words.next().ok_or_else(|| cut_off(first, "its second cell"))?;
            let b = source.number(second, "a cell")?;
            let name = words.next().ok_or_else(|| cut_off(second, "its wall"))?;
            let wall = wall(name)
                .ok_or_else(|| source.unknown(name, "wall", &Wall::LISTED.map(Wall::name)))?;
            let (cell, side) = shape
                .pair(a, b)
                .map_err(|fault| source.locate(source.span(first, second), fault))?;
            match take(Item::Wall(Entry::new(cell, side == Direction::East, wall as u32))) {
                Ok(()) => {}
                Err(Refusal::Other(error)) => {
                    return Err(source.locate_error(source.span(first, name), error));
                }
                Err(Refusal::Twice(known)) => {
                    let message = format!(
                        "cells {a} and {b} are listed twice: as {known}, and here as {wall}"
                    );
                    return Err(source
                        .fault(source.span(first, name), message)
                        .help("keep one of the two")
                        .into());
                }
            }
        }
    }
    Ok(())
}

impl Maze {
    /// Removes the costs of brick and adobe that its file's `# page:` line states, and returns them.
    pub fn take_costs(&mut self) -> [Option<Cost>; 2] {
        std::mem::take(&mut self.saved_costs)
    }
}

impl fmt::Display for Maze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} {}", self.rows(), self.cols())?;
        for cell in 0..self.shape.cells() {
            for side in [Direction::East, Direction::South] {
                match self.wall(cell, side) {
                    Wall::Carbon => {}
                    wall => writeln!(f, "{cell} {} {wall}", self.shape.toward(cell, side))?,
                }
            }
        }
        let cells = || 0..self.shape.cells();
        cells()
            .filter(|&cell| self.is_solid(cell))
            .try_for_each(|cell| writeln!(f, "solid {cell}"))?;
        cells()
            .filter(|&cell| self.is_water(cell))
            .try_for_each(|cell| writeln!(f, "water {cell}"))?;
        self.start_mark().iter().try_for_each(|cell| writeln!(f, "start {cell}"))?;
        self.end_marks().iter().try_for_each(|cell| writeln!(f, "end {cell}"))?;
        if self.start_mark().is_none() || self.end_marks().is_empty() {
            self.unknown_ends.iter().try_for_each(|it| writeln!(f, "{UNKNOWN_ENDS_LINE} {it}"))?;
        }
        let costs = ["brick", "adobe"].into_iter().zip(self.saved_costs);
        let fields: Vec<_> =
            costs.filter_map(|(name, cost)| Some(format!("{name}={}", cost?))).collect();
        if fields.is_empty() { Ok(()) } else { writeln!(f, "{PAGE_LINE} {}", fields.join("&")) }
    }
}
