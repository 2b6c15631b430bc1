//! Joins the blocker tables of several goals into one bound.
//!
//! A *plan* gives each goal a robot. It costs the sum of the rook distances plus the *greatest* of
//! the goals' surcharges: two surcharges could pay for the same blocker's moves, so they are never
//! added. The bound is the cheapest plan.

use fearless_simd::prelude::*;

use super::blockers::{Blockers, Pairing};
use super::rook::{Rooks, intern};
use super::triples::Triples;
use super::{Cells, ESTIMATE_WEIGHT, FAR};
use crate::Stop;
use crate::hardware::gather;
use crate::limits::Budget;
use crate::robots::search::Tuning;
use crate::robots::search::game::{Aim, Game};

/// One `any` goal always fits. With more plans than this, only the named goals are planned.
const MAX_PLANS: usize = 26;

pub(super) struct Detours {
    plans: Vec<Vec<Leg>>,
    pub blockers: Blockers,
    /// Whether the plans include the `any` goals, and so are never below the rook bound.
    pub covers_all: bool,
}

struct Leg {
    /// The index of its rook table.
    rook: usize,
    slot: usize,
    /// Every other slot, with the index of its table.
    helpers: Vec<(usize, usize)>,
}

impl Detours {
    pub fn new(
        game: &Game,
        aims: &[Aim],
        rooks: &Rooks,
        budget: &Budget,
        tuning: &Tuning,
    ) -> Result<Self, Stop> {
        let mut named = vec![None; game.robots()];
        for (index, aim) in aims.iter().enumerate() {
            aim.slot.inspect(|&slot| named[slot] = Some(index));
        }
        let complete = assignments(&named, aims);
        let covers_all = complete.is_some();
        let mut pairings = Vec::new();
        let mut plans = Vec::new();
        for aim_of in complete.unwrap_or_else(|| vec![named]) {
            let mut leg = |slot: usize| {
                let rook_of = |slot: usize| rooks.table_of(aim_of[slot]?, slot);
                let rook = rook_of(slot)?;
                let others = (0..game.robots()).filter(|&other| other != slot);
                let pairing =
                    |other| Pairing { rook, errand: rook_of(other), colour: game.colour(other) };
                let helper = |other: usize| (other, intern(&mut pairings, pairing(other)));
                Some(Leg { rook, slot, helpers: others.map(helper).collect() })
            };
            plans.push((0..game.robots()).filter_map(&mut leg).collect());
        }
        let blockers = Blockers::new(game, aims, &pairings, rooks, budget, tuning)?;
        Ok(Self { plans, blockers, covers_all })
    }

    #[inline(always)]
    pub fn evaluate<S: Simd, const IS_ESTIMATE: bool>(
        &self,
        cells: &Cells<S>,
        rooks: &Rooks,
        triples: Option<&Triples>,
    ) -> S::u32s {
        let mut cheapest = cells.splat(u32::MAX);
        for plan in &self.plans {
            let (mut sum, mut surcharge) = (cells.splat(0), cells.splat(0));
            let mut surcharges = sum;
            for Leg { rook, slot, helpers } in plan {
                if let Some(triples) = triples {
                    sum += triples.bound(cells, *slot);
                } else {
                    sum += gather(cells.simd, rooks.table(*rook), cells.of(*slot));
                    let own = self.blockers.surcharge(cells, *rook, *slot, helpers);
                    (surcharge, surcharges) = (surcharge.max(own), surcharges + own);
                }
            }
            let cost = match IS_ESTIMATE {
                true => {
                    sum.min(FAR) * ESTIMATE_WEIGHT
                        + (surcharge + surcharges) * (ESTIMATE_WEIGHT / 2)
                }
                false => sum + surcharge,
            };
            cheapest = cheapest.min(cost);
        }
        cheapest
    }
}

/// Every way to give the `any` aims to slots that have none, unless there are too many.
fn assignments(named: &[Option<usize>], aims: &[Aim]) -> Option<Vec<Vec<Option<usize>>>> {
    let mut plans = vec![named.to_vec()];
    for aim in (0..aims.len()).filter(|&aim| aims[aim].slot.is_none()) {
        let mut longer = Vec::new();
        for plan in &plans {
            for slot in (0..plan.len()).filter(|&slot| plan[slot].is_none()) {
                longer.push(plan.clone());
                longer.last_mut()?[slot] = Some(aim);
            }
        }
        plans = Some(longer).filter(|plans| plans.len() <= MAX_PLANS)?;
    }
    Some(plans)
}
