//! Summaries as a Markdown table and a plot, alone or beside a baseline.

mod baseline;
mod findings;
mod grouping;
mod markdown;
mod merge;
mod panel;
mod plot;
mod tables;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::answer::Answer;
use crate::summary::{self, Writer};
use crate::{Destination, Error, Fault};
use baseline::Baseline;
pub use grouping::Grouping;
use merge::Merged;

/// One or more summaries, merged into one row for each question.
#[derive(Debug)]
pub struct Report {
    merged: Merged,
    baseline: Option<Baseline>,
}

impl Report {
    /// Reads and merges summaries. It is an error if they have no rows.
    pub fn read(summaries: &[PathBuf]) -> Result<Self, Error> {
        let merged = Merged::read(summaries)?;
        if merged.answers.is_empty() {
            return Err(Fault::new("the summaries have no rows").into());
        }
        Ok(Self { merged, baseline: None })
    }

    /// Compares with an earlier summary, or with another solver's table of `file,cost,seconds`.
    pub fn compare_with(&mut self, baseline: &Path) -> Result<(), Error> {
        self.baseline = Some(Baseline::read(baseline, &self.merged.answers)?);
        Ok(())
    }

    /// Writes the table, how its rows were timed, and whatever does not add up.
    pub fn write_markdown(&self, grouping: Grouping, out: &mut dyn Write) -> io::Result<()> {
        let (rows, baseline) = (self.rows(), self.baseline.as_ref());
        match grouping {
            Grouping::Input => tables::by_input(&rows, baseline).write(out)?,
            _ => tables::by_group(grouping, &rows, baseline).write(out)?,
        }
        writeln!(out, "\n{}", tables::footer(&rows))?;
        baseline.iter().try_for_each(|baseline| findings::write(baseline, &rows, out))?;
        markdown::write_list("Overlapping summaries", &self.merged.overlaps, out)?;
        markdown::write_list("Gaps in the shards", &self.merged.gaps(), out)
    }

    /// Draws the times as SVG, with a series for each group.
    pub fn write_plot(&self, grouping: Grouping, out: &mut dyn Write) -> io::Result<()> {
        let svg = plot::draw(grouping, &self.rows(), self.baseline.as_ref());
        out.write_all(svg.map_err(io::Error::other)?.as_bytes())
    }

    /// Writes the merged summary. A summary that is there is replaced only if no row of it is lost.
    pub fn write_summary(&self, destination: &Destination) -> Result<(), Error> {
        let path = destination.path();
        if !destination.is_stream() && path.metadata().is_ok_and(|old| old.len() > 0) {
            summary::read_each(path, true, |old, _| match self.merged.answers.get(&old.key()) {
                Some(new) if new.status <= old.status || new.has_other_input(&old) => Ok(()),
                _ => Err(Error::from(
                    Fault::new(format!(
                        "its row for {} would be lost, so it was left as it is",
                        old.label()
                    ))
                    .help("remove it, or choose another file"),
                )
                .in_file(path)),
            })?;
        }
        let mut rows: Vec<_> = self.merged.answers.values().collect();
        rows.sort_by_cached_key(|it| {
            (&it.file, &it.scenario, it.scenario_line, it.query.to_string())
        });
        let write = |out: &mut dyn Write| {
            let mut writer = Writer::new(out)?;
            rows.iter().try_for_each(|answer| writer.push(answer))?;
            Ok(writer.flush()?)
        };
        destination.replace(true, write).map(drop)
    }

    fn rows(&self) -> Vec<&Answer> {
        let mut rows: Vec<_> = self.merged.answers.values().collect();
        let natural = grouping::natural;
        rows.sort_by_cached_key(|it| {
            (natural(&it.file), it.scenario_line, natural(&it.query.to_string()))
        });
        rows
    }
}
