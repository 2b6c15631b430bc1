//! `ricochet report`: summaries as a Markdown table and a plot.

use std::io::Write;
use std::path::{Path, PathBuf};

use crate::render::Image;
use crate::report::{Filter, Grouping, Panel, Report, View, replace_section};
use crate::units::counted;
use crate::{Content, Destination};
use anyhow::{Context, Result, bail, ensure};

use super::exit::{Exit, blame, unless_closed};
use super::wildcards;

pub const ABOUT: &str = "Merge batch summaries into a Markdown table, and compare or plot them";

#[derive(clap::Args)]
#[command(about = ABOUT, after_help = "\
Examples:
  ricochet report results.csv                      a table to paste into a README
  ricochet report results.csv --update README.md --columns input,answer,time
  ricochet report new.csv --baseline old.csv       speed-ups, and any changed answer
  ricochet report times.csv --by solver,size --plot times.svg
  ricochet report sweep.csv --by size,robots,goals --plot sweep.png
  ricochet report sweep.csv --by threads --where goals=1
  ricochet report shard-*.csv --csv all.csv        one summary of all the shards
  ricochet report trace.csv --plot bounds.svg      the bounds against time")]
pub struct Arguments {
    /// Summaries that `batch` wrote, or traces
    #[arg(value_name = "CSV", required = true)]
    summaries: Vec<PathBuf>,
    /// What each line of the table stands for. A second key makes a grid, and a third makes several
    #[arg(long, value_enum, value_name = "KEY,...", value_delimiter = ',', ignore_case = true)]
    by: Vec<Grouping>,
    /// Show only the rows with this value of a key, such as goals=2 or size=16,32. It may be repeated
    #[arg(long = "where", value_name = "KEY=VALUE", conflicts_with = "csv")]
    filters: Vec<Filter>,
    /// A heading for the table and the plot
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Show only these columns, by their titles, such as input,answer,time
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    columns: Vec<String>,
    /// Write the table between the lines <!-- ricochet --> and <!-- /ricochet --> of this file
    #[arg(long, value_name = "FILE.md")]
    update: Option<PathBuf>,
    /// The name in those two lines
    #[arg(long, value_name = "NAME", requires = "update", default_value = "ricochet")]
    section: String,
    /// Compare with an earlier summary, or another solver's table of `file,cost,seconds`
    #[arg(long, value_name = "CSV")]
    baseline: Option<PathBuf>,
    /// Exit with 1 if an answer contradicts the baseline or another summary, or no row matches the baseline
    #[arg(long)]
    strict: bool,
    /// Also exit with 1 if a row, or all together, took over this many times as long as in the baseline
    #[arg(long, value_name = "RATIO", requires_all = ["strict", "baseline"], value_parser = ratio)]
    slower_than: Option<f64>,
    /// Draw the times in the chart that suits --by: FILE.svg or FILE.png
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    /// Draw this chart instead
    #[arg(long, value_enum, requires = "plot", ignore_case = true)]
    panel: Option<Panel>,
    /// Also write the merged summary
    #[arg(long, value_name = "MERGED.csv")]
    csv: Option<PathBuf>,
}

pub fn run(arguments: &Arguments, out: &mut dyn Write) -> Result<Exit> {
    let Arguments { summaries, baseline, plot, csv, update, .. } = arguments;
    let summaries = &wildcards::expanded(summaries);
    let view = View {
        columns: arguments.columns.clone(),
        panel: arguments.panel,
        title: arguments.title.clone(),
        ..View::by(&arguments.by)?
    };
    let image = plot.as_deref().map(Image::of).transpose()?;
    let inputs: Vec<&Path> = summaries.iter().chain(baseline).map(PathBuf::as_path).collect();
    let claim = |path: &Option<PathBuf>, content| {
        path.as_deref().map(|it| Destination::new(it, content, &inputs)).transpose()
    };
    let plot = claim(plot, Content::Picture)?;
    let csv = claim(csv, Content::Table(crate::table::Table::Summary))?;
    let update = claim(update, Content::Text)?;

    let mut report = Report::read(summaries)?;
    if let Some(path) = baseline {
        report.compare_with(path)?;
    }
    report.keep_only(&arguments.filters)?;
    // All is made before anything is written, so that a wrong flag changes no file.
    let table = report.markdown(&view)?;
    let picture = image.map(|image| report.plot(&view, image)).transpose()?;
    let updated = update.as_ref().map(|it| arguments.updated(it.path(), &table)).transpose()?;
    if let Some(csv) = csv {
        report.write_summary(&csv)?;
    }
    if let Some((plot, bytes)) = plot.zip(picture) {
        plot.write(|out| out.write_all(&bytes))?;
    }
    match update.zip(updated) {
        Some((file, text)) => {
            file.write(|out| out.write_all(text.as_bytes()))?;
            note!("updated {}", file.path().display());
        }
        None => unless_closed(out.write_all(table.as_bytes()))?,
    }
    if arguments.strict {
        let contradictions = report.contradictions()?;
        ensure!(contradictions == 0, "{} found", counted(contradictions, "contradiction"));
        if let Some(failure) = report.failure(arguments.slower_than)? {
            bail!(failure);
        }
    }
    Ok(Exit::Answered)
}

fn ratio(text: &str) -> Result<f64> {
    let ratio = text.trim_end_matches(['x', '×']).parse().ok().filter(|&it: &f64| it >= 1.0);
    ratio.context("give a number of at least 1, such as 1.2 for a fifth slower")
}

impl Arguments {
    fn updated(&self, path: &Path, table: &str) -> Result<String> {
        let text = std::fs::read_to_string(path).map_err(blame(path))?;
        Ok(replace_section(&text, &self.section, table).map_err(blame(path))?)
    }
}
