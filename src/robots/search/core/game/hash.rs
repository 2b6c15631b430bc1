//! The hash for all that steers a search. A library's may differ between processors and releases, and
//! would make the states and the solution differ too.

/// Folds a word into a hash.
#[inline(always)]
pub fn mix(hash: u64, word: u64) -> u64 {
    const GOLDEN_RATIO: u128 = 0x9e37_79b9_7f4a_7c15;
    const PI: u64 = 0x243f_6a88_85a3_08d3;
    let product = u128::from(hash ^ word ^ PI) * GOLDEN_RATIO;
    product as u64 ^ (product >> u64::BITS) as u64
}
