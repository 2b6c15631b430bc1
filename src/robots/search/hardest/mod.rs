//! The distance of every start at once, by a breadth-first search backwards from the goal.
//!
//! For each placing of the helpers, a layer holds a set of the cells of the goal's robot, so one word
//! operation moves dozens of positions. Each placing gathers its next set from the last layer, so
//! threads share no set that they write.
//!
//! Four robots on 256 cells have 700 million positions, but their three helpers only 2.8 million placings,
//! of 32 bytes each. It uses none of the other parts' searches.
//!
//! For an `any` goal, one robot stands in as the goal's, and each position is there once for each.

mod cell_set;
mod layer;
mod moves;
mod placings;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::sync::Mutex;

use fearless_simd::Level;

use crate::Stop;
use crate::dice::Dice;
use crate::hardware::dispatch;
use crate::limits::{Budget, Charge, locked};
use crate::robots::deal::{cell, number};
use crate::robots::{Cell, Goal, Move, Puzzle};
use cell_set::{CellSet, CellSets};
use layer::{Layer, Stopping};
use moves::{Moves, Slides};
use placings::{choose, first_of_part, part_len};

/// Smaller layers than this are not worth waking a thread for.
const PLACINGS_PER_WORKER: usize = 1 << 14;
/// So many placings' reads are started before the first is used.
const RUN: usize = 16;

/// Which starts are wanted as well as the counts.
#[derive(Clone, Copy)]
pub(in crate::robots) struct Sample {
    /// The search ends with this layer. `None` is the last that there is.
    pub moves: Option<u64>,
    pub count: usize,
    pub seed: u64,
}

#[derive(Default)]
pub(in crate::robots) struct Census {
    pub starts_by_moves: Vec<u64>,
    pub all_starts: u64,
    /// The cells of each sampled start: that of the goal's robot first.
    pub starts: Vec<Vec<Cell>>,
}

/// The puzzle has up to 16 by 16 cells, one to four robots and one goal. `census` holds what was
/// found, whichever way it ends.
pub(in crate::robots) fn take_census(
    puzzle: &Puzzle,
    sample: Sample,
    census: &mut Census,
    budget: &Budget,
) -> Result<(), Stop> {
    let (moves, goal) = (&Moves::new(puzzle), puzzle.goals()[0]);
    match puzzle.robots().len() {
        1 => Layers::<0>::new(moves, goal, budget)?.survey(sample, census),
        2 => Layers::<1>::new(moves, goal, budget)?.survey(sample, census),
        3 => Layers::<2>::new(moves, goal, budget)?.survey(sample, census),
        _ => Layers::<3>::new(moves, goal, budget)?.survey(sample, census),
    }
}

struct Layers<'a, const HELPERS: usize> {
    moves: &'a Moves,
    goal: Goal,
    budget: &'a Budget<'a>,
    parts: usize,
    seen: CellSets,
    last: CellSets,
    next: CellSets,
    stopping: Stopping,
    _charge: Charge,
}

impl<'a, const HELPERS: usize> Layers<'a, HELPERS> {
    fn new(moves: &'a Moves, goal: Goal, budget: &'a Budget) -> Result<Self, Stop> {
        let parts = moves.free.len() as usize;
        let [placings, of_others] = [HELPERS, HELPERS.max(1) - 1].map(|it| choose(parts, it));
        let bytes = 3 * placings * size_of::<CellSet>() + of_others * Stopping::BYTES_PER_PLACING;
        let _charge = budget.charge(bytes)?;
        let [seen, last, next] = [placings; 3].map(CellSets::new);
        let stopping = Stopping::new(of_others);
        Ok(Self { moves, goal, budget, parts, seen, last, next, stopping, _charge })
    }

    fn survey(mut self, sample: Sample, census: &mut Census) -> Result<(), Stop> {
        let copies = if self.goal.robot.is_some() { 1 } else { HELPERS as u64 + 1 };
        census.all_starts = (self.seen.len() * self.parts.saturating_sub(HELPERS)) as u64 / copies;
        let mut found = self.fill_next(true)?;
        while found > 0 {
            std::mem::swap(&mut self.last, &mut self.next);
            self.stopping.advance();
            let layers = &mut census.starts_by_moves;
            layers.push(found / copies);
            self.budget.report(
                layers.len() as u32 - 1,
                None::<&[Move]>,
                layers.iter().sum::<u64>() as usize,
            );
            if sample.moves == Some(layers.len() as u64 - 1) {
                break;
            }
            found = self.fill_next(false)?;
        }
        if found > 0 || sample.moves.is_none() {
            census.starts =
                self.sample(census.starts_by_moves.last().copied().unwrap_or(0), sample)?;
        }
        Ok(())
    }

