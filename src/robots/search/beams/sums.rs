//! A guide for many goals: the sum of what each robot needs on its own, between two *ends*.
//!
//! A move changes one term, so a child's estimate follows from its parent's at once. A robot's term is its
//! rook distance, with a toll for each stop that needs a blocker. With 8 for a move and 2 for a toll, a robot
//! that slides to a wall and then stops beside another's goal counts 8 + (8 + 2) = 18. In a crowd a long way is
//! seldom free, so some attempts add a little for each row and column that is left.
//!
//! The beam may go *backwards*, from the last end to the first. Taking a cluster apart is far easier than
//! finding the order in which to pack it.

use super::tuning::{COST_OF_MOVE, COSTS_OF_STEP, FAR_TOLLS, LONGEST_SIDE_FOR_SUMS, NEAR_TOLLS};
use crate::dice::Dice;
use crate::limits::{Budget, Charge};
use crate::robots::search::core::{Game, Grid, State, Track, Tracks, spread};
use crate::{Direction, Stop};

/// Where each slot's robot is before and after the moves that are wanted.
pub struct Ends {
    pub first: State,
    /// `None` for a robot that may end anywhere.
    pub last: Vec<Option<u32>>,
    /// Cells on which robots are known to rest in between.
    pub used: Vec<u32>,
}

impl Ends {
    /// From `first` to the goals. An `any` goal is left to the robot that stands on it in `solved`, or else to
    /// one that is drawn by lot.
    pub fn on_goals(game: &Game, first: State, solved: Option<&[u32]>, dice: &mut Dice) -> Self {
        let mut spare: Vec<usize> = game.spare_slots().collect();
        dice.shuffle(&mut spare);
        let mut last = vec![None; game.robots()];
        for goal in &game.goals {
            let home = goal.cells[0];
            let holder = solved.and_then(|state| state.iter().position(|&cell| cell == home));
            if let Some(slot) = goal.slot.or(holder).or_else(|| spare.pop()) {
                last[slot] = Some(home);
            }
        }
        Self { first, last, used: Vec::new() }
    }

    pub fn between(first: State, last: &[u32]) -> Self {
        Self { first, last: last.iter().copied().map(Some).collect(), used: Vec::new() }
    }
}

pub struct SumGuide {
    /// The end from which the beam sets out.
    pub root: State,
    pub is_backward: bool,
    /// For each slot, what is left to do from each cell.
    pub costs: Vec<Vec<u16>>,
    _charge: Charge,
}

impl SumGuide {
    pub fn suits(game: &Game) -> bool {
        let longest_side = (1 << game.grid.shift).max(game.grid.len() >> game.grid.shift);
        game.is_straight() && !game.must_turn() && longest_side <= LONGEST_SIDE_FOR_SUMS
    }

    /// It goes backwards only if it `may`, and every robot has a last cell.
    pub fn new(
        grid: &Grid,
        ends: Ends,
        may_go_backwards: bool,
        dice: &mut Dice,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let _charge = budget.charge(ends.first.len() * grid.len() * size_of::<u16>())?;
        let tolls = &tolls(grid, &ends, [dice.pick(&NEAR_TOLLS), dice.pick(&FAR_TOLLS)]);
        let per_step = dice.pick(&COSTS_OF_STEP);
        let last = ends.last.iter().copied().collect::<Option<State>>();
        let last = last.filter(|_| may_go_backwards);
        let is_backward = last.is_some();
        let (root, targets) = match last {
            Some(last) => (last, ends.first.iter().copied().map(Some).collect()),
            None => (ends.first, ends.last),
        };
        let costs = targets.into_iter().map(|target| match target {
            Some(target) => Slides { grid, tolls, target, is_backward }.costs(per_step, budget),
            None => Ok(vec![0; grid.len()]),
        });
        Ok(Self { root, is_backward, costs: costs.collect::<Result<_, _>>()?, _charge })
    }
}

/// What it costs to stop on each cell along each axis. It is free at a wall, and cheap *near* a cell that
/// has a robot at either end, or in between.
fn tolls(grid: &Grid, ends: &Ends, [near, far]: [u16; 2]) -> Vec<[u16; 2]> {
    let mut has_robot = vec![false; grid.len()];
    for &cell in ends.first.iter().chain(ends.last.iter().flatten()).chain(&ends.used) {
        has_robot[cell as usize] = true;
    }
    let toll = |cell: u32, way: Direction| match grid.is_walled(cell, way) {
        true => 0,
        false if has_robot[grid.advance(cell, way, 1) as usize] => near,
        false => far,
    };
    let by_axis = |cell| {
        let [north, south, east, west] = Direction::ALL.map(|way| toll(cell, way));
        [north.min(south), east.min(west)]
    };
    (0..grid.len() as u32).map(by_axis).collect()
}

/// One robot's slides to its `target`, or backwards those from there.
struct Slides<'a> {
    grid: &'a Grid,
    tolls: &'a [[u16; 2]],
    target: u32,
    is_backward: bool,
}

impl Slides<'_> {
    fn costs(&self, per_step: u16, budget: &Budget) -> Result<Vec<u16>, Stop> {
        let mut costs = vec![u16::MAX; self.grid.len()];
        costs[self.target as usize] = 0;
        let by_track = spread(self, &mut costs, budget)?;
        if self.is_backward {
            for (cell, cost) in (0..).zip(&mut costs).filter(|it| it.0 != self.target) {
                let [vertical, horizontal] = [0, 1].map(|axis| {
                    by_track[self.number(cell, axis)]
                        .saturating_add(self.tolls[cell as usize][axis])
                });
                *cost = vertical.min(horizontal);
            }
        }
        let [row, col] = self.grid.row_and_col(self.target);
        for (cell, cost) in (0..).zip(&mut costs) {
            let [its_row, its_col] = self.grid.row_and_col(cell);
            let steps = row.abs_diff(its_row) + col.abs_diff(its_col);
            *cost = cost.saturating_add(per_step * steps as u16);
        }
        Ok(costs)
    }
}

/// A track's number is that of its first cell, and its axis.
impl Tracks for Slides<'_> {
    type Cost = u16;

    fn numbers(&self) -> usize {
        2 * self.grid.len()
    }

    fn number(&self, cell: u32, axis: usize) -> usize {
        2 * self.grid.first_of_track(cell, axis) as usize + axis
    }

    fn stretches(&self, number: usize) -> impl Iterator<Item = Track> {
        let way = [Direction::South, Direction::East][number % 2];
        std::iter::once(self.grid.track((number / 2) as u32, way))
    }

    /// Forwards, the slide along this axis stops on the cell. Backwards, the one before it has, along the other.
    fn by_way_of(&self, cell: u32, axis: usize, cost: u16) -> u16 {
        let toll = match self.is_backward {
            false => self.tolls[cell as usize][axis],
            true if cell == self.target => 0,
            true => self.tolls[cell as usize][1 - axis],
        };
        cost.saturating_add(COST_OF_MOVE + toll)
    }
}
