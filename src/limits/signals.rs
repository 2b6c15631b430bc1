//! The two handles through which another thread talks to a running search.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

/// A switch that stops every search whose [`Limits`](crate::Limits) hold a clone of it.
///
/// ```
/// use ricochet::robots::{Options, Outcome, Puzzle};
/// use ricochet::{Cancel, Limits, Stop};
///
/// let cancel = Cancel::new();
/// let limits = Limits::new().cancel(cancel.clone());
/// cancel.cancel(); // Usually from another thread, or a signal handler.
///
/// let puzzle: Puzzle = "0765+42+2E21BD0F+93".parse()?;
/// let report = puzzle.solve(&Options::new(), &limits)?;
/// assert!(matches!(report.outcome, Outcome::GaveUp { stop: Stop::Cancelled, .. }));
/// # Ok::<(), ricochet::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A switch that has not been thrown.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks the searches to stop. They return within a second, with the bounds proven so far.
    pub fn cancel(&self) {
        self.0.store(true, Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Relaxed)
    }
}

/// The live figures of a robot search, refreshed every few milliseconds.
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<Figures>);

#[derive(Debug, Default)]
struct Figures {
    lower_bound: AtomicU64,
    states: AtomicU64,
}

impl Progress {
    /// Figures that start at zero.
    pub fn new() -> Self {
        Self::default()
    }

    /// No solution has fewer moves than this.
    pub fn lower_bound(&self) -> u64 {
        self.0.lower_bound.load(Relaxed)
    }

    /// The states visited so far.
    pub fn states(&self) -> u64 {
        self.0.states.load(Relaxed)
    }

    pub(super) fn set(&self, lower_bound: u64, states: u64) {
        self.0.lower_bound.store(lower_bound, Relaxed);
        self.0.states.store(states, Relaxed);
    }
}
