//! Where each robot of a group can rest before its next meeting: a breadth-first search for each,
//! by moves that walls end. This is where the robots' work adds up instead of multiplying.

use std::hint::select_unpredictable;

use super::cuts::Cut;
use super::filter::Filter;
use super::group::{Anchor, Group};
use super::rest::Rest;
use super::scope::Scope;
use crate::Direction;
use crate::hardware::push_if;
use crate::limits::{ChargedVec, Tab};
use crate::robots::search::core::CellMap;

pub struct Walker {
    /// For each robot and each 32 cells in a row: those that it has reached, and those that it has reached by a
    /// clear way. So even a walk over a million cells stays in the cache. Unturned robots have keys of their own.
    seen: CellMap<[u32; 2]>,
    /// The rests that the last moves have led to, within the limit or not.
    tried: ChargedVec<Rest>,
    /// Those within the limit, nearest first.
    pub rests: ChargedVec<Rest>,
    pub filter: Filter,
}

impl Walker {
    pub fn new(tab: &Tab) -> Self {
        Self {
            seen: CellMap::new(tab),
            tried: tab.empty(),
            rests: tab.empty(),
            filter: Filter::default(),
        }
    }

    /// Finds the rests of a group that has `cost` so far, and returns how many it tried.
    pub fn walk(&mut self, scope: &Scope, group: &Group, cost: u32) -> usize {
        let Scope { terrain, .. } = *scope;
        let left = scope.limit - cost;
        let chain = terrain.chain(group);
        let contact = terrain.contact(group);
        self.seen.clear();
        self.tried.clear();
        self.rests.clear();
        self.filter.turn_to(scope, group);
        // For each slot: its partner's anchor, and the contact that the group can make without it.
        let mut obstacles = [None; 32];
        let mut other_contacts = [0; 32];
        for Anchor { slot, cell, partner, is_unturned } in group.anchors() {
            obstacles[slot] = partner.and_then(|slot| group.anchor(slot)).map(|it| it.cell);
            other_contacts[slot] = contact.map_or(0, |table| table.of_best(group, 1 << slot));
            self.reach(scope, Rest::new(cell, slot as u8, 0, is_unturned));
        }
        let mut work = 0;
        for moves in 0..left {
            let left = left - moves;
            let first = self.rests.len();
            let is_wanted = |rest: &Rest| {
                // A robot that is to matter again starts a chain of meetings from here.
                let by_chain =
                    chain.least(rest.slot.into(), rest.cell) + terrain.faults.of(Cut::RestByChain);
                // Either it is the first of a side group to matter, or another is and this move is extra.
                let by_contact = contact.map_or(0, |table| {
                    let least =
                        table.from(rest.cell).min(other_contacts[usize::from(rest.slot) % 32]);
                    least + terrain.faults.of(Cut::RestByContact)
                });
                by_chain.max(by_contact) <= left
            };
            work += self.tried.len();
            self.rests.edit(|rests| {
                self.tried.iter().for_each(|rest| push_if(rests, *rest, is_wanted(rest)));
                self.filter.keep_rests(scope, group, rests, first, left);
            });
            self.tried.clear();
            // A rest is of use only with a move to spare, for its meeting.
            if first == self.rests.len() || left == 1 {
                break;
            }
            for index in first..self.rests.len() {
                let rest = self.rests[index];
                self.move_on(scope, rest, obstacles[usize::from(rest.slot) % 32]);
            }
        }
        work
    }

    #[inline(always)]
    fn move_on(&mut self, scope: &Scope, rest: Rest, obstacle: Option<u32>) {
        self.move_along(scope, rest, obstacle, [Direction::North, Direction::South]);
        self.move_along(scope, rest, obstacle, [Direction::West, Direction::East]);
    }

    #[inline(always)]
    fn move_along(
        &mut self,
        scope: &Scope,
        rest: Rest,
        obstacle: Option<u32>,
        ways: [Direction; 2],
    ) {
        let grid = scope.terrain.grid();
        if let Some(network) = grid.network(rest.cell, ways[0].axis()) {
            // The way there is not known, so it counts as clear.
            for end in network.iter().flat_map(|track| track.ends()) {
                self.slide(scope, rest, end, true);
            }
            return;
        }
        let slide = |way| {
            let run = grid.run(rest.cell, way);
            let passes = obstacle.is_none_or(|at| grid.gap(rest.cell, way, at) > run);
            (grid.advance(rest.cell, way, run), passes)
        };
        // Most rests have a wall on one side, but on which cannot be predicted.
        let [back, forth] = [slide(ways[0]), slide(ways[1])];
        let goes_back = back.0 != rest.cell;
        let (end, passes) = select_unpredictable(goes_back, back, forth);
        if end != rest.cell {
            self.slide(scope, rest, end, passes);
        }
        if goes_back & (forth.0 != rest.cell) {
            self.slide(scope, rest, forth.0, forth.1);
        }
    }

    #[inline(always)]
    fn slide(&mut self, scope: &Scope, from: Rest, end: u32, is_clear: bool) {
        if let Some(is_unturned) = scope.terrain.turning.after_move(from.is_unturned(), end) {
            let rest = Rest::new(end, from.slot, from.moves + 1, is_unturned);
            self.reach(scope, rest.by_way(true, from.is_clear() && is_clear));
        }
    }

    #[inline(always)]
    fn reach(&mut self, scope: &Scope, rest: Rest) {
        let robot = u32::from(rest.slot) << 1 | u32::from(rest.is_unturned());
        let [any_way, clear_way] = self.seen.entry((robot << 26) | (rest.cell / 32));
        let bit = 1 << (rest.cell % 32);
        let is_clear = rest.is_clear();
        let is_new = select_unpredictable(is_clear, *clear_way, *any_way) & bit == 0;
        self.tried.push_if(rest.by_way(*any_way & bit == 0, is_clear), is_new);
        *any_way |= bit;
        *clear_way |= u32::from(is_clear) << (rest.cell % 32);
        scope.prefetch(rest.cell);
    }
}
