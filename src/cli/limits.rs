//! `--threads`, `--time-limit`, `--memory-limit` and `--keep-going`.

use std::time::Duration;

use crate::Limits;
use anyhow::ensure;
use bytesize::ByteSize;

use super::interrupt;

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct LimitFlags {
    /// Use this many threads [default: every core]. In a batch, a list such as 1,2,4 times each
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    #[arg(value_delimiter = ',', action = clap::ArgAction::Set)]
    pub threads: Vec<u16>,
    /// Give up after this long, such as 30s or 2h. In a batch, for each row
    #[arg(long, value_name = "TIME", value_parser = duration)]
    time_limit: Option<Duration>,
    /// Keep the process within this much, such as 2GiB [default: 3/4 of the machine's]
    #[arg(long, value_name = "SIZE")]
    memory_limit: Option<ByteSize>,
    /// At the memory limit, search on more slowly, as a time limit always does
    #[arg(long)]
    keep_going: bool,
}

pub fn duration(text: &str) -> anyhow::Result<Duration> {
    let duration = humantime::parse_duration(text)?;
    ensure!(!duration.is_zero(), "it must be longer than zero");
    Ok(duration)
}

impl LimitFlags {
    pub fn has_time_limit(&self) -> bool {
        self.time_limit.is_some()
    }

    /// The clock has not been started.
    pub fn limits(&self) -> Limits {
        let most_threads = self.threads.iter().max().map(|&threads| usize::from(threads));
        let limits = most_threads
            .into_iter()
            .fold(Limits::new(), Limits::threads)
            .without_pauses()
            .cancel(interrupt::heeded())
            .keep_going(self.keep_going)
            .process_memory(self.memory_limit.map(|size| size.0));
        self.time_limit.into_iter().fold(limits, Limits::time)
    }
}
