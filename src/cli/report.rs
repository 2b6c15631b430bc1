//! `ricochet report`: summaries as a Markdown table and a plot.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use ricochet::render::Image;
use ricochet::report::{Grouping, Report};
use ricochet::{Content, Destination};

use super::exit::{Exit, usage};

/// Merge batch summaries into a Markdown table, and compare or plot them
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ricochet report results.csv                      a table to paste into a README
  ricochet report new.csv --baseline old.csv       speed-ups, and any changed answer
  ricochet report shard-*.csv --csv all.csv --by size --plot times.svg")]
pub struct Arguments {
    /// Summaries that `batch` wrote
    #[arg(value_name = "CSV", required = true)]
    summaries: Vec<PathBuf>,
    /// What each line of the table stands for
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    by: By,
    /// Compare with an earlier summary, or another solver's table of `file,cost,seconds`
    #[arg(long, value_name = "CSV")]
    baseline: Option<PathBuf>,
    /// Draw the times, and the baseline's beside them
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    /// Also write the merged summary
    #[arg(long, value_name = "MERGED.csv")]
    csv: Option<PathBuf>,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum By {
    #[default]
    Input,
    Folder,
    Size,
    Robots,
    Goals,
    Moves,
}

pub fn run(arguments: &Arguments, out: &mut dyn Write) -> Result<Exit> {
    let Arguments { summaries, baseline, plot, csv, by } = arguments;
    if let Some(plot) = plot {
        let is_svg = Image::of(plot).is_ok_and(|image| image == Image::Svg);
        ensure!(is_svg, usage(format!("the picture {} must end in .svg", plot.display())));
    }
    let inputs: Vec<&Path> = summaries.iter().chain(baseline).map(PathBuf::as_path).collect();
    let claim = |path: &Option<PathBuf>, content| {
        path.as_deref().map(|it| Destination::new(it, content, &inputs)).transpose()
    };
    let (plot, csv) = (claim(plot, Content::Picture)?, claim(csv, Content::Summary)?);
    let grouping = match by {
        By::Input => Grouping::Input,
        By::Folder => Grouping::Folder,
        By::Size => Grouping::Size,
        By::Robots => Grouping::Robots,
        By::Goals => Grouping::Goals,
        By::Moves => Grouping::Moves,
    };
    let mut report = Report::read(summaries)?;
    baseline.iter().try_for_each(|path| report.compare_with(path))?;
    csv.iter().try_for_each(|csv| report.write_summary(csv))?;
    plot.iter().try_for_each(|plot| plot.write(|out| report.write_plot(grouping, out)))?;
    report.write_markdown(grouping, out)?;
    Ok(Exit::Answered)
}
