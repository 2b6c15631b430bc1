//! A clock for tests, which goes on by one tick each time that it is read. So a time limit passes at
//! the same point of a search on any machine.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use web_time::Instant;

use super::Limits;

const TICK: Duration = Duration::from_millis(1);

#[derive(Debug)]
pub(super) struct FakeClock {
    started: Instant,
    ticks: AtomicU32,
}

impl FakeClock {
    pub fn now(&self) -> Instant {
        self.started + TICK * self.ticks.fetch_add(1, Relaxed)
    }
}

impl Limits {
    /// The time limit is over once the clock has been read so many times.
    pub(crate) fn fake_time(self, ticks: u32) -> Self {
        let clock = FakeClock { started: Instant::now(), ticks: AtomicU32::new(0) };
        Self { fake_clock: Some(Arc::new(clock)), ..self.time(TICK * ticks) }
    }
}
