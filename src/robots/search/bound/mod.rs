//! Lower bounds on the moves that are left, and nothing that is only a guide. Each has its proof at the top
//! of its file. It may use `game` and `batch`.
//!
//! [`Bound`] is *consistent*: one move lowers it by at most one. It is zero exactly when every goal has
//! its robot. It starts as the rook bound, which costs microseconds, and gains the blocker tables and
//! then the triple table or the group tables. [`Priced`] is stronger still, and is not consistent.
//!
//! Two facts do most of the work in the proofs. The least or the greatest of consistent bounds is
//! consistent, and so is a sum of consistent terms that each depend on a different robot.

mod assignment;
mod blockers;
mod detours;
pub mod distance;
mod groups;
mod joint;
mod landings;
mod prices;
mod rook;
mod rows;
mod triples;
mod zones;

use std::sync::Arc;

use fearless_simd::{Level, prelude::*};

use super::batch::{Cells, Columns, Extra};
use super::game::{Game, LastMove, SlotGoal};
use super::tuning::Tuning;
use crate::Stop;
use crate::hardware::dispatch;
use crate::limits::Budget;
use detours::{DetourTables, Detours};
pub use distance::FAR;
use groups::{Combine, Groups};
pub use prices::{Priced, Prices};
use rook::Rooks;
pub use rows::saturate;
use triples::Triples;
pub use zones::{UNAIDED, Zones};

/// Never more than the moves that are left. The search core takes nothing else.
pub trait LowerBound: Sync {
    /// Fills in the batch's column of bounds.
    fn evaluate(&self, level: Level, states: &mut Columns);

    /// Drops states whose bounds are `end` or more. A state on the goals is left with the bound zero.
    fn keep_below(&self, level: Level, states: &mut Columns, end: u32) {
        self.evaluate(level, states);
        drop_from(level, states, end);
    }

    fn of(&self, level: Level, state: &[u32]) -> u32 {
        let mut batch = Columns::default();
        batch.reset(state.len(), 1);
        batch.push(state, LastMove::NONE);
        self.evaluate(level, &mut batch);
        batch.extra(Extra::Bound)[0]
    }
}

/// Drops the states whose bounds are `end` or more.
fn drop_from(level: Level, states: &mut Columns, end: u32) {
    dispatch!(level, simd => states.retain_bounds(simd, 0..end));
}

pub struct Bound {
    flag_bits: u32,
    rooks: Arc<Rooks>,
    detours: Option<Detours>,
    /// Takes the place of the pair table of a single goal.
    triples: Option<Triples>,
    groups: Option<Groups>,
}

impl Bound {
    pub fn new(game: &Game, goals: &[SlotGoal], budget: &Budget) -> Result<Self, Stop> {
        let rooks = Arc::new(Rooks::new(game, goals, budget)?);
        Ok(Self { flag_bits: game.flag_bits, rooks, detours: None, triples: None, groups: None })
    }

    /// The rook bound alone. It shares the distances.
    pub fn without_tables(&self) -> Self {
        Self { rooks: self.rooks.clone(), detours: None, triples: None, groups: None, ..*self }
    }

    /// How many states cost about as much as the blocker tables, or `None` if there are none for
    /// this game: a lone robot has no blocker, and zones know no colours.
    pub fn price_of_tables(game: &Game, tuning: &Tuning) -> Option<usize> {
        let colours = 1 + (0..game.robots()).filter_map(|slot| game.colour(slot)).count();
        let tables = (game.goals.len().pow(2) + 1) * colours;
        let bytes =
            (tables * landings::row_bytes(&game.grid, tuning)).saturating_mul(game.grid.len());
        let fits = !game.grid.has_colours() || tuning.has_pair_tables(game.grid.len());
        // The rows of zones are short, and so take more passes for their bytes.
        let passes = if tuning.has_pair_tables(game.grid.len()) { 1 } else { 3 };
        (game.robots() > 1 && fits)
            .then(|| (bytes / tuning.table_bytes_per_state).saturating_mul(passes))
    }

