//! The robot search. `docs/search.md` explains the whole, and each folder's `mod.rs` its own part.
//!
//! | Part | Holds | Uses |
//! |---|---|---|
//! | `core` | The game, the rook bound and the recursive search. Start here | |
//! | `schedule` | Time and memory, for methods that it knows only by their trait | `core` |
//! | `plain` | The core's search as a method | Both, as do all below |
//! | `tables` | Higher bounds, which the methods share | |
//! | `refutations` | Arguments that a puzzle has no solution, or falls apart | |
//! | `prices` | A bound for several goals, and the search under it | `tables` |
//! | `beams` | Searches for any solution, which prove nothing | `tables` |
//! | `meetings` | The search for large boards | `tables`, `beams` |
//!
//! `solve` is the way in. `methods` lists what the schedule runs, and `tuning` the parts' numbers. `reach`
//! makes maps with the core, and `hardest` solves every start at once.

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
