//! The positions at one distance from the goal.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::cell_set::{CellSet, CellSets};
use crate::hardware::zeroed_table;

#[derive(Clone, Copy)]
pub(super) struct Layer<'a> {
    /// The cells of the goal's robot, for each placing of the helpers.
    pub cells: &'a [CellSet],
    /// For each placing of all helpers but one, and each direction: the cells of the goal's robot in
    /// those positions where the last helper stands right before it, as if it had been stopped by it.
    pub stopping: &'a [[CellSet; 4]],
}

/// [`Layer::stopping`] of the last layer, and of the next while threads add to it.
pub(super) struct Stopping {
    last: CellSets,
    next: Vec<[[AtomicU64; 4]; 4]>,
}

impl Stopping {
    pub const BYTES_PER_PLACING: usize = 2 * size_of::<[CellSet; 4]>();

    pub fn new(placings: usize) -> Self {
        Self { last: CellSets::new(4 * placings), next: zeroed_table(placings) }
    }

    pub fn last(&self) -> &[[CellSet; 4]] {
        self.last.as_chunks().0
    }

    #[inline(always)]
    pub fn insert(&self, others: usize, way: usize, cell: u8) {
        self.next[others][way][usize::from(cell / 64)].fetch_or(1 << (cell % 64), Relaxed);
    }

    /// The next layer becomes the last.
    pub fn advance(&mut self) {
        for (set, words) in self.last.iter_mut().zip(self.next.as_flattened_mut()) {
            *set = CellSet(words.each_mut().map(|word| std::mem::take(word.get_mut())));
        }
    }
}
