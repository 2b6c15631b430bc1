//! `ricochet generate`: random puzzles, deals and mazes, from a seed.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail};
use ricochet::maze::MazeRecipe;
use ricochet::robots::{Deal, Options, Outcome, Puzzle, PuzzleRecipe};

use super::exit::{Exit, Usage, cannot};
use super::machine::INTERRUPT;
use super::resources::{LimitFlags, Resources};
use super::source::deal_puzzle;
use super::units::counted;

/// Make random puzzles, board-game deals or mazes. A seed gives the same files on every machine
#[derive(clap::Subcommand)]
#[command(after_help = "\
Examples:
  ricochet generate deal --seed 1 --count 100 --out deals
  ricochet generate puzzle --rows 64 --cols 64 --robots 6 --count 10 --out large
  ricochet generate maze --rows 20 --cols 30 > maze.txt")]
pub enum Arguments {
    Puzzle(Puzzles),
    Deal(Deals),
    Maze(Mazes),
}

/// Boards of any size, with corners like those of the printed game
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  ricochet generate puzzle --rows 32 --cols 32 --goals 2 --solvable --count 10 --out puzzles"
)]
pub struct Puzzles {
    #[command(flatten)]
    size: Size,
    /// The number of robots, up to 26
    #[arg(long, value_name = "N", default_value_t = 4)]
    robots: usize,
    /// The number of goals
    #[arg(long, value_name = "N", default_value_t = 1)]
    goals: usize,
    /// The share of the cells that get an L-shaped corner [default: one in 15]
    #[arg(long, value_name = "SHARE", visible_alias = "wall-density")]
    density: Option<f64>,
    #[command(flatten)]
    series: Series,
    #[command(flatten)]
    filter: Filter,
}

/// Positions of the board game, from its printed tiles
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  ricochet generate deal --seed 7 --count 20 --min-moves 14 --out deep"
)]
pub struct Deals {
    /// The number of robots
    #[arg(long, value_name = "4|5", default_value_t = 4, value_parser = clap::value_parser!(u8).range(4..=5))]
    robots: u8,
    /// Include the diagonal barriers of the tiles that have them
    #[arg(long, visible_alias = "diagonals")]
    barriers: bool,
    #[command(flatten)]
    series: Series,
    #[command(flatten)]
    filter: Filter,
}

/// Mazes in which every cell can be reached
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  ricochet generate maze --rows 50 --cols 50 --extra-openings 0 --out mazes"
)]
pub struct Mazes {
    #[command(flatten)]
    size: Size,
    /// The share of the joined pairs that have no wall, in ratio to the next two
    #[arg(long, value_name = "SHARE", default_value_t = 3.0)]
    none: f64,
    /// The share that have brick
    #[arg(long, value_name = "SHARE", default_value_t = 2.0)]
    brick: f64,
    /// The share that have adobe
    #[arg(long, value_name = "SHARE", default_value_t = 1.0)]
    adobe: f64,
    /// The share of the other pairs that are joined too, to make cycles. 0 gives a perfect maze
    #[arg(long, value_name = "SHARE", default_value_t = 0.25, visible_alias = "cycles")]
    extra_openings: f64,
    /// Leave every pair to --extra-openings, so that some cells may be out of reach
    #[arg(long)]
    unconnected: bool,
    #[command(flatten)]
    series: Series,
}

#[derive(clap::Args)]
struct Size {
    /// The number of rows
    #[arg(long, value_name = "N", default_value_t = 16)]
    rows: u32,
    /// The number of columns
    #[arg(long, value_name = "N", default_value_t = 16)]
    cols: u32,
}

#[derive(clap::Args)]
struct Series {
    /// Chooses the series
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How many files to make
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    count: u32,
    /// The folder for the files [default: one, on standard output]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Overwrite files of the same names
    #[arg(long)]
    force: bool,
}

#[derive(clap::Args)]
struct Filter {
    /// Keep only puzzles that are proven solvable
    #[arg(long)]
    solvable: bool,
    /// Keep only solvable puzzles that need at least N moves
    #[arg(long, value_name = "N")]
    min_moves: Option<usize>,
    /// Give up after this many draws in a row that are not kept
    #[arg(long, value_name = "N", default_value_t = 100_000)]
    max_draws: usize,
    #[command(flatten)]
    limits: LimitFlags,
}

