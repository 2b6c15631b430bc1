//! Looks for prices under which the bound is high on a sample of states. Nothing here needs to be exact.
//!
//! The best prices solve a linear program. Its variables are the prices, and for each robot two *costs* of
//! each cell: to its home, and to anywhere. Each slide from `o` to `c` gives a constraint:
//!
//! ```text
//! cost(o) ≤ 1 + price(the stop on c) − earnings(c) + cost(c)
//! ```
//!
//! This runs a primal-dual gradient method (Chambolle and Pock, 2011). The dual variable of a slide is the
//! *flow* of robots along it. Each step does three things:
//!
//! 1. A flow grows if its constraint is broken, that is, if the slide is a short cut. Otherwise it shrinks.
//! 2. A cell's cost grows if more robots arrive or start there than leave.
//! 3. A price follows demand. If 0.7 of a robot uses the stop and 0.2 rests on the blocker's cell, it rises by
//!    0.5 times its step size.
//!
//! Only sums, products and comparisons are used, in a fixed order, so every processor finds the same prices.

use fearless_simd::prelude::*;

use super::ways::{LANES, Lanes, Slides, stop};
use crate::Stop;
use crate::limits::Budget;
use crate::robots::search::core::{Game, State};

/// The steps of the prices and costs, and of the flows, before they are divided by the terms they sum.
const PRIMAL_STEP: f32 = 100.0;
const DUAL_STEP: f32 = 0.06;
/// It keeps all sums small enough to be exact.
const HIGHEST_PRICE: f32 = 16.0;
/// The cost of a cell that has no way home would otherwise grow for ever.
const HIGHEST_COST: f32 = 30.0;
/// The prices circle round their best, so the result is their mean over the last of so many parts of the steps.
const PARTS_OF_STEPS: usize = 5;

/// About what a training holds.
pub fn bytes(game: &Game) -> usize {
    (2 * Slides::count(game) + 32 * game.grid.len()) * game.robots() * size_of::<[f32; LANES]>()
}

/// How much each slot's being on each cell counts in each lane. Each lane has a *target* among the sample. A
/// state that shares two robots' cells with that counts 9 times as much as one that shares none.
pub fn weights(game: &Game, sample: &[State], targets: [&State; LANES]) -> Vec<[f32; LANES]> {
    const OFF_THE_SAMPLE: f32 = 2e-5;
    const PER_SHARED_CELL: f32 = 3.0;

    let mut weights = vec![[OFF_THE_SAMPLE; LANES]; game.robots() * game.grid.len()];
    for (lane, target) in targets.into_iter().enumerate() {
        let likeness = |state: &State| -> f32 {
            state.iter().zip(target).filter(|(a, b)| a == b).map(|_| PER_SHARED_CELL).product()
        };
        let total: f32 = sample.iter().map(likeness).sum();
        for state in sample {
            let share = likeness(state) / total;
            for (slot, &cell) in state.iter().enumerate() {
                weights[slot * game.grid.len() + cell as usize][lane] += share;
            }
        }
    }
    weights
}

/// The prices by slot and stop, in moves. It sets out from where an `earlier` training has ended, and leaves
/// its own end there.
#[inline(always)]
pub fn train<S: Simd>(
    simd: S,
    slides: &Slides,
    weights: &[[f32; LANES]],
    steps: usize,
    earlier: &mut Vec<[f32; LANES]>,
    budget: &Budget,
) -> Result<Vec<Lanes<S>>, Stop> {
    let (zero, cells) = (Lanes::splat(simd, 0.0), slides.cells);
    let sizes = StepSizes::new(slides);
    let mut ways = Vec::new();
    for (slot, &home) in slides.homes.iter().enumerate() {
        ways.push(Ways::new(simd, slides, slot, None));
        ways.extend(home.map(|_| Ways::new(simd, slides, slot, home)));
    }
    let mut prices = Variables::new(simd, 4 * weights.len());
    let (mut uses, mut mean) = (prices.now.clone(), prices.now.clone());
    let (mut earnings, mut rests) = (vec![zero; weights.len()], vec![zero; weights.len()]);
    for (value, earlier) in unknowns(&mut prices, &mut ways).zip(&*earlier) {
        *value = Lanes::from_slice(simd, earlier);
    }
    let last_steps = steps.div_ceil(PARTS_OF_STEPS);
    for step in 0..steps {
        budget.check()?;
        slides.earnings(simd, &prices.ahead, &mut earnings);
        uses.fill(zero);
        for ways in &mut ways {
            let (first, stops) = (ways.slot * cells, 4 * ways.slot * cells);
            let (prices, uses) = (&prices.ahead[stops..], &mut uses[stops..]);
            ways.move_flows(simd, slides, prices, &earnings[first..], uses, sizes.flow);
            ways.move_costs(simd, slides, &weights[first..], &sizes.costs);
        }
        for ((rests, weight), uses) in rests.iter_mut().zip(weights).zip(uses.chunks_exact(4)) {
            *rests = Lanes::from_slice(simd, weight) + uses[0] + uses[1] + uses[2] + uses[3];
        }
        slides.sum_over_other_slots(simd, &mut rests);
        let share = if step + last_steps >= steps { 1.0 / last_steps as f32 } else { 0.0 };
        for slot in 0..slides.homes.len() {
            for (&(stop, blocker), &size) in slides.blocked_stops.iter().zip(&sizes.prices) {
                let at = 4 * slot * cells + stop;
                let price = prices.now[at] + (uses[at] - rests[slot * cells + blocker]) * size;
                prices.set(at, price.max(0.0).min(HIGHEST_PRICE));
                mean[at] += prices.now[at] * share;
            }
        }
    }
    earlier.clear();
    earlier.extend(unknowns(&mut prices, &mut ways).map(|value| <[f32; LANES]>::from(*value)));
    Ok(mean)
}

