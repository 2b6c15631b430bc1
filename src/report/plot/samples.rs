//! The little that the charts need of each row.

use std::collections::HashMap;

use crate::answer::{Answer, Status, Subject};
use crate::report::figures::Taken;
use crate::report::grouping::{Grouping, in_order, phrase};
use crate::report::labels::Labels;

/// A time of zero has no place on a logarithmic axis.
const LEAST_SECONDS: f64 = 1e-7;

#[derive(Clone, Copy)]
pub struct Sample {
    /// The numbers of its groups: along the axis, among the series, and among the charts.
    pub place: u32,
    pub series: u32,
    pub chart: u32,
    pub is_puzzle: bool,
    pub is_skipped: bool,
    pub time: Option<Taken>,
    pub baseline_time: Option<Taken>,
}

/// The keys that tell each of those groups apart.
pub struct Keys {
    pub along: Option<Grouping>,
    pub series: Vec<Grouping>,
    pub charts: Vec<Grouping>,
}

pub struct Samples {
    pub keys: Keys,
    pub all: Vec<Sample>,
    /// The names of the groups, in order.
    pub places: Vec<String>,
    pub series: Vec<String>,
    pub charts: Vec<String>,
    /// Where each place lies, if it is a number.
    pub numbers: HashMap<String, f64>,
    /// The number of each group, until they are sorted.
    unsorted: [HashMap<String, u32>; 3],
}

impl Samples {
    pub fn new(keys: Keys) -> Self {
        let (all, places, series, charts, numbers, unsorted) = Default::default();
        Self { keys, all, places, series, charts, numbers, unsorted }
    }

    pub(in crate::report) fn add(&mut self, row: &Answer, old: Option<&Answer>, labels: &Labels) {
        if row.seconds.is_none() && row.status != Status::Skipped {
            return;
        }
        let Keys { along, series, charts } = &self.keys;
        let mut place = along.map(|key| key.name(row, labels)).unwrap_or_default();
        let mut number = along.and_then(|key| key.number(row, labels));
        // A length that nobody has proven is drawn at its lower bound.
        if let (Some(Grouping::Moves), None, Some(bound)) = (along, number, &row.lower_bound) {
            (place, number) = (bound.to_string(), Some(bound.to_f64()));
        }
        self.numbers.extend(number.map(|number| (place.clone(), number)));
        let names = [place, phrase(series, row, labels), phrase(charts, row, labels)];
        let mut groups = self.unsorted.iter_mut();
        let [place, series, chart] = names.map(|name| {
            groups.next().map_or(0, |known| {
                let next = known.len() as u32;
                *known.entry(name).or_insert(next)
            })
        });
        let (is_puzzle, baseline_time) = (row.kind == Some(Subject::Robots), old.and_then(taken));
        let is_skipped = row.status == Status::Skipped;
        self.all.push(Sample {
            place,
            series,
            chart,
            is_puzzle,
            is_skipped,
            time: taken(row),
            baseline_time,
        });
    }

    /// Puts the groups in order.
    pub fn sorted(mut self) -> Self {
        let [places, series, charts] = std::mem::take(&mut self.unsorted).map(|numbers| {
            let (mut ranks, groups) = (vec![0; numbers.len()], in_order(numbers));
            (0..).zip(&groups).for_each(|(rank, (_, number))| ranks[*number as usize] = rank);
            (ranks, groups.into_iter().map(|(name, _)| name).collect())
        });
        for sample in &mut self.all {
            sample.place = places.0[sample.place as usize];
            sample.series = series.0[sample.series as usize];
            sample.chart = charts.0[sample.chart as usize];
        }
        Self { places: places.1, series: series.1, charts: charts.1, ..self }
    }
}

fn taken(row: &Answer) -> Option<Taken> {
    Taken::of(row).map(|it| Taken { seconds: it.seconds.max(LEAST_SECONDS), ..it })
}
