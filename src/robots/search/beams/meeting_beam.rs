//! A beam over meetings. Its states are real ones, each just after one robot has stopped another.
//!
//! They are taken by their number of moves, and among those by their estimates, for as long as the
//! layer's work lasts. So a layer of states far from the goals, whose walks are long, gets only a few.

use std::cmp::Reverse;

use foldhash::HashSet;

use super::attempt::{Advance, Advanced, Attempt, Beam, Context, SlotMove, way_to};
use super::meeting_children::{Child, Expander, idle_walks};
use super::rank::{Rank, keep_best};
use super::tolls::TollGuide;
use super::tuning::{MARGIN, MOST_PATIENCE, MOVES_PER_MARGIN, PATIENCE_PER_WIDTH};
use super::walk::Walks;
use crate::Stop;
use crate::limits::{Budget, Charge};
use crate::robots::search::core::Game;

/// The work that a layer may take for each state of the beam's width. Near the goals, that is about what
/// a state takes.
const WORK_PER_STATE: usize = 256;
/// A step ends once each of its threads has had this much work.
const WORK_PER_STEP: usize = 1 << 15;

/// The states of one cost, each with the index of its parent in the trail. Once it is begun, the best is last.
type Layer = Vec<(Child, u32)>;

pub struct MeetingBeam {
    attempt: Attempt,
    guide: TollGuide,
    /// How many moves its walks may stray from the guide's way.
    margin: u32,
    idle: Walks,
    layers: Vec<Layer>,
    /// For each cost, the rank from which on no state is wanted.
    worst: Vec<Rank>,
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

struct Worker {
    walks: Walks,
    /// For each state that it has expanded: the index in the batch, and the children.
    families: Vec<(u32, Vec<Child>)>,
    charge: Charge,
    /// Its work, or what has stopped it.
    work: Result<usize, Stop>,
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
        let for_length = if cutoff == u32::MAX { 0 } else { cutoff / MOVES_PER_MARGIN };
        let margin = MARGIN + attempt.width.ilog2() + for_length;
        let idle = idle_walks(game, &guide, &attempt, margin, cutoff, budget)?;
        let start = Child {
            state: game.start.clone(),
            moves: Vec::new(),
            cost: 0,
            rank: Rank::WORST,
            moved: 0,
        };
        let work = idle.work / 2;
        let longest_walk = idle.rests.iter().map(|it| u32::from(it.moves)).max().unwrap_or(0);
        let patience =
            longest_walk + (PATIENCE_PER_WIDTH * attempt.width).min(MOST_PATIENCE) as u32;
        let beam = Self {
            guide,
            margin,
            layers: vec![vec![(start, 0)]],
            worst: Vec::new(),
            cost: 0,
            work_left: 1,
            work_per_state: WORK_PER_STATE,
            trail: Vec::new(),
            expanded: HashSet::default(),
            least_estimate: u32::MAX,
            patience,
            last_cost: longest_walk + patience,
            charge: budget.no_charge(),
            attempt,
            idle,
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
                && let Some((mut state, parent)) = self.layers[self.cost].pop()
            {
                if state.cost + bound.of(game.level(), &state.state) < cutoff
                    && self.expanded.insert(state.rank)
                {
                    self.trail.push((std::mem::take(&mut state.moves), parent));
                    batch.push(state);
                }
            }
            if batch.is_empty() {
                self.layers[self.cost] = Layer::default();
                self.cost += 1;
                self.work_left = self.attempt.width * WORK_PER_STATE;
                if let Some(layer) = self.layers.get_mut(self.cost) {
                    trim(layer, self.attempt.width);
                    layer.sort_unstable_by_key(|(state, _)| Reverse(state.rank));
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
        self.worst.resize(cutoff as usize, Rank::WORST);
        let expander = Expander {
            game,
            guide: &self.guide,
            idle: &self.idle,
            margin: self.margin,
            attempt: &self.attempt,
            worst: &self.worst,
        };
        let new_worker = || Worker {
            walks: Walks::new(budget),
            families: Vec::new(),
            charge: budget.no_charge(),
            work: Ok(0),
        };
        let expand = |worker: &mut Worker, index: usize| {
            let Ok(work) = worker.work else { return };
            let mut children = Vec::new();
            let more = expander.expand(
                &batch[index],
                &mut worker.walks,
                &mut children,
                &mut worker.charge,
            );
            worker.work = more.map(|more| work + more);
            worker.families.push((index as u32, children));
        };
        let team =
            budget.team(batch.len().min(batch.len() * self.work_per_state / WORK_PER_STATE / 2));
        let workers = team.share(batch.len(), budget, new_worker, expand)?;
        let work = workers.iter().map(|worker| worker.work).sum::<Result<usize, _>>()?;
        advance.work += work;
        self.work_left = self.work_left.saturating_sub(work);
        self.work_per_state = work / batch.len() + 1;
        let first = (self.trail.len() - batch.len()) as u32;
        for (parent, children) in workers.into_iter().flat_map(|worker| worker.families) {
            for child in children {
                let shortest = advance.solution.as_ref().map_or(cutoff, |moves| moves.len() as u32);
                if child.cost >= shortest {
                    continue;
                } else if game.is_solved(&child.state) {
                    advance.solution = Some(self.moves_to(first + parent, child.moves));
                } else {
                    self.add(child, first + parent);
                }
            }
        }
        let waiting: usize = self.layers.iter().map(Vec::capacity).sum();
        self.charge.resize((waiting + self.trail.len()) * Child::bytes(game))
    }

    fn add(&mut self, child: Child, parent: u32) {
        let cost = child.cost as usize;
        if child.rank.estimate() < self.least_estimate {
            self.least_estimate = child.rank.estimate();
            self.last_cost = self.last_cost.max(child.cost + self.patience);
        }
        if self.layers.len() <= cost {
            self.layers.resize_with(cost + 1, Layer::default);
        }
        let layer = &mut self.layers[cost];
        if child.rank < self.worst[cost] {
            layer.push((child, parent));
        }
        if layer.len() >= 4 * self.attempt.width {
            self.worst[cost] = self.worst[cost].min(trim(layer, self.attempt.width));
        }
    }

    fn moves_to(&self, parent: u32, last_moves: Vec<SlotMove>) -> Vec<SlotMove> {
        let legs = way_to(parent, |index| {
            let (moves, parent) = &self.trail[index as usize];
            (index > 0).then_some((*parent, &moves[..]))
        });
        [legs.concat(), last_moves].concat()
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

/// Keeps the best distinct states, twice the `width` of them, and returns the rank of the best that was dropped.
fn trim(layer: &mut Layer, width: usize) -> Rank {
    layer.sort_by_key(|(state, _)| state.rank);
    layer.dedup_by_key(|(state, _)| state.rank);
    keep_best(layer, 2 * width, |(state, _)| (state.rank, ()))
}
