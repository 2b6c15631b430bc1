//! Limits as one running search sees them: a deadline, a memory account and threads.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use web_time::Instant;

use super::memory::{Account, Charge, Freeing};
use super::threads::{Team, locked};
use super::{Limits, Stop};

#[derive(Clone)]
pub(crate) struct Budget<'a> {
    limits: &'a Limits,
    account: Arc<Account>,
    started: Instant,
    deadline: Option<Instant>,
    heeds_cancel: bool,
    is_halted: Arc<AtomicBool>,
}

impl<'a> Budget<'a> {
    pub fn start(limits: &'a Limits) -> Self {
        let started = limits.now();
        let deadline = limits.deadline_from(started);
        let account = Arc::new(Account::new(&limits.memory));
        Self { limits, account, started, deadline, heeds_cancel: true, is_halted: Arc::default() }
    }

    /// The same budget, ending once `share` of the time limit has passed.
    pub fn until_share(&self, share: f64) -> Self {
        let deadline = self.deadline.map(|end| self.started + (end - self.started).mul_f64(share));
        Self { deadline, ..self.clone() }
    }

    /// The same budget from now on, for the first of `parts` that share the time that is left.
    pub fn first_of(&self, parts: usize) -> Self {
        let started = self.limits.now();
        let part = |end: Instant| started + end.saturating_duration_since(started) / parts as u32;
        Self { started, deadline: self.deadline.map(part), ..self.clone() }
    }

    /// The same budget for at most `time` from now, even if it has already been cancelled.
    pub fn for_at_most(&self, time: Duration) -> Self {
        let end = self.limits.now() + time;
        let deadline = Some(self.deadline.map_or(end, |deadline| deadline.min(end)));
        Self { deadline, heeds_cancel: !self.limits.cancel.is_cancelled(), ..self.clone() }
    }

    /// The same budget, for what is to be made of a search's result though that was cancelled.
    pub fn even_if_cancelled(&self) -> Self {
        Self { heeds_cancel: !self.limits.cancel.is_cancelled(), ..self.clone() }
    }

    /// Whether `share` of the time limit has passed.
    pub fn is_past(&self, share: f64) -> bool {
        self.deadline.is_some_and(|end| self.elapsed() >= (end - self.started).mul_f64(share))
    }

    pub fn elapsed(&self) -> Duration {
        self.limits.now().saturating_duration_since(self.started)
    }

    /// Fails once time is up or the work is cancelled. It reads the clock, so loops over single
    /// cells use [`check_at`](Self::check_at).
    pub fn check(&self) -> Result<(), Stop> {
        #[cfg(test)]
        self.limits.tripwire.iter().try_for_each(|wire| wire.check())?;
        if self.heeds_cancel && self.limits.cancel.is_cancelled() || self.is_halted.load(Relaxed) {
            Err(Stop::Cancelled)
        } else if self.deadline.is_some_and(|deadline| self.limits.now() >= deadline) {
            Err(Stop::Time)
        } else {
            Ok(())
        }
    }

    /// While it is halted, this search counts as cancelled. That is how one of its threads stops the others.
    pub fn halt(&self, is_halted: bool) {
        self.is_halted.store(is_halted, Relaxed);
    }

    /// Checks on one turn in 1,024 of a loop.
    #[inline]
    pub fn check_at(&self, turn: usize) -> Result<(), Stop> {
        if turn % 1024 == 1023 { self.check() } else { Ok(()) }
    }

    /// A table of one value. Touching the pages of a large one takes long enough to need checks.
    pub fn filled<T: Clone>(&self, len: usize, value: T) -> Result<Vec<T>, Stop> {
        const STEP: usize = 1 << 20;
        let mut table = Vec::with_capacity(len);
        while table.len() + STEP < len {
            table.resize(table.len() + STEP, value.clone());
            self.check()?;
        }
        table.resize(len, value);
        Ok(table)
    }

    pub fn charge(&self, bytes: usize) -> Result<Charge, Stop> {
        let mut charge = self.no_charge();
        charge.resize(bytes)?;
        Ok(charge)
    }

    /// A charge of nothing, to be grown later.
    pub fn no_charge(&self) -> Charge {
        Charge::empty(&self.account)
    }

