//! The answer. Its fields are the summary's columns, which `columns` lists in order.

use std::time::Duration;

use super::origin::density_in_name;
use super::{
    Doubts, Fingerprint, Mode, Number, Origin, Question, Shard, Status, Subject, UserCells,
};
use crate::robots::Solution;
use crate::units::printable;
use crate::{Error, Limits, Stop};

/// What is known of one question about one input, and what it cost to find out.
///
/// It is a row of a summary. [`try_for_each_cell`](Self::try_for_each_cell) gives all of its columns.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Answer {
    /// The input's path, if it has one.
    pub file: String,
    /// What the input holds, if that could be told.
    pub(crate) kind: Option<Subject>,
    /// The whole question.
    pub query: Question,
    /// How it ended.
    pub status: Status,
    /// The fewest moves or the lowest cost, if the status is [`Status::Solved`].
    pub cost: Option<Number>,
    /// Otherwise, no solution costs less than this.
    pub lower_bound: Option<Number>,
    /// The cost of the best solution that was found before a limit.
    pub upper_bound: Option<Number>,
    /// The number of cheapest solutions, if they were counted.
    pub solutions: Option<Number>,
    /// The moves behind the cost or the upper bound.
    pub solution: Option<Solution>,
    /// The input's rows.
    pub rows: Option<u32>,
    /// Its columns.
    pub cols: Option<u32>,
    /// Its robots.
    pub robots: Option<u32>,
    /// Its goals.
    pub goals: Option<u32>,
    /// The states or cells visited.
    pub states: Option<u64>,
    /// The time to read the input.
    pub parse_seconds: Option<Duration>,
    /// The time to solve it, or the median of several runs.
    pub seconds: Option<Duration>,
    /// The number of runs, if it was repeated.
    pub runs: Option<u32>,
    /// The fastest of them.
    pub min_seconds: Option<Duration>,
    /// The slowest.
    pub max_seconds: Option<Duration>,
    /// The time limit that it ran under.
    pub time_limit_seconds: Option<Duration>,
    /// The memory limit.
    pub memory_limit_bytes: Option<u64>,
    /// The fingerprint of the input's bytes.
    pub(crate) input_hash: Option<Fingerprint>,
    /// The most memory that the search held.
    pub peak_bytes: Option<u64>,
    /// The version that answered.
    pub version: Option<Box<str>>,
    /// The threads that the run had.
    pub threads: Option<u32>,
    /// Whether it shared them.
    pub(crate) mode: Option<Mode>,
    /// The error, or a remark on the answer.
    pub message: Option<Box<str>>,
    /// The part of a batch that it belongs to.
    pub(crate) shard: Option<Shard>,
    /// The number of inputs that were dealt out to all the shards.
    pub inputs: Option<u64>,
    /// The file of Moving AI scenarios that asks the question.
    pub scenario: Option<Box<str>>,
    /// The scenario's line there.
    pub scenario_line: Option<u32>,
    /// The column of its start, from 0.
    pub start_x: Option<u32>,
    /// The row of its start.
    pub start_y: Option<u32>,
    /// The column of its goal.
    pub goal_x: Option<u32>,
    /// The row of its goal.
    pub goal_y: Option<u32>,
    /// The length that the scenario gives.
    pub published_length: Option<Number>,
    /// The processor time of all the threads that solved it, where the system tells.
    pub cpu_seconds: Option<Duration>,
    /// The share of a board's cells that have an L-shaped corner: as its file's name says, or else counted.
    pub density: Option<Number>,
    /// Whether the search was allowed to go on at the memory limit.
    pub keep_going: bool,
    /// Who answered: `ricochet`, another program's file name, or the name that it was given.
    pub solver: Box<str>,
    /// The fingerprint of that program, with its code and the files that it reads.
    pub(crate) program_hash: Option<Fingerprint>,
    /// The word of `check` for what that program printed, such as `correct` or `wrong`.
    pub verdict: Option<Box<str>>,
    pub(crate) doubts: Doubts,
    pub(crate) user_cells: UserCells,
}

