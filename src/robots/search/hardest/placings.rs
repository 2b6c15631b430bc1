//! A *placing* is the helpers' cells in rising order, each as its rank among the free cells.
//!
//! Placings are numbered so that those which differ in the lowest helper are neighbours, and so a
//! pass reads every table in a few streams. *Part* `n` is those whose highest helper has rank `n`.

use fearless_simd::{prelude::*, u32x4};

/// The ways to choose `k` of `n`.
pub(super) fn choose(n: usize, k: usize) -> usize {
    (0..k).fold(1, |ways, taken| ways * n.saturating_sub(taken) / (taken + 1))
}

pub(super) fn part_len(helpers: usize, part: usize) -> usize {
    helpers.checked_sub(1).map_or(usize::from(part == 0), |lower| choose(part, lower))
}

pub(super) fn first_of_part(helpers: usize, part: usize) -> usize {
    if helpers == 0 { 0 } else { choose(part, helpers) }
}

/// The placings of one part, in order.
pub(super) fn of_part<const HELPERS: usize>(part: usize) -> Vec<[u8; HELPERS]> {
    let (mut placings, highest) = (Vec::with_capacity(part_len(HELPERS, part)), part as u8);
    let placing = |ranks: &[u8]| ranks.last_chunk().copied().unwrap_or([highest; HELPERS]);
    match HELPERS {
        0 | 1 => placings.resize(part_len(HELPERS, part), [highest; HELPERS]),
        2 => placings.extend((0..highest).map(|low| placing(&[low, highest]))),
        _ => (0..highest).for_each(|middle| {
            placings.extend((0..middle).map(|low| placing(&[low, middle, highest])));
        }),
    }
    placings
}

/// One of the helpers that stay where they are, in rising order.
#[inline(always)]
fn other<const HELPERS: usize>(helpers: [u8; HELPERS], mover: usize, index: usize) -> u32 {
    helpers[(index + usize::from(index >= mover)) % HELPERS].into()
}

/// The number that the other helpers have, as a placing of their own.
#[inline(always)]
pub(super) fn number_without<const HELPERS: usize>(helpers: [u8; HELPERS], mover: usize) -> usize {
    let other = |index| other(helpers, mover, index) as usize;
    match HELPERS {
        1 => 0,
        2 => other(0),
        _ => other(0) + other(1) * (other(1) - 1) / 2,
    }
}

/// The numbers of the placings in which one helper has moved to each of the `ends`.
#[inline(always)]
pub(super) fn numbers_after<S: Simd, const HELPERS: usize>(
    helpers: [u8; HELPERS],
    mover: usize,
    ends: u32x4<S>,
) -> u32x4<S> {
    /// Multiplying by it, with wrapping, divides a multiple of 3.
    const THIRD: u32 = 0xaaaa_aaab;
    let (low, high) = (other(helpers, mover, 0), other(helpers, mover, 1));
    match HELPERS {
        1 => ends,
        2 => ends.min(low) + pairs_below(ends.max(low)),
        _ => {
            let (middle, highest) = (ends.max(low).min(high), ends.max(high));
            ends.min(low) + pairs_below(middle) + pairs_below(highest) * ((highest - 2) * THIRD)
        }
    }
}

#[inline(always)]
fn pairs_below<S: Simd>(rank: u32x4<S>) -> u32x4<S> {
    (rank * (rank - 1)) >> 1
}
