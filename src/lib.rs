//! Optimal solvers for Ricochet Robots puzzles and for mazes with breakable walls.
//!
//! An answer is either proven, or says plainly that a [limit](Limits) came first.
//!
//! ```
//! use std::time::Duration;
//!
//! use ricochet::Limits;
//! use ricochet::robots::{Options, Puzzle};
//!
//! let puzzle: Puzzle = "0765+42+2E21BD0F+93".parse()?;
//! let limits = Limits::new().time(Duration::from_secs(10));
//! let report = puzzle.solve(&Options::new().max_moves(30), &limits)?;
//! if let Some(solution) = report.outcome.solution() {
//!     println!("{} moves: {solution}", solution.moves().len());
//! }
//! # Ok::<(), ricochet::Error>(())
//! ```
//!
//! - [`robots`] builds, solves and replays puzzles.
//! - [`maze`] builds mazes and finds their cheapest paths.
//! - [`Input`] reads either from a file in any supported format.
//!
//! The library never prints or exits. Depend on it with `default-features = false` to leave out
//! the command and its dependencies.

mod dice;
mod direction;
mod error;
mod hardware;
mod input;
mod limits;
pub mod maze;
pub mod robots;
mod text;

pub use direction::Direction;
pub use error::{Error, Fault, Place};
pub use input::{Input, Kind};
pub use limits::{Cancel, Limits, Occupied, Progress, Stop};
pub use text::Line;
