//! The bound: the sum of each robot's cheapest way home, less what it earns for standing where it is. That
//! is one look-up for each robot.
//!
//! **Proof.** Take a real solution, and keep only each robot's first arrival at each cell.
//!
//! 1. No robot now pays for one stop twice, and for each payment some other robot has been on the blocker's
//!    cell. So the robots earn at least what they pay: with prices, the kept moves cost no more than their number.
//! 2. A robot's kept moves form a tree, which holds a way home. That costs at least its cheapest way.
//! 3. Each further branch of the tree ends on a cell that the robot left by a move that was not kept. If no
//!    way at all costs less than −1, that move makes up for the branch.
//!
//! So the solution is at least as long as the bound. `ways` scales the prices down until step 3 holds.
//!
//! The bound is not consistent. Which prices make it high depends on the state, so there are many sets of
//! them, side by side in vector lanes. `training` fits each to a sample of the search's states.

use std::sync::Mutex;

use fearless_simd::{Level, i16x16, prelude::*};

use super::training;
use super::ways::{LANES, Slides, UNITS_PER_MOVE};
use crate::Stop;
use crate::hardware::dispatch;
use crate::limits::{Budget, Charge, locked};
use crate::robots::search::core::{Columns, Extra, Game, LowerBound, State, drop_from};
use crate::robots::search::tables::Tables;

/// A table holds this many trainings' lanes, which fill a vector.
const TRAININGS: usize = 2;

type Row = [i16; TRAININGS * LANES];

pub struct Prices {
    /// Each has a row for each slot and cell.
    tables: Vec<Vec<Row>>,
    /// Where each of the last table's trainings has ended. The next goes on from there.
    trained: [Mutex<Vec<[f32; LANES]>>; TRAININGS],
    charge: Charge,
}

impl Prices {
    pub fn none(budget: &Budget) -> Self {
        Self { tables: Vec::new(), trained: Default::default(), charge: budget.no_charge() }
    }

    /// How many slides each step of a training weighs, or `None` if prices do not suit the game.
    pub fn slides_per_step(game: &Game) -> Option<usize> {
        let suits = game.is_straight() && game.is_small() && game.slots_with_homes().len() >= 2;
        suits.then(|| TRAININGS * game.robots() * Slides::count(game))
    }

    pub fn tables(&self) -> usize {
        self.tables.len()
    }

    /// Adds a table that is fitted to the `sample`, in so many `steps`.
    pub fn train(
        &mut self,
        game: &Game,
        sample: &[State],
        steps: usize,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let rows = game.robots() * game.grid.len();
        let training_bytes = TRAININGS * training::bytes(game);
        self.charge.resize((self.tables.len() + 1) * rows * size_of::<Row>() + training_bytes)?;
        let _working = budget.charge(training_bytes)?;
        let slides = Slides::new(game);
        let parts = budget.team(TRAININGS).of_leaders().try_map(TRAININGS, |part| {
            let targets = std::array::from_fn(|lane| {
                &sample
                    [(2 * (lane * TRAININGS + part) + 1) * sample.len() / (2 * TRAININGS * LANES)]
            });
            let weights = training::weights(game, sample, targets);
            dispatch!(game.level(), simd => {
                let prices = training::train(simd, &slides, &weights, steps, &mut locked(&self.trained[part]), budget)?;
                Ok(slides.bounds(simd, &prices, budget))
            })
        })?;
        // With this cap, a sum can only overflow downwards, and then it stays below zero.
        let most = i16::MAX / game.robots() as i16;
        let entry = |row: usize, lane: usize| parts[lane / LANES][row][lane % LANES] as i16;
        let row = |row: usize| std::array::from_fn(|lane| entry(row, lane).min(most));
        self.tables.push((0..rows).map(row).collect());
        Ok(())
    }
}

/// Raises each state's bound to that of the table's best prices.
fn raise(level: Level, table: &[Row], states: &mut Columns) {
    dispatch!(level, simd => raise_by(simd, table, states));
}

#[inline(always)]
fn raise_by<S: Simd>(simd: S, table: &[Row], states: &mut Columns) {
    const STATES: usize = 4;

    let (cells, bounds) = (table.len() / states.robots, states.index(Extra::Bound));
    for at in (0..states.len).step_by(STATES) {
        let mut sums = [i16x16::splat(simd, 0); STATES];
        for (slot, rows) in table.chunks_exact(cells).enumerate() {
            for (sum, &cell) in sums.iter_mut().zip(states.padded::<STATES>(slot, at)) {
                let row = &rows[(cell as usize).min(cells - 1)];
                *sum = sum.saturating_add(i16x16::from_slice(simd, row));
            }
        }
        for (state, sum) in (at..).zip(sums) {
            let moves = (sum.reduce_max().max(0) as u32).div_ceil(UNITS_PER_MOVE as u32);
            states.set(bounds, state, states.get(bounds, state).max(moves));
        }
    }
}

/// The greater of the two bounds.
pub struct Priced<'a> {
    pub prices: Prices,
    pub tables: &'a Tables,
}

impl LowerBound for Priced<'_> {
    fn evaluate(&self, level: Level, states: &mut Columns) {
        self.tables.evaluate(level, states);
        self.prices.tables.iter().for_each(|table| raise(level, table, states));
    }

    /// The prices are the cheapest and mostly the highest, so the other tables see few of the states. On a
    /// crowded board the detours take a look-up for each pair of robots, and drop hardly any more.
    fn keep_below(&self, level: Level, states: &mut Columns, end: u32) {
        states.column_mut(states.index(Extra::Bound)).fill(0);
        for table in self.prices.tables.iter().rev() {
            raise(level, table, states);
            drop_from(level, states, end);
        }
        if self.prices.tables.is_empty() || !self.tables.evaluate_groups(level, states) {
            self.tables.evaluate(level, states);
        }
        drop_from(level, states, end);
    }
}
