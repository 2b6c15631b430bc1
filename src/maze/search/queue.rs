//! A first-in-first-out queue of steps, in runs that each arrive at one distance.

use std::collections::VecDeque;

use crate::limits::{Charged, ChargedVec, Tab};

/// A vector is always stored whole, so there is this much room past the last step.
pub const PADDING: usize = 16;

#[derive(Debug)]
pub struct Queue {
    /// Each is the cell that it arrives on, above two bits for its direction.
    steps: ChargedVec<u32>,
    head: usize,
    tail: usize,
    /// Each run's distance and length. The distances rise.
    runs: Charged<VecDeque<(u128, usize)>>,
}

impl Queue {
    pub fn new(tab: &Tab) -> Self {
        Self { steps: tab.empty(), head: 0, tail: 0, runs: tab.empty() }
    }

    pub fn clear(&mut self) {
        (self.head, self.tail) = (0, 0);
        self.runs.edit(VecDeque::clear);
    }

    #[inline(always)]
    pub fn nearest(&self) -> u128 {
        self.runs.items().front().map_or(u128::MAX, |run| run.0)
    }

    /// Removes the steps that arrive at `distance`.
    #[inline(always)]
    pub fn take(&mut self, distance: u128) -> &[u32] {
        let run = self.runs.edit(|runs| runs.pop_front_if(|run| run.0 == distance));
        let len = run.map_or(0, |run| run.1);
        self.head += len;
        &self.steps[self.head - len..self.head]
    }

    /// Room for a run of up to `most` steps, which [`commit`](Self::commit) then adds.
    #[inline(always)]
    pub fn room(&mut self, most: usize) -> &mut [u32] {
        if self.tail + most + PADDING > self.steps.len() {
            self.compact(most + PADDING);
        }
        &mut self.steps[self.tail..]
    }

    #[inline(always)]
    pub fn commit(&mut self, distance: u128, len: usize) {
        if len > 0 {
            self.tail += len;
            self.runs.edit(|runs| runs.push_back((distance, len)));
        }
    }

    /// Leaves more room than it moves steps, so that the moves cost little over time.
    #[cold]
    fn compact(&mut self, room: usize) {
        self.steps.copy_within(self.head..self.tail, 0);
        (self.head, self.tail) = (0, self.tail - self.head);
        self.steps.edit(|steps| steps.resize(steps.len().max(2 * self.tail + room + 1024), 0));
    }
}