impl Answer {
    /// A question that is yet to be answered under these limits.
    pub(crate) fn new(query: Question, limits: &Limits) -> Self {
        Self {
            query,
            time_limit_seconds: limits.time,
            memory_limit_bytes: limits.stated_memory(),
            version: Some(env!("CARGO_PKG_VERSION").into()),
            threads: Some(limits.thread_count() as u32),
            mode: Some(Mode::OneAtATime),
            keep_going: limits.keeps_going(),
            solver: super::OWN_NAME.into(),
            ..Self::default()
        }
    }

    /// Notes which file the answer is about.
    pub(crate) fn set_origin(&mut self, Origin { file, input_hash, parse_seconds }: &Origin) {
        self.file.clone_from(file);
        self.density = self.density.take().map(|counted| density_in_name(file).unwrap_or(counted));
        (self.input_hash, self.parse_seconds) = (Some(*input_hash), Some(*parse_seconds));
    }

    /// Notes that the input could not be read or used.
    pub(crate) fn fail(&mut self, error: &Error) {
        match error.cause() {
            Error::Stopped(stop) => self.stop(*stop),
            _ => self.fail_with(error),
        }
    }

    /// Notes a limit. If the cost was proven before it, that is now both of the bounds.
    pub(crate) fn stop(&mut self, stop: Stop) {
        if let Some(cost) = self.cost.take() {
            (self.lower_bound, self.upper_bound) = (Some(cost.clone()), Some(cost));
        }
        self.status = stop.into();
    }

    /// The answer in a few words, such as `6`, `unsolvable` or `time limit (11 to 14)`.
    pub fn words(&self) -> String {
        let words = self.status.words();
        match (&self.cost, &self.lower_bound, &self.upper_bound) {
            (Some(cost), ..) => cost.to_string(),
            (_, None, _) if self.status == Status::Error && self.verdict.is_some() => {
                self.verdict.as_deref().unwrap_or_default().into()
            }
            (_, Some(lower), Some(upper)) if self.is_too_long() => {
                format!("too long ({upper} for {lower})")
            }
            (_, Some(lower), Some(upper)) => format!("{words} ({lower} to {upper})"),
            (_, Some(lower), None) => format!("{words} (at least {lower})"),
            _ => words,
        }
    }

    /// Such as `16×16`.
    pub(crate) fn size(&self) -> Option<String> {
        self.rows.zip(self.cols).map(|(rows, cols)| format!("{rows}×{cols}"))
    }

    /// Whether another program has given a valid solution that is not a shortest one.
    pub(crate) fn is_too_long(&self) -> bool {
        self.status == Status::Error && self.upper_bound.is_some()
    }

    /// The file, the question and any other solver, for a message.
    pub(crate) fn label(&self) -> String {
        let solver = Some(&*self.solver).filter(|&name| name != super::OWN_NAME);
        let details = [
            Some(self.query.words()).filter(|it| !it.is_empty()),
            solver.map(|it| format!("by {it}")),
        ];
        printable(&match details.into_iter().flatten().collect::<Vec<_>>().join(", ") {
            none if none.is_empty() => self.file.clone(),
            details => format!("{} ({details})", self.file),
        })
    }

    /// Whether it is proven, but has lost what it proves: a cell is empty, or a spreadsheet has cut digits
    /// off it.
    pub(crate) fn is_damaged(&self) -> bool {
        let is_map_alone = self.goals == Some(0) || self.query.asks_program_for_maps();
        let lacks_number =
            self.cost.is_none() && !is_map_alone || self.query.counts() && self.solutions.is_none();
        self.status == Status::Solved && lacks_number
            || self.cost.iter().chain(&self.solutions).any(Number::is_rounded)
    }

    /// Whether it is proven, and differs from the published length by more than that was rounded.
    pub(crate) fn is_unlike_published(&self) -> bool {
        let Some(published) = self.published_length.as_ref().filter(|_| self.status.is_proven())
        else {
            return false;
        };
        let (cost, published) =
            (self.cost.as_ref().map_or(f64::INFINITY, Number::to_f64), published.to_f64());
        (cost - published).abs() > 0.0051 + 1e-5 * published
    }

    /// Adds to the message.
    pub(crate) fn remark(&mut self, remark: &str) {
        self.message = Some(match &self.message {
            Some(message) => format!("{message}; {remark}").into(),
            None => remark.into(),
        });
    }

    pub(crate) fn fail_with(&mut self, message: impl ToString) {
        (self.status, self.cost) = (Status::Error, None);
        self.message = Some(message.to_string().into());
    }
}
