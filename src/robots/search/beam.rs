//! A beam search, for *some* solution: each layer keeps only the states with the lowest bounds.
//!
//! It proves nothing, so it may tell states apart by fingerprints. Its states keep their labels.

use std::cell::Cell;
use std::hash::BuildHasher;

use fearless_simd::{Level, dispatch};
use foldhash::HashSet;
use foldhash::fast::FixedState;

use super::bound::LowerBound;
use super::columns::{Columns, Extra};
use super::expand::expand;
use super::game::{Game, State};
use crate::Stop;
use crate::limits::Budget;
use crate::robots::Move;

const BATCH: usize = 128;

/// How a kept state was reached: its parent's index in the layer above, and the move's two ends.
#[derive(Clone, Copy)]
struct Link {
    parent: u32,
    from: u32,
    to: u32,
}

struct Candidate {
    bound: u32,
    fingerprint: u64,
    link: Link,
    state: State,
}

pub(super) struct Beam<'a> {
    pub game: &'a Game,
    pub bound: &'a dyn LowerBound,
    pub width: usize,
    /// Only solutions of fewer moves than this are wanted.
    pub cutoff: usize,
    /// A beam that has not arrived after this many moves for each of the bound's is going round in
    /// circles.
    pub patience: usize,
    /// The time spent, in states of the plain search, to which this beam adds its own.
    pub cost: &'a Cell<usize>,
    pub level: Level,
    pub budget: &'a Budget<'a>,
}

impl Beam<'_> {
    pub fn run(&self) -> Result<Option<Vec<Move>>, Stop> {
        let game = self.game;
        let (bound, link) =
            (self.bound.of(self.level, &game.start), Link { parent: 0, from: 0, to: 0 });
        let mut layer = vec![Candidate { bound, fingerprint: 0, link, state: game.start.clone() }];
        let mut charge =
            self.budget.charge(4 * self.width * (size_of::<Candidate>() + 4 * game.robots()))?;
        let (mut links, mut seen) = (Vec::new(), HashSet::default());
        let patience = self.cutoff.min(self.patience * (bound as usize + 16));
        while !layer.is_empty() && links.len() < patience {
            charge.grow(layer.len() * (size_of::<Link>() + 3 * size_of::<u64>()))?;
            self.cost.set(self.cost.get() + layer.len() * game.robots());
            links.push(layer.iter().map(|kept| kept.link).collect());
            if let Some(at) =
                layer.iter().position(|it| it.bound == 0 && game.has_turned(&it.state))
            {
                return Ok(self.moves(&links, at));
            }
            layer = self.next_layer(&layer, &seen, self.cutoff - links.len())?;
            seen.extend(layer.iter().map(|kept| kept.fingerprint));
        }
        Ok(None)
    }

    /// The best new children whose bounds are below `too_far`.
    fn next_layer(
        &self,
        layer: &[Candidate],
        seen: &HashSet<u64>,
        too_far: usize,
    ) -> Result<Vec<Candidate>, Stop> {
        let (mut parents, mut children) = (Columns::default(), Columns::default());
        let mut worst = (too_far.min(u32::MAX as usize) as u32, 0);
        let mut kept = Vec::new();
        for (number, batch) in layer.chunks(BATCH).enumerate() {
            self.budget.check()?;
            parents.reset(self.game.robots(), batch.len());
            batch.iter().for_each(|it| parents.push(&it.state, [it.link.from, it.link.to, 0]));
            dispatch!(self.level, simd => expand(simd, self.game, &parents, &mut children));
            self.bound.evaluate(self.level, &mut children);
            for (at, &bound) in children.extra(Extra::Bound).iter().enumerate() {
                if bound > worst.0 {
                    continue;
                }
                let state = children.state(at);
                let fingerprint = FixedState::default().hash_one(&state);
                if (bound, fingerprint) < worst && !seen.contains(&fingerprint) {
                    let [parent, from, to] =
                        [Extra::Parent, Extra::From, Extra::To].map(|it| children.extra(it)[at]);
                    let link = Link { parent: (number * BATCH) as u32 + parent, from, to };
                    kept.push(Candidate { bound, fingerprint, link, state });
                }
            }
            if kept.len() >= 2 * self.width {
                worst = self.trim(&mut kept).unwrap_or(worst);
            }
        }
        self.trim(&mut kept);
        Ok(kept)
    }

    /// Keeps the best distinct candidates, and returns the rank of the best one that was dropped.
    fn trim(&self, kept: &mut Vec<Candidate>) -> Option<(u32, u64)> {
        let rank = |it: &Candidate| (it.bound, it.fingerprint);
        kept.sort_unstable_by_key(rank);
        kept.dedup_by_key(|it| it.fingerprint);
        kept.drain(self.width.min(kept.len())..).next().as_ref().map(rank)
    }

    fn moves(&self, links: &[Vec<Link>], mut at: usize) -> Option<Vec<Move>> {
        let mut path = Vec::new();
        for layer in links[1..].iter().rev() {
            path.push(layer[at]);
            at = layer[at].parent as usize;
        }
        let (game, mut state) = (self.game, self.game.start.clone());
        let name = |link: Link| {
            let mut moves = (0..).map_while(|index| game.nth_move(index));
            let (step, next) = moves.find_map(|(slot, step)| {
                let next = game.play(&state, slot, step.direction)?;
                let ends = [state[slot], next[slot]].map(|field| game.cell(field));
                (ends == [link.from, link.to]).then_some((step, next))
            })?;
            state = next;
            Some(step)
        };
        path.into_iter().rev().map(name).collect()
    }
}
