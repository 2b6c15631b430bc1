//! The flags of `generate`.

use std::path::PathBuf;

use crate::robots::Wanted;

use crate::cli::limits::LimitFlags;

pub const ABOUT: &str =
    "Make random puzzles, board-game deals or mazes. A seed gives the same files on every machine";

#[derive(clap::Subcommand)]
#[command(about = ABOUT, after_help = "\
Examples:
  ricochet generate deal --seed 1 --count 100 --out deals
  ricochet generate puzzle --rows 64 --cols 64 --robots 6 --count 10 --out large
  ricochet generate puzzle --size 16,32,64 --robots 2,4,8 --count 10 --out sweep
  ricochet generate puzzle --starts-of 0765+42+2E21BD0F+93 --moves 20 --count 5 --out hard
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
    pub size: Size,
    /// The number of robots, up to 26, or a list such as 2,4,8
    #[arg(long, value_name = "N", default_value = "4", value_delimiter = ',')]
    pub robots: Vec<usize>,
    /// The number of goals, or a list
    #[arg(long, value_name = "N", default_value = "1", value_delimiter = ',')]
    pub goals: Vec<usize>,
    /// The share of the cells that get an L-shaped corner, or a list. About 0.18 is the most that fit
    /// [default: one in 15]
    #[arg(long, value_name = "SHARE", visible_alias = "wall-density", value_delimiter = ',')]
    pub density: Vec<f64>,
    /// Keep the board and the goal of this position, and draw the starts: of exactly --moves, or
    /// else the hardest. Up to 16 by 16, with up to four robots
    #[arg(long, value_name = "POSITION")]
    #[arg(conflicts_with_all = ["rows", "cols", "size", "robots", "goals", "density", "min_moves", "unique", "unsolvable"])]
    pub starts_of: Option<PathBuf>,
    #[command(flatten)]
    pub series: Series,
    #[command(flatten)]
    pub filter: Filter,
}

/// Positions of the board game, from its printed tiles
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  ricochet generate deal --seed 7 --count 20 --min-moves 14 --out deep"
)]
pub struct Deals {
    /// The number of robots
    #[arg(long, value_name = "4|5", default_value_t = 4, value_parser = clap::value_parser!(u8).range(4..=5))]
    pub robots: u8,
    /// Include the diagonal barriers of the tiles that have them
    #[arg(long, visible_alias = "diagonals")]
    pub barriers: bool,
    #[command(flatten)]
    pub series: Series,
    #[command(flatten)]
    pub filter: Filter,
}

/// Mazes in which every cell can be reached
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  ricochet generate maze --rows 50 --cols 50 --extra-openings 0 --out mazes"
)]
pub struct Mazes {
    #[command(flatten)]
    pub size: Size,
    /// The share of the joined pairs that have no wall, in ratio to the next two
    #[arg(long, value_name = "SHARE", default_value_t = 3.0)]
    pub none: f64,
    /// The share that have brick
    #[arg(long, value_name = "SHARE", default_value_t = 2.0)]
    pub brick: f64,
    /// The share that have adobe
    #[arg(long, value_name = "SHARE", default_value_t = 1.0)]
    pub adobe: f64,
    /// The share of the other pairs that are joined too, to make cycles. 0 gives a perfect maze
    #[arg(long, value_name = "SHARE", default_value_t = 0.25, visible_alias = "cycles")]
    pub extra_openings: f64,
    /// Leave every pair to --extra-openings, so that some cells may be out of reach
    #[arg(long)]
    pub unconnected: bool,
    #[command(flatten)]
    pub series: Series,
}

#[derive(clap::Args)]
pub struct Size {
    /// The number of rows
    #[arg(long, value_name = "N", default_value_t = 16)]
    pub rows: u32,
    /// The number of columns
    #[arg(long, value_name = "N", default_value_t = 16)]
    pub cols: u32,
    /// Both at once, or a list, such as 16,32,20x30
    #[arg(long, value_delimiter = ',', value_parser = sides, conflicts_with_all = ["rows", "cols"])]
    size: Vec<(u32, u32)>,
}

#[derive(clap::Args)]
pub struct Series {
    /// Chooses the series
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// How many files to make, of each kind
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    pub count: u32,
    /// The folder for the files [default: one, on standard output]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Overwrite files of the same names
    #[arg(long)]
    pub force: bool,
}

#[derive(clap::Args)]
pub struct Filter {
    /// Keep only puzzles that are proven solvable
    #[arg(long)]
    pub solvable: bool,
    /// Keep only solvable puzzles that need at least N moves
    #[arg(long, value_name = "N")]
    pub min_moves: Option<u64>,
    /// Keep only puzzles that need exactly N moves
    #[arg(long, value_name = "N", conflicts_with = "min_moves")]
    pub moves: Option<u64>,
    /// Keep only puzzles that have one shortest solution
    #[arg(long)]
    unique: bool,
    /// Keep only puzzles that are proven to have no solution
    #[arg(long, conflicts_with_all = ["solvable", "min_moves", "moves", "unique"])]
    unsolvable: bool,
    /// Give up after this many draws in a row that are not kept
    #[arg(long, value_name = "N", default_value_t = 100_000)]
    pub max_draws: usize,
    #[command(flatten)]
    pub limits: LimitFlags,
}

impl Size {
    /// The rows and the columns of each board.
    pub fn list(&self) -> Vec<(u32, u32)> {
        if self.size.is_empty() { vec![(self.rows, self.cols)] } else { self.size.clone() }
    }
}

fn sides(text: &str) -> Result<(u32, u32), std::num::ParseIntError> {
    let (rows, cols) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    Ok((rows.trim().parse()?, cols.trim().parse()?))
}

impl Filter {
    pub fn wanted(&self) -> Wanted {
        let Self { solvable, unsolvable, min_moves, moves, unique, .. } = *self;
        Wanted { solvable, unsolvable, min_moves, moves, unique }
    }
}