    /// Fills the next layer, and returns its size.
    fn fill_next(&mut self, is_first: bool) -> Result<u64, Stop> {
        let Self { moves, goal, budget, parts, ref stopping, .. } = *self;
        let last = Layer { cells: &self.last, stopping: stopping.last() };
        let (mut seen, mut next, level) = (&mut self.seen[..], &mut self.next[..], Level::new());
        let split = |part| {
            let len = ..part_len(HELPERS, part);
            Mutex::new(seen.split_off_mut(len).zip(next.split_off_mut(len)).unwrap_or_default())
        };
        let slices: Vec<_> = (0..parts).map(split).collect();
        let (at, home) = (number(goal.cell), CellSet::from_iter([number(goal.cell)]));
        let is_home = |helper: &u8| goal.robot.is_none() && moves.cells[usize::from(*helper)] == at;
        let sizes = budget.team(last.cells.len() / PLACINGS_PER_WORKER).try_map(parts, |turn| {
            let (part, first) = (parts - 1 - turn, first_of_part(HELPERS, parts - 1 - turn));
            let ((seen, next), mut size) = (&mut *locked(&slices[part]), 0);
            let (placings, mut slides) = (placings::of_part::<HELPERS>(part), [Slides::default(); RUN]);
            budget.check()?;
            dispatch!(level, simd => for (start, run) in (0..).step_by(RUN).zip(placings.chunks(RUN)) {
                let (seen, next) = (&mut seen[start..], &mut next[start..]);
                for (index, &helpers) in run.iter().enumerate() {
                    next[index] = CellSet::of_vector(moves.vacant(simd, helpers) & !seen[index].vector(simd));
                    if !is_first && !next[index].is_empty() {
                        moves.slides(simd, last, helpers, &mut slides[index]);
                    }
                }
                for (index, &helpers) in run.iter().enumerate() {
                    let (mut new, placing) = (next[index], (first + start + index, helpers));
                    if new.is_empty() {
                        continue;
                    } else if !is_first {
                        new = new & moves.leading_into(simd, last, placing, &slides[index]);
                    } else if !helpers.iter().any(is_home) {
                        new = new & home;
                    }
                    (seen[index], next[index]) = (seen[index] | new, new);
                    moves.note_stopping(new, helpers, stopping);
                    size += new.len();
                }
            });
            Ok(size)
        })?;
        Ok(sizes.into_iter().sum())
    }

    /// Distinct starts of the last layer, which has `size` of them.
    fn sample(
        &self,
        size: u64,
        Sample { count, seed, .. }: Sample,
    ) -> Result<Vec<Vec<Cell>>, Stop> {
        let _charge = self.budget.charge(count.min(size as usize).saturating_mul(128))?;
        let (mut dice, mut chosen) = (Dice::new(seed, 0), BTreeSet::new());
        // Floyd's method, which draws each number once.
        for end in size.saturating_sub(count as u64)..size {
            let drawn = dice.below(end as usize + 1) as u64;
            chosen.insert(if chosen.contains(&drawn) { end } else { drawn });
        }
        let below: Vec<CellSet> = (0..=u8::MAX).map(|end| (0..end).collect()).collect();
        let (mut starts, mut passed, mut layer) = (Vec::new(), 0, self.last.iter().copied());
        for part in 0..self.parts {
            self.budget.check()?;
            for helpers in placings::of_part::<HELPERS>(part) {
                let helpers = helpers.map(|rank| self.moves.cells[usize::from(rank)]);
                let mut own = layer.next().unwrap_or_default();
                if let (None, Some(&lowest)) = (self.goal.robot, helpers.first()) {
                    own = own & below[usize::from(lowest)];
                }
                while let Some(&rank) = chosen.first().filter(|&&rank| rank < passed + own.len()) {
                    let cells = own.iter().nth((rank - passed) as usize).into_iter().chain(helpers);
                    starts.push(cells.map(cell).collect());
                    chosen.remove(&rank);
                }
                passed += own.len();
            }
        }
        dice.shuffle(&mut starts);
        Ok(starts)
    }
}
