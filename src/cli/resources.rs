//! `--threads`, `--time-limit` and `--memory-limit`, and the clock of one job.

use std::time::{Duration, Instant};

use anyhow::ensure;
use bytesize::ByteSize;
use ricochet::{Limits, Stop};

use super::machine::{self, INTERRUPT};

/// What the process holds before it searches: code, stacks and buffers.
const BASELINE_BYTES: u64 = 6 << 20;

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct LimitFlags {
    /// Use this many threads [default: every core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Give up after this long, such as 30s or 2h. In a batch, for each row
    #[arg(long, value_name = "TIME", value_parser = duration)]
    time_limit: Option<Duration>,
    /// Give up before the process holds this much, such as 2GiB [default: 3/4 of the machine's]
    #[arg(long, value_name = "SIZE")]
    memory_limit: Option<ByteSize>,
}

pub fn duration(text: &str) -> anyhow::Result<Duration> {
    let duration = humantime::parse_duration(text)?;
    ensure!(!duration.is_zero(), "it must be longer than zero");
    Ok(duration)
}

pub struct Resources {
    pub threads: usize,
    pub time: Option<Duration>,
    pub memory: u64,
    /// The threads and the memory, which all jobs share.
    pub shared: Limits,
}

impl Resources {
    pub fn new(flags: &LimitFlags) -> Self {
        let threads = flags.threads.map_or_else(machine::cores, usize::from);
        let memory = flags.memory_limit.map_or_else(machine::default_memory_limit, |size| size.0);
        let for_searches = memory - BASELINE_BYTES.min(memory / 4);
        let shared = Limits::new().threads(threads).memory(for_searches).cancel(INTERRUPT.clone());
        Self { threads, time: flags.time_limit, memory, shared }
    }

    /// Starts the clock of a job that has already taken `spent`.
    pub fn clock(&self, spent: Duration) -> Clock {
        let deadline =
            self.time.and_then(|time| Instant::now().checked_add(time.saturating_sub(spent)));
        Clock { limits: self.shared.clone(), deadline }
    }
}

/// One time limit for all the steps of a job: reading, searching and listing.
pub struct Clock {
    pub limits: Limits,
    deadline: Option<Instant>,
}

impl Clock {
    /// The limits of the next step, if that may use all the time that is left.
    pub fn rest(&self) -> Limits {
        self.share(1)
    }

    /// The limits of the first of several `steps`.
    pub fn share(&self, steps: usize) -> Limits {
        match self.deadline.map(|end| end.saturating_duration_since(Instant::now())) {
            Some(left) => self.limits.clone().time(left / steps as u32),
            None => self.limits.clone(),
        }
    }

    pub fn stop(&self) -> Option<Stop> {
        let is_late = || self.deadline.is_some_and(|end| Instant::now() >= end);
        if INTERRUPT.is_cancelled() {
            Some(Stop::Cancelled)
        } else {
            is_late().then_some(Stop::Time)
        }
    }
}
