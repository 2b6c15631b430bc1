//! The little that the charts need of each row.

use std::collections::HashMap;

use crate::answer::{Answer, Status, Subject};
use crate::report::figures::Taken;
use crate::report::grouping::{Grouping, density, in_order};
use crate::report::labels::Labels;

/// Any further groups share the last series.
pub const MOST_SERIES: usize = 32;
/// A time of zero has no place on a logarithmic axis.
const LEAST_SECONDS: f64 = 1e-7;

#[derive(Clone, Copy)]
pub struct Sample {
    pub series: u32,
    seconds: f32,
    pub is_finished: bool,
    pub is_puzzle: bool,
    /// Rows and columns, or zeros.
    pub size: [u32; 2],
    /// For a row that gave up, its lower bound. This and the next four are NaN where there is none.
    pub moves: f32,
    pub robots: f32,
    pub goals: f32,
    pub density: f32,
    baseline_seconds: f32,
    is_baseline_finished: bool,
}

pub struct Samples {
    pub all: Vec<Sample>,
    /// The name of each series.
    pub series: Vec<String>,
    pub grouping: Grouping,
    /// The number of each group, until they are sorted.
    numbers: HashMap<String, u32>,
}

impl Samples {
    pub fn new(grouping: Grouping) -> Self {
        Self { all: Vec::new(), series: Vec::new(), grouping, numbers: HashMap::new() }
    }

    pub(in crate::report) fn add(&mut self, row: &Answer, old: Option<&Answer>, labels: &Labels) {
        if row.seconds.is_some() && row.status != Status::Error {
            let next = self.numbers.len() as u32;
            let number = *self.numbers.entry(self.grouping.name(row, labels)).or_insert(next);
            self.all.push(Sample::new(number, row, old));
        }
    }

    /// Puts the series in order, and names them.
    pub fn sorted(self) -> Self {
        let Self { mut all, grouping, numbers, .. } = self;
        let groups = in_order(numbers);
        let mut ranks = vec![0; groups.len()];
        let mut series = Vec::new();
        for (rank, (name, number)) in groups.into_iter().enumerate() {
            ranks[number as usize] = rank.min(MOST_SERIES - 1) as u32;
            series.push(match grouping {
                Grouping::Input
                | Grouping::Folder
                | Grouping::Map
                | Grouping::Size
                | Grouping::Solver => name,
                _ => format!("{} {name}", grouping.title().to_lowercase()),
            });
        }
        if series.len() > MOST_SERIES {
            series[MOST_SERIES - 1] = format!("{} more groups", series.len() + 1 - MOST_SERIES);
            series.truncate(MOST_SERIES);
        }
        for sample in &mut all {
            sample.series = ranks[sample.series as usize];
        }
        Self { all, series, ..Self::new(grouping) }
    }
}

impl Sample {
    fn new(series: u32, row: &Answer, old: Option<&Answer>) -> Self {
        let or_nan = |value: Option<f64>| value.map_or(f32::NAN, |value| value as f32);
        let seconds = |row: &Answer| row.seconds.map(|it| it.as_secs_f64().max(LEAST_SECONDS));
        Self {
            series,
            seconds: or_nan(seconds(row)),
            is_finished: row.status.is_proven(),
            is_puzzle: row.kind == Some(Subject::Robots),
            size: [row.rows, row.cols].map(Option::unwrap_or_default),
            moves: or_nan(row.cost.as_ref().or(row.lower_bound.as_ref()).map(|it| it.to_f64())),
            robots: or_nan(row.robots.map(f64::from)),
            goals: or_nan(row.goals.map(f64::from)),
            density: or_nan(density(row)),
            baseline_seconds: or_nan(old.and_then(seconds)),
            is_baseline_finished: old.is_some_and(|old| old.status.is_proven()),
        }
    }

    pub fn time(&self) -> Taken {
        Taken { seconds: self.seconds.into(), is_finished: self.is_finished }
    }

    pub fn baseline_time(&self) -> Option<Taken> {
        let seconds = f64::from(self.baseline_seconds);
        seconds.is_finite().then_some(Taken { seconds, is_finished: self.is_baseline_finished })
    }
}
