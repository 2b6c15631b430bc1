//! Prices on stops, for several goals: a Lagrangian bound, which charges for all the blockers at once, and
//! the search under it. Besides the core and the schedule, it needs `tables`, whose bound it raises.
//!
//! Each robot goes home alone, and may stop anywhere. But for a stop that needs a blocker it *pays* a
//! price, and every other robot *earns* that price for resting on the blocker's cell.
//!
//! Say that A is one move from home, by a stop that needs a blocker. B is home, and would take two moves to
//! go to the blocker's cell and back. The rook bound is 1 + 0. At the price 2, A's way costs 1 + 2, and B's
//! costs 0 whether it stays or goes. So the bound is 3. A higher price is not allowed, as it would pay B for
//! going round in circles.
//!
//! `bound` has the proof, `training` looks for good prices, `ways` makes them exact, and `method` searches.

mod bound;
mod method;
#[cfg(test)]
mod tests;
mod training;
mod tuning;
mod ways;

pub use method::priced;
pub use tuning::PriceTuning;
