//! `ricochet report`: summaries as a Markdown table and a plot.

mod baseline;
mod markdown;
mod plot;
mod tables;

use std::collections::BTreeMap;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::destination::{check_ending, probe};
use super::exit::{Exit, cannot};
use super::summary::{self, Key, Row};
use super::units::counted;
use baseline::Baseline;

/// Merge batch summaries into a Markdown table, and compare or plot them
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ricochet report results.csv                      a table to paste into a README
  ricochet report new.csv --baseline old.csv       speed-ups, and any changed answer
  ricochet report shard-*.csv --csv all.csv --by folder --plot times.svg")]
pub struct Arguments {
    /// Summaries that `batch` wrote
    #[arg(value_name = "CSV", required = true)]
    summaries: Vec<PathBuf>,
    /// What each line of the table stands for
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    by: Grouping,
    /// Compare with this earlier summary
    #[arg(long, value_name = "CSV")]
    baseline: Option<PathBuf>,
    /// Draw time against size and against length, and rows answered against time
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    /// Also write the merged summary
    #[arg(long, value_name = "MERGED.csv")]
    csv: Option<PathBuf>,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Grouping {
    #[default]
    Input,
    Folder,
}

pub fn run(arguments: &Arguments, out: &mut dyn Write) -> Result<Exit> {
    arguments.plot.iter().try_for_each(|path| check_ending(path, &["svg"]).map(drop))?;
    arguments.plot.iter().chain(&arguments.csv).try_for_each(|path| probe(path))?;
    let (merged, overlaps) = merge(&arguments.summaries)?;
    ensure!(!merged.is_empty(), "the summaries have no rows");
    let baseline = arguments.baseline.as_ref().map(|path| merge(std::slice::from_ref(path)));
    let baseline = baseline.transpose()?.map(|(rows, _)| Baseline(rows));
    let mut rows: Vec<&Row> = merged.values().collect();
    if let Some(path) = &arguments.plot {
        std::fs::write(path, plot::draw(&rows)?).map_err(cannot("write", path))?;
    }
    if let Some(path) = &arguments.csv {
        summary::write_file(path, &mut rows.clone(), true)?;
    }
    rows.sort_by_cached_key(|row| [&row.file, &row.query].map(|text| natural(text)));
    match arguments.by {
        Grouping::Input => tables::by_input(&rows, baseline.as_ref()).write(out)?,
        Grouping::Folder => tables::by_folder(&rows, baseline.as_ref()).write(out)?,
    }
    writeln!(out, "\n{}", tables::footer(&rows))?;
    baseline.iter().try_for_each(|baseline| baseline.write_findings(&merged, out))?;
    markdown::write_list("Overlapping summaries", &overlaps, out)?;
    Ok(Exit::Answered)
}

/// One row for each key, and a line for each two summaries that share rows. Within a summary the
/// later row stands, and between summaries the more settled one.
fn merge(paths: &[PathBuf]) -> Result<(BTreeMap<Key, Row>, Vec<String>)> {
    let mut merged: BTreeMap<Key, (usize, Row)> = BTreeMap::new();
    let mut shared: BTreeMap<[usize; 2], Vec<String>> = BTreeMap::new();
    let mut disagreements = Vec::new();
    for (source, path) in paths.iter().enumerate() {
        let rows: BTreeMap<_, _> =
            summary::read::<Row>(path)?.into_iter().map(|row| (row.key(), row)).collect();
        for (key, row) in rows {
            if let Some((other, known)) = merged.get(&key) {
                shared.entry([*other, source]).or_default().push(row.label());
                if known.status.is_proven() && row.status.is_proven() {
                    disagreements.extend(baseline::change(known, &row));
                }
                if known.status < row.status {
                    continue;
                }
            }
            merged.insert(key, (source, row));
        }
    }
    let describe = |(pair, labels): ([usize; 2], Vec<String>)| {
        let ([a, b], rows) =
            (pair.map(|source| paths[source].display()), counted(labels.len(), "row"));
        let more = if labels.len() > 5 { ", …" } else { "" };
        format!("{a} and {b} overlap in {rows}: {}{more}", labels[..labels.len().min(5)].join(", "))
    };
    let overlaps = shared.into_iter().map(describe).chain(disagreements).collect();
    Ok((merged.into_iter().map(|(key, (_, row))| (key, row)).collect(), overlaps))
}

/// A key under which `8x8` comes before `16x16`.
fn natural(text: &str) -> Vec<(usize, &[u8])> {
    let runs = text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    runs.map(|run| (if run[0].is_ascii_digit() { run.len() } else { usize::MAX }, run)).collect()
}
