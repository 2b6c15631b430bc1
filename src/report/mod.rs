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
mod largest;
mod markdown;
mod merge;
mod paths;
mod plot;
mod section;
mod tables;
mod view;

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};

use crate::answer::Answer;
use crate::render::Image;
use crate::summary::write_merged;
use crate::units::counted;
use crate::{Destination, Error, Fault};
use baseline::Baseline;
use figures::{Comparison, is_slower};
use findings::Findings;
use footer::Footer;
pub(crate) use grouping::{Filter, Grouping};
use grouping::{in_order, phrase};
use labels::Labels;
use largest::Largest;
use markdown::escape;
use merge::Merged;
pub(crate) use section::replace_section;
use tables::Builder;
pub(crate) use view::{Panel, View};

/// One or more summaries, merged into one row for each question. Traces may be among them.
#[derive(Debug)]
pub struct Report {
    merged: Merged,
    /// The numbers of the rows that are shown.
    shown: Vec<u32>,
    labels: Labels,
    baseline: Option<Baseline>,
}

impl Report {
    /// Reads and merges summaries. It is an error if they have no rows.
    pub fn read(summaries: &[PathBuf]) -> Result<Self, Error> {
        let merged = Merged::read(summaries)?;
        if merged.rows.len() == 0 && merged.traces.is_empty() {
            return Err(Fault::new("the summaries have no rows").into());
        }
        let shown = (0..merged.rows.len() as u32).collect();
        let mut report = Self { merged, shown, labels: Labels::default(), baseline: None };
        report.labels = report.label_rows()?;
        Ok(report)
    }

    /// Compares with an earlier summary, or with another solver's table of `file,cost,seconds`.
    pub fn compare_with(&mut self, baseline: &Path) -> Result<(), Error> {
        self.baseline = Some(Baseline::read(baseline, &self.merged.rows, &self.labels.prefix)?);
        Ok(())
    }

    /// Shows only the rows that pass the filters. It is an error if none does.
    pub(crate) fn keep_only(&mut self, filters: &[Filter]) -> Result<(), Error> {
        if filters.is_empty() {
            return Ok(());
        }
        for number in std::mem::take(&mut self.shown) {
            let row = self.merged.rows.at(number as usize)?;
            self.shown.extend(Filter::all_pass(filters, &row, &self.labels).then_some(number));
        }
        if self.shown.is_empty() {
            let fault = Fault::new("no row has those values");
            return Err(fault.help("`--by KEY` shows the values that a key has").into());
        }
        self.labels = self.label_rows()?;
        Ok(())
    }

    /// The table as Markdown, how its rows were timed, and whatever does not add up. Rows are grouped
    /// `by` the keys of `ricochet report --by`, such as `folder` or `solver,size`.
    pub fn table(&self, by: &str) -> Result<String, Error> {
        self.markdown(&View::parse(by)?)
    }

    /// The same, as the view has it. A column that the table does not have is an error.
    pub(crate) fn markdown(&self, view: &View) -> Result<String, Error> {
        let (mut text, labels) = (String::new(), &self.labels);
        view.title.iter().for_each(|title| text += &format!("### {}\n\n", escape(title)));
        if self.shown.is_empty() {
            tables::of_traces(&self.merged.traces, labels).write(&view.columns, &mut text)?;
            return Ok(text);
        }
        let has_speed_ups = self.baseline.is_none()
            && (view.by == Grouping::Threads || view.across == Some(Grouping::Threads));
        let rivals = if view.is_list() { Vec::new() } else { view.unnamed_rivals(labels) };
        let sections: Vec<_> = view.section.into_iter().chain(rivals).collect();
        let (mut tables, mut largest) = (HashMap::new(), HashMap::new());
        let (mut footer, mut findings) = (Footer::new(view, labels), Findings::default());
        self.each_row(has_speed_ups, &mut |row, old| {
            let table = tables.entry(phrase(&sections, row, labels));
            table.or_insert_with(|| tables::builder(view, labels, has_speed_ups)).add(row, old);
            let table = largest.entry(phrase(&labels.rivals(), row, labels));
            table
                .or_insert_with(|| Box::new(Largest::new(labels)) as Box<dyn Builder>)
                .add(row, old);
            footer.add(row);
            if self.baseline.is_some() {
                findings.add(row, old);
            }
        })?;
        if self.baseline.is_some() {
            findings.write_verdict(&mut text);
        }
        write_tables(tables, &view.columns, &mut text)?;
        if footer.is_stress_test() {
            text.push('\n');
            write_tables(largest, &[], &mut text)?;
        }
        footer.write(has_speed_ups, &mut text);
        if let Some(baseline) = &self.baseline {
            findings.write(baseline, &mut text)?;
        }
        let Merged { overlaps, changed_files, damaged, .. } = &self.merged;
        overlaps.write("Overlapping summaries", &mut text);
        changed_files.write("Files that were changed between their rows", &mut text);
        damaged.write("Left out as damaged", &mut text);
        self.merged.gaps().write("Gaps in the shards", &mut text);
        Ok(text)
    }

