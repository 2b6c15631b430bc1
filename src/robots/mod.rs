//! Ricochet Robots: puzzles, their formats, and optimal solutions.
//!
//! A robot slides until a wall or another robot stops it, and that is one move. Start from a
//! [`Puzzle`], and call [`solve`](Puzzle::solve) or [`reach`](Puzzle::reach).

mod board;
mod deal;
mod edit;
pub(crate) mod format;
mod generate;
mod hardest;
mod history;
mod outcome;
mod play;
mod puzzle;
mod reach;
mod replay;
mod search;
mod slides;
mod solution;
mod solve;
mod target;
mod tiles;
mod wanted;

pub(crate) use board::check_size;
pub use board::{Barrier, Cell, Lean};
pub use deal::Deal;
pub use edit::{Edits, GoalChoice};
pub use generate::PuzzleRecipe;
pub use hardest::Hardest;
pub use history::Event;
pub(crate) use history::{EventKind, History};
pub use outcome::{Options, Outcome, Report};
pub use puzzle::{Goal, Puzzle, Robot};
pub use reach::{Reach, ReachMap};
pub use replay::{IllegalMove, Replay};
pub use search::AllSolutions;
pub use solution::{Move, Solution};
pub use target::{Shape, Target};
pub use tiles::Tile;
pub use wanted::Wanted;
