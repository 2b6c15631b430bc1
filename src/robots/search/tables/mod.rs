//! Lower bounds on the moves that are left, and nothing that is only a guide. Each has its proof at the top
//! of its file. It may use `game` and `batch`.
//!
//! [`Bound`] is *consistent*: one move lowers it by at most one. It is zero exactly when every goal has
//! its robot. It starts as the rook bound, which costs microseconds, and gains the blocker tables and
//! then the triple table or the group tables. [`Priced`] is stronger still, and is not consistent.
//!
//! Two facts do most of the work in the proofs. The least or the greatest of consistent bounds is
//! consistent, and so is a sum of consistent terms that each depend on a different robot.

mod blockers;
mod detours;
mod groups;
mod joint;
mod landings;
mod method;
mod offer;
mod rows;
#[cfg(test)]
mod tests;
mod triples;
mod zones;

use std::sync::{Arc, OnceLock};

use fearless_simd::{Level, prelude::*};

use super::core::{Cells, Columns, Extra, FAR, Game, LowerBound, Rooks};
use super::tuning::Tuning;
use crate::Stop;
use crate::hardware::dispatch;
use crate::limits::Budget;
use detours::{DetourTables, Detours};
pub use groups::Combine;
use groups::Groups;
pub use method::TableBuilder;
use offer::Offer;
pub use rows::saturate;
use triples::Triples;
pub use zones::{UNAIDED, Zones};

pub struct Bound {
    flag_bits: u32,
    rooks: Arc<Rooks>,
    detours: OnceLock<Detours>,
    /// Takes the place of the pair table of a single goal.
    triples: OnceLock<Triples>,
    pub groups: OnceLock<Groups>,
}

impl Bound {
    pub fn new(game: &Game, budget: &Budget) -> Result<Self, Stop> {
        let (rooks, (detours, triples, groups)) =
            (Arc::new(Rooks::new(game, budget)?), Default::default());
        Ok(Self { flag_bits: game.flag_bits, rooks, detours, triples, groups })
    }

    /// The rook bound alone. It shares the distances.
    pub fn without_tables(&self) -> Self {
        let (detours, triples, groups) = Default::default();
        Self { rooks: self.rooks.clone(), detours, triples, groups, ..*self }
    }

    /// The tables that it could gain, in the order in which to build them. `game` is the one that it was made for.
    pub fn offers<'a>(&self, game: &'a Game, tuning: &'a Tuning) -> Vec<Offer<'a>> {
        let Some(blockers) = self.offer_of_blockers(game, tuning) else { return Vec::new() };
        let mut triples = Triples::offer(game, tuning);
        triples.iter_mut().for_each(|triples| triples.price = triples.price.max(blockers.price));
        [Some(blockers), triples, Groups::offer(game, tuning)].into_iter().flatten().collect()
    }

    /// The first of those, which is the only one that takes a goal of several cells.
    pub fn offer_of_blockers<'a>(&self, game: &'a Game, tuning: &'a Tuning) -> Option<Offer<'a>> {
        Detours::offer(game, self, tuning)
    }

    /// Fills in the sum of the bounds that charge for blockers and for being in the way. It is no bound.
    pub fn add_up(&self, level: Level, states: &mut Columns) {
        self.evaluate_with(level, states, self.flag_bits, None);
        if let Some(groups) = self.groups.get() {
            groups.combine(level, states, Combine::Add);
        }
    }

    /// How many times as long a state takes as it would without the blocker tables.
    pub fn work_per_state(&self) -> usize {
        const LOOK_UPS_PER_STATE: usize = 256;
        (self.detours.get().map_or(0, Detours::look_ups) / LOOK_UPS_PER_STATE).max(1)
    }

    /// Each cell's rook distance to a goal that has a robot of its own.
    #[inline]
    pub fn rook_table(&self, goal: usize) -> &[u32] {
        self.rooks.table(goal)
    }

    /// The zones of a game with one goal, once they are built.
    pub fn zones(&self) -> Option<Zones<'_>> {
        match &self.detours.get()?.tables {
            DetourTables::Apart(blockers) => blockers.zones(&self.rooks),
            DetourTables::Joint(_) => None,
        }
    }

    /// The bounds in the relaxed game, of states that are bare cells. The triple and group tables
    /// are left out, since they count on robots being in each other's way.
    pub fn evaluate_relaxed(&self, level: Level, states: &mut Columns) {
        self.evaluate_with(level, states, 0, None);
    }

    fn evaluate_with(
        &self,
        level: Level,
        states: &mut Columns,
        flag_bits: u32,
        triples: Option<&Triples>,
    ) {
        dispatch!(level, simd => self.evaluate_vectors(simd, states, flag_bits, triples));
    }

    #[inline(always)]
    fn evaluate_vectors<S: Simd>(
        &self,
        simd: S,
        states: &mut Columns,
        flag_bits: u32,
        triples: Option<&Triples>,
    ) {
        for at in (0..states.len).step_by(S::u32s::LEN) {
            let cells = Cells { simd, states, at, flag_bits };
            let mut bound = S::u32s::splat(simd, 0);
            if let Some(detours) = self.detours.get() {
                bound = detours.evaluate(&cells, &self.rooks, triples);
            }
            if self.detours.get().is_none_or(|detours| !detours.covers_all) {
                bound = bound.max(self.rooks.evaluate(&cells).min(FAR));
            }
            states.store::<S>(states.index(Extra::Bound), at, bound);
        }
    }
}

impl LowerBound for Bound {
    fn evaluate(&self, level: Level, states: &mut Columns) {
        self.evaluate_with(level, states, self.flag_bits, self.triples.get());
        if let Some(groups) = self.groups.get() {
            groups.combine(level, states, Combine::Greater);
        }
    }
}
