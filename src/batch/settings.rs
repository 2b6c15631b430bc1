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
///
/// Most of its fields are flags of `ricochet batch`, and their words are that command's help.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
#[non_exhaustive]
pub struct Batch {
    /// Files and folders, or `-` for standard input
    #[cfg_attr(feature = "cli", arg(value_name = "PATH", required = true))]
    pub paths: Vec<PathBuf>,
    /// Leave out the files and folders that match, such as '*.old' or 'drafts/*'
    #[cfg_attr(feature = "cli", arg(long, value_name = "GLOB"))]
    pub exclude: Vec<String>,
    /// Write the summary here, row by row
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE"))]
    pub csv: Option<PathBuf>,
    /// Write each printed answer, or each program's output, into a mirror of the input tree
    #[cfg_attr(feature = "cli", arg(long, value_name = "DIR"))]
    pub solutions: Option<PathBuf>,
    /// Write the moves alone there, without the board after each
    #[cfg_attr(feature = "cli", arg(long, requires = "solutions"))]
    pub moves_only: bool,
    /// Check the answers against an earlier summary, or a table of `file,moves`
    #[cfg_attr(feature = "cli", arg(long, value_name = "ANSWERS.csv"))]
    pub expect: Option<PathBuf>,
    /// Keep the finished rows of the summary, and solve only the rest
    #[cfg_attr(feature = "cli", arg(long, requires = "csv"))]
    pub resume: bool,
    /// Also run again the rows that hit a limit, even if it is no larger now
    #[cfg_attr(feature = "cli", arg(long, requires = "resume"))]
    pub retry: bool,
    /// Drop the earlier rows of inputs that are gone or have changed
    #[cfg_attr(feature = "cli", arg(long, requires = "resume"))]
    pub prune: bool,
    /// Write each change of a bound here, for `report` to plot
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE.csv"))]
    pub trace: Option<PathBuf>,
    /// Take only part I of N of the inputs, counted from 1
    #[cfg_attr(feature = "cli", arg(long, value_name = "I/N"))]
    pub(crate) shard: Option<Shard>,
    /// Give each row the whole machine, for timing
    #[cfg_attr(feature = "cli", arg(long))]
    pub one_at_a_time: bool,
    /// Solve each row N times, and record the median and the spread
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    #[cfg_attr(feature = "cli", arg(value_parser = clap::value_parser!(u32).range(1..=1_000_000)))]
    pub repeat: Option<u32>,
    /// Once no board of a size is answered, skip the larger ones with as many robots and goals
    #[cfg_attr(feature = "cli", arg(long, requires = "time_limit"))]
    pub skip_larger: bool,
    /// Ask every maze these queries: BRICK_COST ADOBE_COST START END, one to a line
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE", help_heading = "Maze options"))]
    pub queries: Option<PathBuf>,
    /// Feed the input to each program's standard input, so that its command needs no {}
    #[cfg_attr(feature = "cli", arg(long, requires = "run", help_heading = PROGRAMS))]
    pub stdin: bool,
    /// Run each program N times on each input first, unmeasured
    #[cfg_attr(feature = "cli", arg(long, requires = "run", help_heading = PROGRAMS))]
    #[cfg_attr(feature = "cli", arg(value_name = "N", default_value_t))]
    pub warmup: u32,
    /// The exit codes, besides 0, with which the programs end normally
    #[cfg_attr(feature = "cli", arg(long, requires = "run", help_heading = PROGRAMS))]
    #[cfg_attr(feature = "cli", arg(value_name = "CODE,...", value_delimiter = ','))]
    pub ok_exit: Vec<i32>,
    /// Other programs that are to answer in this one's place: each one's command, and what the rows call it.
    /// A command is split into words as a shell would, and `{}` stands for the input.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub programs: Vec<(String, Option<String>)>,
    /// What the rows call this program's search, in place of `ricochet`.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub solver: Option<String>,
    /// The numbers of threads that were asked for. Several give a row for each, one at a time.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub threads: Vec<usize>,
    /// What is asked of each puzzle.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub puzzle_question: PuzzleQuestion,
    /// Ask that for each printed target in turn.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub all_targets: bool,
    /// What is asked of each maze. Its query is for a maze that has none of its own.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub maze_question: MazeQuestion,
    /// The texts of the puzzles and mazes that have been added, by their names among the paths.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub(super) added: HashMap<PathBuf, Arc<[u8]>>,
}

#[cfg(feature = "cli")]
const PROGRAMS: &str = "Other programs";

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

    pub(crate) fn is_one_at_a_time(&self) -> bool {
        self.one_at_a_time || self.threads.len() > 1
    }

    /// Whether an earlier row on other threads is another row.
    pub(super) fn times_threads(&self) -> bool {
        self.is_one_at_a_time() && !self.threads.is_empty()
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
