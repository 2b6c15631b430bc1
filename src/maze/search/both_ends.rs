//! A search from both ends, for any weights. It gives the same path as the flood.
//!
//! One `sweep` sets out from the start and one from the end, in three steps.
//!
//! 1. **Meet.** The sweeps have opposite potentials, so these cancel, and a cell's two keys add up to twice
//!    the cost of the best path through it. Say that some path costs 100, and the sweeps have settled the
//!    keys below 120 and below 90. A cell that neither has settled has keys of at least 120 + 90 = 210, so
//!    any path through it costs at least 105. Each cell of a cheapest path is therefore settled from one end
//!    or the other, and the sweeps can stop.
//! 2. **Finish.** Several paths may be the cheapest, and the flood chooses by the costs from the start. So that
//!    sweep goes on alone, but only through cells whose two costs add up to the cheapest.
//! 3. **Trace** back from the end, with ties broken as the flood does.

use super::sweep::{Label, Potential, Sweep};
use super::terrain::Terrain;
use crate::limits::{Budget, Tab};
use crate::maze::Wall;
use crate::maze::shape::Shape;
use crate::{Direction, Stop};

/// `None` if there is no path.
pub type Steps = Option<Vec<Direction>>;

#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub terrain: &'a Terrain<'a>,
    /// The start and the end, each with the potential of the sweep that sets out from it.
    pub ends: [(u32, Potential<'a>); 2],
    /// The range of keys that a wave takes.
    pub width: u64,
    pub budget: &'a Budget<'a>,
}

#[derive(Debug)]
pub struct BothEnds<L> {
    sweeps: [Sweep<L>; 2],
    /// The cost of the cheapest path that it has seen.
    best: u64,
    pub tab: Tab,
}

impl<L: Label> BothEnds<L> {
    pub fn new(shape: Shape, budget: &Budget) -> Result<Self, Stop> {
        let tab = Tab::new(budget);
        Ok(Self { sweeps: [Sweep::new(shape, &tab)?, Sweep::new(shape, &tab)?], best: 0, tab })
    }

    /// The cells of the last search.
    pub fn expanded(&self) -> usize {
        self.sweeps.iter().map(|sweep| sweep.expanded).sum()
    }

    /// `None` if it has not found out: the costs outgrew the labels, or cells were expanded again and again.
    pub fn steps(&mut self, task: Task) -> Result<Option<Steps>, Stop> {
        for (sweep, (cell, potential)) in self.sweeps.iter_mut().zip(task.ends) {
            sweep.restart(cell, potential, task.width);
        }
        self.best = u64::MAX / 2;
        let is_settled = self.meet(task)? && self.finish(task)?;
        Ok(is_settled.then(|| self.trace(task)))
    }

    /// The sweep that is behind has the turn, which is long enough to keep its front in the cache. This and
    /// `finish` are false if they have given up.
    fn meet(&mut self, task: Task) -> Result<bool, Stop> {
        /// A turn adds one part in so many to a sweep's cells, so the two overshoot their meeting by little.
        const PARTS_PER_TURN: usize = 32;
        const LONGEST_TURN: usize = 1 << 14;
        const LOOK_UPS: usize = 32;

        let most_cells = 2 * task.terrain.sides.len();
        while self.sweeps.iter().map(Sweep::settled_below).sum::<u64>() <= 2 * self.best {
            let turn = usize::from(self.sweeps[1].expanded < self.sweeps[0].expanded);
            let [first, second] = &mut self.sweeps;
            let (own, other) = if turn == 0 { (first, second) } else { (second, first) };
            let pause = own.expanded + (own.expanded / PARTS_PER_TURN).min(LONGEST_TURN);
            while own.expanded <= pause {
                if !own.next_wave() {
                    return Ok(true);
                } else if !own.has_room(task.terrain) || own.expanded > most_cells {
                    return Ok(false);
                }
                // A cell that both have reached gives a path. It need not be the cheapest, since a dearer one
                // only makes the sweeps stop later. So a sample of a turn's last wave is enough.
                if own.expanded + own.wave.len() > pause {
                    let sample = own.wave.iter().step_by(own.wave.len().div_ceil(LOOK_UPS));
                    let costs = sample
                        .filter_map(|&step| Some(other.cost(step >> 2)? + own.cost(step >> 2)?));
                    self.best = costs.fold(self.best, u64::min);
                }
                own.expand(task.terrain, task.ends[turn].1);
            }
            task.budget.check()?;
            self.tab.settle()?;
        }
        Ok(true)
    }

    /// Takes the sweep from the start on through the cells that could lie on a cheapest path.
    fn finish(&mut self, task: Task) -> Result<bool, Stop> {
        let [own, other] = &mut self.sweeps;
        for turn in 0.. {
            task.budget.check_at(turn)?;
            if !own.next_wave() {
                break;
            } else if !own.has_room(task.terrain) {
                return Ok(false);
            }
            own.retain_in_wave(|cell, cost| {
                let through = other.cost(cell).map(|rest| cost + rest);
                self.best = through.map_or(self.best, |cost| cost.min(self.best));
                through == Some(self.best)
            });
            own.expand(task.terrain, task.ends[0].1);
        }
        Ok(true)
    }

    /// Of the steps that arrive at a cell's cost, the earlier kind of wall wins, and then the earlier direction.
    fn trace(&self, task: Task) -> Steps {
        let Terrain { shape, sides, weights, .. } = *task.terrain;
        let (sweep, [(start, _), (mut cell, _)]) = (&self.sweeps[0], task.ends);
        let mut steps = Vec::new();
        while cell != start {
            let cost = sweep.cost(cell)?;
            let arrival = |step: Direction| {
                let wall = Wall::on_side(sides[cell as usize], step.opposite()) as usize;
                let before = shape.toward(cell, step.opposite());
                let arrives = weights[wall] > 0 && sweep.cost(before)? + weights[wall] == cost;
                arrives.then_some((wall, step, before))
            };
            let (_, step, before) = Direction::ALL.into_iter().filter_map(arrival).min()?;
            steps.push(step);
            cell = before;
        }
        steps.reverse();
        Some(steps)
    }
}
