//! Refutations: arguments that a puzzle has no solution, or falls into smaller ones. Each takes a pass or
//! two over the board instead of a visit to every state. They use only the core and the schedule.
//!
//! Most follow from the `resting_cells`. On a strip of 9 cells with robots on cells 1 and 2, a robot can
//! rest at either end, and next to the other robot there: on 1, 2, 8 and 9. So a goal on cell 5 is
//! `impossible`. So is one on cell 9 for the first robot, which cannot pass the second in this `corridor`.
//! Robots that never share a track are in different `rooms`, and cells that none can get to are `crop`ped.

mod corridor;
mod crop;
mod impossible;
mod methods;
mod resting_cells;
mod rooms;
#[cfg(test)]
mod tests;
mod tuning;

pub use crop::cropped;
pub use impossible::is_refuted;
pub use methods::refuters;
pub use resting_cells::resting_cells;
pub use tuning::RefutationTuning;
