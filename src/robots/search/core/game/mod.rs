//! A puzzle in the search's terms: its `grid` of cells, the `crossings` of its tracks, the `networks`
//! that barriers make of those, its `rules`, and a lone robot's `distance`s.
//!
//! A state is a *field* for each robot's *slot*. A field is the robot's cell, shifted left past the
//! turning rule's flags where that rule is on. Robots that a goal or a barrier names come first.
//! The rest are interchangeable, and a *canonical* state has them sorted.

mod cell_map;
mod crossings;
pub mod distance;
mod grid;
mod hash;
mod layers;
mod networks;
mod rules;
mod spread;
mod step;
mod track;

use std::sync::{Arc, OnceLock};

use fearless_simd::Level;
use smallvec::SmallVec;

use super::tuning::CoreTuning;
use crate::Stop;
use crate::limits::Budget;
use crate::robots::{Goal, Puzzle};
pub use cell_map::CellMap;
pub use crossings::{Crossings, NO_TRACK};
pub use distance::FAR;
pub use grid::{Colour, Grid, LONG_RUN};
pub use hash::mix;
pub use rules::{AXES_USED, LAST_AXIS, axis_flags};
pub use spread::{Tracks, spread};
pub use step::{IRREGULAR, KIND_BITS, LastMove, PARENT_SHIFT, Step, WAY};
use track::Networks;
pub use track::Track;

/// The room for the turning rule's flags.
pub const FLAG_BITS: u32 = 4;

pub type State = SmallVec<[u32; 8]>;

/// A goal in the search's terms. It is met on any one of its cells.
#[derive(Clone, Debug)]
pub struct SlotGoal {
    /// `None` for any robot that has no goal of its own.
    pub slot: Option<usize>,
    pub cells: Vec<u32>,
}

#[derive(Clone, Debug)]
pub struct Game {
    pub grid: Arc<Grid>,
    crossings: Arc<OnceLock<Arc<Crossings>>>,
    /// The robot in each slot, until a state is made canonical.
    pub names: Vec<char>,
    /// The slot of each robot, in file order.
    pub slots: Vec<usize>,
    pub first_free: usize,
    pub flag_bits: u32,
    pub start: State,
    pub goals: Vec<SlotGoal>,
    pub tuning: CoreTuning,
}

impl Game {
    /// The `goals` are [distinct](distinct_goals).
    pub fn new(
        puzzle: &Puzzle,
        goals: &[Goal],
        turn: bool,
        tuning: CoreTuning,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let grid = Grid::new(&puzzle.board, budget)?;
        let is_free = |name| {
            goals.iter().all(|goal| goal.robot != Some(name))
                && grid.barriers.values().all(|barrier| barrier.robot != name)
        };
        let mut robots = puzzle.robots.clone();
        robots.sort_by_key(|robot| is_free(robot.name));
        let slot_of = |name| robots.iter().position(|robot| robot.name == name);
        let goal = |goal: &Goal| SlotGoal {
            slot: goal.robot.and_then(slot_of),
            cells: vec![grid.number(goal.cell)],
        };
        let flag_bits = if turn { FLAG_BITS } else { 0 };
        let mut game = Self {
            names: robots.iter().map(|robot| robot.name).collect(),
            slots: puzzle.robots.iter().filter_map(|robot| slot_of(robot.name)).collect(),
            first_free: robots.partition_point(|robot| !is_free(robot.name)),
            flag_bits,
            start: robots.iter().map(|robot| grid.number(robot.cell) << flag_bits).collect(),
            goals: goals.iter().map(goal).collect(),
            grid: Arc::new(grid),
            crossings: Arc::default(),
            tuning,
        };
        for &(step, resting_axis) in puzzle.round.moves.iter().filter(|_| turn) {
            game.start = game.start.iter().map(|&field| game.after_other_move(field)).collect();
            if let Some(slot) = slot_of(step.robot) {
                let flags = game.flags_after(game.start[slot], slot, step.direction, resting_axis);
                game.start[slot] = game.cell(game.start[slot]) << flag_bits | flags;
            }
        }
        Ok(game)
    }

    /// The game, made colour-blind if its board is not small and its barriers allow it.
    /// That changes its bounds, and none of its rules.
    pub fn colour_blind_if_large(mut self, budget: &Budget) -> Result<Self, Stop> {
        let is_wanted = !self.is_straight() && !self.is_small();
        if is_wanted && let Some(grid) = Arc::get_mut(&mut self.grid) {
            grid.networks = Networks::new(grid, budget)?;
        }
        Ok(self)
    }

