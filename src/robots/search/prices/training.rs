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
//! Robots affect each other only through two sums for each cell, so the threads share the robots. Only sums, products
//! and comparisons are used, in a fixed order, so every processor and number of threads finds the same prices.

use fearless_simd::prelude::*;

use super::ways::{LANES, Lanes, Slides, for_each_robot, stop, totals};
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
    let sizes = StepSizes::new(slides);
    let mut robots = Vec::new();
    for (slot, weights) in weights.chunks(slides.cells).enumerate() {
        robots.push(Robot::new(simd, slides, slot, weights));
    }
    for (value, earlier) in robots.iter_mut().flat_map(Robot::unknowns).zip(&*earlier) {
        *value = Lanes::from_slice(simd, earlier);
    }
    for robot in &mut robots {
        slides.sum_by_blocker(simd, &robot.prices.ahead, &mut robot.offers);
    }
    let (last_steps, flows) = (steps.div_ceil(PARTS_OF_STEPS), robots[0].ways[0].flows.len());
    for step in 0..steps {
        budget.check()?;
        let offers = totals(simd, robots.iter().map(|robot| &robot.offers[..]));
        for_each_robot(
            simd,
            &mut robots,
            2 * flows,
            budget,
            #[inline(always)]
            |_, robot| {
                robot.move_ways(simd, slides, &offers, &sizes);
            },
        );
        let rests = totals(simd, robots.iter().map(|robot| &robot.rests[..]));
        let share = if step + last_steps >= steps { 1.0 / last_steps as f32 } else { 0.0 };
        for_each_robot(
            simd,
            &mut robots,
            slides.blocked_stops.len(),
            budget,
            #[inline(always)]
            |_, robot| {
                robot.move_prices(simd, slides, &rests, &sizes, share);
            },
        );
    }
    earlier.clear();
    earlier.extend(robots.iter_mut().flat_map(Robot::unknowns).map(|it| <[f32; LANES]>::from(*it)));
    Ok(robots.into_iter().flat_map(|robot| robot.mean_prices).collect())
}

/// One robot's part of a training.
struct Robot<'a, S: Simd> {
    weights: &'a [[f32; LANES]],
    ways: Vec<Ways<S>>,
    /// These three are by stop.
    prices: Variables<S>,
    mean_prices: Vec<Lanes<S>>,
    uses: Vec<Lanes<S>>,
    /// And these by cell: what it would pay for a blocker there, what it earns there, and how much of it rests there.
    offers: Vec<Lanes<S>>,
    earnings: Vec<Lanes<S>>,
    rests: Vec<Lanes<S>>,
}

impl<'a, S: Simd> Robot<'a, S> {
    #[inline(always)]
    fn new(simd: S, slides: &Slides, slot: usize, weights: &'a [[f32; LANES]]) -> Self {
        let mut ways = vec![Ways::new(simd, slides, slot, None)];
        let home = slides.homes[slot];
        ways.extend(home.map(|_| Ways::new(simd, slides, slot, home)));
        let prices = Variables::new(simd, 4 * slides.cells);
        let (mean_prices, uses) = (prices.now.clone(), prices.now.clone());
        let [offers, earnings, rests] =
            [Lanes::splat(simd, 0.0); 3].map(|zero| vec![zero; slides.cells]);
        Self { weights, ways, prices, mean_prices, uses, offers, earnings, rests }
    }

    /// All that a step changes.
    fn unknowns(&mut self) -> impl Iterator<Item = &mut Lanes<S>> {
        let of_ways = self
            .ways
            .iter_mut()
            .flat_map(|it| [&mut it.costs.now, &mut it.costs.ahead, &mut it.flows]);
        of_ways.chain([&mut self.prices.now, &mut self.prices.ahead]).flatten()
    }

    /// Steps 1 and 2, given the `offers` of all the robots.
    #[inline(always)]
    fn move_ways(&mut self, simd: S, slides: &Slides, offers: &[Lanes<S>], sizes: &StepSizes) {
        for ((earnings, &all), &own) in self.earnings.iter_mut().zip(offers).zip(&self.offers) {
            *earnings = all - own;
        }
        self.uses.fill(Lanes::splat(simd, 0.0));
        for ways in &mut self.ways {
            ways.move_flows(
                simd,
                slides,
                &self.prices.ahead,
                &self.earnings,
                &mut self.uses,
                sizes.flow,
            );
            ways.move_costs(simd, slides, self.weights, &sizes.costs);
        }
        for ((rests, weight), uses) in
            self.rests.iter_mut().zip(self.weights).zip(self.uses.chunks_exact(4))
        {
            *rests = Lanes::from_slice(simd, weight) + uses[0] + uses[1] + uses[2] + uses[3];
        }
    }

    /// Step 3, given the `rests` of all the robots. The new prices have this `share` in the mean.
    #[inline(always)]
    fn move_prices(
        &mut self,
        simd: S,
        slides: &Slides,
        rests: &[Lanes<S>],
        sizes: &StepSizes,
        share: f32,
    ) {
        for (&(stop, blocker), &size) in slides.blocked_stops.iter().zip(&sizes.prices) {
            let demand = self.uses[stop] - (rests[blocker] - self.rests[blocker]);
            let price = self.prices.now[stop] + demand * size;
            self.prices.set(stop, price.max(0.0).min(HIGHEST_PRICE));
            self.mean_prices[stop] += self.prices.now[stop] * share;
        }
        slides.sum_by_blocker(simd, &self.prices.ahead, &mut self.offers);
    }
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
