//! Guides for a beam, which are no bounds at all.

use std::collections::VecDeque;

use fearless_simd::Level;

use super::{Bound, ESTIMATE_WEIGHT, FAR, LowerBound};
use crate::hardware::dispatch;
use crate::limits::{Budget, Charge};
use crate::robots::search::columns::{Columns, Extra};
use crate::robots::search::game::Game;
use crate::{Direction, Stop};

/// One move of the bound weighs as much as this many cells.
const CELLS_PER_MOVE: u32 = 4;
/// No distance counts for more, so that a sum of them stays below [`FAR`].
const FARTHEST: u32 = 1 << 20;

/// Also counts half of each goal's surcharge, where a bound may count only the greatest. So a beam
/// sees the use of each blocker that is put in place.
pub(in crate::robots::search) struct Estimate<'a>(pub &'a Bound);

impl LowerBound for Estimate<'_> {
    fn evaluate(&self, level: Level, states: &mut Columns) {
        let Bound { flag_bits, triples, .. } = self.0;
        dispatch!(level, simd => {
            self.0.evaluate_with::<_, true>(simd, states, *flag_bits, triples.as_ref());
        });
    }

    fn moves(&self, value: u32) -> usize {
        value.div_ceil(ESTIMATE_WEIGHT + 2) as usize
    }
}

/// Draws every robot towards the goal.
///
/// A bound is flat wherever the goal takes a long build-up, as on a board without walls, where
/// robots have to creep forward by stopping against each other. Their distance in cells is not.
pub(in crate::robots::search) struct Guide<'a> {
    game: &'a Game,
    bound: &'a Bound,
    /// The steps from each cell to the first aim.
    steps: Vec<u32>,
    _charge: Charge,
}

impl<'a> Guide<'a> {
    pub fn new(game: &'a Game, bound: &'a Bound, budget: &Budget) -> Result<Self, Stop> {
        let (grid, goal) = (&game.grid, game.aims[0].cells[0]);
        let _charge = budget.charge(grid.len() * size_of::<u32>())?;
        let (mut steps, mut queue) = (vec![FARTHEST; grid.len()], VecDeque::from([goal]));
        steps[goal as usize] = 0;
        for turn in 0.. {
            let Some(cell) = queue.pop_front() else { break };
            budget.check_at(turn)?;
            let further = steps[cell as usize] + 1;
            for way in Direction::ALL.into_iter().filter(|&way| !grid.is_walled(cell, way)) {
                let next = grid.advance(cell, way, 1);
                if steps[next as usize] > further {
                    steps[next as usize] = further;
                    queue.push_back(next);
                }
            }
        }
        Ok(Self { game, bound, steps, _charge })
    }
}

impl LowerBound for Guide<'_> {
    fn evaluate(&self, level: Level, states: &mut Columns) {
        self.bound.evaluate(level, states);
        for at in 0..states.len {
            let cells = (0..states.robots).map(|slot| self.game.cell(states.column(slot)[at]));
            let steps: u32 = cells.map(|cell| self.steps[cell as usize]).sum();
            let bound = &mut states.column_mut(states.index(Extra::Bound))[at];
            if (1..FAR).contains(bound) {
                *bound = *bound * CELLS_PER_MOVE + steps;
            }
        }
    }

    fn moves(&self, value: u32) -> usize {
        value.min(1) as usize
    }

    fn expected_moves(&self, value: u32) -> usize {
        value as usize
    }
}
