//! Where an input comes from: a file, standard input, or the argument itself.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use ricochet::robots::{Deal, Puzzle};
use ricochet::{Error, Input, Kind, Limits};
use xxhash_rust::xxh3::Xxh3Default;

use super::exit::BadInput;
use super::machine;

pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub fn open(path: &Path) -> io::Result<Box<dyn Read + Send>> {
    Ok(if is_stdin(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}

/// Names the input in an error.
pub fn blame<E: Into<Error>>(path: &Path) -> impl FnOnce(E) -> BadInput {
    move |error| {
        let name =
            if is_stdin(path) { "standard input".into() } else { path.display().to_string() };
        BadInput { name, error: error.into() }
    }
}

/// A reader that fingerprints what passes through it.
pub struct Hashed<R> {
    reader: R,
    hasher: Xxh3Default,
}

impl<R: Read> Hashed<R> {
    pub fn new(reader: R) -> Self {
        Self { reader, hasher: Xxh3Default::new() }
    }

    /// The fingerprint of what has been read. Its prefix keeps it text in a spreadsheet.
    pub fn fingerprint(&self) -> String {
        format!("xxh3:{:016x}", self.hasher.digest())
    }
}

impl<R: Read> Read for Hashed<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.reader.read(buffer)?;
        self.hasher.update(&buffer[..len]);
        Ok(len)
    }
}

/// The puzzle of `solve`, `check` and `convert`.
#[derive(clap::Args)]
pub struct PuzzleSource {
    /// A puzzle file in any supported format, a game ID, or `-` for standard input
    #[arg(value_name = "PUZZLE")]
    pub path: PathBuf,
    /// Give a game ID the diagonal barriers that are printed on its tiles
    #[arg(long, visible_alias = "diagonals")]
    barriers: bool,
}

impl PuzzleSource {
    /// The puzzle, and the fingerprint of its text.
    pub fn read(&self, limits: &Limits) -> Result<(Puzzle, String), BadInput> {
        machine::waiting(|| self.try_read(limits)).map_err(blame(&self.path))
    }

    fn try_read(&self, limits: &Limits) -> Result<(Puzzle, String), Error> {
        let word = self.path.as_os_str().as_encoded_bytes();
        let is_position = || {
            word.starts_with(b"!")
                || word.contains(&b'+') && !word.iter().any(|b| b"./\\".contains(b))
        };
        let reader = match open(&self.path) {
            Err(_) if is_position() => Box::new(io::Cursor::new(word.to_vec())),
            opened => opened?,
        };
        let mut reader = Hashed::new(reader);
        let input = Input::open(&mut reader)?;
        let puzzle = if input.kind() == Kind::GameIds {
            deal_puzzle(&input.deal(limits)?, self.barriers)?
        } else {
            input.puzzle(limits)?
        };
        Ok((puzzle, reader.fingerprint()))
    }
}

pub fn deal_puzzle(deal: &Deal, with_barriers: bool) -> Result<Puzzle, Error> {
    if with_barriers { deal.puzzle_with_barriers() } else { Ok(deal.puzzle()) }
}
