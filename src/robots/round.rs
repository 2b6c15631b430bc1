//! What the turning rule remembers of the moves of a round.

use super::{Move, Robot};

/// The moves that have led to a position within one round of the game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Round {
    /// Where the robots stood before the first of them.
    pub start: Vec<Robot>,
    /// Each with the axis along which its robot came to rest. Only a barrier makes that differ from
    /// the one along which it set off.
    pub moves: Vec<(Move, usize)>,
}
