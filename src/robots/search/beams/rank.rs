//! How a beam ranks its states, and keeps the best.

use crate::robots::search::core::mix;

/// An estimate above a fingerprint of the state: the lower the better, and unique to the state.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rank(u64);

impl Rank {
    const FINGERPRINT_BITS: u32 = 40;
    pub const WORST: Self = Self(u64::MAX);

    /// The best that a state with this estimate can have.
    #[inline]
    pub fn best_with(estimate: u32) -> Self {
        Self(
            u64::from(estimate.min((1 << (u64::BITS - Self::FINGERPRINT_BITS)) - 2))
                << Self::FINGERPRINT_BITS,
        )
    }

    #[inline]
    pub fn new(estimate: u32, fields: impl Iterator<Item = u32>, salt: u64) -> Self {
        let hash = fields.fold(salt, |hash, field| mix(hash, field.into()));
        Self(Self::best_with(estimate).0 | hash >> (u64::BITS - Self::FINGERPRINT_BITS))
    }

    /// That of a child with this estimate, whose fingerprint differs by the top bits of `change`.
    #[inline]
    pub fn changed(self, estimate: u32, change: u64) -> Self {
        let spare = u64::BITS - Self::FINGERPRINT_BITS;
        Self(Self::best_with(estimate).0 | (self.0 << spare ^ change) >> spare)
    }

    /// One of so many `parts`, by the fingerprint.
    #[inline]
    pub fn part(self, parts: usize) -> usize {
        ((self.0 & 0xffff) as usize * parts) >> 16
    }

    pub fn estimate(self) -> u32 {
        (self.0 >> Self::FINGERPRINT_BITS) as u32
    }
}

/// Moves the best `count` items to the front, in any order, and returns the rank of the best of the others.
/// No two have the same `key`, so which they are does not depend on their order.
pub fn cut_off<T, K: Ord>(items: &mut [T], count: usize, key: impl Fn(&T) -> (Rank, K)) -> Rank {
    if items.len() <= count {
        return Rank::WORST;
    }
    key(items.select_nth_unstable_by_key(count, &key).1).0
}

/// The same, and drops the others.
pub fn keep_best<T, K: Ord>(
    items: &mut Vec<T>,
    count: usize,
    key: impl Fn(&T) -> (Rank, K),
) -> Rank {
    let dropped = cut_off(items, count, key);
    items.truncate(count);
    dropped
}
