//! What some rows add up to.

use std::time::Duration;

use crate::answer::{Answer, Status};
use crate::batch::Tally;
use crate::units::{count, three_digits, time};

/// The figures of a group of rows.
#[derive(Default)]
pub(super) struct Figures {
    pub tally: Tally,
    pub states: Option<u64>,
    pub peak_bytes: Option<u64>,
    pub time: Option<Duration>,
    pub times: Times,
    /// The rows in which another program has crashed or given a false answer.
    pub wrong: u64,
    /// For each valid solution that is too long, by what share.
    excesses: Vec<f64>,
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
        let is_wrong =
            row.status == Status::Error && row.seconds.is_some() && row.query.program().is_some();
        match row.lower_bound.as_ref().zip(row.upper_bound.as_ref()).filter(|_| row.is_too_long()) {
            Some((least, given)) => {
                self.excesses.push(given.to_f64() / least.to_f64().max(1.0) - 1.0)
            }
            None => self.wrong += u64::from(is_wrong),
        }
        // A wrong answer must not make a solver look fast, so it counts as one that never came.
        if let Some(time) = row.seconds.filter(|_| row.status != Status::Error || is_wrong) {
            self.times.add(time.as_secs_f64(), row.status.is_proven());
        }
        if row.status.stop().is_some() {
            self.bounds.add(row);
            old.into_iter().for_each(|old| self.baseline_bounds.add(old));
        }
        old.into_iter().for_each(|old| self.comparison.add(old, row));
    }

    /// How many solutions were too long, and by how much on average.
    pub fn too_long(&self) -> String {
        let (rows, sum) = (self.excesses.len(), self.excesses.iter().sum::<f64>());
        if rows == 0 {
            String::new()
        } else {
            format!("{}, by {:.0}%", count(rows as u64), 100.0 * sum / rows as f64)
        }
    }

    /// The rows that failed for a reason other than a program's answer.
    pub fn errors(&self) -> u64 {
        self.rows_with(|status| status == Status::Error) - self.wrong - self.excesses.len() as u64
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

    /// Whether the rows together took more than `ratio` times as long, in their fastest runs against the
    /// baseline's slowest.
    pub fn is_slower(&self, ratio: f64) -> bool {
        exceeds(self.now.least, self.before.most, ratio)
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

/// What a time must grow by to be more than noise: with `--repeat` on both sides, and without.
const NOISE_OF_REPEATS: f64 = 1.1;
pub(super) const NOISE: f64 = 1.5;

/// Whether a row that the baseline answered took more than `ratio` times as long now, or more than noise
/// explains. A row that gave up took longer than it ran.
pub(super) fn is_slower(old: &Answer, new: &Answer, ratio: Option<f64>) -> bool {
    let noise = if old.runs.min(new.runs) > Some(1) { NOISE_OF_REPEATS } else { NOISE };
    let times = new.min_seconds.or(new.seconds).zip(old.max_seconds.or(old.seconds));
    old.status.is_proven()
        && new.status != Status::Error
        && !old.has_other_input(new)
        && times.is_some_and(|(now, before)| exceeds(now, before, ratio.unwrap_or(noise)))
}

/// Any process may lose a millisecond or two to another.
fn exceeds(now: Duration, before: Duration, ratio: f64) -> bool {
    now.as_secs_f64() > ratio * before.as_secs_f64()
        && now - before.min(now) > Duration::from_millis(2)
}

fn ratio(ratio: f64) -> String {
    match three_digits(ratio.max(ratio.recip())) {
        same if same == "1.00" => "none".into(),
        times => format!("{times}× {}", if ratio > 1.0 { "faster" } else { "slower" }),
    }
}
