//! Optimal solvers for Ricochet Robots puzzles and for mazes with breakable walls.
//!
//! An answer is either proven, or says plainly that a [limit](Limits) came first.
//!
//! **Start with [`Puzzle::solve`](robots::Puzzle::solve)**, or for a maze with a
//! [`Router`](maze::Router). This builds a board, solves it, and plays the solution:
//!
//! ```
//! use std::time::Duration;
//!
//! use ricochet::robots::{Cell, Options, Puzzle};
//! use ricochet::{Direction, Limits};
//!
//! let mut puzzle = Puzzle::new(3, 4)?;
//! puzzle.add_robot('A', Cell::new(1, 1))?;
//! puzzle.add_robot('B', Cell::new(3, 1))?;
//! puzzle.add_wall(Cell::new(2, 2), Direction::East)?;
//! puzzle.add_goal(Some('A'), Cell::new(1, 3))?;
//! assert_eq!(puzzle.legal_moves().len(), 4);
//!
//! let limits = Limits::new().time(Duration::from_secs(10));
//! let report = puzzle.solve(&Options::new().max_moves(30), &limits)?;
//! let solution = report.outcome.solution().expect("it is solved in time");
//! assert_eq!((solution.len(), solution.to_string()), (3, "BE BN AE".into()));
//!
//! for &step in solution {
//!     puzzle = puzzle.step(step)?;
//! }
//! assert!(puzzle.is_solved());
//! # Ok::<(), ricochet::Error>(())
//! ```
//!
//! With the feature `batch`, this solves many in parallel, and prints a table:
//!
//! ```
//! use ricochet::Limits;
//! use ricochet::batch::Batch;
//! use ricochet::robots::{Deal, Puzzle};
//!
//! let mut batch = Batch::new(["puzzles/course"]);
//! batch.add_puzzle(&Puzzle::read("puzzles/examples/tiny.txt")?)?;
//! for draw in 0..10 {
//!     batch.add_puzzle(&Deal::random(1, draw, 4)?.puzzle())?;
//! }
//! let rows = batch.rows(&Limits::new(), |_| {})?;
//! for row in &rows {
//!     println!("{:30} {:>10} {:?}", row.file, row.words(), row.seconds);
//! }
//! assert_eq!((rows.len(), rows[8].words()), (19, "3".into()));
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
#[cfg(feature = "batch")]
mod table;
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
