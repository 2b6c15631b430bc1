//! A guide that counts steps on foot, from cell to cell.
//!
//! Where robots must leapfrog across an open space or bring each other down a corridor, the moves that
//! are left follow how far they have got, and not how many slides a rook would need.

use std::sync::Arc;

use fearless_simd::{Level, prelude::*};

use super::attempt::Guide;
use crate::Stop;
use crate::hardware::{dispatch, gather_halves};
use crate::limits::{Budget, Charge};
use crate::robots::search::core::{Cells, Columns, Game, Grid};

/// The robots that a goal draws towards it. No one choice suits every board.
#[derive(Clone, Copy, PartialEq)]
pub enum Drawn {
    /// Whichever is nearest: on an open board, any robot may build the way.
    Nearest,
    /// All of them: in a corridor, a helper that is left behind is lost.
    All,
}

#[derive(Clone)]
pub struct StepGuide {
    drawn: Drawn,
    flag_bits: u32,
    goals: Arc<[GoalSteps]>,
}

struct GoalSteps {
    /// For each cell.
    steps: Vec<u16>,
    /// A bit for each slot that may meet the goal.
    owners: u32,
    _charge: Charge,
}

impl StepGuide {
    pub fn new(game: &Game, budget: &Budget) -> Result<Self, Stop> {
        let spare = game.spare_slots().fold(0, |slots, slot| slots | 1 << slot);
        let goals = game.goals.iter().map(|goal| {
            Ok(GoalSteps {
                _charge: budget.charge(game.grid.len() * size_of::<u16>())?,
                steps: steps_to(&game.grid, goal.cells[0], budget)?,
                owners: goal.slot.map_or(spare, |slot| 1 << slot),
            })
        });
        Ok(Self {
            drawn: Drawn::All,
            flag_bits: game.flag_bits,
            goals: goals.collect::<Result<_, _>>()?,
        })
    }

    pub fn drawing(&self, drawn: Drawn) -> Self {
        Self { drawn, ..self.clone() }
    }

    #[inline(always)]
    fn estimate_goal<S: Simd>(&self, goal: &GoalSteps, cells: &Cells<S>) -> S::u32s {
        let far = cells.splat(u16::MAX.into());
        let (mut own, mut nearest, mut all) = (far, far, cells.splat(0));
        for slot in 0..cells.states.robots {
            let steps = gather_halves(cells.simd, &goal.steps, cells.of(slot));
            if goal.owners >> slot & 1 == 1 {
                own = own.min(steps);
            }
            nearest = nearest.min(steps);
            all += steps;
        }
        let estimate = match self.drawn {
            Drawn::Nearest => nearest + 1,
            Drawn::All => all,
        };
        own.simd_eq(0).select(own, estimate)
    }
}

impl Guide for StepGuide {
    fn estimate(&self, level: Level, states: &mut Columns) {
        dispatch!(level, simd => states.fill_bounds(simd, self.flag_bits, #[inline(always)] |cells| {
            let mut sum = cells.splat(0);
            for goal in self.goals.iter() {
                sum += self.estimate_goal(goal, cells);
            }
            sum
        }));
    }
}

/// Barriers are ignored. Whole words are read from the table, so it has one entry more.
fn steps_to(grid: &Grid, goal: u32, budget: &Budget) -> Result<Vec<u16>, Stop> {
    let mut steps = budget.filled(grid.len() + 1, u16::MAX)?;
    steps[goal as usize] = 0;
    let enter = |from: usize, to: usize| {
        let further = steps[from].saturating_add(1);
        (steps[to] > further).then(|| steps[to] = further).is_some()
    };
    grid.flood(goal, enter).enumerate().try_for_each(|(turn, _)| budget.check_at(turn))?;
    Ok(steps)
}
