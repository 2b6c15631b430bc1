//! What the search asks of a lower bound, and the `rook` bound, which every game has.
//!
//! Two facts do most of the work in the proofs of bounds. The least or the greatest of consistent bounds
//! is consistent, and so is a sum of consistent terms that each depend on a different robot.

mod assignment;
mod rook;

use fearless_simd::Level;

use super::game::LastMove;
use super::vector::{Columns, Extra};
use crate::hardware::dispatch;
pub use rook::{Rooks, intern};

/// Never more than the moves that are left.
pub trait LowerBound: Sync {
    /// Fills in the batch's column of bounds.
    fn evaluate(&self, level: Level, states: &mut Columns);

    /// Drops states whose bounds are `end` or more. A state on the goals is left with the bound zero.
    fn keep_below(&self, level: Level, states: &mut Columns, end: u32) {
        self.evaluate(level, states);
        drop_from(level, states, end);
    }

    fn of(&self, level: Level, state: &[u32]) -> u32 {
        let mut batch = Columns::default();
        batch.reset(state.len(), 1);
        batch.push(state, LastMove::NONE);
        self.evaluate(level, &mut batch);
        batch.extra(Extra::Bound)[0]
    }

    /// How many times as long a state takes under this bound as under the rook bound.
    fn work_per_state(&self) -> usize {
        1
    }
}

/// One move lowers it by at most one, and it is zero exactly when every goal has its robot. A best-first
/// search takes no other. It may rise while a search runs, but must never fall.
pub trait ConsistentBound: LowerBound {}

/// Drops the states whose bounds are `end` or more.
pub fn drop_from(level: Level, states: &mut Columns, end: u32) {
    dispatch!(level, simd => states.retain_bounds(simd, 0..end));
}
