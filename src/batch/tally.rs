//! How a run went.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use super::Agreement;
use crate::answer::{Answer, Mode, Status};
use crate::units::count;

/// The counts at the end of a run. It is displayed as its statuses: `7 solved, 1 unsolvable`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Tally {
    /// How many of this run's rows have each status.
    pub statuses: BTreeMap<Status, u64>,
    /// The longest time of a row, and its label.
    pub slowest: Option<(Duration, String)>,
    /// How many of the rows come from the earlier run.
    pub kept: u64,
    pub(crate) kept_on_other_threads: u64,
    /// Earlier rows of other inputs, questions or solvers, which stay in the summary.
    pub carried: u64,
    /// How many of those are about a file that has changed since.
    pub stale: u64,
    /// Lines of the earlier summary that a kill or a power cut had spoilt. The backup has them.
    pub damaged: u64,
    /// Earlier rows that were dropped, since their files are gone or have changed.
    pub pruned: u64,
    /// Inputs that could not be read now, and whose earlier rows stay.
    pub unread: u64,
    /// Rows that stand, but whose printed answer could not be made within the limits.
    pub unprinted: u64,
    /// Files that were passed over for their names, or as pictures that show no maze.
    pub skipped: u64,
    /// Each of those, with the reason.
    pub(crate) skipped_files: BTreeMap<String, String>,
    /// Files in folders that were passed over, since they are in no format that is read.
    pub strays: BTreeSet<String>,
    /// Where the summary that was there has been copied to, if it has lost anything.
    pub backup: Option<PathBuf>,
    /// Rows that the run did not get to.
    pub unfinished: u64,
    /// Proven rows whose scenario publishes a length.
    pub published: u64,
    /// Proven rows whose cost is not the length that their scenario publishes.
    pub unlike_published: u64,
    /// Whether it was cancelled.
    pub is_interrupted: bool,
    /// Whether the summary went to a pipe or a device.
    pub is_streamed: bool,
    /// How the rows compare with the expected answers.
    pub(crate) expected: Option<Agreement>,
    /// The time of all the rows, and of those that got far less processor time than they should have.
    pub(super) total_time: Duration,
    pub(super) starved_time: Duration,
    /// The time of the whole run.
    pub elapsed: Duration,
}

impl Tally {
    /// The number of this run's rows.
    pub fn rows(&self) -> u64 {
        self.statuses.values().sum()
    }

    /// How the rows compare with the lengths that their scenarios publish, if any does.
    pub fn published_lengths(&self) -> Option<String> {
        match (self.published, self.unlike_published) {
            (0, _) => None,
            (all, 0) => Some(format!("All {} published lengths matched", count(all))),
            (all, unlike) => {
                Some(format!("{} of {} published lengths differ", count(unlike), count(all)))
            }
        }
    }

    /// A warning, if the machine was too busy for the times to mean much.
    pub(crate) fn busy_machine(&self) -> Option<&'static str> {
        (self.starved_time > self.total_time / 4).then_some(
            "Many rows got far less processor time than their threads should have had, so the machine was busy or \
             they were waiting. These times say little about speed",
        )
    }

    pub(crate) fn count(&mut self, answer: &Answer) {
        let time = answer.seconds.unwrap_or_default();
        self.total_time = self.total_time.saturating_add(time);
        if is_starved(answer) {
            self.starved_time = self.starved_time.saturating_add(time);
        }
        *self.statuses.entry(answer.status).or_default() += 1;
        self.published += u64::from(answer.published_length.is_some() && answer.status.is_proven());
        self.unlike_published += u64::from(answer.is_unlike_published());
        if answer.seconds > self.slowest.as_ref().map(|(time, _)| *time) {
            self.slowest = answer.seconds.map(|time| (time, answer.label()));
        }
    }
}

fn is_starved(answer: &Answer) -> bool {
    /// A shorter row's time is mostly that of starting up.
    const LEAST_SECONDS: f64 = 0.02;
    /// By then a robot search keeps more than one thread busy.
    const PARALLEL_SECONDS: f64 = 0.3;

    let Some((time, processor)) = answer.seconds.zip(answer.cpu_seconds) else { return false };
    let time = time.as_secs_f64();
    let has_helpers = answer.mode == Some(Mode::OneAtATime)
        && answer.threads > Some(1)
        && answer.robots.is_some();
    let least_cores = if has_helpers && time > PARALLEL_SECONDS { 1.0 } else { 0.7 };
    time > LEAST_SECONDS && processor.as_secs_f64() < least_cores * time
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words =
            |(status, &rows): (&Status, &u64)| format!("{} {}", count(rows), status.words());
        match self.statuses.iter().map(words).collect::<Vec<_>>() {
            none if none.is_empty() => f.write_str("none solved"),
            some => f.write_str(&some.join(", ")),
        }
    }
}
