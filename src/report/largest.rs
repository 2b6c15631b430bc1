//! The table of a stress test: the largest size that was answered, by robots and goals.

use std::collections::HashMap;

use super::grouping::{Grouping, in_order};
use super::labels::Labels;
use super::markdown::Table;
use super::tables::Builder;
use crate::answer::{Answer, Status};

/// By a board's cells, and its size in words.
type BySize = HashMap<(u64, String), Count>;

pub(super) struct Largest<'a> {
    labels: &'a Labels,
    /// By robots, and then by goals: the cells and the name of each size that has been run or skipped.
    sizes: HashMap<String, HashMap<String, BySize>>,
}

#[derive(Default)]
struct Count {
    answered: u64,
    all: u64,
}

impl<'a> Largest<'a> {
    pub fn new(labels: &'a Labels) -> Self {
        Self { labels, sizes: HashMap::new() }
    }
}

impl Builder for Largest<'_> {
    fn add(&mut self, row: &Answer, _: Option<&Answer>) {
        let size = Grouping::Size.number(row, self.labels).zip(row.size());
        let was_tried = row.seconds.is_some() || row.status == Status::Skipped;
        let Some((cells, size)) = size.filter(|_| was_tried) else { return };
        let [robots, goals] =
            [Grouping::Robots, Grouping::Goals].map(|it| it.name(row, self.labels));
        let sizes = self.sizes.entry(robots).or_default().entry(goals).or_default();
        let count = sizes.entry((cells as u64, size)).or_default();
        count.answered += u64::from(row.status.is_proven());
        count.all += 1;
    }

    fn finish(self: Box<Self>) -> Table {
        let goals = self.sizes.values().flat_map(HashMap::keys);
        let goals = in_order(goals.map(|name| (name.clone(), ())).collect());
        let mut table = Table { text_columns: 1, ..Table::default() };
        table.titles.push("Largest size answered".into());
        table.titles.extend(goals.iter().map(|(name, ())| Grouping::Goals.phrase(name)));
        for (robots, by_goals) in in_order(self.sizes) {
            let cell = |sizes: &BySize| {
                let answered = sizes.iter().filter(|(_, count)| count.answered > 0);
                answered.max_by_key(|it| it.0).map_or("none".into(), |(size, count)| {
                    let or_more = if sizes.keys().max() == Some(size) { "≥ " } else { "" };
                    format!("{or_more}{} ({}/{})", size.1, count.answered, count.all)
                })
            };
            let cells = goals.iter().map(|it| by_goals.get(&it.0).map(cell).unwrap_or_default());
            table.lines.push([Grouping::Robots.phrase(&robots)].into_iter().chain(cells).collect());
        }
        table
    }
}
