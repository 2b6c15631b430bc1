//! Arguments that spare the search from visiting every state: that a puzzle has no solution, or that
//! it falls into smaller ones. Each takes a pass or two over the board.
//!
//! It may use `game`.

mod corridor;
mod crop;
mod impossible;
mod methods;
mod resting_cells;
mod rooms;

pub use crop::cropped;
pub use impossible::{distinct_goals, is_refuted};
pub use methods::{ByRestingCells, BySearchingBackwards};
pub use resting_cells::resting_cells;
pub use rooms::Room;
