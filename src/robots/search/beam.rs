//! A beam search, for *some* solution: each layer keeps only the states with the lowest bounds.
//!
//! It proves nothing, so it may tell states apart by fingerprints. Its states keep their labels.

use std::cell::Cell;
use std::hash::BuildHasher;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use fearless_simd::Level;
use foldhash::HashSet;
use foldhash::fast::FixedState;

use super::bound::LowerBound;
use super::columns::{Columns, Extra};
use super::expand::expand;
use super::game::{Game, State};
use super::step::{LastMove, Step};
use crate::Stop;
use crate::limits::{Budget, locked};
use crate::robots::Move;

const BATCH: usize = 128;
const BATCHES_PER_WORKER: usize = 4;

/// How a kept state was reached: its parent's index in the layer above, and the move.
#[derive(Clone, Copy)]
struct Link {
    parent: u32,
    step: Step,
}

#[derive(Clone, Copy)]
struct Candidate {
    /// The bound, above a fingerprint.
    rank: u64,
    link: Link,
}

pub(super) struct Beam<'a> {
    pub game: &'a Game,
    pub bound: &'a dyn LowerBound,
    pub width: usize,
    /// Only solutions of fewer moves than this are wanted.
    pub cutoff: usize,
    /// The time spent, in states of the plain search, to which this beam adds its own.
    pub cost: &'a Cell<usize>,
    pub level: Level,
    pub budget: &'a Budget<'a>,
}

impl Beam<'_> {
    /// A beam that has not arrived after this many moves for each of the bound's is going round in
    /// circles. A lone robot's runs out of states instead.
    const PATIENCE: usize = 3;
    const FINGERPRINT_BITS: u32 = 36;

    pub fn run(&self) -> Result<Option<Vec<Move>>, Stop> {
        let (game, mut charge) = (self.game, self.budget.no_charge());
        let mut least = self.bound.of(self.level, &game.start);
        let mut layer = vec![(game.start.clone(), LastMove::NONE)];
        let (mut links, mut seen) = (Vec::<Vec<Link>>::new(), HashSet::default());
        let patience = Self::PATIENCE * (self.bound.expected_moves(least) + 16);
        let most = if game.robots() == 1 { self.cutoff } else { self.cutoff.min(patience) };
        while !layer.is_empty() && links.len() < most {
            let arrives = |(state, _): &(State, _)| self.bound.of(self.level, state) == 0;
            let mut arrivals = layer.iter().take_while(|it| least == 0 && arrives(it));
            if let Some(at) = arrivals.position(|(state, _)| game.has_turned(state)) {
                return Ok(Some(self.moves(&links, at)));
            }
            let widest = self.width.min(layer.len() * 4 * game.robots());
            let per_state =
                2 * (size_of::<State>() + 4 * game.robots()) + 8 * size_of::<Candidate>();
            charge.resize(widest * per_state + (seen.len() + widest) * 4 * size_of::<u64>())?;
            self.cost.set(self.cost.get() + 2 * game.cost_of(layer.len()));
            let kept = self.best_children(&layer, &seen, self.cutoff - links.len() - 1)?;
            least = kept.first().map_or(0, |best| (best.rank >> Self::FINGERPRINT_BITS) as u32);
            seen.extend(kept.iter().map(|kept| kept.rank));
            layer = kept.iter().filter_map(|kept| self.child(&layer, kept.link)).collect();
            links.push(kept.iter().map(|kept| kept.link).collect());
        }
        Ok(None)
    }

    fn child(&self, layer: &[(State, LastMove)], link: Link) -> Option<(State, LastMove)> {
        let (parent, step) = (&layer[link.parent as usize].0, link.step);
        let last = step.taken_from(self.game.cell(parent[step.slot()]));
        Some((self.game.play(parent, step.slot(), step.way())?, last))
    }

    /// The best new children that need fewer moves than `too_far`, in order.
    fn best_children(
        &self,
        layer: &[(State, LastMove)],
        seen: &HashSet<u64>,
        too_far: usize,
    ) -> Result<Vec<Candidate>, Stop> {
        let Self { game, bound, width, level, budget, .. } = *self;
        let (next, all) = (AtomicUsize::new(0), Mutex::new(Vec::new()));
        budget.team(layer.len() / BATCH / BATCHES_PER_WORKER).run(|| {
            let (mut parents, mut children) = (Columns::default(), Columns::default());
            let (mut kept, mut worst) = (Vec::new(), u64::MAX);
            let claims = std::iter::repeat_with(|| next.fetch_add(BATCH, Relaxed));
            for first in claims.take_while(|&first| first < layer.len() && budget.check().is_ok()) {
                let batch = &layer[first..layer.len().min(first + BATCH)];
                parents.reset(game.robots(), batch.len());
                batch.iter().for_each(|(state, last)| parents.push(state, *last));
                expand(level, game, &parents, &mut children);
                bound.evaluate(level, &mut children);
                for (at, &value) in children.extra(Extra::Bound).iter().enumerate() {
                    let least = u64::from(value.min(1 << 27)) << Self::FINGERPRINT_BITS;
                    if least >= worst || bound.moves(value) >= too_far {
                        continue;
                    }
                    let mix =
                        |hash, slot| FixedState::default().hash_one((hash, children.get(slot, at)));
                    let hash: u64 = (0..game.robots()).fold(0, mix);
                    let rank = least | hash >> (u64::BITS - Self::FINGERPRINT_BITS);
                    if rank < worst && !seen.contains(&rank) {
                        let step = Step(children.extra(Extra::Move)[at]);
                        let link = Link { parent: (first + step.parent()) as u32, step };
                        kept.push(Candidate { rank, link });
                    }
                }
                if kept.len() / 2 >= width {
                    worst = trim(&mut kept, width).unwrap_or(worst);
                }
            }
            trim(&mut kept, width);
            locked(&all).append(&mut kept);
        });
        let mut kept = std::mem::take(&mut *locked(&all));
        trim(&mut kept, width);
        budget.check().map(|()| kept)
    }

    fn moves(&self, links: &[Vec<Link>], mut at: usize) -> Vec<Move> {
        let mut moves = Vec::new();
        for layer in links.iter().rev() {
            let Link { parent, step } = layer[at];
            moves.push(Move { robot: self.game.names[step.slot()], direction: step.way() });
            at = parent as usize;
        }
        moves.reverse();
        moves
    }
}

/// Keeps the best distinct candidates, and returns the rank of the best one that was dropped.
fn trim(kept: &mut Vec<Candidate>, width: usize) -> Option<u64> {
    kept.sort_by_key(|it| it.rank);
    kept.dedup_by_key(|it| it.rank);
    kept.drain(width.min(kept.len())..).next().map(|it| it.rank)
}
