//! The flags of `batch`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::answer::Shard;
use crate::batch::Batch;
use crate::maze::{Cost, Query, Spot};

use crate::cli::limits::{LimitFlags, duration};
use crate::cli::question::{EditFlags, EveryFlags, LegendFlag, PuzzleFlags};
use crate::cli::wildcards;

/// Solve every puzzle and maze in some files and folders, in parallel
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ricochet batch puzzles mazes --csv results.csv
  ricochet batch boards --csv night.csv --time-limit 10min --resume --progress 60s
  ricochet batch puzzles --csv times.csv --one-at-a-time --repeat 5
  ricochet batch puzzles --run 'python3 bfs.py {}' --name bfs --csv times.csv --resume
  ricochet batch deals --expect answers.csv --solutions out > results.csv")]
pub struct Arguments {
    /// Files, folders and patterns such as puzzles/*.txt, or `-` for standard input
    #[arg(value_name = "PATH", required = true)]
    pub paths: Vec<PathBuf>,
    /// Leave out the files and folders that match, such as '*.old' or 'drafts/*'
    #[arg(long, value_name = "GLOB")]
    exclude: Vec<String>,
    /// Write the summary here, row by row [default: standard output, at the end]
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    /// How to print the rows [default: a table on a terminal, else CSV; with --csv, not at all]
    #[arg(long, value_enum, ignore_case = true)]
    pub format: Option<Format>,
    /// Write what `solve` or `maze` would print into a mirror of the input tree
    #[arg(long, value_name = "DIR")]
    pub solutions: Option<PathBuf>,
    /// Write the moves alone there, without the board after each
    #[arg(long, requires = "solutions")]
    moves_only: bool,
    /// Check the answers against an earlier summary, or a table of `file,moves`
    #[arg(long, value_name = "ANSWERS.csv")]
    pub expect: Option<PathBuf>,
    /// Print the progress, and the bounds of each search, at this interval, such as 60s
    #[arg(long, value_name = "TIME", value_parser = duration)]
    pub progress: Option<Duration>,
    /// Keep the finished rows of the summary, and solve only the rest
    #[arg(long, requires = "csv")]
    pub resume: bool,
    /// Also run again the rows that hit a limit, even if it is no larger now
    #[arg(long, requires = "resume")]
    pub retry: bool,
    /// Drop the earlier rows of inputs that are gone
    #[arg(long, requires = "resume")]
    pub prune: bool,
    /// Write each change of a bound here, for `report` to plot
    #[arg(long, value_name = "FILE.csv")]
    pub trace: Option<PathBuf>,
    /// Time and judge another program instead, such as 'python3 bfs.py {}'. No shell is run
    #[arg(long, value_name = "COMMAND", conflicts_with_all = ["trace", "solutions", "hardest", "diagonal"])]
    pub run: Option<String>,
    /// Feed the input to that program's standard input, so that its command needs no {}
    #[arg(long, requires = "run")]
    stdin: bool,
    /// Run that program N times on each input first, unmeasured
    #[arg(long, value_name = "N", requires = "run")]
    warmup: Option<u32>,
    /// What the rows call their solver [default: the program's file name, or ricochet]
    #[arg(long, value_name = "SOLVER")]
    name: Option<String>,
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
    pub question: PuzzleFlags,
    #[command(flatten)]
    every: EveryFlags,
    #[command(flatten)]
    edits: EditFlags,
    /// Add the diagonal barriers that are printed on each board's tiles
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
    /// What breaking brick adds to a step, in a maze that has no queries of its own [default: 5]
    #[arg(long, value_name = "COST", allow_negative_numbers = true)]
    brick_cost: Option<Cost>,
    /// The same for adobe [default: 2]
    #[arg(long, value_name = "COST", allow_negative_numbers = true)]
    adobe_cost: Option<Cost>,
    /// The first cell of the path: its number or ROW,COL, from 0, or `last`. Without a mark, `mark` is the first open cell
    #[arg(long, value_name = "CELL", default_value_t = Spot::Mark)]
    #[arg(allow_negative_numbers = true)]
    start: Spot,
    /// The last cell of the path. Without a mark, `mark` is the last open cell
    #[arg(long, value_name = "CELL", default_value_t = Spot::Mark)]
    #[arg(allow_negative_numbers = true)]
    end: Spot,
    /// Ask every maze these queries: BRICK_COST ADOBE_COST START END, one to a line
    #[arg(long, value_name = "FILE")]
    pub queries: Option<PathBuf>,
    /// Allow diagonal steps of √2, on maps of open and solid cells
    #[arg(long, conflicts_with_all = ["count", "all_solutions"])]
    diagonal: bool,
    #[command(flatten)]
    legend: LegendFlag,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    /// The summary
    Csv,
    /// An object on a line for each row
    Json,
    /// The main columns, for people
    Table,
}

impl Arguments {
    pub fn batch(&self) -> Batch {
        let MazeFlags { brick_cost, adobe_cost, start, end, ref queries, diagonal, ref legend } =
            self.maze;
        let mut batch = Batch::new(wildcards::expanded(&self.paths));
        batch.puzzle_question = self.question.question();
        batch.puzzle_question.barriers = self.barriers;
        batch.puzzle_question.edits = self.edits.edits();
        (batch.all_targets, batch.puzzle_question.hardest) =
            (self.every.all_targets, self.every.hardest);
        batch.maze_question.query = Query::new().start(start).end(end);
        batch.maze_question.set_costs(brick_cost, adobe_cost);
        let (maze, puzzle) = (&mut batch.maze_question, &batch.puzzle_question);
        (maze.all_solutions, maze.limit) = (puzzle.all_solutions, puzzle.limit);
        (maze.count, maze.diagonal) = (puzzle.count, diagonal);
        maze.legend = legend.legend();
        batch.csv = self.csv.clone().filter(|csv| csv != Path::new("-"));
        (batch.queries, batch.solutions) = (queries.clone(), self.solutions.clone());
        (batch.resume, batch.retry) = (self.resume, self.retry);
        batch.prune = self.prune;
        batch.exclude.clone_from(&self.exclude);
        batch.moves_only = self.moves_only;
        batch.trace.clone_from(&self.trace);
        batch.program.clone_from(&self.run);
        batch.solver.clone_from(&self.name);
        (batch.stdin, batch.warmup) = (self.stdin, self.warmup.unwrap_or(0));
        (batch.expect, batch.shard) = (self.expect.clone(), self.shard);
        (batch.one_at_a_time, batch.repeat) = (self.one_at_a_time, self.repeat);
        batch
    }
}
