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
    /// The same, with each row that reached its time limit counted at that.
    time_at_limits: Duration,
    pub times: Times,
    /// Whether a row that is answered was run only once.
    pub has_single_runs: bool,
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
        self.has_single_runs |= row.status.is_proven() && row.runs < Some(2);
        self.peak_bytes = self.peak_bytes.max(row.peak_bytes);
        if let Some(time) = row.seconds {
            self.time = Some(self.time.unwrap_or_default().saturating_add(time));
            self.time_at_limits =
                self.time_at_limits.saturating_add(limit_reached(row).unwrap_or(time));
        }
        let is_wrong =
            row.status == Status::Error && row.seconds.is_some() && row.query.program().is_some();
        match row.lower_bound.as_ref().zip(row.upper_bound.as_ref()).filter(|_| row.is_too_long()) {
            Some((least, given)) => {
                self.excesses.push(given.to_f64() / least.to_f64().max(1.0) - 1.0)
            }
            None => self.wrong += u64::from(is_wrong),
        }
        Taken::of(row)
            .filter(|_| row.status != Status::Error || is_wrong)
            .inspect(|&it| self.times.add(it));
        if row.status.stop().is_some() {
            self.bounds.add(row);
            old.into_iter().for_each(|old| self.baseline_bounds.add(old));
        }
        old.into_iter().for_each(|old| self.comparison.add(old, row));
    }

    /// With a row that gave up it is only a lower bound, and with a wrong one it means nothing.
    pub fn total_time(&self) -> String {
        let words = |total: Duration| match self.wrong + self.excesses.len() as u64 {
            0 if self.rows_with(|status| !status.is_proven()) == 0 => time(total),
            0 => format!("over {}", time(self.time_at_limits)),
            wrong => format!("{} wrong", count(wrong)),
        };
        self.time.map(words).unwrap_or_default()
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

/// The times of some rows, by how each ended.
#[derive(Default)]
pub(super) struct Times([Vec<f64>; 3]);

/// In the order in which rows rank: one that gave up might have taken any time, and a wrong answer must not
/// make a solver look fast.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ending {
    Answered,
    GaveUp,
    Wrong,
}

#[derive(Clone, Copy)]
pub(super) struct Taken {
    pub seconds: f64,
    pub ending: Ending,
}

impl Times {
    pub fn add(&mut self, taken: Taken) {
        self.0[taken.ending as usize].push(taken.seconds);
    }

    pub fn median(&mut self) -> Option<Taken> {
        let [below, above] =
            [self.len().checked_sub(1)? / 2, self.len() / 2].map(|it| self.ranked(it));
        Some(Taken { seconds: below.seconds.midpoint(above.seconds), ..above })
    }

    /// The ends of the middle half. There must be a time.
    pub fn quartiles(&mut self) -> [Taken; 2] {
        let last = self.len() - 1;
        [last / 4, last - last / 4].map(|rank| self.ranked(rank))
    }

    /// Such as `2/3`.
    pub fn answered(&self) -> String {
        format!("{}/{}", self.0[Ending::Answered as usize].len(), self.len())
    }

    pub fn longest(&self) -> Option<Taken> {
        let [answered, given_up, _] = &self.0;
        let seconds = answered.iter().chain(given_up).copied().reduce(f64::max)?;
        Some(Taken {
            seconds,
            ending: if given_up.is_empty() { Ending::Answered } else { Ending::GaveUp },
        })
    }

    fn len(&self) -> usize {
        self.0.iter().map(Vec::len).sum()
    }

    fn ranked(&mut self, mut rank: usize) -> Taken {
        let mut ending = Ending::Answered;
        for later in [Ending::GaveUp, Ending::Wrong] {
            let Some(rest) = rank.checked_sub(self.0[ending as usize].len()) else { break };
            (rank, ending) = (rest, later);
        }
        Taken {
            seconds: *self.0[ending as usize].select_nth_unstable_by(rank, f64::total_cmp).1,
            ending,
        }
    }
}

impl Taken {
    pub fn of(row: &Answer) -> Option<Self> {
        let ending = match row.status {
            Status::Error => Ending::Wrong,
            status if status.is_proven() => Ending::Answered,
            _ => Ending::GaveUp,
        };
        // A row is skipped because it would take longer than its limit.
        let if_skipped = row.time_limit_seconds.filter(|_| row.status == Status::Skipped);
        let taken = row.seconds.or(if_skipped)?;
        Some(Self { seconds: limit_reached(row).unwrap_or(taken).as_secs_f64(), ending })
    }

    pub fn is_finished(self) -> bool {
        self.ending == Ending::Answered
    }

    pub fn words(self) -> String {
        let time = time(Duration::try_from_secs_f64(self.seconds).unwrap_or(Duration::MAX));
        match self.ending {
            Ending::Answered => time,
            Ending::GaveUp => format!("over {time}"),
            Ending::Wrong => "wrong".into(),
        }
    }
}

/// A search stops a little before its time limit, so such a row is shown at the limit.
fn limit_reached(row: &Answer) -> Option<Duration> {
    row.time_limit_seconds.filter(|_| row.status == Status::TimeLimit)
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

    /// The geometric mean of the rows' own ratios, such as `1.85×`.
    pub fn typical_factor(&self) -> Option<String> {
        let mean = (self.sum_of_logs / self.rows as f64).exp();
        (self.rows > 0).then(|| format!("{}×", three_digits(mean)))
    }

    /// The same of their total times.
    pub fn total_factor(&self) -> Option<String> {
        let ratio = self.before.usual.div_duration_f64(self.now.usual);
        (self.rows > 0).then(|| format!("{}×", three_digits(ratio)))
    }

    /// The geometric mean in words.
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

/// Whether one time is shorter than another by more than the noise of its runs.
pub(super) fn is_clearly_faster(seconds: f64, other: f64, has_single_runs: bool) -> bool {
    seconds * if has_single_runs { NOISE } else { NOISE_OF_REPEATS } < other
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
