//! Random numbers for the generators. A seed gives the same ones on every machine and in every
//! release, so the algorithm is a named one and ranges are cut here.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

pub(crate) struct Dice(Xoshiro256PlusPlus);

impl Dice {
    /// The numbers for one `draw` of a seed's series.
    pub fn new(seed: u64, draw: u64) -> Self {
        let series = Xoshiro256PlusPlus::seed_from_u64(seed).next_u64();
        Self(Xoshiro256PlusPlus::seed_from_u64(series.wrapping_add(draw)))
    }

    pub fn below(&mut self, end: usize) -> usize {
        ((u128::from(self.0.next_u64()) * end as u128) >> 64) as usize
    }

    /// From 0 up to, but not including, 1.
    pub fn fraction(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

/// The draws of a property test: the `usual` number, or as many as `RICOCHET_CASES` says.
#[cfg(test)]
pub(crate) fn cases(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("RICOCHET_CASES").map_or(usual, |count| count.parse().expect("a number"))
}
