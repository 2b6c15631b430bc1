//! The closing summary for people, and the exit code.

use std::time::Instant;

use crate::cli::exit::Exit;
use crate::cli::machine::INTERRUPT;
use crate::cli::summary::{Row, statuses};
use crate::cli::units::{counted, seconds};

pub struct Tally<'a> {
    pub rows: &'a [&'a Row],
    /// How many of the rows come from an earlier run.
    pub kept: usize,
    /// Earlier rows of other inputs, which are not among them.
    pub carried: usize,
    pub skipped: usize,
    pub not_started: usize,
    pub started: Instant,
}

impl Tally<'_> {
    pub fn exit(&self) -> Exit {
        let worst = self.rows.iter().map(|row| row.status.exit()).max().unwrap_or_default();
        match self.not_started {
            _ if INTERRUPT.is_cancelled() => Exit::Interrupted,
            0 => worst,
            _ => worst.max(Exit::Limit),
        }
    }

    pub fn lines(&self) -> Vec<String> {
        let (rows, time) =
            (counted(self.rows.len(), "row"), seconds(self.started.elapsed().as_secs_f64()));
        let mut lines = vec![format!("{rows} in {time}: {}", statuses(self.rows.iter().copied()))];
        let timed = self.rows.iter().filter_map(|row| Some((row.seconds?, row)));
        let slowest = timed.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|_| self.rows.len() > 1);
        lines.extend(
            slowest.map(|(time, row)| format!("slowest: {}, {}", row.label(), seconds(time))),
        );
        let notes = [
            (self.kept, "row", "kept from the earlier run"),
            (self.carried, "other row", "left in the summary"),
            (self.skipped, "file", "skipped by name"),
            (self.not_started, "row", "not finished; --resume goes on from here"),
        ];
        let notes = notes.into_iter().filter(|&(number, ..)| number > 0);
        lines.extend(
            notes.map(|(number, noun, words)| format!("{} {words}", counted(number, noun))),
        );
        lines
    }
}
