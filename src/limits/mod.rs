//! What a search may spend (time, memory and threads), and how another thread stops or watches it.

mod budget;
mod crew;
mod memory;
mod signals;

use std::sync::Arc;
use std::time::Duration;

pub(crate) use budget::Budget;
pub use crew::Occupied;
pub(crate) use crew::locked;
pub(crate) use memory::Charge;
pub use signals::{Cancel, Progress};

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
/// The time limit starts anew with each call that takes the limits. Threads and memory are
/// *shared* by all the searches that run at once under one value or its clones.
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
    time: Option<Duration>,
    memory: Arc<memory::Pool>,
    crew: Arc<crew::Crew>,
    cancel: Cancel,
    progress: Option<Progress>,
}

impl Limits {
    /// Every core, and no limit on time or memory.
    pub fn new() -> Self {
        Self::default()
    }

    /// Searches on at most `threads` threads, the caller's included. Zero counts as one.
    /// With one thread, every run on a machine gives the same solution and state count.
    pub fn threads(self, threads: usize) -> Self {
        Self { crew: Arc::new(crew::Crew::new(threads)), ..self }
    }

    /// Gives up this long after a call begins.
    pub fn time(self, limit: Duration) -> Self {
        Self { time: Some(limit), ..self }
    }

    /// Gives up before tables, states and grids together take more than `bytes`.
    pub fn memory(self, bytes: u64) -> Self {
        Self { memory: Arc::new(memory::Pool::new(bytes)), ..self }
    }

    /// Gives up soon after `cancel` is cancelled.
    pub fn cancel(self, cancel: Cancel) -> Self {
        Self { cancel, ..self }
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
    /// This is for programs that run many searches side by side: while each of their threads holds
    /// a guard, a search recruits only the threads that are left over, so the last hard input
    /// gets them all.
    pub fn occupy(&self) -> Occupied {
        Occupied::new(&self.crew)
    }
}
