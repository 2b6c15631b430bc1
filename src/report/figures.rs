//! What some rows add up to.

use std::time::Duration;

use crate::answer::{Answer, Status};
use crate::batch::Tally;
use crate::units::{three_digits, time};

/// The figures of a group of rows.
#[derive(Default)]
pub(super) struct Figures {
    pub tally: Tally,
    pub states: Option<u64>,
    pub peak_bytes: Option<u64>,
    pub time: Option<Duration>,
    pub times: Times,
    pub bounds: Bounds,
    pub baseline_bounds: Bounds,
    pub comparison: Comparison,
}

impl Figures {
    pub fn add(&mut self, row: &Answer, old: Option<&Answer>) {
        self.tally.count(row);
        if let Some(states) = row.states {
            self.states = Some(self.states.unwrap_or(0).saturating_add(states));
        }
        self.peak_bytes = self.peak_bytes.max(row.peak_bytes);
        if let Some(time) = row.seconds {
            self.time = Some(self.time.unwrap_or_default().saturating_add(time));
        }
        if let Some(time) = row.seconds.filter(|_| row.status != Status::Error) {
            self.times.add(time.as_secs_f64(), row.status.is_proven());
        }
        if row.status.stop().is_some() {
            self.bounds.add(row);
            old.into_iter().for_each(|old| self.baseline_bounds.add(old));
        }
        old.into_iter().for_each(|old| self.comparison.add(old, row));
    }

    pub fn rows_with(&self, test: fn(Status) -> bool) -> u64 {
        self.tally.statuses.iter().filter(|&(&status, _)| test(status)).map(|(_, rows)| rows).sum()
    }
}

/// Times, of which some are only how long a row ran before it gave up.
#[derive(Default)]
pub(super) struct Times {
    finished: Vec<f64>,
    given_up: Vec<f64>,
}

/// A time, or a lower bound on one.
#[derive(Clone, Copy)]
pub(super) struct Taken {
    pub seconds: f64,
    pub is_finished: bool,
}

impl Times {
    pub fn add(&mut self, seconds: f64, is_finished: bool) {
        if is_finished { &mut self.finished } else { &mut self.given_up }.push(seconds);
    }

    /// A row that gave up might have taken any time, so it ranks after all that finished.
    pub fn median(&mut self) -> Option<Taken> {
        let len = self.finished.len() + self.given_up.len();
        let [below, above] = [len.checked_sub(1)? / 2, len / 2].map(|rank| self.ranked(rank));
        Some(Taken { seconds: below.seconds.midpoint(above.seconds), ..above })
    }

    pub fn longest(&self) -> Option<Taken> {
        let seconds = self.finished.iter().chain(&self.given_up).copied().reduce(f64::max)?;
        Some(Taken { seconds, is_finished: self.given_up.is_empty() })
    }

    fn ranked(&mut self, rank: usize) -> Taken {
        let (times, rank, is_finished) = match rank.checked_sub(self.finished.len()) {
            Some(rank) => (&mut self.given_up, rank, false),
            None => (&mut self.finished, rank, true),
        };
        Taken { seconds: *times.select_nth_unstable_by(rank, f64::total_cmp).1, is_finished }
    }
}

impl Taken {
    pub fn words(self) -> String {
        let time = time(Duration::try_from_secs_f64(self.seconds).unwrap_or(Duration::MAX));
        if self.is_finished { time } else { format!("over {time}") }
    }
}

/// The mean bounds of some rows.
#[derive(Default)]
pub(super) struct Bounds {
    rows: u32,
    lower: f64,
    /// It is infinite if a row has no solution.
    upper: f64,
}

impl Bounds {
    fn add(&mut self, row: &Answer) {
        let Some(lower) = row.cost.as_ref().or(row.lower_bound.as_ref()) else { return };
        self.rows += 1;
        self.lower += lower.to_f64();
        self.upper +=
            row.cost.as_ref().or(row.upper_bound.as_ref()).map_or(f64::INFINITY, |it| it.to_f64());
    }

    pub fn words(&self) -> String {
        let [lower, upper] = [self.lower, self.upper].map(|sum| sum / f64::from(self.rows));
        match self.rows {
            0 => String::new(),
            _ if upper.is_finite() => format!("{lower:.0} to {upper:.0}"),
            _ => format!("at least {lower:.0}"),
        }
    }
}

/// The times of the rows that both runs answered. A limit's time says nothing of speed, and nor does
/// that of an input that has been edited.
#[derive(Default)]
pub(super) struct Comparison {
    pub rows: u64,
    pub before: Spread,
    pub now: Spread,
    sum_of_logs: f64,
}

/// A sum of times, and the sums of their fastest and their slowest runs.
#[derive(Default)]
pub(super) struct Spread {
    pub usual: Duration,
    least: Duration,
    most: Duration,
}

impl Comparison {
    pub fn add(&mut self, old: &Answer, new: &Answer) {
        let time = |row: &Answer| row.seconds.filter(|it| !it.is_zero() && row.status.is_proven());
        let Some((before, now)) = time(old).zip(time(new)) else { return };
        if old.has_other_input(new) {
            return;
        }
        self.rows += 1;
        self.before.add(old, before);
        self.now.add(new, now);
        self.sum_of_logs += before.div_duration_f64(now).ln();
    }

    /// The ratio of the total times, or `none` if the ranges of the repeated runs overlap.
    pub fn total_speed_up(&self) -> String {
        let (before, now) = (&self.before, &self.now);
        let is_repeated = before.least < before.most || now.least < now.most;
        match self.rows {
            0 => String::new(),
            _ if is_repeated && before.least <= now.most && now.least <= before.most => {
                "none".into()
            }
            _ => ratio(before.usual.div_duration_f64(now.usual)),
        }
    }

    /// The geometric mean of the rows' own ratios.
    pub fn typical_speed_up(&self) -> String {
        ratio((self.sum_of_logs / self.rows as f64).exp())
    }
}

impl Spread {
    fn add(&mut self, row: &Answer, time: Duration) {
        self.usual = self.usual.saturating_add(time);
        self.least = self.least.saturating_add(row.min_seconds.unwrap_or(time));
        self.most = self.most.saturating_add(row.max_seconds.unwrap_or(time));
    }
}

fn ratio(ratio: f64) -> String {
    format!("{}×", three_digits(ratio))
}
