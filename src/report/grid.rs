//! A table with a line for each group of one key, and a column for each of another.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::time::Duration;

use super::figures::Figures;
use super::grouping::{Grouping, in_order};
use super::labels::Labels;
use super::markdown::Table;
use super::tables::Builder;
use crate::Error;
use crate::answer::{Answer, Status};
use crate::units::{count, time};

pub(super) struct Grid<'a> {
    by: Grouping,
    across: Grouping,
    labels: &'a Labels,
    lines: HashMap<String, HashMap<String, Cell>>,
}

#[derive(Default)]
struct Cell {
    figures: Figures,
    /// In place of the figures, if it stands for one row.
    words: Option<String>,
}

impl<'a> Grid<'a> {
    pub fn new(by: Grouping, across: Grouping, labels: &'a Labels) -> Result<Self, Error> {
        if across == Grouping::Input || by == Grouping::Input && across != Grouping::Solver {
            return Err(Error::Usage("in a grid, `input` goes only with `solver`".into()));
        }
        Ok(Self { by, across, labels, lines: HashMap::new() })
    }
}

impl Cell {
    /// The more answers the better, and then the lower median. `None` without any answer.
    fn rank(&mut self) -> Option<(Reverse<u64>, Duration)> {
        let answered = Some(self.figures.rows_with(Status::is_proven)).filter(|&rows| rows > 0)?;
        Some((
            Reverse(answered),
            Duration::try_from_secs_f64(self.figures.times.median()?.seconds).ok()?,
        ))
    }

    fn words(&mut self) -> String {
        self.words.take().unwrap_or_else(|| {
            let Figures { tally, times, .. } = &mut self.figures;
            let median = times.median().map(|it| format!(", {}", it.words())).unwrap_or_default();
            let rows = count(tally.rows());
            format!("{}/{rows}{median}", count(self.figures.rows_with(Status::is_proven)))
        })
    }
}

impl Builder for Grid<'_> {
    fn add(&mut self, row: &Answer, old: Option<&Answer>) {
        let name = match self.by {
            Grouping::Input => {
                format!("{} {}", self.labels.prefix.file(&row.file), row.query.words())
            }
            by => by.name(row, self.labels),
        };
        let line = self.lines.entry(name.trim_end().into()).or_default();
        let cell = line.entry(self.across.name(row, self.labels)).or_default();
        cell.figures.add(row, old);
        if self.by == Grouping::Input {
            cell.words =
                Some(row.seconds.filter(|_| row.status.is_proven()).map_or(row.words(), time));
        }
    }

    fn finish(self: Box<Self>) -> Table {
        let names = self.lines.values().flat_map(HashMap::keys).map(|name| (name.clone(), ()));
        let columns: Vec<_> =
            in_order(names.collect()).into_iter().map(|(name, ())| name).collect();
        let mut titles = vec![match (self.by, self.across) {
            (Grouping::Input, _) => "Input".into(),
            (by, Grouping::Solver) => by.title().into(),
            (by, across) => format!("{} by {}", by.title(), across.title().to_lowercase()),
        }];
        titles.extend(columns.iter().cloned());
        let (lines, totals, best) = Default::default();
        let mut table = Table { titles, text_columns: 1, lines, totals, best };
        for (name, mut cells) in in_order(self.lines) {
            let ranks =
                (1..).zip(&columns).filter_map(|(at, it)| Some((cells.get_mut(it)?.rank()?, at)));
            if let Some((_, column)) = ranks.min().filter(|_| self.across == Grouping::Solver) {
                table.best.insert((table.lines.len(), column));
            }
            let words =
                columns.iter().map(|it| cells.get_mut(it).map(Cell::words).unwrap_or_default());
            table.lines.push(std::iter::once(name).chain(words).collect());
        }
        table
    }
}
