//! The rules, one state and one move at a time. This is the plain version of `expand`.
//!
//! The turning rule only forbids moves, so every bound and proof holds under it. Barriers change
//! where a slide ends, so an argument that follows rows and columns needs [`Game::is_straight`].

use super::grid::Colour;
use super::{FLAG_BITS, Game, SlotGoal, State};
use crate::Direction;

/// The turning rule's flags: [`AXES_USED`] has the bit of the axis along which the robot last came to
/// rest, or both bits once it has ricocheted. [`LAST_AXIS`] has that axis on the robot that moved last.
pub const AXES_USED: u32 = 0b0011;
pub const LAST_AXIS: u32 = 0b1100;
const _: () = assert!((AXES_USED | LAST_AXIS) >> FLAG_BITS == 0);

/// The flags of an axis: in [`AXES_USED`], and in [`LAST_AXIS`].
pub const fn axis_flags(axis: usize) -> [u32; 2] {
    [1 << axis, 1 << axis << AXES_USED.count_ones()]
}

impl Game {
    pub fn must_turn(&self) -> bool {
        self.flag_bits > 0
    }

    /// Whether every slide is straight, and the same for every robot.
    pub fn is_straight(&self) -> bool {
        self.grid.barriers.is_empty()
    }

    /// The slot's colour, as far as the bounds go.
    pub fn colour(&self, slot: usize) -> Colour {
        let name = self.names[slot];
        let is_named = || self.grid.barriers.values().any(|barrier| barrier.robot == name);
        (self.grid.has_colours() && is_named()).then_some(name)
    }

    /// Under the turning rule, only a robot that could claim the goal remembers its axes, which
    /// saves states.
    pub fn may_claim(&self, slot: usize) -> bool {
        self.goals[0].slot.is_none_or(|owner| owner == slot)
    }

    /// Whether a state that has a robot on each goal also satisfies the turning rule.
    pub fn has_turned(&self, state: &[u32]) -> bool {
        let arrived = |&field: &u32| self.cell(field) == self.goals[0].cells[0];
        !self.must_turn() || state.iter().any(|f| arrived(f) && f & AXES_USED == AXES_USED)
    }

    /// Every legal move's result, which is not made canonical.
    pub fn successors(&self, state: &[u32]) -> impl Iterator<Item = State> {
        let moves = (0..self.robots()).flat_map(|slot| Direction::ALL.map(|way| (slot, way)));
        moves.filter_map(|(slot, way)| self.play(state, slot, way))
    }

    /// Whether every goal has its robot, by all the rules.
    pub fn is_solved(&self, state: &[u32]) -> bool {
        let is_met = |goal: &SlotGoal| {
            let holder = state.iter().position(|&field| self.cell(field) == goal.cells[0]);
            holder.is_some_and(|holder| goal.slot.is_none_or(|slot| slot == holder))
        };
        self.goals.iter().all(is_met) && self.has_turned(state)
    }

    pub fn play(&self, state: &[u32], slot: usize, way: Direction) -> Option<State> {
        let field = self.field_after(state, slot, way)?;
        let mut next: State = state.iter().map(|&field| self.after_other_move(field)).collect();
        next[slot] = field;
        Some(next)
    }

    /// The field of a robot after its own move, if that is legal.
    #[inline]
    pub fn field_after(&self, state: &[u32], slot: usize, way: Direction) -> Option<u32> {
        let (end, last_way) = self.slide_and_last_way(state, slot, way)?;
        if !self.must_turn() {
            return Some(end);
        }
        let flags = self.flags_after(state[slot], slot, way, last_way.axis());
        let arrives = self.may_claim(slot) && end == self.goals[0].cells[0];
        let keeps_axis = state[slot] & axis_flags(way.axis())[1] != 0;
        let is_legal = !keeps_axis && (!arrives || flags & AXES_USED == AXES_USED);
        is_legal.then_some(end << self.flag_bits | flags)
    }

    /// The turning rule's flags of a robot that sets off in this `way`, and comes to rest along an axis.
    #[inline]
    pub fn flags_after(&self, field: u32, slot: usize, way: Direction, resting_axis: usize) -> u32 {
        let [rested, last_axis] = axis_flags(resting_axis);
        let has_ricocheted = field & AXES_USED | axis_flags(way.axis())[0] == AXES_USED;
        let used = if has_ricocheted { AXES_USED } else { rested };
        if self.may_claim(slot) { used | last_axis } else { last_axis }
    }

    /// The field of a robot after another has moved.
    #[inline]
    pub fn after_other_move(&self, field: u32) -> u32 {
        if self.must_turn() { field & !LAST_AXIS } else { field }
    }

    /// Where a slide ends, whatever the turning rule says of it.
    #[inline]
    pub fn slide(&self, state: &[u32], slot: usize, way: Direction) -> Option<u32> {
        self.slide_and_last_way(state, slot, way).map(|(end, _)| end)
    }

    #[inline(always)]
    fn slide_and_last_way(
        &self,
        state: &[u32],
        slot: usize,
        first_way: Direction,
    ) -> Option<(u32, Direction)> {
        let (grid, start) = (&self.grid, self.cell(state[slot]));
        let others = || state.iter().map(|&field| self.cell(field)).filter(|&cell| cell != start);
        if grid.is_walled(start, first_way) {
            return None;
        }
        let (mut cell, mut way, mut first_bend) = (start, first_way, None);
        loop {
            let free_steps = others().map(|other| grid.gap(cell, way, other) - 1);
            let steps = free_steps.fold(grid.run(cell, way), u32::min);
            let Some((bend, barrier)) = grid.barrier_within(cell, way, steps) else {
                let end = grid.advance(cell, way, steps);
                return (steps > 0 && end != start).then_some((end, way));
            };
            (cell, way) = (bend, barrier.deflect(self.names[slot], way));
            if first_bend == Some((cell, way)) {
                return None;
            }
            first_bend = first_bend.or(Some((cell, way)));
        }
    }
}
