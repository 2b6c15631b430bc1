//! Lists the solutions along a trail, in order, with the robots' own letters.

use std::sync::Arc;

use num_bigint::BigUint;

use super::game::{Game, State};
use super::trace::Trail;
use crate::robots::{Move, Robot, Solution};
use crate::{Direction, Number};

/// Every shortest solution of a puzzle, held compactly and listed on demand.
#[derive(Clone, Debug)]
pub struct AllSolutions {
    /// The parts of the puzzle that cannot affect each other. Most puzzles have one.
    parts: Vec<Arc<(Game, Trail)>>,
    /// The robots that may move, in the order of listing, each with its part and its slot there.
    movers: Vec<(usize, usize)>,
}

impl AllSolutions {
    pub(crate) fn new(game: Game, trail: Trail) -> Self {
        let movers = game.slots.iter().map(|&slot| (0, slot)).collect();
        Self { parts: vec![Arc::new((game, trail))], movers }
    }

    /// Every way to interleave a solution of each of the `rooms`.
    pub(crate) fn together(rooms: Vec<Self>, robots: &[Robot]) -> Self {
        let parts: Vec<_> = rooms.into_iter().flat_map(|room| room.parts).collect();
        let find = |robot: &Robot| {
            let slot_in = |game: &Game| game.names.iter().position(|&name| name == robot.name);
            parts.iter().enumerate().find_map(|(index, part)| Some((index, slot_in(&part.0)?)))
        };
        Self { movers: robots.iter().filter_map(find).collect(), parts }
    }

    /// How many there are. The same moves in another order count again.
    pub fn count(&self) -> Number {
        let (mut count, mut moves) = (BigUint::from(1u8), 0);
        for (_, trail) in self.parts.iter().map(Arc::as_ref) {
            let fewer = trail.length.min(moves);
            moves += trail.length;
            // The ways to place this part's moves among those before it.
            for placed in 1..=fewer {
                count = count * (moves - fewer + placed) / placed;
            }
            count *= &trail.count;
        }
        Number::of_count(&count)
    }

    /// The solutions in order: robots as they were placed, then north, south, east and west.
    pub fn iter(&self) -> impl Iterator<Item = Solution> + '_ {
        Listing {
            all: self,
            states: self.parts.iter().map(|part| (part.0.start.clone(), 0)).collect(),
            length: self.parts.iter().map(|part| part.1.length as usize).sum(),
            made: Vec::new(),
            moves: Vec::new(),
            next: 0,
        }
    }
}

/// A depth-first walk with its own stack, since a solution may be a million moves long. Every
/// state on the trail leads on to the goal, so the walk meets no dead end.
struct Listing<'a> {
    all: &'a AllSolutions,
    /// Each part's state, and its depth.
    states: Vec<(State, u32)>,
    length: usize,
    /// The index of each move so far, and its part's state before it.
    made: Vec<(usize, State)>,
    moves: Vec<Move>,
    /// The index of the next move to try: four for each mover.
    next: usize,
}

impl Iterator for Listing<'_> {
    type Item = Solution;

    fn next(&mut self) -> Option<Solution> {
        loop {
            let index = self.next;
            self.next += 1;
            if self.moves.len() == self.length && index == 0 {
                self.next = 4 * self.all.movers.len() + 1;
                return Some(self.moves.iter().copied().collect());
            }
            let Some(&(part, slot)) = self.all.movers.get(index / 4) else {
                let (index, before) = self.made.pop()?;
                let state = &mut self.states[self.all.movers[index / 4].0];
                (*state, self.next) = ((before, state.1 - 1), index + 1);
                self.moves.pop();
                continue;
            };
            let ((game, trail), (state, depth)) = (&*self.all.parts[part], &mut self.states[part]);
            let direction = Direction::ALL[index % 4];
            let is_on_trail = |next: &State| {
                trail.depths.get(&game.canonical(next.clone())) == Some(&(*depth + 1))
            };
            if let Some(next) = game.play(state, slot, direction).filter(is_on_trail) {
                self.made.push((index, std::mem::replace(state, next)));
                self.moves.push(Move { robot: game.names[slot], direction });
                (*depth, self.next) = (*depth + 1, 0);
            }
        }
    }
}
