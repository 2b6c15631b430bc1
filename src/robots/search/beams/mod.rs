//! Beams: searches for *some* short solution. Besides the core and the schedule, they need `tables`, to
//! drop what cannot beat the best solution.
//!
//! A beam is a breadth-first search that keeps only the most promising states for each number of moves. With
//! a width of 2, of children whose *guide* estimates 7, 4, 9 and 5 moves, those with 4 and 5 go on. It may
//! lose every shortest solution, so it proves nothing. In return a guide may overestimate, and states are told
//! apart by fingerprints.
//!
//! `method` runs every [`Beam`](attempt::Beam). `move_beam` takes single moves, and may prefer those that have
//! `novelty`. `meeting_beam` goes from one meeting to the next, and so is not lost on the long ways of a large
//! board. Their guides are `tolls`, `steps` and, for many goals, `sums`. A `stage` takes many goals one at a
//! time. `shorten` and `stretches` tighten what a beam has found.

mod attempt;
mod estimator;
mod meeting_beam;
mod meeting_children;
mod method;
mod move_beam;
mod novelty;
mod rank;
mod shorten;
mod sieve;
mod stage;
mod steps;
mod stretches;
mod sum_children;
mod sums;
#[cfg(test)]
mod tests;
mod toll_distances;
mod tolls;
mod tuning;
mod walk;

pub use attempt::{Attempt, Context, Guide};
pub use method::finders;
pub use move_beam::{MoveBeam, Steering};
pub use tuning::BeamTuning;
