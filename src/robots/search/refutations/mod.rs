//! Refutations: arguments that a puzzle has no solution, or falls into smaller ones. Each takes a pass or
//! two over the board instead of a visit to every state. They use only the core and the schedule.
//!
//! Most follow from the `resting_cells`. A lone robot in a corner of an empty 5×5 board can rest on only 4
//! of the 25 cells, so a goal on any other is `impossible`. Two robots on a strip of 1×9 might rest anywhere
//! for all that argument knows, but cannot swap places in this `corridor`.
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
