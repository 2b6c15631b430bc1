//! What the rest sees of the core's search.

use super::bound::{ConsistentBound, LowerBound};
use super::game::State;
use super::listing::AllSolutions;
use crate::Stop;
use crate::limits::Budget;

/// Which states make up a round, and by which bound. All the passes of a search take the same kind.
#[derive(Clone, Copy)]
pub enum Order<'a> {
    /// Those of one depth plus bound. This is A*.
    BestFirst(&'a dyn ConsistentBound),
    /// Those of one depth whose depth plus bound is within the limit. Any lower bound will do.
    ///
    /// A state with fewer than `near` moves left may be one over the limit. Such states are few, and a bound
    /// mostly becomes exact only near the goal. So this tends to find a solution of one more move too.
    BreadthFirst { bound: &'a dyn LowerBound, limit: u32, near: u32 },
}

impl<'a> Order<'a> {
    pub fn bound(self) -> &'a dyn LowerBound {
        match self {
            Self::BestFirst(bound) => bound,
            Self::BreadthFirst { bound, .. } => bound,
        }
    }
}

/// A search from a game's start, whichever key it packs its states into.
pub trait Search: Send {
    /// The round that is under way. No state that is yet to arrive takes fewer moves.
    fn round(&self) -> u32;

    /// The states visited. Under IDA*, one may count several times.
    fn states(&self) -> usize;

    fn is_round_over(&self) -> bool;

    /// Moves on to the next round if this one is over. False if every state has been visited.
    fn has_work(&mut self) -> Result<bool, Stop>;

    /// Makes room for so many states at once, which spares the table its growing.
    fn reserve(&mut self, states: usize) -> Result<(), Stop>;

    /// Runs one pass of the current round, and returns how many states it has added.
    fn pass(&mut self, order: Order, ends_at_arrival: bool) -> Result<usize, Stop>;

    /// Whether a state meets every goal, in as many moves as the round.
    fn has_arrival(&self) -> bool;

    fn take_arrivals(&mut self) -> Vec<State>;

    /// About so many of the stored states, evenly spread.
    fn sample(&self, count: usize) -> Vec<State>;

    /// The solution that ends in the first arrival, or with `wants_all` those that end in any.
    fn trace(&self, wants_all: bool, budget: &Budget) -> Result<AllSolutions, Stop>;

    fn is_ida_star(&self) -> bool;

    /// Makes room after a pass has failed for lack of memory, and fails if no more can be made.
    ///
    /// The first time, it drops every state and starts again as IDA*. The early rounds are cheap, and
    /// fill the table with true depths. Later it halves the table. That leaves about
    /// `bytes_for_others` free.
    fn use_less_memory(
        &mut self,
        bound: &dyn LowerBound,
        bytes_for_others: usize,
    ) -> Result<(), Stop>;

    /// What is slow to free. It borrows nothing, so that another thread may do that.
    fn into_garbage(self: Box<Self>) -> Box<dyn Send>;
}
