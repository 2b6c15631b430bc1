//! The two handles through which another thread talks to a running search.

use std::fmt;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use super::locked;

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
pub struct Cancel(Arc<Switch>);

#[derive(Default)]
struct Switch {
    is_thrown: AtomicBool,
    condition: Option<Box<dyn Fn() -> bool + Send + Sync + RefUnwindSafe + UnwindSafe>>,
}

impl fmt::Debug for Switch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.is_thrown.fmt(f)
    }
}

impl Cancel {
    /// A switch that has not been thrown.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks the searches to stop. They return within a second, with the bounds proven so far.
    pub fn cancel(&self) {
        self.0.is_thrown.store(true, Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.is_thrown.load(Relaxed) || self.0.condition.as_ref().is_some_and(|holds| holds())
    }

    /// A switch that is thrown with this one, and can also be thrown alone.
    pub fn child(&self) -> Self {
        let parent = self.clone();
        Self::when(move || parent.is_cancelled())
    }

    /// A switch that also counts as thrown once `condition` holds, which it must do from then on.
    ///
    /// This is for a program that has no other thread to watch from. Every thread of a search calls
    /// it, the caller's among them, thousands of times a second.
    pub fn when(
        condition: impl Fn() -> bool + Send + Sync + RefUnwindSafe + UnwindSafe + 'static,
    ) -> Self {
        Self(Arc::new(Switch { is_thrown: false.into(), condition: Some(Box::new(condition)) }))
    }
}

/// The live figures of a robot search, refreshed every few milliseconds.
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<Figures>);

#[derive(Debug, Default)]
struct Figures {
    lower_bound: AtomicU64,
    /// Zero while there is none.
    past_upper_bound: AtomicU64,
    states: AtomicU64,
    bytes: AtomicU64,
    best: Mutex<Option<String>>,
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

    /// The length of the best solution so far.
    pub fn upper_bound(&self) -> Option<u64> {
        self.0.past_upper_bound.load(Relaxed).checked_sub(1)
    }

    /// That solution, as text. While a part of the puzzle is searched on its own, it solves only that part, so
    /// [check](crate::robots::Puzzle::check) it first.
    pub fn best(&self) -> Option<String> {
        locked(&self.0.best).clone()
    }

    /// The memory that the search holds.
    pub fn bytes(&self) -> u64 {
        self.0.bytes.load(Relaxed)
    }

    pub(super) fn set(
        &self,
        lower_bound: u32,
        best: Option<&[impl fmt::Display]>,
        states: usize,
        bytes: u64,
    ) {
        let past_upper_bound = best.map_or(0, |moves| moves.len() as u64 + 1);
        if self.0.past_upper_bound.swap(past_upper_bound, Relaxed) != past_upper_bound {
            *locked(&self.0.best) =
                best.map(|moves| Vec::from_iter(moves.iter().map(ToString::to_string)).join(" "));
        }
        self.0.lower_bound.store(lower_bound.into(), Relaxed);
        self.0.states.store(states as u64, Relaxed);
        self.0.bytes.store(bytes, Relaxed);
    }
}
