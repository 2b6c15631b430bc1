//! The exact part of the prices: from any prices to a table of true bounds.
//!
//! Prices are rounded down to whole units here. Every sum is then a small whole number, which an `f32`
//! holds exactly.

use fearless_simd::{f32x8, prelude::*};

use crate::Direction;
use crate::limits::Budget;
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

/// The robots' values on each cell, added up.
#[inline(always)]
pub fn totals<'a, S: Simd>(
    simd: S,
    by_robot: impl Iterator<Item = &'a [Lanes<S>]>,
) -> Vec<Lanes<S>> {
    let mut totals = Vec::new();
    for values in by_robot {
        totals.resize(values.len(), Lanes::splat(simd, 0.0));
        for (total, &value) in totals.iter_mut().zip(values) {
            *total += value;
        }
    }
    totals
}

/// Runs `job` on each robot's part, with its slot. Each takes about as long as weighing so many `slides`.
#[inline(always)]
pub fn for_each_robot<S: Simd, T: Send>(
    simd: S,
    parts: &mut [T],
    slides: usize,
    budget: &Budget,
    job: impl Fn(usize, &mut T) + Sync,
) {
    /// Fewer are not worth waking a thread for.
    const SLIDES_PER_THREAD: usize = if cfg!(test) { 1 << 10 } else { 1 << 12 };
    let team = budget.team(parts.len().min(parts.len() * slides / SLIDES_PER_THREAD));
    team.for_each_mut(parts.iter_mut(), |slot, part| {
        simd.vectorize(
            #[inline(always)]
            || job(slot, part),
        )
    });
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

    /// From one robot's `prices` by stop, fills in what it `offers` for a blocker on each cell. A robot earns
    /// what all the others offer.
    #[inline(always)]
    pub fn sum_by_blocker<S: Simd>(&self, simd: S, prices: &[Lanes<S>], offers: &mut [Lanes<S>]) {
        offers.fill(Lanes::splat(simd, 0.0));
        for &(stop, blocker) in &self.blocked_stops {
            offers[blocker] += prices[stop];
        }
    }

    /// Each slot's part of the bound on each cell, in units. The `prices` are in moves. A binary search finds the
    /// greatest part of them, up to all, under which no way costs less than −1 move, as the proof asks.
    #[inline(always)]
    pub fn bounds<S: Simd>(
        &self,
        simd: S,
        prices: &[Lanes<S>],
        budget: &Budget,
    ) -> Vec<[f32; LANES]> {
        const HALVINGS: usize = 7;

        let zero = Lanes::splat(simd, 0.0);
        let (mut sound, mut too_high) = (zero, zero + UNITS_PER_MOVE);
        let mut market = Market::new(simd, self);
        for _ in 0..HALVINGS {
            let scale = (sound + too_high) * 0.5;
            market.set_prices(prices, scale);
            let mut least = zero;
            for cost in market.all_ways(false, budget) {
                least = least.min(cost);
            }
            let is_sound = least.simd_ge(zero - UNITS_PER_MOVE);
            (sound, too_high) = (is_sound.select(scale, sound), is_sound.select(too_high, scale));
        }
        market.set_prices(prices, sound);
        let mut bounds = Vec::new();
        for (cost, &earnings) in market.all_ways(true, budget).zip(&market.earnings) {
            bounds.push((cost - earnings).into());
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
        let cells = self.slides.cells;
        for (offers, prices) in self.earnings.chunks_mut(cells).zip(self.prices.chunks(4 * cells)) {
            self.slides.sum_by_blocker(self.simd, prices, offers);
        }
        let offers = totals(self.simd, self.earnings.chunks(cells));
        for (own, &all) in self.earnings.iter_mut().zip(offers.iter().cycle()) {
            *own = all - *own;
        }
    }

    /// By slot and cell, the cost of the cheapest way `to_homes`, or to anywhere.
    #[inline(always)]
    fn all_ways(&self, to_homes: bool, budget: &Budget) -> impl Iterator<Item = Lanes<S>> + use<S> {
        /// A search for ways takes as long as weighing so many slides for each cell.
        const SLIDES_PER_CELL: usize = 32;
        let mut costs = vec![Vec::new(); self.slides.homes.len()];
        let slides = SLIDES_PER_CELL * self.slides.cells;
        for_each_robot(
            self.simd,
            &mut costs,
            slides,
            budget,
            #[inline(always)]
            |slot, costs| {
                *costs = self.cheapest_ways(slot, self.slides.homes[slot].filter(|_| to_homes));
            },
        );
        costs.into_iter().flatten()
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
