//! The `rayon` workers that help a search, and the count of how many it may have.
//!
//! The calling thread always works, and borrows helpers for one short job at a time. It waits for
//! them without stealing other work, so one input's time never includes another's, and a thread
//! that falls idle is put to use within milliseconds.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use rayon::{ThreadPool, ThreadPoolBuilder};

#[derive(Debug)]
pub(super) struct Threads {
    pub count: usize,
    /// Callers' threads that hold an [`Occupied`].
    occupied: AtomicUsize,
    lent: AtomicUsize,
    /// Started at first need, so that easy inputs start no thread. `None` if the system refused.
    pool: OnceLock<Option<ThreadPool>>,
}

impl Default for Threads {
    fn default() -> Self {
        Self::new(std::thread::available_parallelism().map_or(1, usize::from))
    }
}

impl Threads {
    pub fn new(threads: usize) -> Self {
        let [occupied, lent] = Default::default();
        Self { count: threads.max(1), occupied, lent, pool: OnceLock::new() }
    }

    /// How many searches are running side by side.
    pub fn searches(&self) -> usize {
        self.occupied.load(Relaxed).max(1)
    }

    /// The largest team that could be had now.
    pub fn idle_threads(&self) -> usize {
        let taken = self.searches() + self.lent.load(Relaxed);
        self.count.saturating_sub(taken) + 1
    }

    /// Borrows idle helpers, for a team of at most `most` with the caller.
    pub fn team(&self, most: usize) -> Team<'_> {
        if most <= 1 {
            return Team { threads: self, helpers: 0 };
        }
        let idle = self.count.saturating_sub(self.searches());
        let mut helpers = 0;
        let _ = self.lent.fetch_update(Relaxed, Relaxed, |lent| {
            helpers = idle.saturating_sub(lent).min(most - 1);
            (helpers > 0).then_some(lent + helpers)
        });
        Team { threads: self, helpers }
    }

    fn pool(&self) -> Option<&ThreadPool> {
        let start = || ThreadPoolBuilder::new().num_threads(self.count - 1).build().ok();
        self.pool.get_or_init(start).as_ref()
    }
}

/// The caller and its borrowed helpers.
pub(crate) struct Team<'a> {
    threads: &'a Threads,
    helpers: usize,
}

impl Team<'_> {
    pub fn size(&self) -> usize {
        self.helpers + 1
    }

    /// Runs `work` once on each member. The members must share the job out among themselves, and
    /// any one of them must be able to finish it alone.
    pub fn run(&self, work: impl Fn() + Sync) {
        self.run_shared(&work);
    }

    fn run_shared(&self, work: &(dyn Fn() + Sync)) {
        match (self.helpers > 0).then(|| self.threads.pool()).flatten() {
            None => work(),
            // A worker of the caller's own pool would run that pool's jobs while it waits for a
            // scope, on this search's clock. So a plain thread does the waiting.
            Some(pool) if rayon::current_thread_index().is_some() => std::thread::scope(|scope| {
                let helpers = || pool.in_place_scope(|scope| self.spawn_helpers(scope, work));
                // If the system refuses the thread, the caller does the job alone.
                _ = std::thread::Builder::new().spawn_scoped(scope, helpers);
                work();
            }),
            Some(pool) => pool.in_place_scope(|scope| {
                self.spawn_helpers(scope, work);
                work();
            }),
        }
    }

    fn spawn_helpers<'s>(&self, scope: &rayon::Scope<'s>, work: &'s (dyn Fn() + Sync)) {
        (0..self.helpers).for_each(|_| scope.spawn(|_| work()));
    }

    /// The results of `work` for each number below `count`, or the first that failed.
    pub fn try_map<T: Send + Sync, E: Send + Sync>(
        &self,
        count: usize,
        work: impl Fn(usize) -> Result<T, E> + Sync,
    ) -> Result<Vec<T>, E> {
        let results: Vec<_> = (0..count).map(|_| OnceLock::new()).collect();
        let next = AtomicUsize::new(0);
        self.run(|| {
            let claims = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
            for index in claims.take_while(|&index| index < count) {
                results[index].get_or_init(|| work(index));
            }
        });
        results.into_iter().filter_map(OnceLock::into_inner).collect()
    }
}

impl Drop for Team<'_> {
    fn drop(&mut self) {
        if self.helpers > 0 {
            self.threads.lent.fetch_sub(self.helpers, Relaxed);
        }
    }
}

/// Locks what a team shares. A member's panic reaches the caller through `rayon`, so a poisoned
/// lock needs no second report.
pub(crate) fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Marks a thread as busy. See [`Limits::occupy`](crate::Limits::occupy).
#[derive(Debug)]
#[must_use]
pub struct Occupied(Arc<Threads>);

impl Occupied {
    pub(super) fn new(threads: &Arc<Threads>) -> Self {
        threads.occupied.fetch_add(1, Relaxed);
        Self(Arc::clone(threads))
    }
}

impl Drop for Occupied {
    fn drop(&mut self) {
        self.0.occupied.fetch_sub(1, Relaxed);
    }
}
