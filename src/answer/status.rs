//! The words that an answer is made of.

use strum::{Display, EnumString};

use crate::Stop;

/// How a question ended, from the most settled to the least.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Display, EnumString,
)]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
#[non_exhaustive]
pub enum Status {
    /// The cost is proven to be the least.
    Solved,
    /// It is proven that there is no solution.
    Unsolvable,
    /// It is proven that there is none within the cap.
    OverMaxMoves,
    /// The time limit came first.
    TimeLimit,
    /// The memory limit came first.
    MemoryLimit,
    /// The work was cancelled.
    Interrupted,
    /// It was not tried, since no smaller board of its kind had been answered.
    Skipped,
    /// The input or the question is bad.
    #[default]
    Error,
}

impl Status {
    /// Whether nothing is left to find out.
    pub fn is_proven(self) -> bool {
        self <= Self::OverMaxMoves
    }

    /// What ended the search early, if anything did.
    pub fn stop(self) -> Option<Stop> {
        match self {
            Self::TimeLimit => Some(Stop::Time),
            Self::MemoryLimit => Some(Stop::Memory),
            Self::Interrupted => Some(Stop::Cancelled),
            Self::Solved | Self::Unsolvable | Self::OverMaxMoves => None,
            Self::Skipped | Self::Error => None,
        }
    }

    /// Its name in a sentence, such as `time limit`.
    pub(crate) fn words(self) -> String {
        self.to_string().replace('_', " ")
    }
}

impl From<Stop> for Status {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Time => Self::TimeLimit,
            Stop::Memory => Self::MemoryLimit,
            Stop::Cancelled => Self::Interrupted,
        }
    }
}

/// What a question is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString)]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum Subject {
    /// A robot puzzle.
    Robots,
    /// A maze.
    Maze,
}

/// How an answer was timed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString)]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum Mode {
    /// Other questions ran beside it.
    SideBySide,
    /// It had all the threads.
    OneAtATime,
}
