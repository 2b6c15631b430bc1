//! Bound tables: they raise the rook bound by what else a goal must cost. They use only the core and the schedule.
//!
//! A rook stops anywhere, but a robot needs a *blocker* wherever no wall stops it. Say that robot A is one
//! rook's move from its goal in the middle of a row, and B needs two moves to get just behind that goal.
//! The rook bound is 1, and the pair table's is 1 + 2 = 3, unless walls alone bring A home sooner.
//!
//! | File | What it charges for |
//! |---|---|
//! | `blockers`, `zones` | A goal's last blocker has to get into place |
//! | `triples` | That blocker may need a blocker too |
//! | `detours`, `joint` | A blocker with a goal of its own has to go out of its way |
//! | `groups` | Robots are in each other's way |
//!
//! Each has its proof at the top. `offer` is how a table gets built, and `landings` and `rows` do the work.
//! `lone_ways` has the distances that other methods share with them.

mod blockers;
mod detours;
mod groups;
mod joint;
mod landings;
mod lone_ways;
mod method;
mod offer;
mod rows;
#[cfg(test)]
mod tests;
mod triples;
mod tuning;
mod zones;

use std::sync::{Arc, OnceLock};

use fearless_simd::{Level, prelude::*};

use super::core::{Columns, ConsistentBound, Game, LowerBound, Rooks};
use crate::Stop;
use crate::hardware::dispatch;
use crate::limits::Budget;
use detours::{DetourTables, Detours};
use groups::{Combine, Groups};
pub use lone_ways::LoneWays;
pub use method::table_builders;
pub use offer::Offer;
pub use rows::saturate;
use triples::Triples;
pub use tuning::TableTuning;
use tuning::{CELLS_FOR_HEAD_START, HEAD_START_BYTES_PER_CELL, LOOK_UPS_PER_STATE};
pub use zones::{UNAIDED, Zones};

/// The rook bound with the tables that have been built so far. All the methods share it. A table is added
/// once, never changes, and never lowers the bound.
pub struct Tables {
    flag_bits: u32,
    rooks: Arc<Rooks>,
    pub lone_ways: Arc<LoneWays>,
    detours: OnceLock<Detours>,
    /// Takes the place of the pair table of a single goal.
    triples: OnceLock<Triples>,
    groups: OnceLock<Groups>,
}

impl Tables {
    /// As `--explain` shows them.
    pub const NAME: &str = "tables";

    pub fn new(game: &Game, budget: &Budget) -> Result<Self, Stop> {
        let (rooks, lone_ways) = (Rooks::new(game, budget)?, LoneWays::new(game));
        Ok(Self::of_rooks(rooks.into(), lone_ways.into(), game.flag_bits))
    }

    /// The same for a search. On a large board nearly every method needs the tracks and the lone ways, so the
    /// threads that the rook distances leave idle make those meanwhile.
    pub fn with_head_start(game: &Game, budget: &Budget) -> Result<Self, Stop> {
        let (grid, goals, lone_ways) = (&game.grid, game.goals.len(), LoneWays::new(game));
        let has_room = budget.spare_bytes() / grid.len() > HEAD_START_BYTES_PER_CELL * goals;
        let is_worth = CELLS_FOR_HEAD_START.contains(&grid.area) && !grid.has_colours() && has_room;
        let idle = if is_worth { budget.idle_threads().saturating_sub(goals) } else { 0 };
        let team = budget.team(1 + idle.min(1 + 2 * goals)).of_leaders();
        let rooks = OnceLock::new();
        // What fails here is tried again at need.
        team.for_each(team.size(), &|job| match job {
            0 => _ = rooks.set(Rooks::new(game, budget)),
            1 => _ = game.crossings(budget),
            _ if job < 2 + goals => _ = lone_ways.by_walls(game, job - 2, budget),
            _ => _ = lone_ways.as_rook(game, job - 2 - goals, budget),
        });
        let rooks = rooks.into_inner().expect("each job has run")?;
        Ok(Self::of_rooks(rooks.into(), lone_ways.into(), game.flag_bits))
    }

    /// The same with none built. It shares the distances.
    pub fn rooks_alone(&self) -> Self {
        Self::of_rooks(self.rooks.clone(), self.lone_ways.clone(), self.flag_bits)
    }

    fn of_rooks(rooks: Arc<Rooks>, lone_ways: Arc<LoneWays>, flag_bits: u32) -> Self {
        let (detours, triples, groups) = Default::default();
        Self { flag_bits, rooks, lone_ways, detours, triples, groups }
    }

    /// Those that it could gain, in the order in which to build them. `game` is the one that it was made for.
    pub fn offers<'a>(&self, game: &'a Game, tuning: &TableTuning) -> Vec<Offer<'a>> {
        let Some(blockers) = self.offer_of_blockers(game, tuning) else { return Vec::new() };
        let triples = Triples::offer(game, blockers.fee, tuning);
        [Some(blockers), triples, Groups::offer(game, tuning)].into_iter().flatten().collect()
    }

    /// The first of those, which is the only one that takes a goal of several cells.
    pub fn offer_of_blockers<'a>(&self, game: &'a Game, tuning: &TableTuning) -> Option<Offer<'a>> {
        Detours::offer(game, &self.rooks, tuning)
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

    /// Fills in the bound of the group tables alone. False if there are none.
    pub fn evaluate_groups(&self, level: Level, states: &mut Columns) -> bool {
        self.combine_groups(level, states, Combine::Replace)
    }

    /// Fills in bounds that also hold if robots may pass through each other, for states that are bare cells.
    /// The triple and group tables are left out, since they count on robots being in each other's way.
    pub fn evaluate_relaxed(&self, level: Level, states: &mut Columns) {
        self.evaluate_blockers(level, states, 0, None);
    }

    fn combine_groups(&self, level: Level, states: &mut Columns, how: Combine) -> bool {
        self.groups.get().inspect(|groups| groups.combine(level, states, how)).is_some()
    }

    fn evaluate_blockers(
        &self,
        level: Level,
        states: &mut Columns,
        flag_bits: u32,
        triples: Option<&Triples>,
    ) {
        let detours = self.detours.get();
        if detours.is_none_or(|detours| !detours.covers_all) {
            self.rooks.fill(level, states, flag_bits);
        }
        let Some(detours) = detours else { return };
        dispatch!(level, simd => states.fill_bounds(simd, flag_bits, #[inline(always)] |cells| {
            let bounds = detours.evaluate(cells, &self.rooks, triples);
            if detours.covers_all { bounds } else { bounds.max(cells.bounds()) }
        }));
    }
}

impl LowerBound for Tables {
    fn evaluate(&self, level: Level, states: &mut Columns) {
        self.evaluate_blockers(level, states, self.flag_bits, self.triples.get());
        self.combine_groups(level, states, Combine::Greater);
    }

    fn work_per_state(&self) -> usize {
        (self.detours.get().map_or(0, Detours::look_ups) / LOOK_UPS_PER_STATE).max(1)
    }
}

impl ConsistentBound for Tables {}
