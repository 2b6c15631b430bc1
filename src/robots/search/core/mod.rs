//! The search core: A* in rounds, on all the threads, under any [`LowerBound`].
//!
//! `rounds` plans the passes, and each thread's `worker` descends through the states that are due.
//! They wait in the `agenda`, and are known again by `visited`, or by `transpositions` when memory is
//! short. `trace` and `listing` lead from the arrivals to solutions.
//!
//! It may use `game`, `batch` and `bound`. Only this folder is compiled for each width of key.

mod agenda;
mod bound;
mod game;
mod listing;
mod open_table;
mod rounds;
mod search;
mod trace;
mod transpositions;
mod vector;
mod visited;
mod worker;

use super::tuning::Tuning;
use crate::limits::Budget;
pub use bound::{LowerBound, Rooks, drop_from, intern};
pub use game::{
    CellMap, Colour, Crossings, FAR, Game, Grid, LAST_AXIS, LastMove, NO_TRACK, SlotGoal, State,
    Step, Track, axis_flags, distance, mix,
};
pub use listing::AllSolutions;
use rounds::{Rounds, key_bits};
pub use search::{Order, Search};
use vector::WideKey;
pub use vector::{Cells, Columns, Extra, expand, unrolled};

/// A search whose keys are of the narrowest type that holds the game's nodes.
pub fn start_search<'a>(
    game: &'a Game,
    order: Order,
    bound: &dyn LowerBound,
    budget: &'a Budget,
    tuning: &'a Tuning,
) -> Box<dyn Search + 'a> {
    match game.node_bits() - game.state_bits() + key_bits(game, tuning) {
        0..=64 => Box::new(Rounds::<u64>::new(game, order, bound, budget, tuning)),
        65..=128 => Box::new(Rounds::<u128>::new(game, order, bound, budget, tuning)),
        _ => Box::new(Rounds::<WideKey>::new(game, order, bound, budget, tuning)),
    }
}
