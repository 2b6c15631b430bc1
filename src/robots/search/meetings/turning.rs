//! What the relaxed game keeps of the turning rule.
//!
//! The *cross* is the goal's row and column. A robot that starts off it moves along both axes on any way
//! to the goal. One that starts on it has turned once it has rested off it, since it may not stop on the
//! goal before. Until then it is *unturned*. Without this, a robot that starts on the goal would be home
//! at once, and the relaxed game would say nothing.

use crate::Direction;
use crate::robots::search::core::{Game, Grid, axis_flags};

/// Leaving the cross takes one move, or two with one along it.
pub const MOST_MOVES_TO_TURN: u32 = 2;

pub struct Turning<'a> {
    grid: &'a Grid,
    goal: u32,
    /// For each slot, the flags of the axes that it lacks and can only get by leaving the cross.
    owed: Vec<u32>,
}

impl<'a> Turning<'a> {
    /// Barriers take a robot off the cross without a turn, so with them no robot owes one.
    pub fn new(game: &'a Game) -> Self {
        let (grid, goal) = (&*game.grid, game.goals[0].cells[0]);
        let [goal_row, goal_col] = grid.row_and_col(goal);
        let owed = |(slot, &field): (usize, &u32)| {
            let [row, col] = grid.row_and_col(game.cell(field));
            let vertical = if row == goal_row { axis_flags(Direction::South.axis())[0] } else { 0 };
            let horizontal =
                if col == goal_col { axis_flags(Direction::East.axis())[0] } else { 0 };
            let applies = game.must_turn() && game.is_straight() && game.may_claim(slot);
            if applies { (vertical | horizontal) & !field } else { 0 }
        };
        Self { grid, goal, owed: game.start.iter().enumerate().map(owed).collect() }
    }

    /// A real state's robot is unturned if its field lacks one of these flags.
    pub fn owed(&self, slot: usize) -> u32 {
        self.owed[slot]
    }

    /// Whether a robot is unturned after a move to `cell`. `None` if it may not stop there.
    #[inline]
    pub fn after_move(&self, is_unturned: bool, cell: u32) -> Option<bool> {
        if is_unturned { (cell != self.goal).then(|| self.is_on_cross(cell)) } else { Some(false) }
    }

    pub fn is_on_cross(&self, cell: u32) -> bool {
        let ([row, col], goal) = (self.grid.row_and_col(cell), self.grid.row_and_col(self.goal));
        row == goal[0] || col == goal[1]
    }

    /// The moves by walls alone from a cell of the cross, for a robot that has to leave the cross first.
    /// `onward` gives the moves from there.
    pub fn distance(&self, cell: u32, onward: &dyn Fn(u32) -> u32) -> u32 {
        let ends = |from: u32| {
            let ends =
                Direction::ALL.map(|way| self.grid.advance(from, way, self.grid.run(from, way)));
            ends.into_iter().filter(|&end| end != self.goal)
        };
        let leave = |from: u32| {
            let off_cross = ends(from).filter(|&end| !self.is_on_cross(end));
            off_cross.map(|end| 1 + onward(end)).min().unwrap_or(u16::MAX.into())
        };
        let along = ends(cell).filter(|&end| self.is_on_cross(end));
        along.map(|end| 1 + leave(end)).fold(leave(cell), u32::min)
    }
}
