//! The distance of every start at once, by a breadth-first search backwards from the goal.
//!
//! For each placing of the helpers, a layer holds a set of the cells of the goal's robot, so one word
//! operation moves dozens of positions. Most moves are *pulled* into the next layer from the last.
//! The few that the goal's robot ends are *pushed* from the last, one by one.
//!
//! For an `any` goal, one robot stands in as the goal's, and each position is there once for each.

mod cell_set;
mod moves;

use std::collections::BTreeSet;
use std::sync::Mutex;

use fearless_simd::{Level, dispatch};

use crate::Stop;
use crate::dice::Dice;
use crate::hardware::zeroed_table;
use crate::limits::{Budget, Charge, locked};
use crate::robots::deal::{cell, number};
use crate::robots::{Cell, Goal, Puzzle};
use cell_set::CellSet;
use moves::{Moves, choose, first_placing, part_len};

/// Smaller layers than this are not worth waking a thread for.
const PLACINGS_PER_WORKER: usize = 1 << 14;
/// How many placings ahead the reads are started.
const AHEAD: usize = 6;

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
pub(in crate::robots) fn survey(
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
    seen: Vec<CellSet>,
    last: Vec<CellSet>,
    next: Vec<CellSet>,
    _charge: Charge,
}

impl<'a, const HELPERS: usize> Layers<'a, HELPERS> {
    fn new(moves: &'a Moves, goal: Goal, budget: &'a Budget) -> Result<Self, Stop> {
        let parts = moves.free.len() as usize;
        let placings = choose(parts, HELPERS);
        let _charge = budget.charge(3 * placings * size_of::<CellSet>())?;
        let [seen, last, next] = [(); 3].map(|()| zeroed_table(placings));
        Ok(Self { moves, goal, budget, parts, seen, last, next, _charge })
    }

    fn survey(mut self, sample: Sample, census: &mut Census) -> Result<(), Stop> {
        let copies = if self.goal.robot.is_some() { 1 } else { HELPERS as u64 + 1 };
        census.all_starts = (self.seen.len() * self.parts.saturating_sub(HELPERS)) as u64 / copies;
        let mut found = self.pull(true)?;
        while found > 0 {
            std::mem::swap(&mut self.last, &mut self.next);
            let layers = &mut census.starts_by_moves;
            layers.push(found / copies);
            self.budget.report(layers.len() as u32 - 1, None, layers.iter().sum::<u64>() as usize);
            if sample.moves == Some(layers.len() as u64 - 1) {
                break;
            }
            found = self.pull(false)? + self.push()?;
        }
        if found > 0 || sample.moves.is_none() {
            census.starts =
                self.sample(census.starts_by_moves.last().copied().unwrap_or(0), sample)?;
        }
        Ok(())
    }

    /// Fills the next layer, and returns its size.
    fn pull(&mut self, is_first: bool) -> Result<u64, Stop> {
        let Self { moves, goal, budget, parts, ref last, .. } = *self;
        let (mut seen, mut next, level) = (&mut self.seen[..], &mut self.next[..], Level::new());
        let split = |part| {
            let len = ..part_len(HELPERS, part);
            Mutex::new(seen.split_off_mut(len).zip(next.split_off_mut(len)).unwrap_or_default())
        };
        let slices: Vec<_> = (0..parts).map(split).collect();
        let (at, home) = (number(goal.cell), CellSet::from_iter([number(goal.cell)]));
        let sizes = budget.team(last.len() / PLACINGS_PER_WORKER).try_map(parts, |turn| {
            let (part, first) = (parts - 1 - turn, first_placing(HELPERS, parts - 1 - turn));
            let ((seen, next), mut size) = (&mut *locked(&slices[part]), 0);
            let placings = moves.placings::<HELPERS>(part);
            budget.check()?;
            dispatch!(level, simd => for (index, &helpers) in placings.iter().enumerate() {
                let mut new = moves.vacant(helpers) & !seen[index];
                if !is_first && !new.is_empty() {
                    moves.prefetch(last, placings[(index + AHEAD).min(placings.len() - 1)]);
                    new = new & moves.leading_into(simd, last, first + index, helpers);
                } else if goal.robot.is_some() || !helpers.contains(&at) {
                    new = new & home;
                }
                (seen[index], next[index]) = (seen[index] | new, new);
                size += new.len();
            });
            Ok(size)
        })?;
        Ok(sizes.into_iter().sum())
    }

    /// Adds to the next layer, and returns how many.
    fn push(&mut self) -> Result<u64, Stop> {
        /// The lists of this many parts are held at a time.
        const PARTS: usize = 32;
        let (moves, budget, parts, mut size) = (self.moves, self.budget, self.parts, 0);
        for first in (0..parts).step_by(PARTS) {
            let team = budget.team(self.last.len() / PLACINGS_PER_WORKER);
            let lists = team.try_map(PARTS.min(parts - first), |turn| {
                let (part, mut found) = (first + turn, Vec::new());
                let layer = &self.last[first_placing(HELPERS, part)..];
                for (helpers, &own) in moves.placings::<HELPERS>(part).into_iter().zip(layer) {
                    if !own.is_empty() {
                        moves.each_stopped(own, helpers, |placing, own| {
                            found.push((placing as u32) << u8::BITS | u32::from(own));
                        });
                    }
                }
                // Without a branch on what is read, the reads overlap.
                let mut kept = 0;
                for index in 0..found.len() {
                    let position = found[index];
                    found[kept] = position;
                    kept += usize::from(
                        !self.seen[(position >> u8::BITS) as usize].contains(position as u8),
                    );
                }
                budget.check().map(|()| found[..kept].to_vec())
            })?;
            for position in lists.into_iter().flatten() {
                let (placing, own) = ((position >> u8::BITS) as usize, position as u8);
                size += u64::from(!self.seen[placing].contains(own));
                self.seen[placing].insert(own);
                self.next[placing].insert(own);
            }
        }
        Ok(size)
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
            for helpers in self.moves.placings::<HELPERS>(part) {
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
