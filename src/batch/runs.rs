//! The runs of one row, which `--repeat` makes several.

use std::time::Duration;

use crate::answer::{Answer, Status};
use crate::units::median;

pub(super) struct Runs {
    wanted: Option<u32>,
    times: Vec<Duration>,
    processor_times: Vec<Duration>,
}

impl Runs {
    pub fn new(wanted: Option<u32>) -> Self {
        Self { wanted, times: Vec::new(), processor_times: Vec::new() }
    }

    pub fn has_begun(&self) -> bool {
        !self.times.is_empty()
    }

    /// Makes the `row` that of all the runs so far, and tells whether there is to be another. A later run
    /// that gives up ends them, and is not counted. One that is wrong is the row.
    pub fn add(&mut self, row: &mut Answer, latest: Answer) -> bool {
        let (is_proven, is_first) = (latest.status.is_proven(), !self.has_begun());
        let Some(wanted) = self.wanted.filter(|_| latest.status != Status::Error) else {
            *row = latest;
            if let Some(wanted) = self.wanted.filter(|_| !is_first) {
                row.remark(&format!("this was run {} of {wanted}", self.times.len() + 1));
            }
            return false;
        };
        if is_proven || is_first {
            self.times.extend(latest.seconds);
            self.processor_times.extend(latest.cpu_seconds);
        }
        match is_first {
            true => *row = latest,
            false => row.peak_bytes = row.peak_bytes.max(latest.peak_bytes),
        }
        let goes_on = is_proven && self.times.len() < wanted as usize;
        if !goes_on && self.has_begun() {
            row.cpu_seconds = median(&mut self.processor_times);
            (row.seconds, row.runs) = (median(&mut self.times), Some(self.times.len() as u32));
            (row.min_seconds, row.max_seconds) =
                (self.times.first().copied(), self.times.last().copied());
        }
        goes_on
    }
}
