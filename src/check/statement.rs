//! What an output can say about a puzzle, in whatever words.

use crate::Number;
use crate::robots::{Move, Reach};

pub(super) enum Statement {
    /// The next move of the current solution.
    Move(Move),
    /// The same, with the robot named by the first letter of its colour.
    ColourMove(Move),
    /// The same in a PDDL plan, whose steps and stop must follow.
    Go(Move),
    /// One of those, in lower case.
    Action(String),
    /// The current solution is over, and is said to have this many moves.
    End(Option<u64>),
    /// There are so many shortest solutions, of this length.
    Count(Number, Option<u64>),
    /// There is no solution: within a cap, or at all.
    Denial(Option<u64>),
    /// The position looks like this.
    Board(String),
    /// A map begins, of this robot or of any.
    Map(Option<char>),
    MapRow(Vec<Reach>),
}

pub(super) type Listener<'a> = dyn FnMut(Statement) -> Result<(), crate::Error> + 'a;
