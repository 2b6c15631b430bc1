//! What the drivers are doing now, and how many rows are done.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::Tally;
use crate::answer::{Answer, Status};
use crate::limits::locked;
use crate::{Cancel, Limits, Progress};

/// How far a batch is. An input counts as one row until it has been read.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Snapshot {
    /// The rows that this run has answered.
    pub done: u64,
    /// The rows that it has to answer.
    pub total: u64,
    /// How many of those that are done reached a limit.
    pub gave_up: u64,
    /// How many are errors.
    pub failed: u64,
    /// The time since the work began.
    pub elapsed: Duration,
    /// The longest that the limits let a row take.
    pub(super) longest_row: Option<Duration>,
    /// For each thread that takes rows, the one that it is on.
    pub(crate) running: Vec<Option<Running>>,
}

/// A row that is being answered.
#[derive(Clone, Debug)]
pub struct Running {
    /// Its file and question.
    pub label: String,
    /// When it began, by the limits' clock, and how long before the snapshot that was.
    pub started: Instant,
    pub age: Duration,
    /// Its bounds, states and memory, if it is a robot search.
    pub progress: Option<Progress>,
    /// Sends it to the back of the queue.
    pub(super) give_way: Option<Cancel>,
}

impl Snapshot {
    /// The time that the rest will take at the pace so far, and no more than the limits allow. `None` while
    /// that means nothing: at the start, and without a time limit once a row has run for longer than that.
    pub fn time_left(&self) -> Option<Duration> {
        let rows = self.total.saturating_sub(self.done) as f64;
        let at_pace = self.elapsed.as_secs_f64() * rows / self.done as f64;
        let ages = || self.running.iter().flatten().map(|row| row.age);
        let allowed = self.longest_row.map(|longest| {
            let spent = ages().sum::<Duration>().as_secs_f64();
            (longest.as_secs_f64() * rows - spent) / rows.min(self.running.len() as f64)
        });
        let left = Duration::try_from_secs_f64(at_pace.min(allowed.unwrap_or(at_pace))).ok()?;
        let is_steady = allowed.is_some() || ages().max() < Some(left.min(self.elapsed / 2));
        (self.done > 0 && is_steady && left >= Duration::from_secs(1)).then_some(left)
    }
}

pub(super) struct Monitor {
    limits: Limits,
    started: Instant,
    running: Vec<Mutex<Option<Running>>>,
    pub counts: Counts,
    /// Each task has a row for each of these.
    entrants: u64,
    longest_row: Option<Duration>,
    /// The run's tally, as far as it is known before the summary is written.
    pub tally: Mutex<Tally>,
}

#[derive(Default)]
pub(super) struct Counts {
    total: AtomicU64,
    done: AtomicU64,
    gave_up: AtomicU64,
    failed: AtomicU64,
    /// Rows that wait for a second try.
    pub put_off: AtomicU64,
}

impl Monitor {
    pub fn new(
        inputs: usize,
        entrants: usize,
        drivers: usize,
        longest_row: Option<Duration>,
        limits: &Limits,
    ) -> Self {
        let counts = Counts { total: ((inputs * entrants) as u64).into(), ..Counts::default() };
        Self {
            limits: limits.clone(),
            started: limits.now(),
            running: (0..drivers).map(|_| None.into()).collect(),
            counts,
            entrants: entrants as u64,
            longest_row,
            tally: Mutex::default(),
        }
    }

    pub fn drivers(&self) -> usize {
        self.running.len()
    }

    pub fn begin(
        &self,
        driver: usize,
        row: &Answer,
        progress: Option<Progress>,
        give_way: Option<Cancel>,
    ) {
        let (label, started, age) = (row.label(), self.limits.now(), Duration::ZERO);
        *locked(&self.running[driver]) = Some(Running { label, started, age, progress, give_way });
    }

    pub fn end(&self, driver: usize) {
        *locked(&self.running[driver]) = None;
    }

    /// An input has turned out to have this many tasks.
    pub fn expect(&self, tasks: usize) {
        self.counts
            .total
            .fetch_add((tasks as u64).wrapping_sub(1).wrapping_mul(self.entrants), Relaxed);
    }

    pub fn keep(&self, is_on_other_threads: bool) {
        let mut tally = locked(&self.tally);
        tally.kept += 1;
        tally.kept_on_other_threads += u64::from(is_on_other_threads);
    }

    /// A file in a folder has turned out to be in no format.
    pub fn skip(&self, file: String) {
        self.expect(0);
        locked(&self.tally).strays.insert(file);
    }

    pub fn count(&self, answer: &Answer) {
        self.counts.done.fetch_add(1, Relaxed);
        if answer.status == Status::Error {
            self.counts.failed.fetch_add(1, Relaxed);
        } else if !answer.status.is_proven() && answer.status != Status::Interrupted {
            self.counts.gave_up.fetch_add(1, Relaxed);
        }
    }

    pub fn snapshot(&self) -> Snapshot {
        let kept = locked(&self.tally).kept;
        let Counts { total, done, gave_up, failed, .. } = &self.counts;
        let [done, gave_up, failed, total] =
            [done, gave_up, failed, total].map(|it| it.load(Relaxed));
        let since = |started| self.limits.now().saturating_duration_since(started);
        let aged = |row: Running| Running { age: since(row.started), ..row };
        let running = self.running.iter().map(|row| locked(row).clone().map(aged)).collect();
        Snapshot {
            done,
            total: total - kept,
            gave_up,
            failed,
            elapsed: since(self.started),
            longest_row: self.longest_row,
            running,
        }
    }

    pub fn tally(&self) -> Tally {
        let now = self.snapshot();
        Tally { unfinished: now.total.saturating_sub(now.done), ..locked(&self.tally).clone() }
    }
}
