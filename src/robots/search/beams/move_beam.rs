//! A beam over single moves: each layer keeps only the states with the lowest estimates.
//!
//! The threads expand a layer in batches. Each then takes one part of the range of fingerprints, and
//! finds the best new states in it, so no step is left to one thread.

use std::sync::Mutex;

use foldhash::HashSet;

use super::attempt::{Advance, Advanced, Attempt, Beam, Context, Guide, SlotMove, way_to};
use super::novelty::{Newcomer, Novelty};
use super::rank::{Rank, keep_best};
use super::tuning::{CHILDREN_PER_PLACE, PATIENCE, WORK_OF_SETTING_UP};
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

#[derive(Clone, Copy)]
struct Candidate {
    rank: Rank,
    parent: u32,
    step: Step,
    /// That of the robot that has moved.
    field: u32,
}

/// The states of a layer whose fingerprints lie in one range.
#[derive(Default)]
struct Part {
    /// Their fields, a state after another.
    fields: Vec<u32>,
    /// One for each of them.
    links: Vec<Link>,
    /// Of this layer and the last few.
    ranks: Vec<HashSet<Rank>>,
    best: Option<Rank>,
}

pub struct MoveBeam<'a> {
    attempt: Attempt,
    guide: Box<dyn Guide + 'a>,
    novelty: Option<Novelty>,
    parts: Vec<Part>,
    /// For each layer, the links of its parts one after another.
    links: Vec<Vec<Link>>,
    least_estimate: u32,
    idle_layers: usize,
    charge: Charge,
}

impl<'a> MoveBeam<'a> {
    pub fn new(
        game: &Game,
        attempt: Attempt,
        guide: Box<dyn Guide + 'a>,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let count = (attempt.width / STATES_PER_PART).clamp(1, MOST_PARTS);
        let mut parts: Vec<Part> = (0..count).map(|_| Part::default()).collect();
        parts[0].fields = game.start.to_vec();
        parts[0].links =
            vec![Link { parent: 0, step: SlotMove { slot: 0, way: Direction::North } }];
        let novelty = attempt.seeks_novelty.then(|| Novelty::new(game, attempt, budget));
        Ok(Self {
            attempt,
            guide,
            novelty: novelty.transpose()?,
            parts,
            links: Vec::new(),
            least_estimate: u32::MAX,
            idle_layers: 0,
            charge: budget.no_charge(),
        })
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
        if self.novelty.is_some() { 4 * robots } else { CHILDREN_PER_PLACE }
    }

    fn pay_for_layer(&mut self, game: &Game, parents: usize) -> Result<(), Stop> {
        let widest = self.attempt.width.min(parents * 4 * game.robots()).max(parents);
        let per_state = 2 * (game.robots() + 1) * size_of::<u32>()
            + 3 * self.candidates_per_state(game.robots()) * size_of::<Candidate>()
            + LAYERS_REMEMBERED * 2 * size_of::<Rank>();
        let links = self.links.iter().map(Vec::len).sum::<usize>() + 2 * widest;
        self.charge.resize(widest * per_state + links * size_of::<Link>())
    }

    /// Each worker's best new children, by part.
    fn expand(&self, context: Context) -> Result<Vec<Vec<Vec<Candidate>>>, Stop> {
        let (Context { game, bound, budget, .. }, level) = (context, context.game.level());
        // Each batch: its part, where it begins in that, and where it does in the whole layer.
        let mut batches = Vec::new();
        let mut before = 0;
        for part in &self.parts {
            let starts = (0..part.links.len()).step_by(BATCH);
            batches.extend(starts.map(|first| (part, first, before + first)));
            before += part.links.len();
        }
        let moves_left = context.cutoff - self.links.len() as u32;
        let new_worker = || Worker {
            parents: Columns::default(),
            children: Columns::default(),
            kept: vec![Vec::new(); self.parts.len()],
            worst: vec![Rank::WORST; self.parts.len()],
        };
        let expand_batch = |worker: &mut Worker, batch: usize| {
            let (part, first, index) = batches[batch];
            let count = BATCH.min(part.links.len() - first);
            worker.parents.reset(game.robots(), count);
            // No move is dropped for its order, since the beam may have lost the other order.
            for state in part.fields.chunks(game.robots()).skip(first).take(count) {
                worker.parents.push(state, LastMove::NONE);
            }
            bound.evaluate(level, &mut worker.parents);
            expand(level, game, &worker.parents, &mut worker.children);
            self.guide.estimate(level, &mut worker.children);
            self.sift(worker, index, moves_left);
        };
        let team = budget.team(self.parts.len());
        let workers = team.share(batches.len(), budget, new_worker, expand_batch)?;
        Ok(workers.into_iter().map(|worker| worker.kept).collect())
    }

