//! When the arguments are tried. Even these cost more than an easy deal does.

/// A board counts as having at least so many cells. Most deals end soon after they have paid for their own,
/// and hardly any is unsolvable.
pub const LEAST_INSPECTED_CELLS: usize = 1 << 13;
/// Once there is a solution, the resting cells can only split the board into rooms, which they seldom do.
/// So they wait this many times as long.
pub const WAIT_FOR_ROOMS: usize = 4;

/// The search backwards looks at so many positions along with the resting cells.
pub const FEW_POSITIONS_BACK: usize = 1 << 12;
/// Its own tries: the positions that each looks at, and its fee. A position takes the work of 16 states, and
/// each failure makes the next try less likely to pay.
pub const TRIES_BACK: [(usize, usize); 4] =
    [(1 << 15, 1 << 19), (1 << 17, 1 << 22), (1 << 19, 1 << 25), (1 << 21, 1 << 28)];

#[derive(Clone, Debug)]
pub struct RefutationTuning {
    /// Finding where the robots could ever rest takes about as long as this many states a cell.
    pub states_per_cell: usize,
}

impl Default for RefutationTuning {
    fn default() -> Self {
        Self { states_per_cell: 2 }
    }
}
