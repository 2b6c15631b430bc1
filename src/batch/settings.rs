//! What a batch is told, and what it tells as it runs.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use super::Snapshot;
use crate::answer::{Answer, MazeQuestion, PuzzleQuestion, Shard};
use crate::maze::Maze;
use crate::robots::Puzzle;
use crate::{Error, Fault};

/// The inputs of a run, what is asked of them, and where the answers go.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Batch {
    /// Files and folders, or `-` for standard input.
    pub paths: Vec<PathBuf>,
    /// Patterns such as `*.bak` or `old/*`, for the files and folders that are to be left out.
    pub exclude: Vec<String>,
    /// What is asked of each puzzle.
    pub puzzle_question: PuzzleQuestion,
    /// Ask that for each printed target in turn.
    pub all_targets: bool,
    /// What is asked of each maze. Its query is for a maze that has none of its own.
    pub maze_question: MazeQuestion,
    /// A file of queries to ask of every maze.
    pub queries: Option<PathBuf>,
    /// Where the summary is written, row by row.
    pub csv: Option<PathBuf>,
    /// Keep that summary's finished rows, and answer only the rest.
    pub resume: bool,
    /// Also ask again where a limit was reached, even if it is no larger now.
    pub retry: bool,
    /// Drop the earlier rows of inputs that are gone.
    pub prune: bool,
    /// Where each change of a bound is written.
    pub trace: Option<PathBuf>,
    /// The command of another program, which is to answer in this one's place. It is split into words as
    /// a shell would, and `{}` stands for the input.
    pub program: Option<String>,
    /// That program reads the input on its standard input.
    pub stdin: bool,
    /// It is first run this many times on each input, unmeasured.
    pub warmup: u32,
    /// What the rows call their solver. By default it is the program's file name, or `ricochet`.
    pub solver: Option<String>,
    /// A folder that gets each printed answer, in a mirror of the inputs' tree.
    pub solutions: Option<PathBuf>,
    /// Those files get the moves alone, without the boards.
    pub moves_only: bool,
    /// An earlier summary, or a table of `file,moves`, to check the answers against.
    pub expect: Option<PathBuf>,
    /// Take only this part of the inputs.
    pub(crate) shard: Option<Shard>,
    /// Give each row all the threads, for timing.
    pub one_at_a_time: bool,
    /// Answer each row this many times, and record the median and the spread.
    pub repeat: Option<u32>,
    /// The texts of the puzzles and mazes that have been added, by their names among the paths.
    pub(super) added: HashMap<PathBuf, Arc<[u8]>>,
}

impl Batch {
    /// The plain questions, of all that is under these paths.
    pub fn new(paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        Self { paths: paths.into_iter().map(Into::into).collect(), ..Self::default() }
    }

    /// Adds a puzzle to the inputs. Its rows have `<input N>` for their file. It is an error if it has no robot.
    pub fn add_puzzle(&mut self, puzzle: &Puzzle) -> Result<(), Error> {
        if puzzle.robots().is_empty() {
            return Err(Fault::new("the puzzle has no robots").into());
        }
        self.add_text(puzzle.to_string());
        Ok(())
    }

    /// Adds a maze to the inputs.
    pub fn add_maze(&mut self, maze: &Maze) {
        self.add_text(maze.to_string());
    }

    fn add_text(&mut self, text: String) {
        let name = PathBuf::from(format!("<input {}>", self.paths.len()));
        self.paths.push(name.clone());
        self.added.insert(name, text.into_bytes().into());
    }

    /// Takes only one part of the inputs, such as `2/8`.
    pub fn set_shard(&mut self, shard: &str) -> Result<(), Error> {
        self.shard = Some(shard.parse()?);
        Ok(())
    }
}

/// News of a running batch. It arrives on the thread that called [`Batch::run`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// How far it is. One comes at the start, and then ten a second.
    Progress(&'a Snapshot),
    /// An input or a question is bad. The run goes on.
    Failed(&'a Answer),
    /// At the end, each row of this run, in the summary's order.
    Row(&'a Answer),
    /// The row just passed contradicts the answer that was expected, which is given in words.
    Contradicted(&'a Answer, &'a str),
}
