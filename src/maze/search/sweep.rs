//! A search from one cell that suits any weights: delta-stepping (Meyer and Sanders, 2003).
//!
//! A cell's *key* is twice its cost so far, plus a *potential* that may steer the search, as the bound does
//! in A*. No step lowers a key. The cells of a whole range of keys are expanded together, in a *wave*. With
//! ranges of 8, cells with the keys 16, 19 and 23 make one wave, though the first may lead to a cheaper way
//! to the third. Then that is expanded again. So every cell whose true key is below the current range has
//! its true cost.

use bytemuck::Zeroable;

use super::buckets::Buckets;
use super::queue::PADDING;
use super::terrain::Terrain;
use crate::hardware::{dispatch, prefetch};
use crate::limits::{ChargedVec, Tab};
use crate::maze::Wall;
use crate::maze::shape::Shape;
use crate::{Direction, Stop};

/// What holds a cell's cost. The search waits for memory, so the narrower the better.
pub trait Label: Zeroable + Copy + Into<u64> {
    const MOST: u64;

    fn of(value: u64) -> Self;
}

impl Label for u32 {
    const MOST: u64 = u32::MAX as u64;

    fn of(value: u64) -> Self {
        value as u32
    }
}

impl Label for u64 {
    const MOST: u64 = u64::MAX;

    fn of(value: u64) -> Self {
        value
    }
}

/// Adds the potential of each step's cell to its key.
pub type Potential<'a> = &'a dyn Fn(&[u32], &mut [u64]);

/// The key of the cell from which a sweep sets out.
pub fn first_key(start: u32, potential: Potential) -> u64 {
    let mut keys = [0];
    potential(&[start << 2], &mut keys);
    keys[0]
}

#[derive(Debug)]
pub struct Sweep<L> {
    /// Each cell's cost plus `base`. What earlier searches have left is below that, so nothing needs wiping.
    labels: ChargedVec<L>,
    base: u64,
    highest_cost: u64,
    waiting: Buckets,
    /// As steps: each cell above two bits for the direction in which it was reached.
    pub wave: ChargedVec<u32>,
    buffers: Buffers,
    pub expanded: usize,
}

#[derive(Debug)]
struct Buffers {
    /// For each step of the wave.
    costs: ChargedVec<u64>,
    exits: ChargedVec<u32>,
    /// For each step that leads on from those.
    onward: ChargedVec<u32>,
    sources: ChargedVec<u32>,
    keys: ChargedVec<u64>,
}

impl<L: Label> Sweep<L> {
    pub fn new(shape: Shape, tab: &Tab) -> Result<Self, Stop> {
        let [wave, exits, onward, sources] = [tab; 4].map(Tab::empty);
        let buffers = Buffers { costs: tab.empty(), exits, onward, sources, keys: tab.empty() };
        let (labels, waiting) = (tab.zeros(shape.cells() as usize)?, Buckets::new(tab));
        Ok(Self { labels, base: 0, highest_cost: 0, waiting, wave, buffers, expanded: 0 })
    }

    /// Each wave is to take a range of keys that is about `width` wide.
    pub fn restart(&mut self, start: u32, potential: Potential, width: u64) {
        self.base += self.highest_cost + 1;
        if self.base > L::MOST / 4 {
            self.labels.fill(L::of(0));
            self.base = 1;
        }
        self.labels[start as usize] = L::of(self.base);
        (self.highest_cost, self.expanded) = (0, 0);
        let key = first_key(start, potential);
        self.waiting.reset(key, width);
        // No step is followed straight back, so it takes two to leave on every side.
        for side in [Direction::North, Direction::South] {
            self.waiting.push(key, start << 2 | side as u32);
        }
    }

    /// The cost of the cheapest way that it has found to a cell.
    #[inline(always)]
    pub fn cost(&self, cell: u32) -> Option<u64> {
        self.labels[cell as usize].into().checked_sub(self.base)
    }

    /// Whether the labels can hold the costs of the next wave.
    pub fn has_room(&self, terrain: &Terrain) -> bool {
        self.highest_cost + terrain.dearest_step() < L::MOST - self.base
    }

