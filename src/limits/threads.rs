//! The `rayon` workers that help a search, and the count of how many it may have.
//!
//! The calling thread always works, and borrows helpers for one short job at a time. It waits for
//! them without stealing other work, so one input's time never includes another's, and a thread
//! that falls idle is put to use within milliseconds.

use std::cell::Cell;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::meter::Spent;

thread_local! {
    /// The largest team that this thread may lead.
    static LARGEST_TEAM: Cell<usize> = const { Cell::new(usize::MAX) };
}

/// Runs `work`, which then gets no team of more than so many threads.
pub(crate) fn with_teams_of_at_most<T>(threads: usize, work: impl FnOnce() -> T) -> T {
    struct Restore(usize);
    impl Drop for Restore {
        fn drop(&mut self) {
            LARGEST_TEAM.set(self.0);
        }
    }
    let _restore = Restore(LARGEST_TEAM.replace(threads));
    work()
}

#[derive(Debug)]
pub(super) struct Threads {
    count: usize,
    /// More threads than the machine has cores would only wait for each other within a search.
    cores: OnceLock<usize>,
    /// Callers' threads that hold an [`Occupied`].
    occupied: AtomicUsize,
    lent: AtomicUsize,
    /// Started at first need, so that easy inputs start no thread. `None` if the system refused.
    pool: OnceLock<Option<ThreadPool>>,
}

impl Default for Threads {
    fn default() -> Self {
        let cores = cores();
        Self { cores: cores.into(), ..Self::new(cores) }
    }
}

fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

impl Threads {
    pub fn new(threads: usize) -> Self {
        let [occupied, lent] = Default::default();
        Self {
            count: threads.max(1),
            cores: OnceLock::new(),
            occupied,
            lent,
            pool: OnceLock::new(),
        }
    }

    /// The most threads that work on one search. Tests have all that they ask for, to meet every race.
    pub fn useful(&self) -> usize {
        if self.count == 1 || cfg!(test) {
            self.count
        } else {
            self.count.min(*self.cores.get_or_init(cores))
        }
    }

    /// How many searches are running side by side.
    pub fn searches(&self) -> usize {
        self.occupied.load(Relaxed).max(1)
    }

    /// The threads that one search can count on.
    pub fn fair_share(&self) -> usize {
        (self.useful() / self.searches()).max(self.idle_threads())
    }

    /// The largest team that could be had now.
    pub fn idle_threads(&self) -> usize {
        let taken = self.searches() + self.lent.load(Relaxed);
        LARGEST_TEAM.get().min(self.useful().saturating_sub(taken) + 1)
    }

    /// Borrows idle helpers, for a team of at most `most` with the caller.
    pub fn team(&self, most: usize) -> Team<'_> {
        let most = most.min(LARGEST_TEAM.get());
        if most <= 1 {
            return Team { threads: self, helpers: 0, are_leaders: false };
        }
        let idle = self.useful().saturating_sub(self.searches());
        let mut helpers = 0;
        let _ = self.lent.fetch_update(Relaxed, Relaxed, |lent| {
            helpers = idle.saturating_sub(lent).min(most - 1);
            (helpers > 0).then_some(lent + helpers)
        });
        Team { threads: self, helpers, are_leaders: false }
    }

    fn pool(&self) -> Option<&ThreadPool> {
        let start = || ThreadPoolBuilder::new().num_threads(self.useful() - 1).build().ok();
        self.pool.get_or_init(start).as_ref()
    }
}

/// The caller and its borrowed helpers.
pub(crate) struct Team<'a> {
    threads: &'a Threads,
    helpers: usize,
    are_leaders: bool,
}

impl Team<'_> {
    /// The same team for a long job, whose members borrow helpers of their own again and again. They get plain
    /// threads, since a worker of the pool would need one each time, to wait for its helpers.
    pub fn of_leaders(mut self) -> Self {
        self.are_leaders = true;
        self
    }

    pub fn size(&self) -> usize {
        self.helpers + 1
    }

    /// Runs `work` once on each member. The members must share the job out among themselves, and
    /// any one of them must be able to finish it alone.
    pub fn run(&self, work: impl Fn() + Sync) {
        match (self.helpers > 0).then(|| self.threads.pool()).flatten() {
            None => work(),
            Some(pool) => self.run_on(pool, &work),
        }
    }

    fn run_on(&self, pool: &ThreadPool, work: &(dyn Fn() + Sync)) {
        let spent = Mutex::new(Spent::default());
        let help = &|| {
            let time = Spent::on(work).1.0;
            locked(&spent).0 += time;
        };
        // If the system refuses a thread, the others do its share.
        let beside_plain_threads = |count: usize, job: &(dyn Fn() + Sync)| {
            std::thread::scope(|scope| {
                (0..count).for_each(|_| _ = std::thread::Builder::new().spawn_scoped(scope, job));
                work();
            });
        };
        if self.are_leaders {
            beside_plain_threads(self.helpers, help);
        } else if rayon::current_thread_index().is_some() {
            // A worker of any pool would run that pool's jobs while it waits for a scope, on this
            // search's clock. So a plain thread does the waiting.
            beside_plain_threads(1, &|| {
                pool.in_place_scope(|scope| spawn(scope, self.helpers, help))
            });
        } else {
            pool.in_place_scope(|scope| {
                spawn(scope, self.helpers, help);
                work();
            });
        }
        locked(&spent).count();
    }

    /// Runs `work` on the calling thread, which is kept for such jobs, and counts as the team's helper.
    pub fn in_place_of_helper<T>(self, work: impl FnOnce() -> T) -> (T, Spent) {
        Spent::on(work)
    }

    /// The results of `work` for each number below `count`, or the first that failed.
    pub fn try_map<T: Send, E: Send>(
        &self,
        count: usize,
        work: impl Fn(usize) -> Result<T, E> + Sync,
    ) -> Result<Vec<T>, E> {
        let results: Vec<_> = (0..count).map(|_| Mutex::new(None)).collect();
        self.for_each(count, &|index| *locked(&results[index]) = Some(work(index)));
        results.iter().filter_map(|result| locked(result).take()).collect()
    }

    /// Runs `work` on each of the `parts`, which is given with its index.
    pub fn for_each_mut<T: Send>(
        &self,
        parts: impl Iterator<Item = T>,
        work: impl Fn(usize, &mut T) + Sync,
    ) {
        let parts: Vec<_> = parts.map(Mutex::new).collect();
        self.for_each(parts.len(), &|index| work(index, &mut locked(&parts[index])));
    }

    pub fn for_each(&self, count: usize, work: &(dyn Fn(usize) + Sync)) {
        let next = AtomicUsize::new(0);
        self.run(|| {
            let claims = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
            claims.take_while(|&index| index < count).for_each(work);
        });
    }
}

/// Has `count` workers run `work`. Waking one takes some microseconds, and it then takes far longer to start. So
/// a thread wakes a few, and each of those wakes its share of the rest.
fn spawn<'s>(scope: &rayon::Scope<'s>, count: usize, work: &'s (dyn Fn() + Sync)) {
    const BRANCHES: usize = 4;
    for branch in 0..count.min(BRANCHES) {
        scope.spawn(move |scope| {
            spawn(scope, (count - 1 - branch) / BRANCHES, work);
            work();
        });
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