pub fn run(arguments: &Arguments, out: &mut dyn Write) -> Result<Exit> {
    let usage = |error: ricochet::Error| anyhow::Error::new(Usage(error.to_string()));
    match arguments {
        Arguments::Puzzle(Puzzles {
            size: Size { rows, cols },
            robots,
            goals,
            density,
            series,
            filter,
        }) => {
            let recipe = PuzzleRecipe::new(*rows, *cols).robots(*robots).goals(*goals);
            let recipe = density.iter().fold(recipe, |recipe, &density| recipe.density(density));
            let draws = (0..).map(|draw| recipe.puzzle(series.seed, draw).map_err(usage));
            series.write(
                &format!("puzzle-{rows}x{cols}-r{robots}-g{goals}"),
                filter.apply(draws),
                out,
            )
        }
        Arguments::Deal(Deals { robots, barriers, series, filter }) => {
            let deals =
                (0..).map_while(|draw| Deal::random(series.seed, draw, (*robots).into()).ok());
            // A deal with a robot on a barrier is dealt again.
            let draws = deals.filter_map(|deal| deal_puzzle(&deal, *barriers).ok()).map(Ok);
            series.write(&format!("deal-r{robots}"), filter.apply(draws), out)
        }
        Arguments::Maze(mazes @ Mazes { size: Size { rows, cols }, series, .. }) => {
            let recipe = MazeRecipe::new(*rows, *cols)
                .shares(mazes.none, mazes.brick, mazes.adobe)
                .extra_openings(mazes.extra_openings)
                .connected(!mazes.unconnected);
            let draws = (0..).map(|draw| recipe.maze(series.seed, draw).map_err(usage));
            series.write(&format!("maze-{rows}x{cols}"), draws, out)
        }
    }
}

impl Filter {
    /// The draws that pass. They end only at Ctrl-C.
    fn apply(
        &self,
        mut draws: impl Iterator<Item = Result<Puzzle>>,
    ) -> impl Iterator<Item = Result<Puzzle>> {
        let resources = Resources::new(&self.limits);
        let mut next = move || {
            for puzzle in draws.by_ref().take(self.max_draws) {
                let puzzle = puzzle?;
                if INTERRUPT.is_cancelled() {
                    return Ok(None);
                } else if self.keeps(&puzzle, &resources)? {
                    return Ok(Some(puzzle));
                }
            }
            bail!(
                "none of {} draws in a row passed the filter; ask for less, or raise --max-draws",
                self.max_draws
            )
        };
        std::iter::from_fn(move || next().transpose())
    }

    fn keeps(&self, puzzle: &Puzzle, resources: &Resources) -> Result<bool> {
        if !self.solvable && self.min_moves.is_none() {
            return Ok(true);
        }
        let least = self.min_moves.unwrap_or(0);
        Ok(match puzzle.solve(&Options::new(), &resources.clock(Duration::ZERO).rest())?.outcome {
            Outcome::Solved { solution, .. } => solution.moves().len() >= least,
            Outcome::GaveUp { lower_bound, best: Some(_), .. } if lower_bound >= least as u64 => {
                true
            }
            Outcome::GaveUp { stop, .. } => {
                note!(
                    "warning: a draw was left out undecided ({stop}), and another machine may keep it"
                );
                false
            }
            _ => false,
        })
    }
}

impl Series {
    fn write(
        &self,
        stem: &str,
        items: impl Iterator<Item = Result<impl Display>>,
        out: &mut dyn Write,
    ) -> Result<Exit> {
        let mut items = items.take(self.count as usize);
        let Some(folder) = &self.out else {
            anyhow::ensure!(self.count == 1, Usage("--count needs --out DIR".into()));
            let Some(item) = items.next() else { return Ok(Exit::Interrupted) };
            write!(out, "{}", item?)?;
            return Ok(Exit::Answered);
        };
        let paths = (0..self.count)
            .map(|index| folder.join(format!("{stem}-s{}-{index:05}.txt", self.seed)));
        if let Some(taken) =
            paths.clone().find(|path| !self.force && path.symlink_metadata().is_ok())
        {
            bail!(
                "{} exists, so nothing was written; use another --seed or --out, or --force",
                taken.display()
            );
        }
        fs::create_dir_all(folder).map_err(cannot("create", folder))?;
        let mut written = 0;
        for (path, item) in paths.zip(items) {
            let item = item?;
            let created = if self.force { File::create(&path) } else { File::create_new(&path) };
            let mut file = BufWriter::new(created.map_err(cannot("create", &path))?);
            write!(file, "{item}").and_then(|()| file.flush()).map_err(cannot("write", &path))?;
            written += 1;
        }
        note!("wrote {} to {}", counted(written, "file"), folder.display());
        Ok(if written == self.count as usize { Exit::Answered } else { Exit::Interrupted })
    }
}
