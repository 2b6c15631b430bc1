//! What ends a search.

use crate::robots::search::core::AllSolutions;
use crate::robots::search::refutations::Room;

pub enum Proof {
    /// The best solution that is known is a shortest one.
    BoundsMeet,
    /// One shortest solution, or all of them if they are wanted.
    Solved(AllSolutions),
    /// The puzzle falls into these parts, which are quicker to solve apart.
    Apart(Vec<Room>),
    Unsolvable,
    OverMaxMoves,
}
