//! The bound for one goal on a large board, read straight from the zones.
//!
//! It asks more than the plain bound does: that a given helper *matters*. Its chain of meetings has
//! to reach either the last blocker or the goal's robot. Up to there the chain is a rook's way, so
//! the helper is charged as though it were that robot itself.

use fearless_simd::{prelude::*, u8x64};

use super::group::{Anchor, Group};
use super::terrain::Terrain;
use crate::robots::search::bound::{UNAIDED, Zones};

/// For each zone, the least that some robots pay: to reach the goal by a stop in it, and to block.
#[derive(Clone, Copy)]
pub(super) struct Costs {
    taker: [u8; 64],
    blocker: [u8; 64],
}

impl Default for Costs {
    fn default() -> Self {
        let mut blocker = [u8::MAX; 64];
        blocker[UNAIDED] = 0;
        Self { taker: [u8::MAX; 64], blocker }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Outlook<'a> {
    zones: Zones<'a>,
    /// The slot of the goal's robot, or `None` for any.
    taker: Option<usize>,
    /// For a side group: what is left to pay if the last blocker is none of its own robots.
    aside: Option<&'a [u8]>,
}

impl<'a> Outlook<'a> {
    pub fn new(terrain: &'a Terrain, zones: Zones<'a>, members: u32) -> Self {
        let taker = terrain.game.aims[0].slot;
        let is_aside = taker.is_some_and(|slot| members >> slot & 1 == 0);
        Self { zones, taker, aside: is_aside.then_some(&terrain.aside) }
    }

    /// The costs of the robots that are no `members`, from their starts.
    #[inline(always)]
    pub fn idle<S: Simd>(&self, simd: S, start: &[u32], members: u32) -> Costs {
        let mut costs = Costs::default();
        for (slot, &cell) in start.iter().enumerate() {
            if members >> slot & 1 == 0 && (self.aside.is_none() || self.taker == Some(slot)) {
                self.add(simd, &mut costs, slot, cell);
            }
        }
        costs
    }

    /// The costs of the `idle` robots and of the group's, but for the slots in `left_out`.
    #[inline(always)]
    pub fn with<S: Simd>(&self, simd: S, mut idle: Costs, group: &Group, left_out: u32) -> Costs {
        for anchor in &group.anchors {
            if left_out >> anchor.slot() & 1 == 0 {
                self.add(simd, &mut idle, anchor.slot(), anchor.cell());
            }
        }
        idle
    }

    #[inline(always)]
    pub fn add<S: Simd>(&self, simd: S, costs: &mut Costs, slot: usize, cell: u32) {
        if self.taker.is_none_or(|taker| taker == slot) {
            self.zones
                .own(simd, cell)
                .min(u8x64::from_slice(simd, &costs.taker))
                .store_slice(&mut costs.taker);
        }
        if self.taker != Some(slot) {
            let least = self.zones.blocker(simd, cell).min(u8x64::from_slice(simd, &costs.blocker));
            least.store_slice(&mut costs.blocker);
        }
    }

    /// Whether a solution in which `slot` matters from `cell` may take only `left` more moves.
    #[inline(always)]
    pub fn fits<S: Simd>(
        &self,
        simd: S,
        others: &Costs,
        slot: usize,
        cell: u32,
        left: u32,
    ) -> bool {
        let left = left as u8;
        if self.aside.is_some_and(|aside| aside[cell as usize] <= left) {
            return true;
        }
        let (taker, blocker) =
            (u8x64::from_slice(simd, &others.taker), u8x64::from_slice(simd, &others.blocker));
        let mut own = self.zones.own(simd, cell);
        if self.taker == Some(slot) {
            return own.saturating_add(blocker).simd_le(left).any_true();
        } else if self.taker.is_some() {
            own = own.max(taker);
        }
        let blocking = taker.saturating_add(self.zones.blocker(simd, cell));
        own.saturating_add(blocker).min(blocking).simd_le(left).any_true()
    }

    /// The slots of the group that cannot matter within `left` moves, but for `mover`.
    #[inline(always)]
    pub fn useless<S: Simd>(
        &self,
        simd: S,
        idle: Costs,
        group: &Group,
        mover: usize,
        left: u32,
    ) -> u32 {
        let mut slots = 0;
        let is_helper =
            |anchor: &&Anchor| anchor.slot() != mover && Some(anchor.slot()) != self.taker;
        for anchor in group.anchors.iter().filter(is_helper) {
            let (slot, others) = (anchor.slot(), self.with(simd, idle, group, 1 << anchor.slot()));
            slots |= u32::from(!self.fits(simd, &others, slot, anchor.cell(), left)) << slot;
        }
        slots
    }
}
