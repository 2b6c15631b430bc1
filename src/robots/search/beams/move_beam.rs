//! A beam over single moves: each layer keeps only the states with the lowest estimates.
//!
//! The threads expand a layer in batches. Each then takes one part of the range of fingerprints, and
//! finds the best new states in it, so no step is left to one thread.

use std::sync::Mutex;

use foldhash::HashSet;

use super::attempt::{Advance, Advanced, Attempt, Beam, Context, Guide, SlotMove, way_to};
use super::novelty::{Newcomer, Novelty};
use super::rank::{Rank, keep_best};
use super::sieve::{Candidate, Sieve};
use super::sum_children::choose_varied;
use super::sums::SumGuide;
use super::tuning::{
    CHILDREN_PER_PLACE, PATIENCE, PATIENCE_OF_SUMS, SUMS_PER_PLACE, WORK_OF_SETTING_UP,
};
use crate::limits::{Budget, Charge, locked};
use crate::robots::search::core::{Columns, Extra, Game, LastMove, Step, expand};
use crate::{Direction, Stop};

const BATCH: usize = 128;

/// Each part of a layer holds about this many states, or more.
const STATES_PER_PART: usize = 1 << 8;
const MOST_PARTS: usize = 256;

/// A state can only come again within a few moves, or else at a cost that ranks it out.
const LAYERS_REMEMBERED: usize = 4;

/// How a kept state was reached: its parent's index in the layer above, and the move.
#[derive(Clone, Copy)]
struct Link {
    parent: u32,
    step: SlotMove,
}

/// How a beam makes its children, and which it prefers.
pub enum Steering<'a> {
    /// Those with the lowest estimates.
    Guide(Box<dyn Guide + 'a>),
    /// Those that hold something new, and of them those with the lowest estimates.
    Novelty(Box<dyn Guide + 'a>, Novelty),
    Sums(SumGuide),
}

/// The states of a layer whose fingerprints lie in one range.
#[derive(Default)]
struct Part {
    /// Their fields, a state after another.
    fields: Vec<u32>,
    /// One of each for each of them.
    links: Vec<Link>,
    ranks: Vec<Rank>,
    /// Of this layer and the last few.
    seen: Vec<HashSet<Rank>>,
}

pub struct MoveBeam<'a> {
    attempt: Attempt,
    steering: Steering<'a>,
    parts: Vec<Part>,
    /// For each layer, the links of its parts one after another.
    links: Vec<Vec<Link>>,
    least_estimate: u32,
    idle_layers: usize,
    charge: Charge,
}

impl<'a> MoveBeam<'a> {
    pub fn new(game: &Game, attempt: Attempt, steering: Steering<'a>, budget: &Budget) -> Self {
        let count = (attempt.width / STATES_PER_PART).clamp(1, MOST_PARTS);
        let mut parts: Vec<Part> = (0..count).map(|_| Part::default()).collect();
        (parts[0].fields, parts[0].ranks) = match &steering {
            Steering::Sums(sums) => (sums.root.to_vec(), vec![sums.rank_of_root(attempt.salt)]),
            _ => (game.start.to_vec(), vec![Rank::WORST]),
        };
        parts[0].links =
            vec![Link { parent: 0, step: SlotMove { slot: 0, way: Direction::North } }];
        Self {
            attempt,
            steering,
            parts,
            links: Vec::new(),
            least_estimate: u32::MAX,
            idle_layers: 0,
            charge: budget.no_charge(),
        }
    }

    /// Runs it to its end.
    pub fn run(mut self, context: Context) -> Advanced {
        let mut work = 0;
        loop {
            let advance = self.step(context)?;
            work += advance.work;
            if advance.is_over {
                return Ok(Advance { work, ..advance });
            }
        }
    }

    /// How many candidates are kept for each place in the next layer. Up to half of them will turn out to be
    /// known already, and any of them may be the one that is new.
    fn candidates_per_state(&self, robots: usize) -> usize {
        match self.steering {
            Steering::Guide(_) => CHILDREN_PER_PLACE,
            Steering::Novelty(..) => 4 * robots,
            Steering::Sums(_) => SUMS_PER_PLACE,
        }
    }

    /// Sums have hollows in which a beam would go round for ever. So it fills them up.
    fn remembers_all(&self) -> bool {
        matches!(self.steering, Steering::Sums(_))
    }

