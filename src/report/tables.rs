//! What the report's tables hold.

use std::collections::HashMap;

use super::figures::{Comparison, Ending, Figures, Taken};
use super::grid::Grid;
use super::grouping::{Grouping, in_order};
use super::labels::Labels;
use super::markdown::Table;
use super::paths::natural;
use super::view::View;
use crate::answer::{Answer, Status};
use crate::summary::Traced;
use crate::units::{bytes, count, time};

/// Makes a table from rows that come in no order.
pub(super) trait Builder {
    fn add(&mut self, row: &Answer, old: Option<&Answer>);

    fn finish(self: Box<Self>) -> Table;
}

/// If it `has_speed_ups`, each row comes with its counterpart on the fewest threads, in place of a baseline's.
pub(super) fn builder<'a>(
    view: &View,
    labels: &'a Labels,
    has_speed_ups: bool,
) -> Box<dyn Builder + 'a> {
    let total = Figures::default();
    match (view.by, view.across) {
        (by, Some(across)) => Box::new(Grid::new(by, across, labels, has_speed_ups)),
        (Grouping::Input, None) => Box::new(ByInput { labels, lines: Vec::new(), total }),
        (by, None) => Box::new(ByGroup { by, labels, groups: HashMap::new(), total }),
    }
}

/// A line of a table: each column's title, and its cell.
type Line = Vec<(&'static str, String)>;

fn table(lines: Vec<Line>, totals: Vec<Line>, text_columns: usize) -> Table {
    let titles: Vec<_> = lines.first().into_iter().flatten().map(|&(title, _)| title).collect();
    let in_columns = |line: Line| {
        let cell = |title| line.iter().find(|cell| cell.0 == title).map(|cell| cell.1.clone());
        titles.iter().map(|&title| cell(title).unwrap_or_default()).collect()
    };
    Table {
        lines: lines.into_iter().map(in_columns).collect(),
        totals: totals.into_iter().map(in_columns).collect(),
        titles: titles.into_iter().map(String::from).collect(),
        text_columns,
        ..Table::default()
    }
}

fn shown<T>(value: Option<T>, words: impl FnOnce(T) -> String) -> String {
    value.map(words).unwrap_or_default()
}

fn if_any(rows: u64) -> String {
    if rows > 0 { count(rows) } else { String::new() }
}

struct ByInput<'a> {
    labels: &'a Labels,
    /// Each with the line of its scenario.
    lines: Vec<(Line, Option<u32>)>,
    total: Figures,
}

impl Builder for ByInput<'_> {
    fn add(&mut self, row: &Answer, old: Option<&Answer>) {
        self.total.add(row, old);
        let mut comparison = Comparison::default();
        old.into_iter().for_each(|old| comparison.add(old, row));
        let range = row.min_seconds.zip(row.max_seconds).filter(|_| row.runs > Some(1));
        let baseline = |old: &Answer| match old.status.is_proven() {
            true if row.status.is_proven() => shown(old.seconds, time),
            true => old.words() + &shown(old.seconds, |it| format!(" in {}", time(it))),
            false => old.words(),
        };
        let rivals = self.labels.rivals();
        let rival =
            |key| shown(rivals.contains(&key).then_some(row), |it| key.name(it, self.labels));
        let line = vec![
            ("Input", self.labels.prefix.file(&row.file).into()),
            ("Query", row.query.words()),
            ("Solver", rival(Grouping::Solver)),
            ("Threads", rival(Grouping::Threads)),
            ("Size", row.size().unwrap_or_default()),
            ("Robots", shown(row.robots, |robots| robots.to_string())),
            ("Answer", row.words()),
            ("Solutions", shown(row.solutions.as_ref(), ToString::to_string)),
            ("States", shown(row.states, count)),
            ("Time", shown(row.seconds, time)),
            ("Range", shown(range, |(least, most)| format!("{} to {}", time(least), time(most)))),
            ("Baseline", shown(old, baseline)),
            ("Speed-up", comparison.total_speed_up()),
        ];
        self.lines.push((line, row.scenario_line));
    }

    fn finish(mut self: Box<Self>) -> Table {
        self.lines.sort_by(|(a, a_line), (b, b_line)| {
            let by = |column: usize| natural(&a[column].1, &b[column].1);
            by(0)
                .then(a_line.cmp(b_line))
                .then_with(|| by(1))
                .then_with(|| by(2))
                .then_with(|| by(3))
        });
        let Figures { states, time: all_time, comparison, .. } = &self.total;
        let mut totals = vec![vec![
            ("Input", "Total".into()),
            ("States", shown(*states, count)),
            ("Time", shown(*all_time, time)),
        ]];
        if comparison.rows > 0 {
            totals.push(vec![
                ("Input", format!("The {} that both answered", count(comparison.rows))),
                ("Time", time(comparison.now.usual)),
                ("Baseline", time(comparison.before.usual)),
                ("Speed-up", comparison.total_speed_up()),
            ]);
        }
        totals.retain(|_| self.labels.rivals().is_empty());
        table(self.lines.into_iter().map(|(line, _)| line).collect(), totals, 3)
    }
}

