//! Measures what a thread's work has taken: processor time with its helpers', and how many threads it
//! could have kept busy.

use std::cell::Cell;
use std::time::Duration;

use crate::hardware::thread_time;

/// The numbers of cores that times are projected for.
pub(crate) const PROJECTED_CORES: [usize; 3] = [2, 16, 64];

/// The *passes* of some work: the jobs that it could share out.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Passes {
    pub count: u64,
    /// How long they took, and how long they would have on one thread.
    pub time: Duration,
    pub work: Duration,
    /// How long they would take on each number of [`PROJECTED_CORES`], if nothing else held them up.
    pub projected: [Duration; 3],
}

thread_local! {
    static PASSES: Cell<Passes> = Cell::default();
    static HELPERS_TIME: Cell<Duration> = const { Cell::new(Duration::ZERO) };
}

/// The calling thread's figures at some moment.
pub(crate) struct Meter(Passes);

impl Meter {
    pub fn start() -> Self {
        Self(PASSES.get())
    }

    /// Those since the start.
    pub fn passes(&self) -> Passes {
        let (now, before) = (PASSES.get(), &self.0);
        Passes {
            count: now.count - before.count,
            time: now.time - before.time,
            work: now.work - before.work,
            projected: [0, 1, 2].map(|index| now.projected[index] - before.projected[index]),
        }
    }
}

/// The processor time of the calling thread so far, and of all that have helped it.
pub(crate) fn processor_time() -> Option<Duration> {
    Some(thread_time()? + HELPERS_TIME.get())
}

/// Notes a pass that took `time` on `threads`, and had work for `most`.
pub(super) fn note_pass(time: Duration, threads: usize, most: usize, helpers_time: Duration) {
    let work = if threads > 1 && !helpers_time.is_zero() { time + helpers_time } else { time };
    let mut passes = PASSES.get();
    passes.count += 1;
    passes.time += time;
    passes.work += work;
    for (projected, cores) in passes.projected.iter_mut().zip(PROJECTED_CORES) {
        *projected += work / cores.min(most) as u32;
    }
    PASSES.set(passes);
    HELPERS_TIME.set(HELPERS_TIME.get() + helpers_time);
}