    fn pay_for_layer(&mut self, game: &Game, parents: usize) -> Result<(), Stop> {
        let widest = self.attempt.width.min(parents * 4 * game.robots()).max(parents);
        let per_state = 2 * (game.robots() + 1) * size_of::<u32>()
            + 3 * self.candidates_per_state(game.robots()) * size_of::<Candidate>()
            + (LAYERS_REMEMBERED + 1) * 2 * size_of::<Rank>();
        let links = self.links.iter().map(Vec::len).sum::<usize>() + 2 * widest;
        let per_link =
            size_of::<Link>() + if self.remembers_all() { 3 * size_of::<Rank>() } else { 0 };
        self.charge.resize(widest * per_state + links * per_link)
    }

    /// Each worker's best new children, by part.
    fn expand(&self, context: Context) -> Result<Vec<Vec<Vec<Candidate>>>, Stop> {
        let Context { game, budget, .. } = context;
        // Each batch: its part, where it begins in that, and where it does in the whole layer.
        let mut batches = Vec::new();
        let mut before = 0;
        for part in &self.parts {
            let starts = (0..part.links.len()).step_by(BATCH);
            batches.extend(starts.map(|first| (part, first, before + first)));
            before += part.links.len();
        }
        let most = self.attempt.width.div_ceil(self.parts.len())
            * self.candidates_per_state(game.robots());
        let new_worker = || Worker {
            parents: Columns::default(),
            children: Columns::default(),
            sieve: Sieve::new(self.parts.len(), most),
        };
        let expand_batch = |worker: &mut Worker, batch: usize| {
            let (part, first, index) = batches[batch];
            let end = part.links.len().min(first + BATCH);
            let parents = &part.fields[first * game.robots()..end * game.robots()];
            worker.sieve.first_parent = index;
            match &self.steering {
                Steering::Guide(guide) | Steering::Novelty(guide, _) => {
                    self.offer_children(&**guide, parents, worker, context);
                }
                Steering::Sums(sums) => {
                    sums.offer_children(
                        &game.grid,
                        parents,
                        &part.ranks[first..end],
                        &mut worker.sieve,
                    );
                }
            }
        };
        let team = budget.team(self.parts.len());
        let workers = team.share(batches.len(), budget, new_worker, expand_batch)?;
        Ok(workers.into_iter().map(|worker| worker.sieve.kept).collect())
    }

    /// Offers the children of those `states` whose bounds leave them a chance.
    fn offer_children(
        &self,
        guide: &dyn Guide,
        states: &[u32],
        worker: &mut Worker,
        context: Context,
    ) {
        let (game, level) = (context.game, context.game.level());
        let Worker { parents, children, sieve } = worker;
        parents.reset(game.robots(), states.len() / game.robots());
        // No move is dropped for its order, since the beam may have lost the other order.
        for state in states.chunks(game.robots()) {
            parents.push(state, LastMove::NONE);
        }
        context.bound.evaluate(level, parents);
        expand(level, game, parents, children);
        guide.estimate(level, children);

        let moves_left = context.cutoff - self.links.len() as u32;
        let (worst, bounds) = (sieve.worst_estimate(), parents.extra(Extra::Bound));
        for (at, &estimate) in children.extra(Extra::Bound).iter().enumerate() {
            let step = Step(children.extra(Extra::Move)[at]);
            if estimate <= worst && bounds[step.parent()] < moves_left {
                let fields = (0..children.robots).map(|slot| children.get(slot, at));
                let rank = Rank::new(estimate, fields, self.attempt.salt);
                sieve.offer(rank, step, children.get(step.slot(), at));
            }
        }
    }