    pub fn has_tables(&self) -> bool {
        self.detours.is_some()
    }

    /// Adds the blocker tables. The `goals` are those that the bound was made for.
    pub fn add_tables(
        &mut self,
        game: &Game,
        goals: &[SlotGoal],
        budget: &Budget,
        tuning: &Tuning,
    ) -> Result<(), Stop> {
        self.detours = Some(Detours::new(game, goals, &self.rooks, budget, tuning)?);
        Ok(())
    }

    /// The same for the triple table. With two robots it would be too high, and with many, there
    /// are too many triples to look up.
    pub fn price_of_triples(game: &Game, tuning: &Tuning) -> Option<usize> {
        const MOST_BYTES: usize = 8 << 20;
        let bytes = triples::table_bytes(&game.grid);
        let applies =
            game.goals.len() == 1 && (3..=6).contains(&game.robots()) && game.is_straight();
        let fits = tuning.has_pair_tables(game.grid.len()) && bytes <= MOST_BYTES;
        (applies && fits).then(|| bytes / tuning.triple_bytes_per_state)
    }

    /// Adds the triple table, if the blocker tables are there.
    pub fn add_triples(
        &mut self,
        game: &Game,
        budget: &Budget,
        tuning: &Tuning,
    ) -> Result<(), Stop> {
        // The table's bytes would saturate, and make the bound fall.
        let rook = self.rooks.table(0);
        let is_short = rook.iter().all(|&moves| moves < u8::MAX.into() || moves >= FAR);
        if self.has_tables() && self.triples.is_none() && is_short {
            self.triples = Some(Triples::new(game, rook, budget, tuning)?);
        }
        Ok(())
    }

    /// Fills in the sum of the bounds that charge for blockers and for being in the way. It is no bound.
    pub fn add_up(&self, level: Level, states: &mut Columns) {
        self.evaluate_with(level, states, self.flag_bits, None);
        if let Some(groups) = &self.groups {
            groups.combine(level, states, Combine::Add);
        }
    }

    /// How many times as long a state takes as it would without the blocker tables.
    pub fn work_per_state(&self) -> usize {
        const LOOK_UPS_PER_STATE: usize = 256;
        (self.detours.as_ref().map_or(0, Detours::look_ups) / LOOK_UPS_PER_STATE).max(1)
    }

    /// How many states cost about as much as the group tables.
    pub fn price_of_groups(game: &Game, tuning: &Tuning) -> Option<usize> {
        Some(groups::table_bytes(game, tuning)? / tuning.group_bytes_per_state)
    }

    pub fn add_groups(
        &mut self,
        game: &Game,
        budget: &Budget,
        tuning: &Tuning,
    ) -> Result<(), Stop> {
        self.groups = Some(Groups::new(game, budget, tuning)?);
        Ok(())
    }

    /// Each cell's rook distance to a goal that has a robot of its own.
    #[inline]
    pub fn rook_table(&self, goal: usize) -> &[u32] {
        self.rooks.table(goal)
    }

    /// The zones of a game with one goal, once they are built.
    pub fn zones(&self) -> Option<Zones<'_>> {
        match &self.detours.as_ref()?.tables {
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
            if let Some(detours) = &self.detours {
                bound = detours.evaluate(&cells, &self.rooks, triples);
            }
            if self.detours.as_ref().is_none_or(|detours| !detours.covers_all) {
                bound = bound.max(self.rooks.evaluate(&cells).min(FAR));
            }
            states.store::<S>(states.index(Extra::Bound), at, bound);
        }
    }
}

impl LowerBound for Bound {
    fn evaluate(&self, level: Level, states: &mut Columns) {
        self.evaluate_with(level, states, self.flag_bits, self.triples.as_ref());
        if let Some(groups) = &self.groups {
            groups.combine(level, states, Combine::Greater);
        }
    }
}
