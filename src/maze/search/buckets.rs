//! Steps that wait their turn, in buckets that each take a range of keys.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fearless_simd::{Level, prelude::*};

use super::queue::PADDING;
use crate::hardware::dispatch;
use crate::limits::{Charged, ChargedVec, Tab};

/// The buckets that are kept as lists. A step that is due still later waits in a heap.
const RING: usize = if cfg!(test) { 4 } else { 16 };

#[derive(Debug)]
pub struct Buckets {
    ring: [ChargedVec<u32>; RING],
    /// Each step with the number of its bucket.
    later: Charged<BinaryHeap<Reverse<(u64, u32)>>>,
    /// The number of the bucket whose turn it is.
    current: u64,
    /// A key's bits above these are the number of its bucket.
    width_bits: u32,
    /// For each of the steps that are being added, how far its bucket is past the current one.
    ahead: ChargedVec<u32>,
}

impl Buckets {
    pub fn new(tab: &Tab) -> Self {
        let ring = [tab; RING].map(Tab::empty);
        Self { ring, later: tab.empty(), current: 0, width_bits: 0, ahead: tab.empty() }
    }

    /// Empties it for keys from `least_key` on. A bucket takes about `width` of them.
    pub fn reset(&mut self, least_key: u64, width: u64) {
        self.width_bits = width.max(1).ilog2();
        self.current = least_key >> self.width_bits;
        self.ring.iter_mut().for_each(ChargedVec::clear);
        self.later.edit(BinaryHeap::clear);
    }

    /// No step that is waiting has a lower key.
    pub fn least_key(&self) -> u64 {
        self.current << self.width_bits
    }

    #[inline(always)]
    pub fn push(&mut self, key: u64, step: u32) {
        let number = key >> self.width_bits;
        if number - self.current < RING as u64 {
            self.ring[number as usize % RING].push(step);
        } else {
            self.later.edit(|later| later.push(Reverse((number, step))));
        }
    }

    /// Adds a step for each key. The `steps` go on past those, to the end of a vector.
    ///
    /// Each push has to wait for the last, so many steps are picked out for one bucket after another.
    pub fn push_all(&mut self, level: Level, keys: &[u64], steps: &[u32]) {
        if keys.len() >= 2 * RING {
            let ahead =
                |key: &u64| ((key >> self.width_bits) - self.current).min(RING as u64) as u32;
            self.ahead.clear();
            self.ahead.edit(|all| all.extend(keys.iter().map(ahead)));
            if dispatch!(level, simd => self.sort_into_ring(simd, steps)) {
                return;
            }
        }
        keys.iter().zip(steps).for_each(|(&key, &step)| self.push(key, step));
    }

    /// False, and adds nothing, if a step is past the ring.
    #[inline(always)]
    fn sort_into_ring<S: Simd>(&mut self, simd: S, steps: &[u32]) -> bool {
        let furthest = self.ahead.iter().copied().fold(0, u32::max);
        if furthest == RING as u32 {
            return false;
        }
        let lanes = S::u32s::LEN;
        self.ahead.edit(|ahead| ahead.resize(ahead.len().next_multiple_of(lanes), u32::MAX));
        for wanted in 0..=furthest {
            let bucket = &mut self.ring[(self.current + u64::from(wanted)) as usize % RING];
            let mut len = bucket.len();
            bucket.edit(|it| it.resize(len + self.ahead.len() + PADDING, 0));
            for (ahead, steps) in self.ahead.chunks_exact(lanes).zip(steps.chunks_exact(lanes)) {
                let chosen = S::u32s::from_slice(simd, ahead).simd_eq(wanted);
                let steps = S::u32s::from_slice(simd, steps).compress(chosen);
                steps.store_slice(&mut bucket[len..][..lanes]);
                len += chosen.to_bitmask().count_ones() as usize;
            }
            bucket.edit(|it| it.truncate(len));
        }
        true
    }

    /// Replaces the `steps` with those of the first bucket that has any. False if none has.
    #[inline(always)]
    pub fn take(&mut self, steps: &mut ChargedVec<u32>) -> bool {
        if self.ring[self.current as usize % RING].is_empty() && !self.move_on() {
            return false;
        }
        steps.clear();
        std::mem::swap(steps, &mut self.ring[self.current as usize % RING]);
        true
    }

    fn move_on(&mut self) -> bool {
        let mut numbers = self.current..self.current + RING as u64;
        let in_ring = numbers.find(|&number| !self.ring[number as usize % RING].is_empty());
        let in_heap = self.later.items().peek().map(|first| first.0.0);
        let Some(next) = in_ring.into_iter().chain(in_heap).min() else { return false };
        self.current = next;
        while let Some(&Reverse((_, step))) =
            self.later.items().peek().filter(|first| first.0.0 == next)
        {
            self.later.edit(BinaryHeap::pop);
            self.ring[next as usize % RING].push(step);
        }
        true
    }
}