    /// How many answers contradict the baseline, or another of the summaries, about the same input.
    pub fn contradictions(&self) -> Result<u64, Error> {
        let mut count = self.merged.disagreements;
        self.each_row(false, &mut |row, old| {
            count += u64::from(old.is_some_and(|old| findings::is_contradiction(old, row)));
        })?;
        Ok(count)
    }

    /// Why the run does not pass against its baseline, if it does not: no row matches, or it takes more than
    /// `ratio` times as long.
    pub(crate) fn failure(&self, ratio: Option<f64>) -> Result<Option<String>, Error> {
        let (mut matched, mut slower, mut all) = (0, 0, Comparison::default());
        self.each_row(false, &mut |row, old| {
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

    /// The times as SVG, in the chart that suits the keys.
    pub fn svg(&self, by: &str) -> Result<Vec<u8>, Error> {
        self.plot(&View::parse(by)?, Image::Svg)
    }

    /// The bytes of the plot that the view asks for. A chart with nothing to show is an error.
    pub(crate) fn plot(&self, view: &View, image: Image) -> Result<Vec<u8>, Error> {
        let (has_baseline, has_rows) = (self.baseline.is_some(), !self.shown.is_empty());
        let (kind, mut samples) = plot::plan(view, &self.labels, has_baseline, has_rows);
        self.each_row(false, &mut |row, old| samples.add(row, old, &self.labels))?;
        let traces = (&self.merged.traces[..], &self.labels);
        plot::draw(kind, &samples.sorted(), traces, view.title.as_deref(), image)
    }

    pub(crate) fn write_summary(&self, destination: &Destination) -> Result<(), Error> {
        write_merged(destination, &self.merged.rows, &self.merged.extras)
    }

    fn label_rows(&self) -> io::Result<Labels> {
        let mut labels = Labels::default();
        self.merged.traces.iter().for_each(|search| labels.prefix.add(&search.file));
        for &number in &self.shown {
            labels.add(&*self.merged.rows.at(number as usize)?);
        }
        if labels.lacks_lengths() {
            self.merged.rows.rows().try_for_each(|row| row.map(|row| labels.add_length(&row)))?;
        }
        Ok(labels)
    }

    /// Passes on each row in no order, with the baseline's, or with its counterpart `on_fewest_threads`.
    fn each_row(
        &self,
        on_fewest_threads: bool,
        take: &mut dyn FnMut(&Answer, Option<&Answer>),
    ) -> io::Result<()> {
        for number in self.shown.iter().map(|&number| number as usize) {
            let row = self.merged.rows.at(number)?;
            match &self.baseline {
                Some(baseline) => take(&row, baseline.partner_of(number)?.as_deref()),
                None if on_fewest_threads => {
                    let fewest = self.labels.fewest_threads().filter(|&it| row.threads > Some(it));
                    let alike = self.merged.rows.find(&row.key())?;
                    let is_fewest = |other: &&Answer| fewest.is_some() && other.threads == fewest;
                    take(&row, alike.iter().map(|(_, other)| other).find(is_fewest));
                }
                None => take(&row, None),
            }
        }
        Ok(())
    }
}

/// Each table that has a name stands below that.
fn write_tables(
    tables: HashMap<String, Box<dyn Builder + '_>>,
    columns: &[String],
    text: &mut String,
) -> Result<(), Error> {
    for (place, (name, table)) in in_order(tables).into_iter().enumerate() {
        text.push_str(if place > 0 { "\n" } else { "" });
        if !name.is_empty() {
            *text += &format!("**{}**\n\n", escape(&name));
        }
        table.finish().write(columns, text)?;
    }
    Ok(())
}
