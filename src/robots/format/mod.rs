//! The formats of robot puzzles. Each has a file here, and a line in the two functions below.

mod asp;
pub(crate) mod drawing;
mod dump;
pub(crate) mod game_id;
mod import;
pub(crate) mod native;
pub(crate) mod pddl;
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
}

impl Format {
    /// The other program's format to which this line of `source` belongs, if any.
    pub fn opened_by(source: Source, line: &str) -> Option<Self> {
        if dump::begins_in(source, line) {
            Some(Self::Dump)
        } else if game_id::resembles(line) {
            Some(Self::GameIds)
        } else if roboyard::resembles(line) {
            Some(Self::Roboyard)
        } else {
            asp::resembles(line).then_some(Self::Asp)
        }
    }

    pub fn parse(self, source: Source, budget: &Budget) -> Result<Puzzle, Error> {
        Ok(match self {
            Self::Native => native::parse(source, budget)?,
            Self::GameIds => game_id::parse_single(source)?.puzzle(),
            Self::Dump => dump::parse(source)?,
            Self::Roboyard => roboyard::parse(source)?,
            Self::Asp => asp::parse(source)?,
        })
    }
}