    /// The tracks of a game with one colour. They are found at first need, once for all who use them.
    pub fn crossings(&self, budget: &Budget) -> Result<&Arc<Crossings>, Stop> {
        at_first_need(&self.crossings, || Crossings::new(&self.grid, budget).map(Arc::new))
    }

    #[inline]
    pub fn level(&self) -> Level {
        self.tuning.level
    }

    /// See [`CoreTuning::most_small_cells`].
    pub fn is_small(&self) -> bool {
        self.grid.len() <= self.tuning.most_small_cells
    }

    /// The same game, with no two robots interchangeable.
    pub fn labelled(&self) -> Self {
        Self { first_free: self.robots(), ..self.clone() }
    }

    /// The unit of work is a state of four robots. With more robots, a state has more and dearer children.
    pub fn work_of(&self, states: usize) -> usize {
        states.saturating_mul((self.robots().pow(3) / 64).isqrt().max(1))
    }

    #[inline]
    pub fn robots(&self) -> usize {
        self.names.len()
    }

    #[inline]
    pub fn field_bits(&self) -> u32 {
        self.grid.len().next_power_of_two().ilog2() + self.flag_bits
    }

    #[inline]
    pub fn state_bits(&self) -> u32 {
        self.field_bits() * self.robots() as u32
    }

    /// A state with its last move.
    #[inline]
    pub fn node_bits(&self) -> u32 {
        self.state_bits() + self.field_bits() - self.flag_bits + KIND_BITS
    }

    #[inline(always)]
    pub fn cell(&self, field: u32) -> u32 {
        field >> self.flag_bits
    }

    /// The slots that may take an `any` goal.
    pub fn spare_slots(&self) -> impl Iterator<Item = usize> {
        (0..self.robots()).filter(|&slot| self.goals.iter().all(|goal| goal.slot != Some(slot)))
    }

    /// The cell on which a slot's robot has to end: that of its own goal, or of an `any` goal that is left
    /// to it alone.
    pub fn home_of(&self, slot: usize) -> Option<u32> {
        let is_only_spare = self.spare_slots().eq([slot]);
        let is_its = |goal: &&SlotGoal| goal.slot.map_or(is_only_spare, |owner| owner == slot);
        self.goals.iter().find(is_its).map(|goal| goal.cells[0])
    }

    /// The slots that have a [home](Self::home_of).
    pub fn slots_with_homes(&self) -> Vec<usize> {
        (0..self.robots()).filter(|&slot| self.home_of(slot).is_some()).collect()
    }

    /// The cells that no wall keeps every robot from, in a game without barriers.
    pub fn open_cells(&self) -> Vec<u32> {
        let mut is_open = vec![false; self.grid.len()];
        for start in self.start.iter().map(|&field| self.cell(field)) {
            is_open[start as usize] = true;
            self.grid.flood(start, |_, cell| !std::mem::replace(&mut is_open[cell], true)).count();
        }
        (0..self.grid.len() as u32).filter(|&cell| is_open[cell as usize]).collect()
    }

    pub fn canonical(&self, mut state: State) -> State {
        state[self.first_free..].sort_unstable();
        state
    }
}

/// The goals without repeats, or `None` if they contradict each other or outnumber the robots.
pub fn distinct_goals(puzzle: &Puzzle) -> Option<Vec<Goal>> {
    let mut goals: Vec<Goal> = Vec::new();
    for &goal in puzzle.goals() {
        match goals.iter_mut().find(|known| known.cell == goal.cell) {
            Some(known) if known.robot.is_none() => known.robot = goal.robot,
            Some(known) if goal.robot.is_none() || goal.robot == known.robot => {}
            Some(_) => return None,
            None => goals.push(goal),
        }
        if goals.len() > puzzle.robots().len() {
            return None;
        }
    }
    let has_rival =
        |goal: &Goal| goals.iter().filter(|other| other.robot == goal.robot).count() > 1;
    let is_split = goals.iter().any(|goal| goal.robot.is_some() && has_rival(goal));
    (!is_split).then_some(goals)
}

/// The table, which is made now unless it has been.
pub fn at_first_need<T>(
    table: &OnceLock<T>,
    make: impl FnOnce() -> Result<T, Stop>,
) -> Result<&T, Stop> {
    match table.get() {
        Some(table) => Ok(table),
        None => make().map(|made| table.get_or_init(|| made)),
    }
}
