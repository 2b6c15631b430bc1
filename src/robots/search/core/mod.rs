//! The core: the game, a lower bound, and a recursive A* search on all the threads. It solves any puzzle
//! by itself, and uses no other part of the search.
//!
//! A state's *depth* is the moves that led to it, and its *bound* is at most the moves that are left. A
//! *round* visits the states whose depth plus bound has one value, and so proves that no solution is
//! that short, or finds one. Take a start with the bound 2:
//!
//! | State | Depth | Bound | Round |
//! |---|--:|--:|--:|
//! | The start | 0 | 2 | 2 |
//! | A child that is nearer | 1 | 1 | 2 |
//! | A child that is no nearer | 1 | 2 | 3 |
//!
//! Round 2 visits the first child, and all that is due below it. If nothing there has the bound 0, two
//! moves are too few. The start has waited meanwhile, and is expanded again in round 3 for its second child.
//!
//! Read it in this order:
//!
//! 1. `game/rules`: what a move is.
//! 2. `bound/rook`: the bound.
//! 3. `recursive_search`: the search.
//! 4. `worker`: which children are due, and where their parents wait (`agenda`).
//! 5. `vector/key` and `visited`: how a state is known again.
//! 6. `rounds`: what happens between the passes of a round.
//! 7. `trace` and `listing`: from the goal back to the solutions.
//!
//! `vector/expand`, `supply`, `open_table`, `wide_table` and `transpositions` only make that faster, or fit
//! in less memory.

mod agenda;
mod bound;
mod game;
mod listing;
mod open_table;
mod recursive_search;
mod rounds;
mod search;
mod supply;
#[cfg(test)]
mod tests;
mod trace;
mod transpositions;
mod tuning;
mod vector;
mod visited;
mod wide_table;
mod worker;

pub use bound::{ConsistentBound, LowerBound, Rooks, drop_from, intern};
pub use game::{
    CellMap, Colour, Crossings, FAR, Game, Grid, LAST_AXIS, LastMove, NO_TRACK, SlotGoal, State,
    Step, Track, Tracks, at_first_need, axis_flags, distance, distinct_goals, mix, spread,
};
pub use listing::AllSolutions;
pub use rounds::start_search;
pub use search::{Order, Search};
pub use tuning::CoreTuning;
pub use vector::{Cells, Columns, Extra, expand, unrolled};
