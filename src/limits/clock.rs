//! A clock that leaves out the time in which the process could not run, as after Ctrl-Z or while a
//! cluster has suspended the job.
//!
//! Work under limits reads the clock many times a second. So if two readings lie far apart, and the
//! process took no processor time between them, it stood still.

use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use web_time::Instant;

use super::locked;
use crate::hardware::process_time;

/// The processor time is looked up this often. All other readings write nothing.
const LOOK_EVERY: Duration = Duration::from_millis(10);
/// A busy machine can keep a process waiting for almost this long.
const LEAST_PAUSE: Duration = Duration::from_millis(200);

#[derive(Debug)]
pub(super) struct RunningClock {
    started: Instant,
    /// In nanoseconds since the start: the latest look, and all the pauses before it.
    looked: AtomicU64,
    paused: AtomicU64,
    /// The processor time at that look.
    worked: Mutex<Option<Duration>>,
}

impl RunningClock {
    pub fn new() -> Self {
        let (looked, paused) = Default::default();
        Self { started: Instant::now(), looked, paused, worked: Mutex::new(process_time()) }
    }

    pub fn now(&self) -> Instant {
        loop {
            let paused = self.paused();
            let now = Instant::now();
            if (now - self.started).saturating_sub(load(&self.looked)) > LOOK_EVERY {
                self.look();
            } else if paused == self.paused() {
                return now - paused;
            }
        }
    }

    pub fn paused(&self) -> Duration {
        load(&self.paused)
    }

    fn look(&self) {
        let mut worked = locked(&self.worked);
        let (now, work) = (self.started.elapsed(), process_time());
        if let Some((work, before)) = work.zip(*worked) {
            let idle = now.saturating_sub(load(&self.looked) + work.saturating_sub(before));
            if idle > LEAST_PAUSE {
                self.paused.fetch_add(idle.as_nanos() as u64, SeqCst);
            }
        }
        *worked = work;
        self.looked.store(now.as_nanos() as u64, SeqCst);
    }
}

/// Times some work by the clock of its limits.
#[derive(Clone)]
pub(crate) struct Stopwatch {
    pub(super) started: Instant,
    pub(super) clock: Option<Arc<RunningClock>>,
}

impl Stopwatch {
    pub fn elapsed(&self) -> Duration {
        let now = self.clock.as_ref().map_or_else(Instant::now, |clock| clock.now());
        now.saturating_duration_since(self.started)
    }
}

fn load(nanoseconds: &AtomicU64) -> Duration {
    Duration::from_nanos(nanoseconds.load(SeqCst))
}
