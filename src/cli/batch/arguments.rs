//! The flags of `batch`.

use std::path::Path;
use std::time::Duration;

use clap::ArgMatches;

use crate::Error;
use crate::batch::Batch;
use crate::cli::exit::usage;
use crate::cli::limits::{LimitFlags, duration};
use crate::cli::question::{EditFlags, EveryFlags, LegendFlag};
use crate::cli::wildcards;
use crate::maze::{Cost, Query, Spot};

pub const ABOUT: &str = "Solve every puzzle and maze in some files and folders, in parallel";

#[derive(clap::Args)]
#[command(about = ABOUT, after_help = "\
Examples:
  ricochet batch puzzles mazes --csv results.csv
  ricochet batch boards --csv night.csv --time-limit 10min --resume --progress 60s
  ricochet batch puzzles --csv times.csv --one-at-a-time --repeat 5
  ricochet batch puzzles --run 'python3 bfs.py {}' --name bfs --run './astar {}' --csv times.csv
  ricochet batch boards --csv sweep.csv --time-limit 5s --skip-larger --threads 1,2,4
  ricochet batch deals --expect answers.csv --solutions out > results.csv")]
pub struct Arguments {
    /// How to print the rows [default: a table on a terminal, else CSV; with --csv, not at all]
    #[arg(long, value_enum, ignore_case = true)]
    pub format: Option<Format>,
    /// Print the progress, and the bounds of each search, at this interval, such as 60s
    #[arg(long, value_name = "TIME", value_parser = duration)]
    pub progress: Option<Duration>,
    /// Time and judge another program instead, such as 'python3 bfs.py {}'. Repeat it for several. A command
    /// may also hold {flags}, or for a maze {brick} {adobe} {start} {end}. No shell is run
    #[arg(long, value_name = "COMMAND", help_heading = "Other programs")]
    #[arg(conflicts_with_all = ["trace", "moves_only", "hardest", "diagonal"])]
    run: Vec<String>,
    /// What the rows call the solver of the --run before it [default: the program's file name, or ricochet]
    #[arg(long, value_name = "SOLVER", help_heading = "Other programs")]
    name: Vec<String>,
    #[command(flatten)]
    pub batch: Batch,
    #[command(flatten)]
    every: EveryFlags,
    #[command(flatten)]
    edits: EditFlags,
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
    /// A line for each row, with its moves
    Moves,
}

impl Arguments {
    /// Gives each `--name` to the `--run` before it. Only the `matches` know their order.
    pub fn name_programs(&mut self, matches: &ArgMatches) -> Result<(), Error> {
        let places = |flag| Vec::from_iter(matches.indices_of(flag).into_iter().flatten());
        let (runs, names) = (places("run"), places("name"));
        let programs = &mut self.batch.programs;
        programs.extend(self.run.iter().map(|command| (command.clone(), None)));
        for (name, place) in self.name.iter().zip(&names) {
            let before = runs.iter().rposition(|run| run < place);
            let named = match before.or((names.len() == 1).then_some(0)) {
                _ if runs.is_empty() => Some(&mut self.batch.solver),
                program => program.map(|program| &mut programs[program].1),
            };
            if named.is_none_or(|named| named.replace(name.clone()).is_some()) {
                return Err(usage("put each --name after its own --run"));
            }
        }
        Ok(())
    }

    pub fn batch(&self) -> Batch {
        let MazeFlags { brick_cost, adobe_cost, start, end, diagonal, ref legend } = self.maze;
        let mut batch = self.batch.clone();
        batch.paths = wildcards::expanded(&batch.paths);
        batch.csv.take_if(|csv| csv == Path::new("-"));
        batch.threads = self.limits.threads.iter().map(|&threads| threads.into()).collect();
        batch.all_targets = self.every.all_targets;
        batch.puzzle_question = self.edits.of(&batch.puzzle_question);
        batch.puzzle_question.hardest = self.every.hardest;
        let (maze, puzzle) = (&mut batch.maze_question, &batch.puzzle_question);
        maze.query = Query::new().start(start).end(end);
        maze.set_costs(brick_cost, adobe_cost);
        (maze.all_solutions, maze.limit) = (puzzle.all_solutions, puzzle.limit);
        (maze.count, maze.diagonal, maze.legend) = (puzzle.count, diagonal, legend.legend());
        batch
    }
}
