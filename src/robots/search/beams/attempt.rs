//! What the beams have in common: their task, their guide, and their moves.

use fearless_simd::Level;

use crate::dice::Dice;
use crate::limits::Budget;
use crate::robots::Move;
use crate::robots::search::core::{Columns, Game, LowerBound, State};
use crate::{Direction, Stop};

/// Tells which states are the more promising. It is no [`LowerBound`], so no exact search can take it.
pub trait Guide: Send + Sync {
    /// Fills in the batch's column of bounds with estimates, which are zero just on the goals.
    fn estimate(&self, level: Level, states: &mut Columns);

    /// How many times as long a state takes under this guide as under a simple one.
    fn work_per_state(&self) -> usize {
        1
    }
}

/// A move of the robot in a slot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SlotMove {
    pub slot: u8,
    pub way: Direction,
}

/// What a beam is to do.
#[derive(Clone, Copy, Default)]
pub struct Attempt {
    /// About the most states that it keeps for each number of moves.
    pub width: usize,
    /// Each salt breaks ties in another way.
    pub salt: u64,
    /// A bit for each slot that a beam over meetings leaves where it is.
    pub frozen: u32,
}

impl Attempt {
    pub fn new(width: usize, dice: &mut Dice) -> Self {
        Self { width, salt: dice.below(u32::MAX as usize) as u64, frozen: 0 }
    }

    pub fn may_move(&self, slot: usize) -> bool {
        self.frozen >> slot & 1 == 0
    }
}

/// What a step of a beam works with.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub game: &'a Game,
    pub bound: &'a dyn LowerBound,
    /// Only solutions of fewer moves than this are wanted.
    pub cutoff: u32,
    pub budget: &'a Budget<'a>,
}

/// What a step of a beam has come to.
#[derive(Default)]
pub struct Advance {
    pub work: usize,
    pub solution: Option<Vec<SlotMove>>,
    pub is_over: bool,
}

pub type Advanced = Result<Advance, Stop>;

/// One attempt to find a solution.
pub trait Beam: Send {
    /// Works for some milliseconds.
    fn step(&mut self, context: Context) -> Advanced;
}

impl Game {
    /// The moves as a user reads them, up to the first that solves the puzzle.
    pub fn named(&self, moves: &[SlotMove]) -> Vec<Move> {
        let mut state = Some(self.start.clone());
        let is_needed = |step: &&SlotMove| {
            let before = state.take().filter(|state| !self.is_solved(state));
            state = before.and_then(|state| self.play(&state, step.slot.into(), step.way));
            state.is_some()
        };
        let named = |step: &SlotMove| Move {
            robot: self.names[usize::from(step.slot)],
            direction: step.way,
        };
        moves.iter().take_while(is_needed).map(named).collect()
    }

    /// The other way round, in a game that tells all the robots apart.
    pub fn by_slots(&self, moves: &[Move]) -> Vec<SlotMove> {
        let by_slot = |step: &Move| {
            let slot = self.names.iter().position(|&name| name == step.robot)?;
            Some(SlotMove { slot: slot as u8, way: step.direction })
        };
        moves.iter().filter_map(by_slot).collect()
    }

    /// The state after these moves, if they are all legal.
    pub fn play_all(&self, state: &[u32], moves: &[SlotMove]) -> Option<State> {
        moves.iter().try_fold(State::from_slice(state), |state, step| {
            self.play(&state, step.slot.into(), step.way)
        })
    }
}

/// Appends the steps that lead to `node`. `link` gives a node's parent and the step from there, unless it is the first.
#[inline]
pub fn append_way<N, T>(way: &mut Vec<T>, mut node: N, link: impl Fn(N) -> Option<(N, T)>) {
    let first = way.len();
    while let Some((parent, step)) = link(node) {
        way.push(step);
        node = parent;
    }
    way[first..].reverse();
}

/// The same as a list of its own.
pub fn way_to<N, T>(node: N, link: impl Fn(N) -> Option<(N, T)>) -> Vec<T> {
    let mut way = Vec::new();
    append_way(&mut way, node, link);
    way
}
