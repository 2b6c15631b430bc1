//! The rules, one state and one move at a time. This is the plain version of `expand`.
//!
//! A state is a *field* for each robot's *slot*. A field is the robot's cell, shifted left past the
//! turning rule's flags where that rule is on. Robots that a goal or a barrier names come first.
//! The rest are interchangeable, and a *canonical* state has them sorted.

use std::sync::Arc;

use smallvec::SmallVec;

use super::grid::Grid;
use crate::limits::Budget;
use crate::robots::{Goal, Move, Puzzle};
use crate::{Direction, Stop};

pub(super) type State = SmallVec<[u32; 8]>;

/// The turning rule's flags: a bit for each axis along which the robot has moved, and then a bit
/// for each axis on the robot that moved last.
const AXES_USED: u32 = 0b0011;
const LAST_AXIS: u32 = 0b1100;

/// A goal in the search's terms. It is met on any one of its cells.
#[derive(Clone, Debug)]
pub(super) struct Aim {
    /// `None` for any robot that has no aim of its own.
    pub slot: Option<usize>,
    pub cells: Vec<u32>,
}

#[derive(Clone, Debug)]
pub(super) struct Game {
    pub grid: Arc<Grid>,
    /// The robot in each slot, until a state is made canonical.
    pub names: Vec<char>,
    /// The slot of each robot, in file order.
    pub slots: Vec<usize>,
    pub first_free: usize,
    pub flag_bits: u32,
    pub start: State,
    pub aims: Vec<Aim>,
}

impl Game {
    /// The `goals` are on different cells and for different robots.
    pub fn new(puzzle: &Puzzle, goals: &[Goal], turn: bool, budget: &Budget) -> Result<Self, Stop> {
        let grid = Grid::new(&puzzle.board, budget)?;
        let is_free = |name| {
            goals.iter().all(|goal| goal.robot != Some(name))
                && grid.barriers.values().all(|barrier| barrier.robot != name)
        };
        let mut robots = puzzle.robots.clone();
        robots.sort_by_cached_key(|robot| is_free(robot.name));
        let slot_of = |name| robots.iter().position(|robot| robot.name == name);
        let aim = |goal: &Goal| Aim {
            slot: goal.robot.and_then(slot_of),
            cells: vec![grid.number(goal.cell)],
        };
        let flag_bits = if turn { (AXES_USED | LAST_AXIS).count_ones() } else { 0 };
        Ok(Self {
            names: robots.iter().map(|robot| robot.name).collect(),
            slots: puzzle.robots.iter().filter_map(|robot| slot_of(robot.name)).collect(),
            first_free: robots.partition_point(|robot| !is_free(robot.name)),
            flag_bits,
            start: robots.iter().map(|robot| grid.number(robot.cell) << flag_bits).collect(),
            aims: goals.iter().map(aim).collect(),
            grid: Arc::new(grid),
        })
    }

    /// The same game, with no two robots interchangeable.
    pub fn labelled(&self) -> Self {
        Self { first_free: self.robots(), ..self.clone() }
    }

    pub fn robots(&self) -> usize {
        self.names.len()
    }

    pub fn field_bits(&self) -> u32 {
        self.grid.len().next_power_of_two().ilog2() + self.flag_bits
    }

    pub fn cell(&self, field: u32) -> u32 {
        field >> self.flag_bits
    }

    pub fn must_turn(&self) -> bool {
        self.flag_bits > 0
    }

    /// Whether there are neither barriers nor the turning rule.
    pub fn is_standard(&self) -> bool {
        !self.must_turn() && !self.grid.has_barriers()
    }

    /// The slots that may take an `any` goal.
    pub fn spare_slots(&self) -> impl Iterator<Item = usize> {
        (0..self.robots()).filter(|&slot| self.aims.iter().all(|aim| aim.slot != Some(slot)))
    }

    pub fn canonical(&self, mut state: State) -> State {
        state[self.first_free..].sort_unstable();
        state
    }

    /// Whether a state that has a robot on each goal also satisfies the turning rule.
    pub fn has_turned(&self, state: &[u32]) -> bool {
        let arrived = |&field: &u32| self.cell(field) == self.aims[0].cells[0];
        !self.must_turn() || state.iter().any(|f| arrived(f) && f & AXES_USED == AXES_USED)
    }

    /// The `index`th move in the order of listing, with its slot.
    pub fn nth_move(&self, index: usize) -> Option<(usize, Move)> {
        let slot = *self.slots.get(index / 4)?;
        Some((slot, Move { robot: self.names[slot], direction: Direction::ALL[index % 4] }))
    }

    /// Every legal move's slot and result, which is not made canonical.
    pub fn successors(&self, state: &[u32]) -> impl Iterator<Item = (usize, State)> {
        let moves = (0..self.robots()).flat_map(|slot| Direction::ALL.map(|way| (slot, way)));
        moves.filter_map(|(slot, way)| Some((slot, self.play(state, slot, way)?)))
    }

    pub fn play(&self, state: &[u32], slot: usize, way: Direction) -> Option<State> {
        let end = self.slide(state, slot, way)?;
        let mut next = State::from_slice(state);
        next[slot] = end << self.flag_bits;
        if self.must_turn() {
            let (axis, aim) = (1 << way.axis(), &self.aims[0]);
            let last_axis = axis << AXES_USED.count_ones();
            // Only a robot that could claim the goal remembers its axes, which saves states.
            let may_claim = aim.slot.is_none_or(|owner| owner == slot);
            let used = if may_claim { state[slot] & AXES_USED | axis } else { 0 };
            let arrives_straight = may_claim && end == aim.cells[0] && used != AXES_USED;
            if state[slot] & last_axis != 0 || arrives_straight {
                return None;
            }
            next.iter_mut().for_each(|field| *field &= !LAST_AXIS);
            next[slot] |= used | last_axis;
        }
        Some(next)
    }

    /// Where a slide ends, whatever the turning rule says of it.
    pub fn slide(&self, state: &[u32], slot: usize, first_way: Direction) -> Option<u32> {
        let (grid, start) = (&self.grid, self.cell(state[slot]));
        let others = || state.iter().map(|&field| self.cell(field)).filter(|&cell| cell != start);
        let (mut cell, mut way) = (start, first_way);
        if !grid.has_barriers() {
            let free_steps = others().map(|other| grid.gap(start, way, other) - 1);
            cell = grid.advance(start, way, free_steps.fold(grid.run(start, way), u32::min));
            return (cell != start).then_some(cell);
        }
        while !grid.is_walled(cell, way) && others().all(|at| at != grid.advance(cell, way, 1)) {
            cell = grid.advance(cell, way, 1);
            way = grid.barrier(cell).map_or(way, |barrier| barrier.deflect(self.names[slot], way));
            if (cell, way) == (start, first_way) {
                return None;
            }
        }
        (cell != start && grid.barrier(cell).is_none()).then_some(cell)
    }
}
