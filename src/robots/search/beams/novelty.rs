//! How new a state is to a beam, after Lipovetzky and Geffner, "Best-First Width Search", 2017.
//!
//! A guide is often flat for dozens of moves, and then a beam fills up with states that differ only in
//! where some idle robots have wandered. So this counts how many kept states have had each *pair* of
//! robots on the same two cells. A state whose last move has made a rare pair comes first.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use super::attempt::Attempt;
use crate::Stop;
use crate::hardware::zeroed_table;
use crate::limits::{Budget, Charge};
use crate::robots::search::core::{Game, mix};

/// A state that a beam could keep.
pub struct Newcomer<'a> {
    pub parent: &'a [u32],
    /// The slot of the robot that has moved, and its new field.
    pub moved: (usize, u32),
    pub estimate: u32,
}

pub struct Novelty {
    /// By a hash of the pair. Pairs that share an entry only seem less new than they are.
    counts: Vec<AtomicU8>,
    /// What tells each slot's robot from the others. Helpers are alike.
    kinds: Vec<u64>,
    /// Whether states with different estimates count apart. That helps in corridors, and not in the open.
    is_by_estimate: bool,
    /// Whether a robot on a new cell comes before a new pair. In a crowd, nearly every pair is new.
    are_cells_first: bool,
    _charge: Charge,
}

impl Novelty {
    /// No one way of counting suits every board, so the attempt's salt chooses among them.
    pub fn new(game: &Game, attempt: Attempt, budget: &Budget) -> Result<Self, Stop> {
        const ENTRIES_PER_PAIR_OF_A_LAYER: usize = 512;
        const MOST_ENTRIES: usize = 1 << 26;

        let wanted = attempt.width.saturating_mul(game.robots() * ENTRIES_PER_PAIR_OF_A_LAYER);
        let len = wanted.min(MOST_ENTRIES).min(budget.spare_bytes() / 8).next_power_of_two();
        let has_goal = |slot| game.goals.iter().any(|goal| goal.slot == Some(slot));
        let kind = |slot| if has_goal(slot) { slot as u64 + 1 } else { 0 };
        Ok(Self {
            _charge: budget.charge(len)?,
            counts: zeroed_table(len),
            kinds: (0..game.robots()).map(kind).collect(),
            is_by_estimate: !attempt.salt.is_multiple_of(3),
            are_cells_first: !attempt.salt.is_multiple_of(2),
        })
    }

    /// Chooses up to `count` of the `candidates`, which are sorted by their estimates: the best that are
    /// new, then the best that are nearly new, and so on. A state on the goals is always new.
    pub fn choose<'a, T: Copy>(
        &self,
        candidates: &[T],
        count: usize,
        child_of: impl Fn(&T) -> Newcomer<'a>,
    ) -> Vec<T> {
        const CHOSEN: u8 = u8::MAX;

        let mut chosen = Vec::new();
        let mut times_had = vec![0; candidates.len()];
        let by_cells = self.are_cells_first.then_some((1, false));
        for (quota, by_pairs) in
            by_cells.into_iter().chain([1, 2, 4, 16, CHOSEN].map(|it| (it, true)))
        {
            for (candidate, had) in candidates.iter().zip(&mut times_had).filter(|it| *it.1 < quota)
            {
                let child = child_of(candidate);
                let counts = self.counts_of(&child);
                let looked_at = counts.clone().take(if by_pairs { usize::MAX } else { 1 });
                let least = looked_at.map(|count| count.load(Relaxed)).fold(u8::MAX, u8::min);
                if least < quota || child.estimate == 0 {
                    counts.for_each(|count| {
                        count.store(count.load(Relaxed).saturating_add(1), Relaxed)
                    });
                    chosen.push(*candidate);
                    *had = CHOSEN;
                } else if by_pairs {
                    *had = least;
                }
                if chosen.len() == count {
                    return chosen;
                }
            }
        }
        chosen
    }

    /// The count of the moved robot's cell, and then those of its pairs.
    #[inline]
    fn counts_of(&self, child: &Newcomer) -> impl Iterator<Item = &AtomicU8> + Clone {
        let robot = |(slot, field): (usize, u32)| mix(self.kinds[slot] << u32::BITS, field.into());
        let estimate = if self.is_by_estimate { child.estimate } else { 0 };
        let own = robot(child.moved).wrapping_add(mix(u64::MAX, estimate.into()));
        let others = child.parent.iter().copied().enumerate().filter(|it| it.0 != child.moved.0);
        let hashes =
            std::iter::once(own).chain(others.map(move |other| own.wrapping_add(robot(other))));
        hashes.map(|hash| &self.counts[(hash >> u32::BITS) as usize & (self.counts.len() - 1)])
    }
}
