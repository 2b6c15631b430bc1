//! Joins the blocker tables of several goals into one bound.
//!
//! An *assignment* gives each goal a robot. It costs the sum of the rook distances plus the *greatest* of
//! the goals' surcharges: two surcharges could pay for the same blocker's moves, so they are never
//! added. The bound is the cheapest assignment.
//!
//! **Proof.** For one goal, the sum is its bound in `blockers` plus the other goals' rook distances, where a
//! blocker with a goal of its own pays for the way there through the blocker's cell. That is consistent by the
//! argument in `blockers`, and so are the greatest over the goals and the least over the assignments.

use fearless_simd::prelude::*;

use super::blockers::{Blockers, Pairing};
use super::joint::{JointLayout, JointTables};
use super::landings::row_bytes;
use super::offer::Offer;
use super::triples::Triples;
use super::tuning::{CHEAP_PAIR_BYTES, DEAR_BYTES_PER_STATE, PASSES_OF_ZONES, TableTuning};
use crate::hardware::gather;
use crate::limits::if_memory_allows;
use crate::robots::search::core::{Cells, Game, Rooks, SlotGoal, intern};

/// A state takes a look-up for each assignment, goal and helper. Past either of these, only the named goals
/// are assigned. A single `any` goal always fits.
const MOST_ASSIGNMENTS: usize = 26;
const MOST_PAIRS: usize = 1024;

pub struct Detours {
    assignments: Vec<Vec<Leg>>,
    pub tables: DetourTables,
    /// Whether the assignments include the `any` goals, and so are never below the rook bound.
    pub covers_all: bool,
}

pub enum DetourTables {
    Apart(Blockers),
    Joint(JointTables),
}

struct Leg {
    /// The index of its rook table.
    rook: usize,
    slot: usize,
    /// Every other slot, with the index of its table.
    helpers: Vec<(usize, usize)>,
}

impl Detours {
    /// The blocker tables, or `None` if the game has none: a lone robot has no blocker, and zones know no
    /// colours.
    pub fn offer<'a>(game: &'a Game, rooks: &Rooks, tuning: &TableTuning) -> Option<Offer<'a>> {
        let has_pairs = game.is_small();
        if game.robots() < 2 || game.grid.has_colours() && !has_pairs {
            return None;
        }
        let goals = &game.goals;
        let mut named = vec![None; game.robots()];
        for (index, goal) in goals.iter().enumerate() {
            if let Some(slot) = goal.slot {
                named[slot] = Some(index);
            }
        }
        let complete = all_assignments(&named, goals);
        let covers_all = complete.is_some();
        let mut pairings = Vec::new();
        let mut assignments: Vec<Vec<Leg>> = Vec::new();
        for goal_of in complete.unwrap_or_else(|| vec![named]) {
            let mut leg = |slot: usize| {
                let rook_of = |slot: usize| rooks.table_of(goal_of[slot]?, slot);
                let rook = rook_of(slot)?;
                let others = (0..game.robots()).filter(|&other| other != slot);
                let pairing = |other| Pairing {
                    rook,
                    blocker_rook: rook_of(other),
                    colour: game.colour(other),
                };
                let helper = |other: usize| (other, intern(&mut pairings, pairing(other)));
                Some(Leg { rook, slot, helpers: others.map(helper).collect() })
            };
            assignments.push((0..game.robots()).filter_map(&mut leg).collect());
        }
        let half = |assignment: usize, slot: usize, other: usize| {
            let leg = assignments[assignment].iter().find(|leg| leg.slot == slot)?;
            Some((leg.rook, leg.helpers.iter().find(|helper| helper.0 == other)?.1))
        };
        let has_several = assignments.iter().all(|legs| legs.len() > 1);
        let layout =
            has_several.then(|| JointLayout::new(game, rooks, assignments.len(), half)).flatten();

        let bytes = Blockers::bytes(game, &pairings) + layout.as_ref().map_or(0, |it| it.bytes);
        let name = if has_pairs { "pair table" } else { "zones" };
        // The joint tables may be the weaker bound, so they cannot take over later, and are built at once.
        Some(Offer::new(name, fee(game, bytes, tuning), bytes, move |shared, permit| {
            let blockers = Blockers::new(game, &pairings, shared, permit)?;
            let join = |it| JointTables::new(game, it, &shared.rooks, &blockers.tables, permit);
            let joint = if_memory_allows(layout.map(join).transpose())?;
            let tables = joint.map_or(DetourTables::Apart(blockers), DetourTables::Joint);
            shared.detours.get_or_init(|| Self { assignments, tables, covers_all });
            Ok(())
        }))
    }

    pub fn look_ups(&self) -> usize {
        let pairs: usize = self.assignments.iter().flatten().map(|leg| leg.helpers.len()).sum();
        match &self.tables {
            DetourTables::Apart(blockers) => pairs * blockers.look_ups_per_pair(),
            DetourTables::Joint(joint) => joint.look_ups(),
        }
    }

    #[inline(always)]
    pub fn evaluate<S: Simd>(
        &self,
        cells: &Cells<S>,
        rooks: &Rooks,
        triples: Option<&Triples>,
    ) -> S::u32s {
        let blockers = match &self.tables {
            DetourTables::Apart(blockers) => blockers,
            DetourTables::Joint(joint) => return joint.evaluate(cells),
        };
        let mut cheapest = cells.splat(u32::MAX);
        for legs in &self.assignments {
            let mut sum = cells.splat(0);
            let mut surcharge = cells.splat(0);
            for Leg { rook, slot, helpers } in legs {
                if let Some(triples) = triples {
                    sum += triples.bound(cells, *slot);
                } else {
                    sum += gather(cells.simd, rooks.table(*rook), cells.of(*slot));
                    surcharge = surcharge.max(blockers.surcharge(cells, *rook, *slot, helpers));
                }
            }
            cheapest = cheapest.min(sum + surcharge);
        }
        cheapest
    }
}

/// The fee of blocker tables that take `bytes` in all, the joint ones included.
///
/// The time goes into relaxing a table for each goal and each goal of its blocker, in several passes. Joining
/// those takes only one more, so a joint table counts for its memory alone.
fn fee(game: &Game, bytes: usize, tuning: &TableTuning) -> usize {
    let colours = 1 + (0..game.robots()).filter_map(|slot| game.colour(slot)).count();
    let tables = (game.goals.len().pow(2) + 1) * colours;
    let relaxed = (tables * row_bytes(game)).saturating_mul(game.grid.len());
    let for_time = relaxed / tuning.blocker_bytes_per_state;
    if game.is_small() {
        for_time + bytes.saturating_sub(CHEAP_PAIR_BYTES) / DEAR_BYTES_PER_STATE
    } else {
        for_time.saturating_mul(PASSES_OF_ZONES)
    }
}

/// Every way to give the `any` goals to slots that have none, unless there are too many.
fn all_assignments(named: &[Option<usize>], goals: &[SlotGoal]) -> Option<Vec<Vec<Option<usize>>>> {
    let most = (MOST_PAIRS / (goals.len() * named.len())).min(MOST_ASSIGNMENTS);
    let mut assignments = vec![named.to_vec()];
    for goal in (0..goals.len()).filter(|&goal| goals[goal].slot.is_none()) {
        let mut longer = Vec::new();
        for assignment in &assignments {
            for slot in (0..assignment.len()).filter(|&slot| assignment[slot].is_none()) {
                longer.push(assignment.clone());
                longer.last_mut()?[slot] = Some(goal);
            }
        }
        assignments = Some(longer).filter(|assignments| assignments.len() <= most)?;
    }
    Some(assignments)
}
