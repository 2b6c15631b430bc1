//! The processor time of a thread, with that of all that have helped it.

use std::cell::Cell;
use std::time::Duration;

use crate::hardware::thread_time;

thread_local! {
    static HELPERS_TIME: Cell<Duration> = const { Cell::new(Duration::ZERO) };
}

/// That of the calling thread so far.
pub(crate) fn processor_time() -> Option<Duration> {
    Some(thread_time()? + HELPERS_TIME.get())
}

/// The processor time that a helper has taken.
#[derive(Clone, Copy, Default)]
#[must_use]
pub(crate) struct Spent(pub(super) Duration);

impl Spent {
    pub(super) fn on<T>(work: impl FnOnce() -> T) -> (T, Self) {
        let before = thread_time();
        let result = work();
        let time = thread_time().zip(before).map(|(after, before)| after - before);
        (result, Self(time.unwrap_or_default()))
    }

    /// Counts it for the calling thread.
    pub fn count(self) {
        HELPERS_TIME.set(HELPERS_TIME.get() + self.0);
    }
}