    /// Freeing gigabytes takes long, so a search that is out of time leaves that to a new thread.
    /// Until it is done, a charge that does not fit waits for it.
    pub fn free(&self, garbage: impl Send + 'static, stop: Option<&Stop>) {
        if matches!(stop, Some(Stop::Time | Stop::Cancelled)) && self.account.held() > 32 << 20 {
            let garbage = (garbage, Freeing::new(&self.limits.memory));
            // If no thread can be had, the closure is dropped here, and the garbage with it.
            _ = std::thread::Builder::new().spawn(move || drop(garbage));
        }
    }

    pub fn keeps_going(&self) -> bool {
        self.limits.keeps_going()
    }

    /// How much more it may take for good: what is free, within its share beside other searches.
    pub fn spare_bytes(&self) -> usize {
        let pool = &self.limits.memory;
        let share = pool.limit / self.limits.threads.searches() as u64;
        let spare = share.saturating_sub(self.account.held()).min(pool.limit - pool.used());
        spare.min(isize::MAX as u64 / 2) as usize
    }

    /// How many of the `wanted` workers there is memory for, if all but those that are `paid_for` take so
    /// many `bytes`. They get no more than a quarter of what is free, and there is always one.
    pub fn affordable(&self, wanted: usize, paid_for: usize, bytes: usize) -> usize {
        if wanted <= paid_for.max(1) {
            return wanted;
        }
        wanted.min(paid_for + self.spare_bytes() / 4 / bytes.max(1)).max(1)
    }

    pub fn held_bytes(&self) -> usize {
        self.account.held() as usize
    }

    /// The threads that it can count on, whether they are idle now or not.
    pub fn threads(&self) -> usize {
        self.limits.threads.fair_share()
    }

    pub fn peak_bytes(&self) -> u64 {
        self.account.peak()
    }

    pub fn idle_threads(&self) -> usize {
        self.limits.threads.idle_threads()
    }

    pub fn team(&self, most: usize) -> Team<'a> {
        self.limits.threads.team(most)
    }

    /// Runs two jobs side by side, if there is work for `threads` and one is idle.
    pub fn join<A: Send, B: Send>(
        &self,
        threads: usize,
        first: impl Fn() -> A + Sync,
        second: impl Fn() -> B + Sync,
    ) -> (A, B) {
        let results = (Mutex::new(None), Mutex::new(None));
        self.team(threads.min(2)).for_each(2, &|job| match job {
            0 => *locked(&results.0) = Some(first()),
            _ => *locked(&results.1) = Some(second()),
        });
        let both = locked(&results.0).take().zip(locked(&results.1).take());
        both.expect("each job has run")
    }

    pub fn report(&self, lower_bound: u32, best: Option<&[impl std::fmt::Display]>, states: usize) {
        if let Some(progress) = &self.limits.progress {
            progress.set(lower_bound, best, states, self.account.held());
        }
    }
}

impl Team<'_> {
    /// Runs `work` for each number below `count`, until the budget is spent. Each member has a state of
    /// its own. Those are returned.
    ///
    /// Numbers are claimed in runs, since neighbours mostly read the same memory. The runs are short at
    /// the start, where the longest jobs should be, and at the end, so that all the members finish together.
    pub fn share<T: Send>(
        &self,
        count: usize,
        budget: &Budget,
        new_state: impl Fn() -> T + Sync,
        work: impl Fn(&mut T, usize) + Sync,
    ) -> Result<Vec<T>, Stop> {
        const LONGEST_RUN: usize = 64;
        let run =
            |first: usize| (first.min(count - first) / (4 * self.size())).clamp(1, LONGEST_RUN);
        let next = AtomicUsize::new(0);
        let states = Mutex::new(Vec::new());
        self.run(|| {
            let mut state = None;
            let claim = |first| (first < count).then(|| first + run(first));
            while let Ok(first) = next.fetch_update(Relaxed, Relaxed, claim)
                && budget.check().is_ok()
            {
                let state = state.get_or_insert_with(&new_state);
                (first..first + run(first)).for_each(|index| work(state, index));
            }
            locked(&states).extend(state);
        });
        budget.check()?;
        Ok(states.into_inner().unwrap_or_else(PoisonError::into_inner))
    }
}

/// The result of a step that a search can do without if memory is short.
pub(crate) fn if_memory_allows<T: Default>(result: Result<T, Stop>) -> Result<T, Stop> {
    match result {
        Err(Stop::Memory) => Ok(T::default()),
        result => result,
    }
}
