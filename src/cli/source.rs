//! Where an input comes from: a file, standard input, or the argument itself.

use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};

use crate::answer::Origin;
use crate::maze::Legend;
use crate::robots::Puzzle;
use crate::robots::format::game_id;
use crate::{Error, Input};

use super::exit::blame;
use super::interrupt;
use super::question::EditFlags;

/// The input of `solve`, `check` and `convert`.
#[derive(clap::Args)]
pub struct Source {
    /// A file in any supported format, a game ID or its four tiles' digits, or `-` for standard input
    #[arg(value_name = "PUZZLE")]
    pub path: PathBuf,
    #[command(flatten)]
    pub edits: EditFlags,
}

/// Four digits alone are the tiles of a board that has no robots yet.
fn word_of_tiles(path: &Path) -> Option<String> {
    Puzzle::of_tiles(path.to_str()?).ok().map(|board| board.to_string())
}

/// Whether it could be a dump, a link or a game ID in place of a file's name.
pub fn is_position(path: &Path) -> bool {
    let word = path.as_os_str().as_encoded_bytes();
    word.starts_with(b"!")
        || word.starts_with(b"roboyard:")
        || word.starts_with(b"https://roboyard.")
        || word.contains(&b'+') && !word.iter().any(|b| b"./\\".contains(b))
        || path.to_str().is_some_and(game_id::are_all_spaced)
}

/// Opens the file, or the position that stands in place of its name, for `take`.
pub fn read<T>(
    path: &Path,
    legend: Legend,
    take: impl FnOnce(Input) -> Result<T, Error>,
) -> Result<(T, Origin), Error> {
    let open = || -> std::io::Result<Box<dyn Read + Send>> {
        match crate::open(path) {
            Err(_) if is_position(path) => Ok(Box::new(path.as_os_str().as_encoded_bytes())),
            Err(_) if let Some(board) = word_of_tiles(path) => Ok(Box::new(Cursor::new(board))),
            opened => Ok(opened?),
        }
    };
    let read = || Origin::read(path, open()?, legend, take);
    interrupt::waiting(read).map_err(blame(path))
}
