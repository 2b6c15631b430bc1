//! The search core: A* in rounds, on all the threads, under any [`LowerBound`].
//!
//! `rounds` plans the passes, and each thread's `worker` descends through the states that are due.
//! They wait in the `agenda`, and are known again by `visited`, or by `transpositions` when memory is
//! short. `trace` and `listing` lead from the arrivals to solutions.
//!
//! It may use `game`, `batch` and `bound`. Only this folder is compiled for each width of key.

mod agenda;
mod listing;
mod open_table;
mod rounds;
mod trace;
mod transpositions;
mod visited;
mod worker;

use super::batch::WideKey;
use super::bound::LowerBound;
use super::game::{Game, State};
use super::tuning::Tuning;
use crate::Stop;
use crate::limits::Budget;
pub use listing::{AllSolutions, Count};
use rounds::Rounds;

/// A search from a game's start, whichever key it packs its states into.
pub trait Search {
    /// The round that is under way. No state that is yet to arrive takes fewer moves.
    fn round(&self) -> u32;

    /// The states visited. One that was forgotten counts again.
    fn states(&self) -> usize;

    fn bytes(&self) -> usize;

    fn is_round_over(&self) -> bool;

    /// Moves on to the next round if this one is over. False if every state has been visited.
    fn has_work(&mut self) -> Result<bool, Stop>;

    /// Runs one pass of the current round.
    fn pass(&mut self, bound: &dyn LowerBound, ends_at_arrival: bool) -> Result<(), Stop>;

    /// Whether a state meets every aim, in as many moves as the round.
    fn has_arrival(&self) -> bool;

    fn take_arrivals(&mut self) -> Vec<State>;

    /// The solution that ends in the first arrival, or with `wants_all` those that end in any.
    fn trace(&self, wants_all: bool, budget: &Budget) -> Result<AllSolutions, Stop>;

    fn forgets(&self) -> bool;

    /// Makes room after a pass has failed for lack of memory, and fails if no more can be made.
    ///
    /// The first time, it drops every state and starts again as IDA*. The early rounds are cheap, and
    /// fill the table with true depths. Later it halves the table.
    fn forget(&mut self, bound: &dyn LowerBound) -> Result<(), Stop>;

    /// What is slow to free. It borrows nothing, so that another thread may do that.
    fn into_garbage(self: Box<Self>) -> Box<dyn Send>;
}

/// A search whose keys are of the narrowest type that holds the game's nodes.
pub fn start_search<'a>(
    game: &'a Game,
    bound: &dyn LowerBound,
    budget: &'a Budget,
    tuning: &'a Tuning,
) -> Box<dyn Search + 'a> {
    match tuning.node_bits(game) {
        0..=64 => Box::new(Rounds::<u64>::new(game, bound, budget, tuning)),
        65..=128 => Box::new(Rounds::<u128>::new(game, bound, budget, tuning)),
        _ => Box::new(Rounds::<WideKey>::new(game, bound, budget, tuning)),
    }
}