/// All that a step changes.
fn unknowns<'a, S: Simd>(
    prices: &'a mut Variables<S>,
    ways: &'a mut [Ways<S>],
) -> impl Iterator<Item = &'a mut Lanes<S>> {
    let of_ways =
        ways.iter_mut().flat_map(|it| [&mut it.costs.now, &mut it.costs.ahead, &mut it.flows]);
    of_ways.chain([&mut prices.now, &mut prices.ahead]).flatten()
}

/// A variable that is in many constraints is pushed by all of them, so its step is divided by their number.
struct StepSizes {
    flow: f32,
    costs: Vec<f32>,
    /// For each of the blocked stops.
    prices: Vec<f32>,
}

impl StepSizes {
    fn new(slides: &Slides) -> Self {
        let (mut by_cell, mut by_stop) = (vec![0.0; slides.cells], vec![0.0; 4 * slides.cells]);
        for &(track, way) in &slides.tracks {
            for (origins, cell) in track.cells().enumerate() {
                by_cell[cell] += 2.0 * origins as f32;
                by_stop[stop(cell, way)] += 2.0 * origins as f32;
            }
        }
        let of_price =
            |&(stop, cell): &(usize, usize)| PRIMAL_STEP / (by_stop[stop] + by_cell[cell]);
        Self {
            flow: DUAL_STEP / (slides.homes.len() + 2) as f32,
            prices: slides.blocked_stops.iter().map(of_price).collect(),
            costs: by_cell.iter().map(|terms| PRIMAL_STEP / (terms + 1.0)).collect(),
        }
    }
}

/// Prices or costs. One that has just gone from 3 to 4 is 4 `now`, and 5 `ahead`. The flows react to the
/// second, as if the change would go on. Otherwise flows and prices would chase each other for ever.
struct Variables<S: Simd> {
    now: Vec<Lanes<S>>,
    ahead: Vec<Lanes<S>>,
}

impl<S: Simd> Variables<S> {
    #[inline(always)]
    fn new(simd: S, len: usize) -> Self {
        let now = vec![Lanes::splat(simd, 0.0); len];
        Self { ahead: now.clone(), now }
    }

    #[inline(always)]
    fn set(&mut self, at: usize, value: Lanes<S>) {
        self.ahead[at] = value + value - self.now[at];
        self.now[at] = value;
    }
}

/// One robot's ways to its home, or to anywhere.
struct Ways<S: Simd> {
    slot: usize,
    home: Option<usize>,
    costs: Variables<S>,
    /// For each slide.
    flows: Vec<Lanes<S>>,
    /// For each cell, what flows in less what flows out.
    surplus: Vec<Lanes<S>>,
}

impl<S: Simd> Ways<S> {
    #[inline(always)]
    fn new(simd: S, slides: &Slides, slot: usize, home: Option<usize>) -> Self {
        let (zero, costs) = (Lanes::splat(simd, 0.0), Variables::new(simd, slides.cells));
        let count = slides.tracks.iter().map(|(track, _)| (0..track.len as usize).sum::<usize>());
        let (flows, surplus) = (vec![zero; count.sum()], vec![zero; slides.cells]);
        Self { slot, home, costs, flows, surplus }
    }

    /// Step 1. The flows are added to the `uses` of their stops.
    #[inline(always)]
    fn move_flows(
        &mut self,
        simd: S,
        slides: &Slides,
        prices: &[Lanes<S>],
        earnings: &[Lanes<S>],
        uses: &mut [Lanes<S>],
        size: f32,
    ) {
        let zero = Lanes::splat(simd, 0.0);
        let mut flows = &mut self.flows[..];
        // For each cell of the track so far: its cost, and what flows out of it.
        let mut origins: Vec<(Lanes<S>, Lanes<S>)> = Vec::with_capacity(slides.cells);
        for &(track, way) in &slides.tracks {
            origins.clear();
            for cell in track.cells() {
                let (cost, stop) = (self.costs.ahead[cell], stop(cell, way));
                let by_this_stop = (cost + prices[stop] - earnings[cell] + 1.0) * size;
                let (arriving, later) = flows.split_at_mut(origins.len());
                let mut inflow = zero;
                for (flow, (cost, outflow)) in arriving.iter_mut().zip(&mut origins) {
                    *flow = (*flow + *cost - by_this_stop).max(zero);
                    *outflow += *flow;
                    inflow += *flow;
                }
                self.surplus[cell] += inflow;
                uses[stop] += inflow;
                origins.push((cost * size, zero));
                flows = later;
            }
            for (cell, &(_, outflow)) in track.cells().zip(&origins) {
                self.surplus[cell] -= outflow;
            }
        }
    }

    /// Step 2. The sample's robots start on their way home, or to anywhere if they have no home.
    #[inline(always)]
    fn move_costs(&mut self, simd: S, slides: &Slides, weights: &[[f32; LANES]], sizes: &[f32]) {
        let setting_out = if self.home == slides.homes[self.slot] { 1.0 } else { 0.0 };
        for (cell, surplus) in self.surplus.iter_mut().enumerate() {
            let pile = *surplus + Lanes::from_slice(simd, &weights[cell]) * setting_out;
            let highest =
                if self.home.is_none_or(|home| home == cell) { 0.0 } else { HIGHEST_COST };
            let cost = self.costs.now[cell] + pile * sizes[cell];
            self.costs.set(cell, cost.max(-1.0).min(highest));
            *surplus = Lanes::splat(simd, 0.0);
        }
    }
}
