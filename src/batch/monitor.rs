//! What the drivers are doing now, and how many rows are done.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::Tally;
use crate::answer::{Answer, Status};
use crate::limits::locked;
use crate::{Cancel, Progress};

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
    /// For each thread that takes rows, the one that it is on.
    pub(crate) running: Vec<Option<Running>>,
}

/// A row that is being answered.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Running {
    /// Its file and question.
    pub label: String,
    /// When it began.
    pub started: Instant,
    /// Its bounds, states and memory, if it is a robot search.
    pub progress: Option<Progress>,
    /// Sends it to the back of the queue.
    pub(super) give_way: Option<Cancel>,
}

impl Snapshot {
    /// The time that the rest will take at the pace so far. `None` while that means nothing: at the
    /// start, and once a row has run for longer than that.
    pub fn time_left(&self) -> Option<Duration> {
        let share = (self.total.saturating_sub(self.done)) as f64 / self.done as f64;
        let left = Duration::try_from_secs_f64(self.elapsed.as_secs_f64() * share).ok()?;
        let longest = self.running.iter().flatten().map(|row| row.started.elapsed()).max();
        (longest < Some(left.min(self.elapsed / 2)) && left >= Duration::from_secs(1))
            .then_some(left)
    }
}

pub(super) struct Monitor {
    started: Instant,
    running: Vec<Mutex<Option<Running>>>,
    pub counts: Counts,
    /// The files in folders that have turned out to be in no format.
    strays: Mutex<Vec<String>>,
}

#[derive(Default)]
pub(super) struct Counts {
    total: AtomicU64,
    done: AtomicU64,
    gave_up: AtomicU64,
    failed: AtomicU64,
    /// Rows that wait for a second try.
    pub put_off: AtomicU64,
    pub kept: AtomicU64,
    pub unread: AtomicU64,
    pub unprinted: AtomicU64,
}

impl Monitor {
    pub fn new(inputs: usize, drivers: usize) -> Self {
        let counts = Counts { total: (inputs as u64).into(), ..Counts::default() };
        Self {
            started: Instant::now(),
            running: (0..drivers).map(|_| None.into()).collect(),
            counts,
            strays: Mutex::default(),
        }
    }

    pub fn drivers(&self) -> usize {
        self.running.len()
    }

    pub fn set_running(&self, driver: usize, row: Option<Running>) {
        *locked(&self.running[driver]) = row;
    }

    /// An input has turned out to have this many rows.
    pub fn expect(&self, rows: usize) {
        self.counts.total.fetch_add((rows as u64).wrapping_sub(1), Relaxed);
    }

    pub fn skip(&self, file: String) {
        self.expect(0);
        locked(&self.strays).push(file);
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
        let Counts { total, done, gave_up, failed, kept, .. } = &self.counts;
        let [kept, done, gave_up, failed, total] =
            [kept, done, gave_up, failed, total].map(|it| it.load(Relaxed));
        let running = self.running.iter().map(|row| locked(row).clone()).collect();
        Snapshot {
            done,
            total: total - kept,
            gave_up,
            failed,
            elapsed: self.started.elapsed(),
            running,
        }
    }

    pub fn tally(&self) -> Tally {
        let (now, Counts { kept, unread, unprinted, .. }) = (self.snapshot(), &self.counts);
        let [kept, unread, unprinted] = [kept, unread, unprinted].map(|it| it.load(Relaxed));
        Tally {
            strays: locked(&self.strays).iter().cloned().collect(),
            kept,
            unread,
            unprinted,
            unfinished: now.total.saturating_sub(now.done),
            ..Tally::default()
        }
    }
}
