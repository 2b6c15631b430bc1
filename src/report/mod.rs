//! Summaries as a Markdown table and a plot, alone or beside a baseline.
//!
//! The rows wait on disk, and each output is made in one pass over them. So a grouped table of any
//! number of rows needs only their times in memory.

mod baseline;
mod figures;
mod findings;
mod footer;
mod grid;
mod grouping;
mod labels;
mod markdown;
mod merge;
mod paths;
mod plot;
mod section;
mod tables;
mod view;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::answer::Answer;
use crate::render::Image;
use crate::summary::{Row, Sorter, Store, Writer};
use crate::units::counted;
use crate::{Destination, Error, Fault, Limits};
use baseline::Baseline;
use figures::{Comparison, is_slower};
use findings::Findings;
use footer::Footer;
pub(crate) use grouping::Grouping;
use merge::Merged;
pub(crate) use section::replace_section;
pub(crate) use view::{Panel, View};

/// One or more summaries, merged into one row for each question. Traces may be among them.
#[derive(Debug)]
pub struct Report {
    merged: Merged,
    baseline: Option<Baseline>,
}

impl Report {
    /// Reads and merges summaries. It is an error if they have no rows.
    pub fn read(summaries: &[PathBuf]) -> Result<Self, Error> {
        let merged = Merged::read(summaries)?;
        if merged.rows.len() == 0 && merged.traces.is_empty() {
            return Err(Fault::new("the summaries have no rows").into());
        }
        Ok(Self { merged, baseline: None })
    }

    /// Compares with an earlier summary, or with another solver's table of `file,cost,seconds`.
    pub fn compare_with(&mut self, baseline: &Path) -> Result<(), Error> {
        self.baseline =
            Some(Baseline::read(baseline, &self.merged.rows, &self.merged.labels.prefix)?);
        Ok(())
    }

    /// The table as Markdown, how its rows were timed, and whatever does not add up. Rows are grouped
    /// `by` a key of `ricochet report --by`, such as `folder` or `solver,size`.
    pub fn table(&self, by: &str) -> Result<String, Error> {
        self.markdown(&View::parse(by)?)
    }

    /// The same, as the view has it. A column that the table does not have is an error.
    pub(crate) fn markdown(&self, view: &View) -> Result<String, Error> {
        let mut text = String::new();
        if self.merged.rows.len() == 0 {
            tables::of_traces(&self.merged).write(&view.columns, &mut text)?;
            return Ok(text);
        }
        let labels = &self.merged.labels;
        let mut table = match view.across {
            Some(across) => Box::new(grid::Grid::new(view.by, across, labels)?),
            None => tables::builder(view.by, labels),
        };
        let mut footer = Footer::default();
        let mut findings = Findings::default();
        self.each_row(&mut |row, old| {
            table.add(row, old);
            footer.add(row, labels);
            if self.baseline.is_some() {
                findings.add(row, old);
            }
        })?;
        if self.baseline.is_some() {
            findings.write_verdict(&mut text);
        }
        table.finish().write(&view.columns, &mut text)?;
        footer.write(view, &mut text);
        if let Some(baseline) = &self.baseline {
            findings.write(baseline, &mut text)?;
        }
        self.merged.overlaps.write("Overlapping summaries", &mut text);
        self.merged.gaps().write("Gaps in the shards", &mut text);
        Ok(text)
    }

    /// How many answers contradict the baseline, or another of the summaries, about the same input.
    pub fn contradictions(&self) -> Result<u64, Error> {
        let mut count = self.merged.disagreements;
        self.each_row(&mut |row, old| {
            count += u64::from(old.is_some_and(|old| findings::is_contradiction(old, row)));
        })?;
        Ok(count)
    }

    /// Why the run does not pass against its baseline, if it does not: no row matches, or it takes more than
    /// `ratio` times as long.
    pub(crate) fn failure(&self, ratio: Option<f64>) -> Result<Option<String>, Error> {
        let (mut matched, mut slower, mut all) = (0, 0, Comparison::default());
        self.each_row(&mut |row, old| {
            let Some(old) = old.filter(|old| !old.has_other_input(row)) else { return };
            matched += 1;
            slower += u64::from(ratio.is_some_and(|ratio| is_slower(old, row, Some(ratio))));
            all.add(old, row);
        })?;
        Ok(match ratio {
            _ if self.baseline.is_some() && matched == 0 => {
                Some("no row matches the baseline, so nothing was checked".into())
            }
            Some(ratio) if slower > 0 => {
                Some(format!("{} took over {ratio} times as long", counted(slower, "row")))
            }
            Some(ratio) if all.is_slower(ratio) => {
                Some(format!("the rows together took over {ratio} times as long"))
            }
            _ => None,
        })
    }

    /// The times as SVG, with a series for each group.
    pub fn svg(&self, by: &str) -> Result<Vec<u8>, Error> {
        self.plot(&View::parse(by)?, Image::Svg)
    }

    /// The bytes of the plot that the view asks for. A chart with nothing to show is an error.
    pub(crate) fn plot(&self, view: &View, image: Image) -> Result<Vec<u8>, Error> {
        let mut samples = plot::Samples::new(view.series(self.merged.labels.has_several_solvers()));
        self.each_row(&mut |row, old| samples.add(row, old, &self.merged.labels))?;
        plot::draw(&samples.sorted(), &self.merged, view.panel, image)
    }

    /// Writes the merged summary. A summary that is there is replaced only if no row of it is lost,
    /// and the columns that a user has added to it stay.
    pub(crate) fn write_summary(&self, destination: &Destination) -> Result<(), Error> {
        let rows = &self.merged.rows;
        let path = destination.path();
        let is_filled = !destination.is_stream() && path.metadata().is_ok_and(|old| old.len() > 0);
        let replaced = if is_filled { Store::of_summary(path)? } else { Store::new() };
        for old in replaced.rows() {
            let old = old?;
            let new = rows.find(&old.key())?;
            if !new.is_some_and(|(_, new)| new.has_all_of(&old) || new.has_other_input(&old)) {
                let lost =
                    format!("its row for {} would be lost, so it was left as it is", old.label());
                let fault = Fault::new(lost).help("remove it, or choose another file");
                return Err(Error::from(fault).in_file(path));
            }
        }
        let mut user_columns = replaced.user_columns.clone();
        user_columns.extend(rows.user_columns.0.iter().cloned());
        let mut sorter = Sorter::new(&Limits::new());
        for row in rows.rows() {
            let mut row = row?;
            if let Some((_, old)) = replaced.find(&row.key())? {
                row.user_cells.merge(old.user_cells);
            }
            sorter.push(Row::new(row, false))?;
        }
        let mut sorted = sorter.finish(rows.len() as u64)?;
        let write = |out: &mut dyn Write| {
            let mut writer = Writer::with_user_columns(out, &user_columns)?;
            while let Some(row) = sorted.next_row()? {
                writer.push(&row.answer)?;
            }
            Ok(writer.flush()?)
        };
        destination.replace(true, write).map(drop)
    }

    /// Passes on each row with the baseline's, in no order.
    fn each_row(&self, take: &mut dyn FnMut(&Answer, Option<&Answer>)) -> io::Result<()> {
        for place in 0..self.merged.rows.len() {
            let old = match &self.baseline {
                Some(baseline) => baseline.partner_of(place)?,
                None => None,
            };
            take(&self.merged.rows.at(place)?, old.as_ref());
        }
        Ok(())
    }
}