    /// Keeps the worker's best children. `first` is the index of the batch's first parent.
    fn sift(&self, worker: &mut Worker, first: usize, moves_left: u32) {
        let Worker { parents, children, kept, worst } = worker;
        let most = self.attempt.width.div_ceil(self.parts.len())
            * self.candidates_per_state(children.robots);
        let worst_of_all = worst.iter().copied().max().unwrap_or(Rank::WORST);
        let bounds = parents.extra(Extra::Bound);
        for (at, &estimate) in children.extra(Extra::Bound).iter().enumerate() {
            let step = Step(children.extra(Extra::Move)[at]);
            if Rank::best_with(estimate) >= worst_of_all || bounds[step.parent()] >= moves_left {
                continue;
            }
            let fields = (0..children.robots).map(|slot| children.get(slot, at));
            let rank = Rank::new(estimate, fields, self.attempt.salt);
            let part = rank.part(self.parts.len());
            if rank < worst[part] {
                let (parent, field) =
                    ((first + step.parent()) as u32, children.get(step.slot(), at));
                kept[part].push(Candidate { rank, parent, step, field });
                if kept[part].len() >= 2 * most {
                    worst[part] = keep_best(&mut kept[part], most, Candidate::order);
                }
            }
        }
    }

    /// Replaces each part by the best new states among its candidates.
    fn select(&mut self, candidates: &[Vec<Vec<Candidate>>], context: Context) -> Result<(), Stop> {
        let Context { game, budget, .. } = context;
        let width = self.attempt.width.div_ceil(self.parts.len());
        let remembered: Vec<_> =
            self.parts.iter_mut().map(|it| Mutex::new(std::mem::take(&mut it.ranks))).collect();
        let mut firsts = vec![0];
        for part in &self.parts {
            firsts.push(firsts[firsts.len() - 1] + part.links.len());
        }
        let select = |index: usize| {
            let mut part =
                Part { ranks: std::mem::take(&mut *locked(&remembered[index])), ..Part::default() };
            let mut offered: Vec<_> =
                candidates.iter().flat_map(|kept| &kept[index]).copied().collect();
            keep_best(
                &mut offered,
                width * self.candidates_per_state(game.robots()),
                Candidate::order,
            );
            offered.sort_unstable_by_key(Candidate::order);
            offered.dedup_by_key(|it| it.rank);
            offered.retain(|it| part.ranks.iter().all(|ranks| !ranks.contains(&it.rank)));
            let parent_of = |candidate: &Candidate| {
                let source =
                    firsts.partition_point(|&first| first <= candidate.parent as usize) - 1;
                let first_field = (candidate.parent as usize - firsts[source]) * game.robots();
                &self.parts[source].fields[first_field..][..game.robots()]
            };
            if let Some(novelty) = &self.novelty {
                offered = novelty.choose(&offered, width, |it| Newcomer {
                    parent: parent_of(it),
                    moved: (it.step.slot(), it.field),
                    estimate: it.rank.estimate(),
                });
            }
            offered.truncate(width);
            for candidate @ &Candidate { parent, step, field, .. } in &offered {
                let (state, first) = (parent_of(candidate), part.fields.len());
                part.fields.extend(state.iter().map(|&field| game.after_other_move(field)));
                part.fields[first + step.slot()] = field;
                let step = SlotMove { slot: step.slot() as u8, way: step.way() };
                part.links.push(Link { parent, step });
            }
            let ranks: HashSet<_> = offered.iter().map(|it| it.rank).collect();
            part.best = offered.iter().map(|it| it.rank).min();
            part.ranks.truncate(LAYERS_REMEMBERED - 1);
            part.ranks.insert(0, ranks);
            budget.check().map(|()| part)
        };
        self.parts = budget.team(self.parts.len()).try_map(self.parts.len(), select)?;
        Ok(())
    }

    fn moves_to(&self, index: usize) -> Vec<SlotMove> {
        way_to((self.links.len(), index), |(layer, index)| {
            let Link { parent, step } = self.links[layer.checked_sub(1)?][index];
            Some(((layer - 1, parent as usize), step))
        })
    }
}

impl Beam for MoveBeam<'_> {
    /// Makes the next layer.
    fn step(&mut self, context: Context) -> Advanced {
        let game = context.game;
        let parents: usize = self.parts.iter().map(|part| part.links.len()).sum();
        let work = (game.robots() * parents + WORK_OF_SETTING_UP) * self.guide.work_per_state();
        if parents == 0
            || self.links.len() as u32 + 1 >= context.cutoff
            || self.idle_layers > PATIENCE
        {
            return Ok(Advance { work, solution: None, is_over: true });
        }
        self.pay_for_layer(game, parents)?;
        let candidates = self.expand(context)?;
        self.select(&candidates, context)?;
        let least =
            self.parts.iter().filter_map(|part| part.best).min().map_or(u32::MAX, Rank::estimate);
        self.idle_layers = if least < self.least_estimate { 0 } else { self.idle_layers + 1 };
        self.least_estimate = self.least_estimate.min(least);
        self.links.push(self.parts.iter().flat_map(|part| &part.links).copied().collect());
        let mut states = self.parts.iter().flat_map(|part| part.fields.chunks(game.robots()));
        let arrival =
            if least == 0 { states.position(|state| game.is_solved(state)) } else { None };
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
    /// For each part: its candidates, and the rank from which on none is wanted.
    kept: Vec<Vec<Candidate>>,
    worst: Vec<Rank>,
}

impl Candidate {
    /// No two are level, so the order does not depend on how they are sorted.
    fn order(&self) -> (Rank, (u32, u32)) {
        (self.rank, (self.parent, self.step.0))
    }
}
