//! The rules, one state and one move at a time. This is the plain version of `expand`.
//!
//! The turning rule only forbids moves, so every bound and proof holds under it. Barriers change
//! where a slide ends, so an argument that follows rows and columns needs [`Game::is_straight`].

use super::game::{FLAG_BITS, Game, State};
use super::grid::Colour;
use crate::Direction;

/// The turning rule's flags: a bit for each axis along which the robot has moved, and then a bit
/// for each axis on the robot that moved last.
pub(super) const AXES_USED: u32 = 0b0011;
pub(super) const LAST_AXIS: u32 = 0b1100;
const _: () = assert!((AXES_USED | LAST_AXIS) >> FLAG_BITS == 0);

/// The flags that a move in this direction sets: in [`AXES_USED`], and in [`LAST_AXIS`].
pub(super) const fn axis_flags(way: Direction) -> [u32; 2] {
    [1 << way.axis(), 1 << way.axis() << AXES_USED.count_ones()]
}

impl Game {
    pub fn must_turn(&self) -> bool {
        self.flag_bits > 0
    }

    /// Whether every slide is straight, and the same for every robot.
    pub fn is_straight(&self) -> bool {
        self.grid.barriers.is_empty()
    }

    pub fn colour(&self, slot: usize) -> Colour {
        self.grid.barriers.values().map(|barrier| barrier.robot).find(|&it| it == self.names[slot])
    }

    /// Under the turning rule, only a robot that could claim the goal remembers its axes, which
    /// saves states.
    pub fn may_claim(&self, slot: usize) -> bool {
        self.aims[0].slot.is_none_or(|owner| owner == slot)
    }

    /// Whether a state that has a robot on each goal also satisfies the turning rule.
    pub fn has_turned(&self, state: &[u32]) -> bool {
        let arrived = |&field: &u32| self.cell(field) == self.aims[0].cells[0];
        !self.must_turn() || state.iter().any(|f| arrived(f) && f & AXES_USED == AXES_USED)
    }

    /// Every legal move's result, which is not made canonical.
    pub fn successors(&self, state: &[u32]) -> impl Iterator<Item = State> {
        let moves = (0..self.robots()).flat_map(|slot| Direction::ALL.map(|way| (slot, way)));
        moves.filter_map(|(slot, way)| self.play(state, slot, way))
    }

    pub fn play(&self, state: &[u32], slot: usize, way: Direction) -> Option<State> {
        let end = self.slide(state, slot, way)?;
        let mut next = State::from_slice(state);
        next[slot] = end << self.flag_bits;
        if self.must_turn() {
            let ([axis, last_axis], may_claim) = (axis_flags(way), self.may_claim(slot));
            let used = if may_claim { state[slot] & AXES_USED | axis } else { 0 };
            let arrives_straight = may_claim && end == self.aims[0].cells[0] && used != AXES_USED;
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
        let (mut cell, mut way, mut first_bend) = (start, first_way, None);
        loop {
            let free_steps = others().map(|other| grid.gap(cell, way, other) - 1);
            let steps = free_steps.fold(grid.run(cell, way), u32::min);
            let Some((bend, barrier)) = grid.barrier_within(cell, way, steps) else {
                let end = grid.advance(cell, way, steps);
                return (steps > 0 && end != start).then_some(end);
            };
            (cell, way) = (bend, barrier.deflect(self.names[slot], way));
            if first_bend == Some((cell, way)) {
                return None;
            }
            first_bend = first_bend.or(Some((cell, way)));
        }
    }
}
