//! What the report's tables hold.

use std::collections::BTreeSet;
use std::time::Duration;

use super::baseline::Baseline;
use super::grouping::{Grouping, size};
use super::markdown::{Table, escape};
use crate::answer::{Answer, Mode, Status};
use crate::batch::Tally;
use crate::units::{bytes, count, counted, median, three_digits, time};

pub(super) fn by_input(rows: &[&Answer], baseline: Option<&Baseline>) -> Table {
    let line = |&row: &&Answer| {
        let spread = row.min_seconds.zip(row.max_seconds).filter(|_| row.runs > Some(1));
        let cells = [
            Some(row.file.clone()),
            Some(row.query.to_string()),
            size(row),
            row.robots.map(|robots| robots.to_string()),
            Some(row.words()),
            row.solutions.as_ref().map(ToString::to_string),
            row.states.map(count),
            row.seconds.map(time),
            spread.map(|(least, most)| format!("{} to {}", time(least), time(most))),
            baseline.and_then(|it| it.of(row)).and_then(|old| match old.status.is_proven() {
                true => old.seconds.map(time),
                false => Some(old.status.words()),
            }),
            baseline.and_then(|it| it.compare(&[row])).map(|it| ratio(it.geometric_mean)),
        ];
        cells.map(Option::unwrap_or_default).into()
    };
    let mut totals = vec![vec![String::new(); 11]];
    (totals[0][0], totals[0][6], totals[0][7]) =
        ("Total".into(), total_states(rows), total_time(rows));
    if let [both, now, before, ratio] = compared(rows, baseline)
        && !both.is_empty()
    {
        let mut line = vec![String::new(); 11];
        (line[0], line[7], line[9], line[10]) =
            (format!("The {both} that both answered"), now, before, ratio);
        totals.push(line);
    }
    let titles = "Input,Query,Size,Robots,Answer,Solutions,States,Time,Range,Baseline,Speed-up";
    Table {
        titles: titles.split(',').collect(),
        text_columns: 2,
        lines: rows.iter().map(line).collect(),
        totals,
    }
}

pub(super) fn by_group(grouping: Grouping, rows: &[&Answer], baseline: Option<&Baseline>) -> Table {
    let line = |name: &str, rows: &[&Answer]| {
        let with =
            |test: fn(Status) -> bool| match rows.iter().filter(|row| test(row.status)).count() {
                0 => String::new(),
                number => count(number as u64),
            };
        let mut times: Vec<_> = rows.iter().filter_map(|row| row.seconds).collect();
        let cells = [
            name.into(),
            with(|_| true),
            with(|status| status == Status::Solved),
            with(|status| status == Status::Unsolvable),
            with(|status| status == Status::OverMaxMoves),
            with(|status| status.stop().is_some()),
            with(|status| status == Status::Error),
            total_states(rows),
            rows.iter().filter_map(|row| row.peak_bytes).max().map(bytes).unwrap_or_default(),
            median(&mut times).map(time).unwrap_or_default(),
            times.last().copied().map(time).unwrap_or_default(),
            total_time(rows),
        ];
        cells.into_iter().chain(compared(rows, baseline)).collect()
    };
    let titles = "Rows,Solved,Unsolvable,Over the cap,Gave up,Errors,States,Peak memory,\
                  Median,Slowest,Time,Both answered,Their time,Baseline,Speed-up";
    Table {
        titles: [grouping.title()].into_iter().chain(titles.split(',')).collect(),
        text_columns: 1,
        lines: grouping.groups(rows).iter().map(|(name, rows)| line(name, rows)).collect(),
        totals: vec![line("Total", rows)],
    }
}

/// The counts, and how the rows were timed.
pub(super) fn footer(rows: &[&Answer]) -> String {
    let timed = rows.iter().filter(|row| row.seconds.is_some());
    let methods: BTreeSet<_> = timed.map(|row| escape(&method(row))).collect();
    let mut tally = Tally::default();
    rows.iter().for_each(|row| tally.count(row));
    let counts = format!("{}: {tally}.", counted(tally.rows(), "row"));
    let methods = match Vec::from_iter(methods)[..] {
        [] => return counts,
        [ref method] => format!("Timed {method}"),
        ref several => format!("**Timed in different ways:** {}", several.join("; ")),
    };
    format!("{counts} Times leave out reading the input.\n{methods}.")
}

fn method(row: &Answer) -> String {
    let parts = [
        Some(timing(row)),
        row.version.as_ref().map(|version| format!("by ricochet {version}")),
        row.runs.filter(|&runs| runs > 1).map(|runs| format!("median of {runs} runs")),
        row.time_limit_seconds.map(|limit| format!("time limit {}", time(limit))),
        row.memory_limit_bytes.map(|limit| format!("memory limit {}", bytes(limit))),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

/// What two times must share to be comparable.
pub(super) fn timing(row: &Answer) -> String {
    let mode = if row.mode == Some(Mode::OneAtATime) { "one at a time" } else { "side by side" };
    row.threads
        .map_or(mode.into(), |threads| format!("{mode} on {}", counted(threads.into(), "thread")))
}

pub(super) fn ratio(ratio: f64) -> String {
    format!("{}×", three_digits(ratio))
}

/// How many rows both runs answered, their time now and before, and the ratio of those.
fn compared(rows: &[&Answer], baseline: Option<&Baseline>) -> [String; 4] {
    let cells = baseline.and_then(|it| it.compare(rows)).map(|it| {
        [
            count(it.rows as u64),
            time(it.now),
            time(it.before),
            ratio(it.before.div_duration_f64(it.now)),
        ]
    });
    cells.unwrap_or_default()
}

fn total_time(rows: &[&Answer]) -> String {
    rows.iter()
        .filter_map(|row| row.seconds)
        .reduce(Duration::saturating_add)
        .map(time)
        .unwrap_or_default()
}

fn total_states(rows: &[&Answer]) -> String {
    rows.iter()
        .filter_map(|row| row.states)
        .reduce(u64::saturating_add)
        .map(count)
        .unwrap_or_default()
}
