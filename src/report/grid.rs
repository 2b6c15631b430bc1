//! A table with a line for each group of one key, and a column for each of another.

use std::collections::HashMap;

use super::figures::{Figures, is_clearly_faster};
use super::grouping::{Grouping, in_order};
use super::labels::Labels;
use super::markdown::Table;
use super::tables::Builder;
use crate::answer::{Answer, Status};
use crate::units::{count, time};

pub(super) struct Grid<'a> {
    by: Grouping,
    across: Grouping,
    labels: &'a Labels,
    /// Whether each row comes with its counterpart on the fewest threads.
    has_speed_ups: bool,
    lines: HashMap<String, Line>,
    totals: HashMap<String, Figures>,
}

#[derive(Default)]
struct Line {
    cells: HashMap<String, Cell>,
    /// If it stands for one input, its answer.
    answer: Option<String>,
}

#[derive(Default)]
struct Cell {
    figures: Figures,
    /// In place of the figures, if it stands for one row.
    words: Option<String>,
}

impl<'a> Grid<'a> {
    pub fn new(by: Grouping, across: Grouping, labels: &'a Labels, has_speed_ups: bool) -> Self {
        Self { by, across, labels, has_speed_ups, lines: HashMap::new(), totals: HashMap::new() }
    }

    fn with_speed_up(&self, words: String, factor: Option<String>) -> String {
        let speed_up = factor.filter(|_| self.has_speed_ups);
        speed_up.map_or(words.clone(), |factor| format!("{words} ({factor})"))
    }
}

impl Line {
    /// The place of the solver that has answered the most, or else is faster beyond the noise.
    fn best(&mut self, columns: &[String]) -> Option<usize> {
        let mut ranked = Vec::new();
        for (place, name) in columns.iter().enumerate() {
            let Some(Cell { figures, .. }) = self.cells.get_mut(name) else { continue };
            let median = figures.times.median().map_or(f64::INFINITY, |it| it.seconds);
            ranked.push((
                figures.rows_with(Status::is_proven),
                median,
                figures.has_single_runs,
                place,
            ));
        }
        ranked.sort_by(|a, b| b.0.cmp(&a.0).then(a.1.total_cmp(&b.1)));
        let [first, second, ..] = ranked[..] else { return None };
        let is_faster = first.0 > 0 && is_clearly_faster(first.1, second.1, first.2 || second.2);
        (first.0 > second.0 || is_faster).then_some(first.3)
    }
}

impl Builder for Grid<'_> {
    fn add(&mut self, row: &Answer, old: Option<&Answer>) {
        let line = self.lines.entry(self.by.name(row, self.labels)).or_default();
        let column = self.across.name(row, self.labels);
        let cell = line.cells.entry(column.clone()).or_default();
        cell.figures.add(row, old);
        if self.by == Grouping::Input {
            self.totals.entry(column).or_default().add(row, old);
            cell.words =
                Some(row.seconds.filter(|_| row.status.is_proven()).map_or(row.words(), time));
            line.answer = Some(self.labels.answer(row));
        }
    }

    fn finish(mut self: Box<Self>) -> Table {
        let names = self.lines.values().flat_map(|line| line.cells.keys());
        let columns = in_order(names.map(|name| (name.clone(), ())).collect());
        let columns: Vec<_> = columns.into_iter().map(|(name, ())| name).collect();
        let mut table =
            Table { titles: vec![self.by.title().into()], text_columns: 1, ..Table::default() };
        table.titles.extend((self.by == Grouping::Input).then(|| "Answer".into()));
        table.first_time_column = Some(table.titles.len());
        let before = table.titles.len();
        match self.across.is_rival() {
            true => table.titles.extend(columns.iter().map(|name| self.across.phrase(name))),
            false => {
                table.titles[0] += &format!(" by {}", self.across.word());
                table.titles.extend(columns.iter().cloned());
            }
        }
        for (name, mut line) in in_order(std::mem::take(&mut self.lines)) {
            let best = line.best(&columns).filter(|_| self.across == Grouping::Solver);
            table.best.extend(best.map(|place| (table.lines.len(), before + place)));
            let cells = columns.iter().map(|column| {
                let Some(Cell { figures, words }) = line.cells.get_mut(column) else {
                    return String::new();
                };
                self.with_speed_up(
                    words.take().unwrap_or_else(|| answered_and_median(figures)),
                    figures.comparison.typical_factor(),
                )
            });
            let opening = [name].into_iter().chain(line.answer.take());
            table.lines.push(opening.chain(cells).collect());
        }
        if self.by == Grouping::Input {
            let totals = columns.iter().map(|column| {
                let figures = &self.totals[column];
                self.with_speed_up(figures.total_time(), figures.comparison.total_factor())
            });
            table.totals.push(["Total".into(), String::new()].into_iter().chain(totals).collect());
        }
        table
    }
}

fn answered_and_median(figures: &mut Figures) -> String {
    if figures.rows_with(|status| status != Status::Skipped) == 0 {
        return Status::Skipped.words();
    }
    let median = figures.times.median().map(|it| format!(", {}", it.words())).unwrap_or_default();
    let [answered, all] = [figures.rows_with(Status::is_proven), figures.tally.rows()].map(count);
    format!("{answered}/{all}{median}")
}