    /// Every cell whose true key is lower has its true cost.
    pub fn settled_below(&self) -> u64 {
        self.waiting.least_key()
    }

    /// Makes the next cells the wave. False if none is left.
    pub fn next_wave(&mut self) -> bool {
        self.waiting.take(&mut self.wave)
    }

    /// `keep` is given each cell of the wave, and its cost.
    pub fn retain_in_wave(&mut self, mut keep: impl FnMut(u32, u64) -> bool) {
        let cost = |step: u32| self.labels[step as usize >> 2].into() - self.base;
        self.wave.edit(|wave| wave.retain(|&step| keep(step >> 2, cost(step))));
    }

    /// Steps on from each cell of the wave. Which steps improve a cell cannot be predicted, and most of
    /// the loads miss the cache. So each stage is a short loop of its own, without branches.
    pub fn expand(&mut self, terrain: &Terrain, potential: Potential) {
        self.expanded += self.wave.len();
        self.look_up_wave(terrain);
        let (len, Buffers { exits, onward, sources, .. }) = (self.wave.len(), &mut self.buffers);
        self.wave.edit(|wave| wave.extend([0; PADDING]));
        let onward = dispatch!(terrain.level, simd => {
            terrain.list_onward(simd, len, [&self.wave, exits], [onward, sources])
        });
        let improved = self.relax(terrain, onward);

        let Buffers { onward, keys, .. } = &mut self.buffers;
        let (labels, keys) = (&self.labels[..], &mut keys[..improved]);
        let (base, mut highest) = (self.base, self.highest_cost);
        for (key, &step) in keys.iter_mut().zip(onward.iter()) {
            let cost = labels[step as usize >> 2].into() - base;
            (*key, highest) = (2 * cost, highest.max(cost));
            prefetch(terrain.sides, step as usize >> 2);
        }
        self.highest_cost = highest;
        potential(&onward[..improved], keys);
        self.waiting.push_all(terrain.level, keys, onward);
    }

    fn look_up_wave(&mut self, terrain: &Terrain) {
        let (len, cols) = (self.wave.len(), terrain.shape.cols as usize);
        self.buffers.make_room(len + PADDING);
        let Buffers { costs, exits, .. } = &mut self.buffers;
        let (labels, base) = (&self.labels[..], self.base);
        for ((&step, cost), exits) in self.wave.iter().zip(&mut **costs).zip(&mut **exits) {
            let (cell, back) = (step as usize >> 2, u32::from(Wall::BITS) << (2 * (step & 3 ^ 1)));
            *cost = labels[cell].into() - base;
            *exits = u32::from(terrain.sides[cell]) & !back;
            prefetch(labels, cell + cols);
            prefetch(labels, cell.wrapping_sub(cols));
        }
        exits[len..][..PADDING].fill(0);
    }

    /// Takes the first `len` onward steps, and keeps those that have lowered a cost. Returns how many.
    fn relax(&mut self, terrain: &Terrain, len: usize) -> usize {
        let Buffers { costs, onward, sources, .. } = &mut self.buffers;
        let (labels, base, onward) = (&mut self.labels[..], self.base, &mut onward[..len]);
        let mut kept = 0;
        for (index, &source) in sources[..len].iter().enumerate() {
            let step = onward[index];
            let offered = costs[source as usize >> 2] + terrain.weights[source as usize & 3];
            let label = &mut labels[step as usize >> 2];
            // A cell that this search has not reached wraps round to a cost above all others.
            let known = (*label).into().wrapping_sub(base);
            *label = L::of(base + offered.min(known));
            onward[kept] = step;
            kept += usize::from(offered < known);
        }
        kept
    }
}

impl Buffers {
    fn make_room(&mut self, wave: usize) {
        if self.costs.len() < wave {
            // A step leads on to at most three others.
            let (len, onward) = (2 * wave, 6 * wave);
            self.costs.edit(|it| *it = vec![0; len]);
            self.exits.edit(|it| *it = vec![0; len]);
            self.onward.edit(|it| *it = vec![0; onward]);
            self.sources.edit(|it| *it = vec![0; onward]);
            self.keys.edit(|it| *it = vec![0; onward]);
        }
    }
}
