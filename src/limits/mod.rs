//! What a search may spend (time, memory and threads), and how another thread stops or watches it.

mod budget;
mod charged;
mod clock;
#[cfg(feature = "system")]
mod container;
#[cfg(test)]
mod fake_clock;
mod list;
#[cfg(feature = "system")]
mod machine;
mod memory;
mod meter;
mod once_paid;
mod signals;
mod threads;
#[cfg(test)]
mod tripwire;

use std::sync::Arc;
use std::time::Duration;

use web_time::Instant;

pub(crate) use budget::{Budget, if_memory_allows};
pub(crate) use charged::{Charged, ChargedVec, Tab};
pub(crate) use clock::Stopwatch;
pub(crate) use list::ChargedList;
pub(crate) use memory::Charge;
pub(crate) use meter::{Spent, processor_time};
pub(crate) use once_paid::OncePaid;
pub use signals::{Cancel, Progress};
pub(crate) use threads::{Occupied, Team, locked, with_teams_of_at_most};

/// Why work ended before it had an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Stop {
    /// The time limit passed.
    #[error("the time limit was reached")]
    Time,
    /// Going on would have passed the memory limit.
    #[error("the memory limit was reached")]
    Memory,
    /// [`Cancel::cancel`] was called.
    #[error("interrupted")]
    Cancelled,
}

/// The resources of a search. By default: every core, and no limit on time or memory.
///
/// The time limit starts anew with each call that takes the limits, unless they are
/// [started](Self::start). Threads and memory are *shared* by all the searches that run at once
/// under one value or its clones.
///
/// ```
/// use std::time::Duration;
///
/// let limits = ricochet::Limits::new().threads(2).time(Duration::from_secs(30)).memory(2 << 30);
/// assert_eq!(limits.memory_in_use(), 0);
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Limits {
    pub(crate) time: Option<Duration>,
    deadline: Option<Instant>,
    keep_going: bool,
    memory: Arc<memory::Pool>,
    threads: Arc<threads::Threads>,
    pub(crate) cancel: Cancel,
    progress: Option<Progress>,
    clock: Option<Arc<clock::RunningClock>>,
    #[cfg(test)]
    tripwire: Option<Arc<tripwire::Tripwire>>,
    #[cfg(test)]
    fake_clock: Option<Arc<fake_clock::FakeClock>>,
}

impl Limits {
    /// Every core, and no limit on time or memory.
    pub fn new() -> Self {
        Self::default()
    }

    /// Searches on at most `threads` threads, the caller's included. Zero counts as one.
    /// With one thread, every run on any machine gives the same solution and state count.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Arc::new(threads::Threads::new(threads)), ..self }
    }

    /// Gives up this long after a call begins.
    pub fn time(self, limit: Duration) -> Self {
        Self { time: Some(limit), deadline: None, ..self }
    }

    /// Starts the clock, so that all later calls share one time limit: reading, searching, listing.
    pub fn start(&self) -> Self {
        self.start_after(Duration::ZERO)
    }

    /// Starts the clock for a step that leaves `time` for those after it, but no more than half.
    pub(crate) fn keep_back(&self, time: Duration) -> Self {
        let now = self.now();
        let earlier = |end: Instant| end - time.min(end.saturating_duration_since(now) / 2);
        Self { deadline: self.deadline_from(now).map(earlier), ..self.clone() }
    }

    /// Fails once the work is cancelled, or the time of [started](Self::start) limits is up.
    pub fn check(&self) -> Result<(), Stop> {
        if self.cancel.is_cancelled() {
            Err(Stop::Cancelled)
        } else if self.deadline.is_some_and(|deadline| self.now() >= deadline) {
            Err(Stop::Time)
        } else {
            Ok(())
        }
    }

    /// Gives up before tables, states and grids together take more than `bytes`.
    pub fn memory(self, bytes: u64) -> Self {
        Self { memory: Arc::new(memory::Pool::new(bytes, bytes)), ..self }
    }

    /// At the memory limit, lets a robot search go on within its memory, more slowly. It always does
    /// under a time limit. Without one, a puzzle that has no solution may then take for ever.
    pub fn keep_going(self, keep_going: bool) -> Self {
        Self { keep_going, ..self }
    }

    /// Gives up soon after `cancel` is cancelled.
    pub fn cancel(self, cancel: Cancel) -> Self {
        Self { cancel, ..self }
    }

    /// What cancels the work.
    pub fn cancellation(&self) -> &Cancel {
        &self.cancel
    }

    /// Reports a robot search's figures to `progress` as it runs.
    pub fn progress(self, progress: Progress) -> Self {
        Self { progress: Some(progress), ..self }
    }

    /// The bytes that searches and mazes under these limits hold now.
    pub fn memory_in_use(&self) -> u64 {
        self.memory.used()
    }

    /// Counts the calling thread as busy until the guard is dropped.
    ///
    /// A batch runs many searches side by side: while each of its threads holds
    /// a guard, a search recruits only the threads that are left over, so the last hard input
    /// gets them all.
    pub(crate) fn occupy(&self) -> Occupied {
        Occupied::new(&self.threads)
    }

    /// From now on, time in which the process cannot run does not count. This is only for work that reads the
    /// clock all the time, since any long wait looks the same.
    pub(crate) fn without_pauses(self) -> Self {
        Self { clock: self.clock.or_else(|| Some(clock::RunningClock::new().into())), ..self }
    }

    /// The time that has not counted.
    pub(crate) fn time_paused(&self) -> Duration {
        self.now();
        self.clock.as_ref().map_or(Duration::ZERO, |clock| clock.paused())
    }

    pub(crate) fn now(&self) -> Instant {
        #[cfg(test)]
        if let Some(clock) = &self.fake_clock {
            return clock.now();
        }
        self.clock.as_ref().map_or_else(Instant::now, |clock| clock.now())
    }

    pub(crate) fn stopwatch(&self) -> Stopwatch {
        Stopwatch { started: self.now(), clock: self.clock.clone() }
    }

    /// Starts the clock of a job that has already taken `spent`.
    pub(crate) fn start_after(&self, spent: Duration) -> Self {
        let from_now = || self.now().checked_add(self.time?.saturating_sub(spent));
        Self { deadline: self.deadline.or_else(from_now), ..self.clone() }
    }

    /// The limits of the first of several `steps` that share the time that is left.
    pub(crate) fn first_of(&self, steps: usize) -> Self {
        let now = self.now();
        let part = |end: Instant| now + end.saturating_duration_since(now) / steps as u32;
        Self { deadline: self.deadline_from(now).map(part), ..self.clone() }
    }

    pub(crate) fn keeps_going(&self) -> bool {
        self.keep_going || self.time.is_some()
    }

    /// The threads that are really used, which are no more than the cores.
    pub(crate) fn thread_count(&self) -> usize {
        self.threads.useful()
    }

    pub(crate) fn stated_memory(&self) -> Option<u64> {
        Some(self.memory.stated).filter(|&bytes| bytes < u64::MAX)
    }

    fn deadline_from(&self, start: Instant) -> Option<Instant> {
        self.deadline.or_else(|| start.checked_add(self.time?))
    }
}
