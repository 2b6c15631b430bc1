//! Optimal solvers for Ricochet Robots puzzles and for mazes with breakable walls.
//!
//! An answer is either proven, or says plainly that a [limit](Limits) came first.
//!
//! **Start with [`Puzzle::solve`](robots::Puzzle::solve)**, or for a maze with a
//! [`Router`](maze::Router).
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
//! - [`robots`] builds, edits, solves and replays puzzles.
//! - [`maze`] builds mazes and finds their cheapest paths.
//! - [`Input`] reads either from a file in any supported format.
//! - [`answer`] and [`render`] are for front ends: they ask and print as the command does.
//!
//! The library never prints or exits. Depend on it with `default-features = false` to leave out
//! the command, and add what you need:
//!
//! | Feature | Adds |
//! |---|---|
//! | `serde` | `Serialize` and `Deserialize`, and JSON in `render` |
//! | `pictures` | SVG in `render`, and PNG of mazes |
//! | `raster` | PNG of puzzles |
//! | `check` | `check`, which judges a program's output |
//! | `batch` | `batch` and `summary`, for whole folders, with `check` |
//! | `report` | `report`, for tables and plots of summaries |
//! | `system` | `Limits::process_memory` and `machine_memory` |

// The command uses all that is private, so a build with it shows what is dead.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

pub mod answer;
#[cfg(feature = "batch")]
pub mod batch;
#[cfg(feature = "check")]
pub mod check;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "batch")]
mod destination;
mod dice;
mod direction;
mod error;
mod hardware;
mod input;
mod kind;
mod limits;
pub mod maze;
mod number;
pub mod render;
#[cfg(feature = "report")]
pub mod report;
pub mod robots;
#[cfg(feature = "serde")]
mod serialization;

#[cfg(feature = "batch")]
pub mod summary;
mod text;
mod units;

#[cfg(feature = "cli")]
pub use cli::run_command;
#[cfg(feature = "batch")]
pub(crate) use destination::{Content, Destination};
pub use direction::Direction;
pub use error::{Error, Fault};
pub use input::Input;
pub use kind::Kind;
pub use limits::{Cancel, Limits, Progress, Stop};
pub use number::Number;
pub(crate) use {input::open, text::Line};
