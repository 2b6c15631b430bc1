//! A batch of states laid out for vector code: a column for each slot, and a few beside them.

use fearless_simd::prelude::*;

use crate::hardware::has_shuffle;
use crate::robots::search::core::game::{LastMove, State};

/// The most `u32` lanes of any vector. Each column has this much room past its last state.
const PADDING: usize = 16;

/// The columns that follow the slots.
#[derive(Clone, Copy)]
pub enum Extra {
    /// A parent's `LastMove`, or a child's `Step`.
    Move,
    Bound,
}

/// Which lanes of four vectors are to be appended, and where each vector's share ends.
pub struct Kept<S: Simd> {
    masks: [S::mask32s; 4],
    ends: [usize; 4],
    /// Without a shuffle, where each lane goes. One that is not kept is overwritten by the next.
    places: [[u8; 4]; 4],
}

impl<S: Simd> Kept<S> {
    #[inline(always)]
    pub fn new(simd: S, masks: [S::mask32s; 4]) -> Self {
        let (mut ends, mut places, mut end) = ([0; 4], [[0; 4]; 4], 0);
        for index in 0..4 {
            let bits = masks[index].to_bitmask();
            if has_shuffle(simd) {
                end += bits.count_ones() as usize;
            } else {
                for (lane, place) in places[index].iter_mut().enumerate() {
                    *place = end as u8;
                    end += (bits >> lane & 1) as usize;
                }
            }
            ends[index] = end;
        }
        Self { masks, ends, places }
    }

    #[inline(always)]
    pub fn total(&self) -> usize {
        self.ends[3]
    }
}

#[derive(Default)]
pub struct Columns {
    data: Vec<u32>,
    stride: usize,
    pub robots: usize,
    pub len: usize,
}

impl Columns {
    /// Empties the batch and makes room for `capacity` states.
    #[inline]
    pub fn reset(&mut self, robots: usize, capacity: usize) {
        (self.robots, self.len) = (robots, 0);
        // An odd number of cache lines keeps the columns out of each other's cache sets.
        self.stride = ((capacity.div_ceil(PADDING) + 1) | 1) * PADDING;
        let needed = self.stride * (self.index(Extra::Bound) + 1) + 4 * PADDING;
        if self.data.len() < needed {
            self.data = vec![0; needed.next_power_of_two()];
        }
    }

    #[inline]
    pub fn index(&self, extra: Extra) -> usize {
        self.robots + extra as usize
    }

    #[inline]
    pub fn column(&self, column: usize) -> &[u32] {
        &self.data[column * self.stride..][..self.len]
    }

    #[inline]
    pub fn column_mut(&mut self, column: usize) -> &mut [u32] {
        &mut self.data[column * self.stride..][..self.len]
    }

    #[inline]
    pub fn extra(&self, extra: Extra) -> &[u32] {
        self.column(self.index(extra))
    }

    pub fn state(&self, at: usize) -> State {
        (0..self.robots).map(|slot| self.column(slot)[at]).collect()
    }

    #[inline(always)]
    pub fn get(&self, column: usize, at: usize) -> u32 {
        self.data[column * self.stride + at]
    }

    #[inline(always)]
    pub fn set(&mut self, column: usize, at: usize, value: u32) {
        self.data[column * self.stride + at] = value;
    }

    #[inline]
    pub fn push(&mut self, state: &[u32], last: LastMove) {
        for (column, &value) in state.iter().chain([&last.0]).enumerate() {
            self.data[column * self.stride + self.len] = value;
        }
        self.len += 1;
    }