    /// Replaces each part by the best new states among its candidates.
    fn select(&mut self, candidates: &[Vec<Vec<Candidate>>], context: Context) -> Result<(), Stop> {
        let Context { game, budget, .. } = context;
        let width = self.attempt.width.div_ceil(self.parts.len());
        let remembered: Vec<_> =
            self.parts.iter_mut().map(|it| Mutex::new(std::mem::take(&mut it.seen))).collect();
        let mut firsts = vec![0];
        for part in &self.parts {
            firsts.push(firsts[firsts.len() - 1] + part.links.len());
        }
        let select = |index: usize| {
            budget.check()?;
            let mut part =
                Part { seen: std::mem::take(&mut *locked(&remembered[index])), ..Part::default() };
            let mut offered: Vec<_> =
                candidates.iter().flat_map(|kept| &kept[index]).copied().collect();
            keep_best(
                &mut offered,
                width * self.candidates_per_state(game.robots()),
                Candidate::order,
            );
            offered.sort_unstable_by_key(Candidate::order);
            offered.dedup_by_key(|it| it.rank);
            offered.retain(|it| part.seen.iter().all(|seen| !seen.contains(&it.rank)));
            let parent_of = |candidate: &Candidate| {
                let source =
                    firsts.partition_point(|&first| first <= candidate.parent as usize) - 1;
                let first_field = (candidate.parent as usize - firsts[source]) * game.robots();
                &self.parts[source].fields[first_field..][..game.robots()]
            };
            let newcomer = |it: &Candidate| Newcomer {
                parent: parent_of(it),
                moved: (it.step.slot(), it.field),
                estimate: it.rank.estimate(),
            };
            match &self.steering {
                Steering::Guide(_) => offered.truncate(width),
                Steering::Novelty(_, novelty) => {
                    offered = novelty.choose(&offered, width, newcomer)
                }
                Steering::Sums(sums) => {
                    sums.sort_closely(&game.grid, &mut offered, newcomer);
                    offered = choose_varied(&game.grid, &offered, width, newcomer);
                }
            }
            for candidate @ &Candidate { parent, step, field, .. } in &offered {
                let (state, first) = (parent_of(candidate), part.fields.len());
                part.fields.extend(state.iter().map(|&field| game.after_other_move(field)));
                part.fields[first + step.slot()] = field;
                let step = SlotMove { slot: step.slot() as u8, way: step.way() };
                part.links.push(Link { parent, step });
            }
            part.ranks = offered.iter().map(|it| it.rank).collect();
            if part.seen.is_empty() || !self.remembers_all() {
                part.seen.truncate(LAYERS_REMEMBERED - 1);
                part.seen.insert(0, HashSet::default());
            }
            part.seen[0].extend(&part.ranks);
            Ok(part)
        };
        self.parts = budget.team(self.parts.len()).try_map(self.parts.len(), select)?;
        Ok(())
    }

    fn moves_to(&self, index: usize) -> Vec<SlotMove> {
        let mut moves = way_to((self.links.len(), index), |(layer, index)| {
            let Link { parent, step } = self.links[layer.checked_sub(1)?][index];
            Some(((layer - 1, parent as usize), step))
        });
        if matches!(&self.steering, Steering::Sums(sums) if sums.is_backward) {
            moves.reverse();
        }
        moves
    }
}

impl Beam for MoveBeam<'_> {
    /// Makes the next layer.
    fn step(&mut self, context: Context) -> Advanced {
        let game = context.game;
        let parents: usize = self.parts.iter().map(|part| part.links.len()).sum();
        let work = game.robots() * parents + WORK_OF_SETTING_UP;
        let work = match &self.steering {
            Steering::Guide(guide) | Steering::Novelty(guide, _) => work * guide.work_per_state(),
            Steering::Sums(_) => work * 3 / 2,
        };
        let patience = if self.remembers_all() { PATIENCE_OF_SUMS } else { PATIENCE };
        if parents == 0
            || self.links.len() as u32 + 1 >= context.cutoff
            || self.idle_layers > patience
        {
            return Ok(Advance { work, solution: None, is_over: true });
        }
        self.pay_for_layer(game, parents)?;
        let candidates = self.expand(context)?;
        self.select(&candidates, context)?;
        let ranks = || self.parts.iter().flat_map(|part| &part.ranks);
        let least = ranks().min().map_or(u32::MAX, |rank| rank.estimate());
        self.idle_layers = if least < self.least_estimate { 0 } else { self.idle_layers + 1 };
        self.least_estimate = self.least_estimate.min(least);
        self.links.push(self.parts.iter().flat_map(|part| &part.links).copied().collect());
        let mut states = self.parts.iter().flat_map(|part| part.fields.chunks(game.robots()));
        let arrival = match self.steering {
            _ if least > 0 => None,
            Steering::Sums(_) => ranks().position(|rank| rank.estimate() == 0),
            _ => states.position(|state| game.is_solved(state)),
        };
        Ok(Advance {
            work,
            solution: arrival.map(|index| self.moves_to(index)),
            is_over: arrival.is_some(),
        })
    }
}

struct Worker {
    parents: Columns,
    children: Columns,
    sieve: Sieve,
}
