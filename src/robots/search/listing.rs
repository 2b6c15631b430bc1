//! Lists the solutions along a trail, in order, with the robots' own letters.

use std::fmt;
use std::sync::Arc;

use num_bigint::BigUint;

use super::game::{Game, State};
use super::trace::Trail;
use crate::robots::{Move, Solution};

/// Every shortest solution of a puzzle, held compactly and listed on demand.
#[derive(Clone, Debug)]
pub struct AllSolutions(Arc<(Game, Trail)>);

impl AllSolutions {
    pub(super) fn new(game: Game, trail: Trail) -> Self {
        Self(Arc::new((game, trail)))
    }

    /// How many there are. The same moves in another order count again.
    pub fn count(&self) -> Count {
        Count(self.0.1.count.clone())
    }

    /// The solutions in order: robots as they were placed, then north, south, east and west.
    pub fn iter(&self) -> impl Iterator<Item = Solution> + '_ {
        Listing::new(&self.0.0, &self.0.1)
    }
}

/// An exact number of solutions, which can pass any machine integer.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Count(BigUint);

impl Count {
    /// The number, if it fits.
    pub fn to_u128(&self) -> Option<u128> {
        u128::try_from(&self.0).ok()
    }

    /// This number less `taken`, or zero.
    #[must_use]
    pub fn saturating_sub(&self, taken: u64) -> Self {
        Self(&self.0 - BigUint::from(taken).min(self.0.clone()))
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A depth-first walk with its own stack, since a solution may be a million moves long. Every
/// state on the trail leads on to the goal, so the walk meets no dead end.
pub(super) struct Listing<'a> {
    game: &'a Game,
    trail: &'a Trail,
    /// The states so far, each with the index of the next move to try.
    stack: Vec<(State, usize)>,
    moves: Vec<Move>,
}

impl<'a> Listing<'a> {
    pub fn new(game: &'a Game, trail: &'a Trail) -> Self {
        Self { game, trail, stack: vec![(game.start.clone(), 0)], moves: Vec::new() }
    }
}

impl Iterator for Listing<'_> {
    type Item = Solution;

    fn next(&mut self) -> Option<Solution> {
        loop {
            let depth = self.stack.len().checked_sub(1)?;
            self.moves.truncate(depth);
            if depth as u32 == self.trail.length {
                self.stack.pop();
                return Some(self.moves.iter().copied().collect());
            }
            let (state, index) = &mut self.stack[depth];
            let Some((slot, step)) = self.game.nth_move(*index) else {
                self.stack.pop();
                continue;
            };
            *index += 1;
            let is_on_trail = |next: &State| {
                self.trail.depths.get(&self.game.canonical(next.clone()))
                    == Some(&(depth as u32 + 1))
            };
            if let Some(next) = self.game.play(state, slot, step.direction).filter(is_on_trail) {
                self.stack.push((next, 0));
                self.moves.push(step);
            }
        }
    }
}