    /// So many entries of a column. Those past the last state are leftovers.
    #[inline(always)]
    pub fn padded<const N: usize>(&self, column: usize, at: usize) -> &[u32] {
        &self.data[column * self.stride + at..][..N]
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

    /// Writes the kept lanes past the end of one column. It leaves the length as it is.
    #[inline(always)]
    pub fn append<S: Simd>(
        &mut self,
        simd: S,
        column: usize,
        values: [S::u32s; 4],
        kept: &Kept<S>,
    ) {
        let (lanes, Kept { masks, ends, places }) = (S::u32s::LEN, kept);
        let room = &mut self.data[column * self.stride + self.len..][..4 * lanes];
        if !has_shuffle(simd) {
            for (values, places) in values.iter().zip(places) {
                for (&value, &place) in values.as_slice().iter().zip(places) {
                    room[usize::from(place) % 16] = value;
                }
            }
            return;
        }
        values[0].compress(masks[0]).store_slice(&mut room[..lanes]);
        values[1].compress(masks[1]).store_slice(&mut room[ends[0]..][..lanes]);
        values[2].compress(masks[2]).store_slice(&mut room[ends[1]..][..lanes]);
        values[3].compress(masks[3]).store_slice(&mut room[ends[2]..][..lanes]);
    }

    /// Fills in the column of bounds, a vector at a time.
    #[inline(always)]
    pub fn fill_bounds<S: Simd>(
        &mut self,
        simd: S,
        flag_bits: u32,
        mut bound: impl FnMut(&Cells<S>) -> S::u32s,
    ) {
        for at in (0..self.len).step_by(S::u32s::LEN) {
            let bounds = bound(&Cells { simd, states: self, at, flag_bits });
            self.store::<S>(self.index(Extra::Bound), at, bounds);
        }
    }

    /// The index of each lane's state.
    #[inline(always)]
    pub fn indices<S: Simd>(simd: S, at: usize) -> S::u32s {
        S::u32s::from_fn(simd, |lane| lane as u32) + at as u32
    }

    /// Keeps the states whose bounds are `wanted`. The bounds go with them if that starts at zero.
    #[inline(always)]
    pub fn retain_bounds<S: Simd>(&mut self, simd: S, wanted: std::ops::Range<u32>) {
        let (lanes, len) = (S::u32s::LEN, std::mem::take(&mut self.len));
        for at in (0..len).step_by(4 * lanes) {
            let mut masks = [S::mask32s::splat(simd, false); 4];
            let bounds = self.load_four(simd, self.index(Extra::Bound), at);
            for index in 0..4 {
                let present = Self::indices(simd, at + index * lanes).simd_lt(len as u32);
                masks[index] =
                    (bounds[index] - wanted.start).simd_lt(wanted.len() as u32) & present;
            }
            let kept = Kept::new(simd, masks);
            for column in 0..self.index(Extra::Bound) + usize::from(wanted.start == 0) {
                self.append(simd, column, self.load_four(simd, column, at), &kept);
            }
            self.len += kept.total();
        }
    }

    #[inline(always)]
    fn load_four<S: Simd>(&self, simd: S, column: usize, at: usize) -> [S::u32s; 4] {
        let lanes = S::u32s::LEN;
        let values = &self.data[column * self.stride + at..][..4 * lanes];
        let mut vectors = [S::u32s::splat(simd, 0); 4];
        for (vector, values) in vectors.iter_mut().zip(values.chunks_exact(lanes)) {
            *vector = S::u32s::from_slice(simd, values);
        }
        vectors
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

/// The cells of one vector's worth of a batch's states.
pub struct Cells<'a, S> {
    pub simd: S,
    pub states: &'a Columns,
    pub at: usize,
    pub flag_bits: u32,
}

impl<S: Simd> Cells<'_, S> {
    #[inline(always)]
    pub fn of(&self, slot: usize) -> S::u32s {
        self.states.load(self.simd, slot, self.at) >> self.flag_bits
    }

    /// What the column of bounds holds so far.
    #[inline(always)]
    pub fn bounds(&self) -> S::u32s {
        self.states.load(self.simd, self.states.index(Extra::Bound), self.at)
    }

    #[inline(always)]
    pub fn splat(&self, value: u32) -> S::u32s {
        S::u32s::splat(self.simd, value)
    }
}
