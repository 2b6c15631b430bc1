//! A maze under one query's costs, as the smallest whole weights that are in their ratio.

use fearless_simd::{Level, prelude::*};
use num_integer::Integer;

use crate::Direction;
use crate::maze::Wall;
use crate::maze::shape::Shape;

/// With up to 2^28 cells, no key and no sum of two keys overflows.
const MOST_WEIGHT: u128 = 1 << 32;

#[derive(Clone, Copy)]
pub struct Terrain<'a> {
    pub shape: Shape,
    pub sides: &'a [u8],
    /// For each [`Wall`], or zero if no step leads through it.
    pub weights: [u64; 4],
    /// In millionths, what a weight of 1 costs.
    pub unit: u128,
    /// The instruction set with which it is searched.
    pub level: Level,
}

impl<'a> Terrain<'a> {
    /// `None` if the weights are too large.
    pub fn new(
        shape: Shape,
        sides: &'a [u8],
        exact: [Option<u128>; 3],
        level: Level,
    ) -> Option<Self> {
        let [open, brick, adobe] = exact.map(|weight| weight.unwrap_or(0));
        let unit = open.gcd(&brick).gcd(&adobe);
        let weights = [0, open, brick, adobe].map(|weight| weight / unit);
        let fits = weights.iter().all(|&weight| weight < MOST_WEIGHT);
        fits.then(|| Self {
            shape,
            sides,
            weights: weights.map(|weight| weight as u64),
            unit,
            level,
        })
    }

    pub fn dearest_step(&self) -> u64 {
        self.weights.into_iter().fold(0, u64::max)
    }

    /// Lists the steps that lead on from `count` `steps`, through their `exits`. A step is the cell on which it
    /// arrives, above two bits for its direction. Its *source* is the index of the step before it, above two
    /// bits for its wall. All the lists are padded to whole vectors.
    ///
    /// The order decides which cells are expanded twice. It goes by direction, and so not by a vector's width.
    #[inline(always)]
    pub fn list_onward<S: Simd>(
        &self,
        simd: S,
        count: usize,
        [steps, exits]: [&[u32]; 2],
        [onward, sources]: [&mut [u32]; 2],
    ) -> usize {
        let lanes = S::u32s::LEN;
        let [brick, adobe] = [Wall::Brick, Wall::Adobe]
            .map(|wall| if self.weights[wall as usize] > 0 { wall } else { Wall::None } as u32);
        let (steps, mut len) = (&steps[..count.next_multiple_of(lanes)], 0);
        for side in Direction::ALL {
            let mut indices = S::u32s::from_fn(simd, |lane| 4 * lane as u32);
            for (steps, exits) in steps.chunks_exact(lanes).zip(exits.chunks_exact(lanes)) {
                let cells = S::u32s::from_slice(simd, steps) & !3;
                let walls =
                    S::u32s::from_slice(simd, exits) >> Wall::shift(side) & u32::from(Wall::BITS);
                let is_open =
                    walls.simd_eq(Wall::None as u32) | walls.simd_eq(brick) | walls.simd_eq(adobe);
                let next = cells + (side.step(self.shape.cols) << 2 | side as u32);
                next.compress(is_open).store_slice(&mut onward[len..][..lanes]);
                (indices | walls).compress(is_open).store_slice(&mut sources[len..][..lanes]);
                len += is_open.to_bitmask().count_ones() as usize;
                indices += 4 * lanes as u32;
            }
        }
        len
    }
}
