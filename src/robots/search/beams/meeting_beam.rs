//! A beam over meetings. Its states are real ones, each just after one robot has stopped another.
//!
//! They are taken by their number of moves, and among those by their estimates, for as long as the
//! layer's work lasts. So a layer of states far from the goals, whose walks are long, gets only a few.

use std::cmp::Reverse;

use foldhash::HashSet;

use super::attempt::{Advance, Advanced, Attempt, Beam, Context, SlotMove, way_to};
use super::meeting_children::{Child, Expander};
use super::rank::{Rank, keep_best};
use super::tolls::TollGuide;
use super::tuning::{
    CHILDREN_PER_PLACE, FIRST_TRIES_PER_WORK, MOST_PATIENCE, PATIENCE_PER_WIDTH, WORK_PER_STATE,
    WORK_PER_STEP,
};
use super::walk::Walks;
use crate::Stop;
use crate::limits::{Budget, Charge};
use crate::robots::search::core::Game;

/// The states of one cost. Once it is begun, the best is last.
type Layer = Vec<Child>;

pub struct MeetingBeam {
    expander: Expander,
    layers: Vec<Layer>,
    /// The cost of the layer that is under way, and the work that it may still take.
    cost: usize,
    work_left: usize,
    work_per_state: usize,
    /// The states that have been expanded: the moves to each, and the index of its parent.
    trail: Vec<(Vec<SlotMove>, u32)>,
    expanded: HashSet<Rank>,
    least_estimate: u32,
    /// Without a solution to beat, it gives up this many moves after it last got nearer.
    patience: u32,
    last_cost: u32,
    charge: Charge,
}

impl MeetingBeam {
    /// Returns its first work too.
    pub fn new(
        game: &Game,
        attempt: Attempt,
        guide: TollGuide,
        cutoff: u32,
        budget: &Budget,
    ) -> Result<(Self, usize), Stop> {
        let expander = Expander::new(game, attempt, guide, cutoff, budget)?;
        let (state, (parent, moves, place, cost, moved)) = (game.start.clone(), Default::default());
        let start = Child { state, parent, moves, place, cost, rank: Rank::WORST, moved };
        let (idle, work) = (&expander.idle, expander.idle.work / FIRST_TRIES_PER_WORK);
        let longest_walk = idle.rests.iter().map(|it| u32::from(it.moves)).max().unwrap_or(0);
        let patience =
            longest_walk + (PATIENCE_PER_WIDTH * attempt.width).min(MOST_PATIENCE) as u32;
        let beam = Self {
            expander,
            layers: vec![vec![start]],
            cost: 0,
            work_left: 1,
            work_per_state: WORK_PER_STATE,
            trail: Vec::new(),
            expanded: HashSet::default(),
            least_estimate: u32::MAX,
            patience,
            last_cost: longest_walk + patience,
            charge: budget.no_charge(),
        };
        Ok((beam, work))
    }

    /// The next states that are worth expanding. They are added to the trail.
    fn next_batch(&mut self, Context { game, bound, cutoff, budget }: Context) -> Vec<Child> {
        let mut batch = Vec::new();
        while batch.is_empty() && self.cost < self.layers.len().min(cutoff as usize) {
            let threads = budget.idle_threads();
            let work = self.work_left.min(WORK_PER_STEP * threads);
            let count = if work == 0 { 0 } else { (work / self.work_per_state).max(threads) };
            while batch.len() < count
                && let Some(mut state) = self.layers[self.cost].pop()
            {
                if state.cost + bound.of(game.level(), &state.state) < cutoff
                    && self.expanded.insert(state.rank)
                {
                    state.place = self.trail.len() as u32;
                    self.trail.push((std::mem::take(&mut state.moves), state.parent));
                    batch.push(state);
                }
            }
            if batch.is_empty() {
                self.layers[self.cost] = Layer::default();
                self.cost += 1;
                self.work_left = self.expander.attempt.width * WORK_PER_STATE;
                if let Some(layer) = self.layers.get_mut(self.cost) {
                    trim(layer, self.expander.attempt.width);
                    layer.sort_unstable_by_key(|state| Reverse(state.rank));
                }
            }
        }
        batch
    }

    fn expand(
        &mut self,
        batch: &[Child],
        context: Context,
        advance: &mut Advance,
    ) -> Result<(), Stop> {
        let Context { game, cutoff, budget, .. } = context;
        self.expander.worst.resize(cutoff as usize, Rank::WORST);
        // Its walks, its children, and its work or what has stopped it.
        type Worker = (Walks, Vec<Child>, Result<usize, Stop>);
        let new_worker = || (Walks::new(budget), Vec::new(), Ok(0));
        let expand = |(walks, children, work): &mut Worker, index: usize| {
            *work = work
                .and_then(|work| Ok(work + self.expander.expand(&batch[index], walks, children)?));
        };
        let team =
            budget.team(batch.len().min(batch.len() * self.work_per_state / WORK_PER_STATE / 2));
        let workers = team.share(batch.len(), budget, new_worker, expand)?;
        let work = workers.iter().map(|(_, _, work)| *work).sum::<Result<usize, _>>()?;
        advance.work += work;
        self.work_left = self.work_left.saturating_sub(work);
        self.work_per_state = work / batch.len() + 1;
        for child in workers.into_iter().flat_map(|(_, children, _)| children) {
            let shortest = advance.solution.as_ref().map_or(cutoff, |moves| moves.len() as u32);
            if child.cost >= shortest {
                continue;
            } else if game.is_solved(&child.state) {
                advance.solution = Some(self.moves_to(child));
            } else {
                self.add(child);
            }
        }
        let waiting: usize = self.layers.iter().map(Vec::capacity).sum();
        self.charge.resize((waiting + self.trail.len()) * Child::bytes(game))
    }

    fn add(&mut self, child: Child) {
        let cost = child.cost as usize;
        if child.rank.estimate() < self.least_estimate {
            self.least_estimate = child.rank.estimate();
            self.last_cost = self.last_cost.max(child.cost + self.patience);
        }
        if self.layers.len() <= cost {
            self.layers.resize_with(cost + 1, Layer::default);
        }
        let layer = &mut self.layers[cost];
        if child.rank < self.expander.worst[cost] {
            layer.push(child);
        }
        if layer.len() >= 2 * CHILDREN_PER_PLACE * self.expander.attempt.width {
            self.expander.worst[cost] =
                self.expander.worst[cost].min(trim(layer, self.expander.attempt.width));
        }
    }

    fn moves_to(&self, child: Child) -> Vec<SlotMove> {
        let legs = way_to(child.parent, |index| {
            let (moves, parent) = &self.trail[index as usize];
            (index > 0).then_some((*parent, &moves[..]))
        });
        [legs.concat(), child.moves].concat()
    }
}

impl Beam for MeetingBeam {
    fn step(&mut self, mut context: Context) -> Advanced {
        let mut advance = Advance::default();
        while advance.work < WORK_PER_STEP * context.budget.idle_threads()
            && advance.solution.is_none()
        {
            context.cutoff = context.cutoff.min(self.last_cost);
            let batch = self.next_batch(context);
            if batch.is_empty() {
                advance.is_over = true;
                break;
            }
            self.expand(&batch, context, &mut advance)?;
        }
        Ok(advance)
    }
}

/// Keeps the best distinct states for this `width`, and returns the rank of the best that was dropped.
fn trim(layer: &mut Layer, width: usize) -> Rank {
    layer.sort_by_key(|state| state.rank);
    layer.dedup_by_key(|state| state.rank);
    keep_best(layer, CHILDREN_PER_PLACE * width, |state| (state.rank, ()))
}
