//! The exact part of the prices: from any prices to a table of true bounds.
//!
//! Prices are rounded down to whole units here. Every sum is then a small whole number, which an `f32`
//! holds exactly.

use fearless_simd::{f32x8, prelude::*};

use crate::Direction;
use crate::robots::search::core::{Game, Track};

/// The sets of prices that are worked on side by side.
pub const LANES: usize = 8;
pub const UNITS_PER_MOVE: f32 = 64.0;

/// A value for each set of prices.
pub type Lanes<S> = f32x8<S>;

/// The game in which prices are paid.
pub struct Slides {
    /// Each track in each direction. A robot may slide from any of its cells to any later one. A *stop* is
    /// four times the cell on which a slide ends, plus its direction.
    pub tracks: Vec<(Track, Direction)>,
    /// The stops that need a blocker, each with the blocker's cell.
    pub blocked_stops: Vec<(usize, usize)>,
    pub cells: usize,
    /// For each slot.
    pub homes: Vec<Option<usize>>,
}

#[inline(always)]
pub fn stop(cell: usize, way: Direction) -> usize {
    4 * cell + way as usize
}

impl Slides {
    pub fn count(game: &Game) -> usize {
        let runs = |cell: u32| Direction::ALL.map(|way| game.grid.run(cell, way) as usize);
        game.open_cells().into_iter().flat_map(runs).sum()
    }

    pub fn new(game: &Game) -> Self {
        let grid = &game.grid;
        let (mut tracks, mut blocked_stops) = (Vec::new(), Vec::new());
        for cell in game.open_cells() {
            for way in Direction::ALL.into_iter().filter(|&way| !grid.is_walled(cell, way)) {
                if grid.is_walled(cell, way.opposite()) {
                    tracks.push((grid.track(cell, way), way));
                } else {
                    let blocker = grid.advance(cell, way, 1) as usize;
                    blocked_stops.push((stop(cell as usize, way), blocker));
                }
            }
        }
        let homes = (0..game.robots()).map(|slot| Some(game.home_of(slot)? as usize)).collect();
        Self { tracks, blocked_stops, cells: grid.len(), homes }
    }

    /// From the `prices` by slot and stop, fills in what each slot earns on each cell: all that the others
    /// would pay for a blocker there.
    #[inline(always)]
    pub fn earnings<S: Simd>(&self, simd: S, prices: &[Lanes<S>], earnings: &mut [Lanes<S>]) {
        earnings.fill(Lanes::splat(simd, 0.0));
        for (paid, prices) in earnings.chunks_mut(self.cells).zip(prices.chunks(4 * self.cells)) {
            for &(stop, blocker) in &self.blocked_stops {
                paid[blocker] += prices[stop];
            }
        }
        self.sum_over_other_slots(simd, earnings);
    }

    /// Replaces each value, by slot and cell, with the sum of the other slots' values on that cell.
    #[inline(always)]
    pub fn sum_over_other_slots<S: Simd>(&self, simd: S, values: &mut [Lanes<S>]) {
        for cell in 0..self.cells {
            let mut sum = Lanes::splat(simd, 0.0);
            for slot in 0..self.homes.len() {
                sum += values[slot * self.cells + cell];
            }
            for slot in 0..self.homes.len() {
                values[slot * self.cells + cell] = sum - values[slot * self.cells + cell];
            }
        }
    }

    /// Each slot's part of the bound on each cell, in units. The `prices` are in moves. A binary search finds the
    /// greatest part of them, up to all, under which no way costs less than −1 move, as the proof asks.
    #[inline(always)]
    pub fn bounds<S: Simd>(&self, simd: S, prices: &[Lanes<S>]) -> Vec<[f32; LANES]> {
        const HALVINGS: usize = 7;

        let zero = Lanes::splat(simd, 0.0);
        let (mut sound, mut too_high) = (zero, zero + UNITS_PER_MOVE);
        let mut market = Market::new(simd, self);
        for _ in 0..HALVINGS {
            let scale = (sound + too_high) * 0.5;
            market.set_prices(prices, scale);
            let mut least = zero;
            for slot in 0..self.homes.len() {
                for cost in market.cheapest_ways(slot, None) {
                    least = least.min(cost);
                }
            }
            let is_sound = least.simd_ge(zero - UNITS_PER_MOVE);
            (sound, too_high) = (is_sound.select(scale, sound), is_sound.select(too_high, scale));
        }
        market.set_prices(prices, sound);
        let mut bounds = Vec::new();
        for (slot, &home) in self.homes.iter().enumerate() {
            for (cell, cost) in market.cheapest_ways(slot, home).into_iter().enumerate() {
                bounds.push((cost - market.earnings[slot * self.cells + cell]).into());
            }
        }
        bounds
    }
}

/// Prices in whole units, with the earnings that follow from them.
struct Market<'a, S: Simd> {
    simd: S,
    slides: &'a Slides,
    prices: Vec<Lanes<S>>,
    earnings: Vec<Lanes<S>>,
}

impl<'a, S: Simd> Market<'a, S> {
    #[inline(always)]
    fn new(simd: S, slides: &'a Slides) -> Self {
        let (zero, rows) = (Lanes::splat(simd, 0.0), slides.homes.len() * slides.cells);
        Self { simd, slides, prices: vec![zero; 4 * rows], earnings: vec![zero; rows] }
    }

    #[inline(always)]
    fn set_prices(&mut self, prices: &[Lanes<S>], scale: Lanes<S>) {
        for (units, &price) in self.prices.iter_mut().zip(prices) {
            *units = (price * scale).floor();
        }
        self.slides.earnings(self.simd, &self.prices, &mut self.earnings);
    }

    /// The cost from each cell to `home`, or to anywhere, by Bellman and Ford's method. A cost of two moves
    /// below zero stands for any lower one, so that a circle that pays comes to an end.
    #[inline(always)]
    fn cheapest_ways(&self, slot: usize, home: Option<usize>) -> Vec<Lanes<S>> {
        let (zero, cells) = (Lanes::splat(self.simd, 0.0), self.slides.cells);
        let (prices, earnings) = (&self.prices[4 * slot * cells..], &self.earnings[slot * cells..]);
        let lowest = zero - 2.0 * UNITS_PER_MOVE;
        let mut costs = vec![zero; cells];
        if let Some(home) = home {
            costs.fill(zero + f32::from(i16::MAX));
            costs[home] = zero;
        }
        loop {
            let mut gain = zero;
            for &(track, way) in &self.slides.tracks {
                let mut best = zero + f32::MAX;
                for at in (0..track.len).rev() {
                    let cell = track.cell(at);
                    gain = gain.max(costs[cell] - best);
                    costs[cell] = costs[cell].min(best);
                    let fare = prices[stop(cell, way)] - earnings[cell] + UNITS_PER_MOVE;
                    best = best.min(costs[cell] + fare).max(lowest);
                }
            }
            if !gain.simd_gt(zero).any_true() {
                return costs;
            }
        }
    }
}
