//! The flags of `batch`.

use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use anyhow::Context;
use ricochet::maze::{Cost, Query, Spot};

use crate::cli::answer::Question;
use crate::cli::resources::{LimitFlags, duration};
use crate::cli::summary::Mode;

/// Solve every puzzle and maze in some files and folders, in parallel
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ricochet batch puzzles mazes --csv results.csv
  ricochet batch boards --csv night.csv --time-limit 10min --resume --progress 60s
  ricochet batch puzzles --csv times.csv --one-at-a-time --repeat 5
  ricochet batch deals --expect answers.csv --solutions out > results.csv")]
pub struct Arguments {
    /// Files and folders, or `-` for standard input
    #[arg(value_name = "PATH", required = true)]
    pub paths: Vec<PathBuf>,
    /// Write the summary here, row by row [default: standard output, at the end]
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    /// Write what `solve` or `maze` would print into a mirror of the input tree
    #[arg(long, value_name = "DIR")]
    pub solutions: Option<PathBuf>,
    /// Check the answers against an earlier summary, or a table of `file,moves`
    #[arg(long, value_name = "ANSWERS.csv")]
    pub expect: Option<PathBuf>,
    /// Print a plain line of progress at this interval, such as 60s
    #[arg(long, value_name = "TIME", value_parser = duration)]
    pub progress: Option<Duration>,
    /// Keep the finished rows of the summary, and solve only the rest
    #[arg(long, requires = "csv")]
    pub resume: bool,
    /// Also run again the rows that hit a limit, even if it is no larger now
    #[arg(long, requires = "resume")]
    pub retry: bool,
    /// Take only part I of N of the inputs, counted from 1
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
    /// Give each row the whole machine, for timing
    #[arg(long)]
    pub one_at_a_time: bool,
    /// Solve each row N times, and record the median and the spread
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    pub repeat: Option<u32>,
    #[command(flatten)]
    pub question: Question,
    /// Give game IDs the diagonal barriers that are printed on their tiles
    #[arg(long, visible_alias = "diagonals")]
    pub barriers: bool,
    #[command(flatten)]
    pub maze: MazeFlags,
    #[command(flatten)]
    pub limits: LimitFlags,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Maze options")]
pub struct MazeFlags {
    /// What breaking brick adds to a step, in a maze that has no queries of its own
    #[arg(long, value_name = "COST", default_value_t = Query::new().brick)]
    #[arg(allow_negative_numbers = true)]
    brick_cost: Cost,
    /// The same for adobe
    #[arg(long, value_name = "COST", default_value_t = Query::new().adobe)]
    #[arg(allow_negative_numbers = true)]
    adobe_cost: Cost,
    /// The first cell of the path: its number from 0, or `last`
    #[arg(long, value_name = "CELL", default_value_t = Query::new().start)]
    #[arg(allow_negative_numbers = true)]
    start: Spot,
    /// The last cell of the path
    #[arg(long, value_name = "CELL", default_value_t = Query::new().end)]
    #[arg(allow_negative_numbers = true)]
    end: Spot,
    /// Ask every maze these queries: BRICK_COST ADOBE_COST START END, one to a line
    #[arg(long, value_name = "FILE")]
    pub queries: Option<PathBuf>,
}

impl MazeFlags {
    pub fn query(&self) -> Query {
        Query::new().brick(self.brick_cost).adobe(self.adobe_cost).start(self.start).end(self.end)
    }
}

impl Arguments {
    pub fn mode(&self) -> Mode {
        if self.one_at_a_time { Mode::OneAtATime } else { Mode::SideBySide }
    }
}

#[derive(Clone, Copy)]
pub struct Shard {
    number: usize,
    count: usize,
}

impl Shard {
    /// The sorted inputs are dealt out in turn, so that neighbours of like size are spread evenly.
    pub fn has(self, index: usize) -> bool {
        index % self.count + 1 == self.number
    }
}

impl FromStr for Shard {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        let read = || {
            let (number, count) = text.split_once('/')?;
            let (number, count) = (number.trim().parse().ok()?, count.trim().parse().ok()?);
            (1..=count).contains(&number).then_some(Self { number, count })
        };
        read().context("write I/N with I from 1 to N, such as 2/8")
    }
}
