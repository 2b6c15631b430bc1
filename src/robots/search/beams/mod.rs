//! Searches for *some* short solution. They prove nothing, so they may follow a [`Guide`] that
//! overestimates, and tell states apart by fingerprints.
//!
//! A beam keeps only the most promising states for each number of moves. `move_beam` takes single
//! moves, and may prefer those that have `novelty`. `meeting_beam` goes from one meeting to the next, and
//! so is not lost on the long ways of a large board. Their guides are `tolls` and `steps`. A `stage`
//! takes many goals one at a time. `shorten` then tightens what a beam has found.
//!
//! It may use `game`, `batch` and `bound`, the last only to drop what cannot beat the best solution.

mod attempt;
mod estimator;
mod meeting_beam;
mod meeting_children;
mod method;
mod move_beam;
mod novelty;
mod rank;
mod shorten;
mod stage;
mod steps;
#[cfg(test)]
mod tests;
mod toll_distances;
mod tolls;
mod tuning;
mod walk;

pub use attempt::{Attempt, Context, Guide};
pub use method::finders;
pub use move_beam::MoveBeam;
pub use tuning::BeamTuning;
