//! The robot search. `docs/search.md` explains the whole, and each folder's `mod.rs` its own part.
//!
//! Each of these may use those above it, and no other:
//!
//! | Folder | Holds |
//! |---|---|
//! | `game` | The board, the robots and the rules, in the search's terms |
//! | `batch` | Many states at once: their layout, their moves and their keys |
//! | `bound` | Lower bounds on the moves that are left |
//! | `astar` | The search core, which takes any lower bound |
//! | `refute` | Arguments that a puzzle has no solution, or falls apart |
//! | `upper` | Searches for any solution, which follow guides and prove nothing |
//! | `methods` | The ways to work on a puzzle, behind one interface |
//!
//! `solve` is the way in. It has `schedule` share time and memory among the methods, by the rule in
//! `turns` and the numbers in `tuning`. `reach` makes maps with the core, and `hardest` solves every start at once.

mod beams;
mod core;
pub(super) mod hardest;
mod meetings;
mod methods;
mod plain;
mod prices;
mod reach;
mod refutations;
mod schedule;
mod solve;
mod tables;
#[cfg(test)]
mod tests;
mod tuning;

pub use self::core::AllSolutions;
pub(super) use reach::reach;
pub(super) use solve::solve;
pub(super) use tuning::Tuning;