struct ByGroup<'a> {
    by: Grouping,
    labels: &'a Labels,
    groups: HashMap<String, Figures>,
    total: Figures,
}

impl Builder for ByGroup<'_> {
    fn add(&mut self, row: &Answer, old: Option<&Answer>) {
        self.groups.entry(self.by.name(row, self.labels)).or_default().add(row, old);
        self.total.add(row, old);
    }

    fn finish(self: Box<Self>) -> Table {
        if self.by.is_rival() {
            let line = |(name, figures)| rival_line(self.by, name, figures);
            return table(in_order(self.groups).into_iter().map(line).collect(), Vec::new(), 1);
        }
        let line = |(name, figures)| group_line(self.by, name, figures);
        let total = line(("Total".into(), self.total));
        table(in_order(self.groups).into_iter().map(line).collect(), vec![total], 1)
    }
}

fn rival_line(by: Grouping, name: String, mut figures: Figures) -> Line {
    let is_solver = by == Grouping::Solver;
    vec![
        (by.title(), name),
        ("Rows", count(figures.tally.rows())),
        ("Answered", count(figures.rows_with(Status::is_proven))),
        ("Wrong", shown(is_solver.then_some(figures.wrong), count)),
        ("Too long", figures.too_long()),
        ("Gave up", count(figures.rows_with(|status| status.stop().is_some()))),
        ("Skipped", if_any(figures.rows_with(|status| status == Status::Skipped))),
        ("Errors", if_any(figures.errors())),
        ("Median", shown(figures.times.median(), Taken::words)),
        ("Total time", figures.total_time()),
        ("Peak memory", shown(figures.peak_bytes, bytes)),
        ("Speed-up", figures.comparison.typical_factor().unwrap_or_default()),
        ("Total speed-up", figures.comparison.total_factor().unwrap_or_default()),
    ]
}

fn group_line(by: Grouping, name: String, mut figures: Figures) -> Line {
    let median = figures.times.median();
    let rows = |test| if_any(figures.rows_with(test));
    let compared = Some(&figures.comparison).filter(|it| it.rows > 0);
    let unlike_published = (figures.tally.published > 0).then_some(figures.tally.unlike_published);
    vec![
        (by.title(), name),
        ("Rows", rows(|_| true)),
        ("Solved", rows(|status| status == Status::Solved)),
        ("Unsolvable", rows(|status| status == Status::Unsolvable)),
        ("Over the cap", rows(|status| status == Status::OverMaxMoves)),
        ("Gave up", rows(|status| status.stop().is_some())),
        ("Skipped", rows(|status| status == Status::Skipped)),
        ("Mean bounds", figures.bounds.words()),
        ("Baseline's bounds", figures.baseline_bounds.words()),
        ("Wrong", if_any(figures.wrong)),
        ("Too long", figures.too_long()),
        ("Errors", if_any(figures.errors())),
        ("Unlike published", shown(unlike_published, count)),
        ("States", shown(figures.states, count)),
        ("Peak memory", shown(figures.peak_bytes, bytes)),
        ("Median", shown(median, Taken::words)),
        ("Slowest", shown(figures.times.longest(), Taken::words)),
        ("Time", shown(figures.time, time)),
        ("Both answered", shown(compared, |it| count(it.rows))),
        ("This run", shown(compared, |it| time(it.now.usual))),
        ("Baseline", shown(compared, |it| time(it.before.usual))),
        ("Total speed-up", figures.comparison.total_speed_up()),
    ]
}

/// Where each search of the traces ended.
pub(super) fn of_traces(traces: &[Traced], labels: &Labels) -> Table {
    let words = |seconds| Taken { seconds, ending: Ending::Answered }.words();
    let line = |search: &Traced| {
        let last = search.changes.last();
        vec![
            ("Input", labels.prefix.file(&search.file).into()),
            ("Query", search.query.clone()),
            ("Lower bound", shown(last, |it| it.lower_bound.to_string())),
            ("Upper bound", shown(last.and_then(|it| it.upper_bound), |it| it.to_string())),
            ("Changes", count(search.changes.len() as u64)),
            ("Last change", shown(last, |it| words(it.seconds))),
            ("End", words(search.end)),
        ]
    };
    table(traces.iter().map(line).collect(), Vec::new(), 2)
}
