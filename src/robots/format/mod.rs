//! The formats of robot puzzles. Each has a file here, and a line in the functions below.

mod asp;
mod brackets;
mod clingo;
pub(crate) mod drawing;
mod dump;
pub(crate) mod game_id;
mod import;
mod lisbon;
pub(crate) mod native;
mod pddl;
pub(crate) mod pddl_facts;
mod roboyard;

use super::Puzzle;
use crate::Error;
use crate::limits::Budget;
use crate::text::Source;

#[derive(Clone, Copy)]
pub(crate) enum Format {
    Native,
    GameIds,
    Dump,
    Roboyard,
    Asp,
    Pddl,
    Lisbon,
    Drawing,
}

impl Format {
    /// The other program's format to which this line of `source` belongs, if any.
    pub fn opened_by(source: Source, line: &str) -> Option<Self> {
        if dump::start_in(source, line).is_some() {
            Some(Self::Dump)
        } else if pddl::opens(line) {
            Some(Self::Pddl)
        } else if line.trim_start_matches([' ', '\t', ';']).starts_with('+')
            && !line.contains(char::is_numeric)
        {
            // A line of a drawing, which may have as many parts as a game ID.
            None
        } else if game_id::resembles(line) {
            Some(Self::GameIds)
        } else if roboyard::resembles(line) {
            Some(Self::Roboyard)
        } else {
            asp::resembles(line).then_some(Self::Asp)
        }
    }

    /// The format that only the shape of the whole text gives away, if any.
    pub fn shaped_like(text: &str) -> Option<Self> {
        let lisbon = lisbon::resembles(text).then_some(Self::Lisbon);
        lisbon.or_else(|| drawing::resembles(text).then_some(Self::Drawing))
    }

    pub fn parse(self, source: Source, budget: &Budget) -> Result<Puzzle, Error> {
        Ok(match self {
            Self::Native => native::parse(source, budget)?,
            Self::GameIds => game_id::parse_single(source)?.puzzle(),
            Self::Dump => dump::parse(source)?,
            Self::Roboyard => roboyard::parse(source, budget)?,
            Self::Asp => asp::parse(source, budget)?,
            Self::Pddl => pddl::parse(source, budget)?,
            Self::Lisbon => lisbon::parse(source, budget)?,
            Self::Drawing => drawing::parse(source)?,
        })
    }
}
