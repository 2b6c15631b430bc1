//! What the report's tables hold.

use std::collections::{BTreeMap, BTreeSet};

use super::baseline::Baseline;
use super::markdown::{Table, escape};
use crate::cli::exit::Exit;
use crate::cli::summary::{Mode, Row, Status, statuses};
use crate::cli::units::{self, bytes, count, counted, median, seconds};

pub fn by_input(rows: &[&Row], baseline: Option<&Baseline>) -> Table {
    let line = |&row: &&Row| {
        let size = row.rows.zip(row.cols).map(|(rows, cols)| format!("{rows}×{cols}"));
        let spread = row.min_seconds.zip(row.max_seconds).filter(|_| row.runs > Some(1));
        let cells = [
            Some(row.file.clone()),
            Some(row.query.clone()),
            size,
            row.robots.map(|robots| robots.to_string()),
            Some(row.answer()),
            row.solutions.as_deref().map(String::from),
            row.states.map(count),
            row.seconds.map(seconds),
            spread.map(|(least, most)| format!("{} to {}", seconds(least), seconds(most))),
        ];
        cells.map(Option::unwrap_or_default).into_iter().chain(compared(&[row], baseline)).collect()
    };
    let mut total = vec![String::new(); 9];
    (total[0], total[6], total[7]) = ("Total".into(), total_states(rows), total_time(rows));
    total.extend(compared(rows, baseline));
    let titles = "Input,Query,Size,Robots,Answer,Solutions,States,Time,Range,Baseline,Speed-up";
    Table {
        titles: titles.split(',').collect(),
        text_columns: 2,
        lines: rows.iter().map(line).collect(),
        total,
    }
}

pub fn by_folder(rows: &[&Row], baseline: Option<&Baseline>) -> Table {
    let line = |name: &str, rows: &[&Row]| {
        let with =
            |test: fn(Status) -> bool| match rows.iter().filter(|row| test(row.status)).count() {
                0 => String::new(),
                number => count(number as u64),
            };
        let mut times: Vec<f64> = rows.iter().filter_map(|row| row.seconds).collect();
        let cells = [
            name.into(),
            with(|_| true),
            with(|status| status == Status::Solved),
            with(|status| status == Status::Unsolvable),
            with(|status| status == Status::OverMaxMoves),
            with(|status| matches!(status.exit(), Exit::Limit | Exit::Interrupted)),
            with(|status| status == Status::Error),
            total_states(rows),
            rows.iter().filter_map(|row| row.peak_bytes).max().map(bytes).unwrap_or_default(),
            median(&mut times).map(seconds).unwrap_or_default(),
            times.last().copied().map(seconds).unwrap_or_default(),
            total_time(rows),
        ];
        cells.into_iter().chain(compared(rows, baseline)).collect()
    };
    let titles = "Folder,Rows,Solved,Unsolvable,Over the cap,Gave up,Errors,States,Peak memory,\
                  Median,Slowest,Time,Baseline,Speed-up";
    let lines = folders(rows).iter().map(|(name, rows)| line(name, rows)).collect();
    Table {
        titles: titles.split(',').collect(),
        text_columns: 1,
        lines,
        total: line("Total", rows),
    }
}

pub fn folders<'a>(rows: &[&'a Row]) -> BTreeMap<&'a str, Vec<&'a Row>> {
    let mut folders: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for &row in rows {
        let folder = row.file.rsplit_once(['/', '\\']).map_or(".", |(folder, _)| folder);
        folders.entry(folder.strip_prefix("./").unwrap_or(folder)).or_default().push(row);
    }
    folders
}

/// The counts, and how the rows were timed.
pub fn footer(rows: &[&Row]) -> String {
    let timed = rows.iter().filter(|row| row.seconds.is_some());
    let methods: BTreeSet<_> = timed.map(|row| escape(&method(row))).collect();
    let counts = format!("{}: {}.", counted(rows.len(), "row"), statuses(rows.iter().copied()));
    let methods = match Vec::from_iter(methods)[..] {
        [] => return counts,
        [ref method] => format!("Timed {method}"),
        ref several => format!("**Timed in different ways:** {}", several.join("; ")),
    };
    format!("{counts} Times leave out reading the input.\n{methods}.")
}

fn method(row: &Row) -> String {
    let parts = [
        Some(timing(row)),
        row.version.as_ref().map(|version| format!("by ricochet {version}")),
        row.runs.filter(|&runs| runs > 1).map(|runs| format!("median of {runs} runs")),
        row.time_limit_seconds.map(|limit| format!("time limit {}", seconds(limit))),
        row.memory_limit_bytes.map(|limit| format!("memory limit {}", bytes(limit))),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

/// What two times must share to be comparable.
pub fn timing(row: &Row) -> String {
    let mode = if row.mode == Some(Mode::OneAtATime) { "one at a time" } else { "side by side" };
    row.threads
        .map_or(mode.into(), |threads| format!("{mode} on {}", counted(threads as usize, "thread")))
}

/// The baseline's time, and the speed-up.
fn compared(rows: &[&Row], baseline: Option<&Baseline>) -> [String; 2] {
    let Some(baseline) = baseline else { return Default::default() };
    let before: Vec<_> = rows.iter().filter_map(|row| baseline.0.get(&row.key())).collect();
    let ratio = baseline.speed_up(rows.iter().copied()).map(|(mean, _)| units::ratio(mean));
    [total_time(&before), ratio.unwrap_or_default()]
}

fn total_time(rows: &[&Row]) -> String {
    rows.iter().filter_map(|row| row.seconds).reduce(|a, b| a + b).map(seconds).unwrap_or_default()
}

fn total_states(rows: &[&Row]) -> String {
    rows.iter()
        .filter_map(|row| row.states)
        .reduce(u64::saturating_add)
        .map(count)
        .unwrap_or_default()
}
