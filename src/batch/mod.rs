//! Whole folders in one run: in parallel, within the limits, and safe to interrupt and resume.
//!
//! ```
//! use ricochet::Limits;
//! use ricochet::batch::{Batch, Event};
//!
//! let mut costs = Vec::new();
//! let tally = Batch::new(["mazes"]).run(&Limits::new(), |event| {
//!     if let Event::Row(answer) = event {
//!         costs.push(answer.cost.clone());
//!     }
//! })?;
//! assert_eq!(tally.rows(), costs.len() as u64);
//! # Ok::<(), ricochet::Error>(())
//! ```
//!
//! `discover` finds the inputs, and each becomes a `job` of `tasks`. The `driver` shares those among the
//! threads, a `solver` answers them for each `entrant`, and the summary's journal records the rows.

mod discover;
mod driver;
mod entrant;
mod expect;
mod frontier;
mod job;
mod lists;
mod monitor;
mod outputs;
mod queue;
mod resume;
mod rival;
mod run;
mod runs;
mod settings;
mod solver;
mod tally;
mod tasks;
mod watch;

pub(crate) use expect::Agreement;
pub(crate) use monitor::Running;
pub use monitor::Snapshot;
pub use settings::{Batch, Event};
pub use tally::Tally;
