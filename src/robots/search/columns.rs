//! A batch of states laid out for vector code: a column for each slot, and a few beside them.

use fearless_simd::prelude::*;

use super::game::State;

/// The most `u32` lanes of any vector. Each column has this much room past its last state.
const PADDING: usize = 16;

/// The columns that follow the slots.
#[derive(Clone, Copy)]
pub(super) enum Extra {
    /// The cell on which the last move began.
    From,
    /// The cell on which it ended.
    To,
    /// The parent's index in its own batch.
    Parent,
    Bound,
}

#[derive(Default)]
pub(super) struct Columns {
    data: Vec<u32>,
    stride: usize,
    pub robots: usize,
    pub len: usize,
}

impl Columns {
    /// Empties the batch and makes room for `capacity` states.
    pub fn reset(&mut self, robots: usize, capacity: usize) {
        (self.robots, self.len) = (robots, 0);
        // An odd number of cache lines keeps the columns out of each other's cache sets.
        self.stride = (capacity.div_ceil(PADDING) + 1 | 1) * PADDING;
        let needed = self.stride * (self.index(Extra::Bound) + 1);
        if self.data.len() < needed {
            self.data = vec![0; needed.next_power_of_two()];
        }
    }

    pub fn index(&self, extra: Extra) -> usize {
        self.robots + extra as usize
    }

    pub fn column(&self, column: usize) -> &[u32] {
        &self.data[column * self.stride..][..self.len]
    }

    pub fn column_mut(&mut self, column: usize) -> &mut [u32] {
        &mut self.data[column * self.stride..][..self.len]
    }

    pub fn extra(&self, extra: Extra) -> &[u32] {
        self.column(self.index(extra))
    }

    pub fn state(&self, at: usize) -> State {
        (0..self.robots).map(|slot| self.column(slot)[at]).collect()
    }

    /// Adds a state with the extra columns before [`Extra::Bound`].
    pub fn push(&mut self, state: &[u32], extras: [u32; 3]) {
        for (column, &value) in state.iter().chain(&extras).enumerate() {
            self.data[column * self.stride + self.len] = value;
        }
        self.len += 1;
    }

    /// Lanes past the last state hold leftovers.
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, column: usize, at: usize) -> S::u32s {
        S::u32s::from_slice(simd, &self.data[column * self.stride + at..][..S::u32s::LEN])
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, column: usize, at: usize, values: S::u32s) {
        values.store_slice(&mut self.data[column * self.stride + at..][..S::u32s::LEN]);
    }

    /// The index of each lane's state.
    #[inline(always)]
    pub fn indices<S: Simd>(simd: S, at: usize) -> S::u32s {
        S::u32s::from_fn(simd, |lane| lane as u32) + at as u32
    }

    /// Keeps the states whose bound is `wanted`. Parents and bounds are not kept with them.
    #[inline(always)]
    pub fn retain_bound<S: Simd>(&mut self, simd: S, wanted: u32) {
        let mut kept = 0;
        for at in (0..self.len).step_by(S::u32s::LEN) {
            let keep = self.load(simd, self.index(Extra::Bound), at).simd_eq(wanted)
                & Self::indices(simd, at).simd_lt(self.len as u32);
            for column in 0..self.index(Extra::Parent) {
                self.store::<S>(column, kept, self.load(simd, column, at).compress(keep));
            }
            kept += keep.to_bitmask().count_ones() as usize;
        }
        self.len = kept;
    }

    /// Sorts the slots from `first` on, of which at most one is out of place: one bubble pass in
    /// each direction carries it home.
    #[inline(always)]
    pub fn resort<S: Simd>(&mut self, simd: S, first: usize) {
        let last = self.robots.saturating_sub(1);
        for left in (first..last).chain((first..last.saturating_sub(1)).rev()) {
            for at in (0..self.len).step_by(S::u32s::LEN) {
                let (a, b) = (self.load(simd, left, at), self.load(simd, left + 1, at));
                self.store::<S>(left, at, a.min(b));
                self.store::<S>(left + 1, at, a.max(b));
            }
        }
    }
}
