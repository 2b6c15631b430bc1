//! Where an input comes from: a file, standard input, or the argument itself.

use std::io::Cursor;
use std::path::{Path, PathBuf};

use ricochet::answer::{Origin, PuzzleQuestion};
use ricochet::robots::Puzzle;
use ricochet::{Error, Input, Kind, Limits};

use super::exit::blame;
use super::interrupt;

/// The input of `solve`, `check` and `convert`.
#[derive(clap::Args)]
pub struct Source {
    /// A file in any supported format, a game ID, or `-` for standard input
    #[arg(value_name = "PUZZLE")]
    pub path: PathBuf,
    /// Give a game ID the diagonal barriers that are printed on its tiles
    #[arg(long, visible_alias = "diagonals")]
    barriers: bool,
}

impl Source {
    /// Reads the puzzle, and notes in the question how it was set up.
    pub fn puzzle(
        &self,
        input: Input,
        asked: &mut PuzzleQuestion,
        limits: &Limits,
    ) -> Result<Puzzle, Error> {
        if input.kind() != Kind::GameIds {
            return input.puzzle(limits);
        }
        let deal = input.deal(limits)?;
        asked.barriers = self.barriers && deal.has_barriers();
        if asked.barriers { deal.puzzle_with_barriers() } else { Ok(deal.puzzle()) }
    }
}

/// Opens the file, or the position that stands in place of its name, for `take`.
pub fn read<T>(
    path: &Path,
    take: impl FnOnce(Input) -> Result<T, Error>,
) -> Result<(T, Origin), Error> {
    let word = path.as_os_str().as_encoded_bytes();
    let is_position = || {
        word.starts_with(b"!") || word.contains(&b'+') && !word.iter().any(|b| b"./\\".contains(b))
    };
    let read = || match ricochet::open(path) {
        Err(_) if is_position() => Origin::read(path, Cursor::new(word), take),
        opened => Origin::read(path, opened?, take),
    };
    interrupt::waiting(read).map_err(blame(path))
}
