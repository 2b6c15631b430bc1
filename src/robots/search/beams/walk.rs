//! Where one robot can rest by the real rules, while the others stay where they are.

use super::attempt::{SlotMove, append_way};
use crate::Direction;
use crate::limits::{Budget, ChargedVec, Tab};
use crate::robots::search::core::{CellMap, Game, State};

const NO_REST: u32 = u32::MAX;

/// A cell on which a robot can rest, and its way there.
#[derive(Clone, Copy)]
pub struct Rest {
    pub field: u32,
    pub moves: u16,
    pub slot: u8,
    way: Direction,
    /// The index of the rest before it.
    previous: u32,
    /// For each axis, one more than the index of the rest that was filed on that track before it.
    next_on_track: [u32; 2],
}

/// The walks of some robots from one state, filed by the tracks that they rest on.
pub struct Walks {
    pub rests: ChargedVec<Rest>,
    /// The moves that all of them have tried.
    pub work: usize,
    is_seen: CellMap<bool>,
    /// For each track, one more than the index of the latest rest that was filed on it.
    latest: CellMap<u32>,
    pub tab: Tab,
}

impl Walks {
    pub fn new(budget: &Budget) -> Self {
        let tab = Tab::new(budget);
        Self {
            rests: tab.empty(),
            work: 0,
            is_seen: CellMap::new(&tab),
            latest: CellMap::new(&tab),
            tab,
        }
    }

    pub fn clear(&mut self) {
        self.rests.clear();
        self.latest.clear();
        self.work = 0;
    }

    /// Adds a robot's walk, nearest rests first. It goes on only from those that are `wanted`, which is
    /// given the cell, the moves, and the number of the walk's rests so far.
    pub fn add(
        &mut self,
        game: &Game,
        state: &[u32],
        slot: usize,
        mut wanted: impl FnMut(u32, u16, usize) -> bool,
    ) {
        let first = self.rests.len();
        let mut state = State::from_slice(state);
        let rest = |field, moves, way, previous| Rest {
            field,
            moves,
            slot: slot as u8,
            way,
            previous,
            next_on_track: [0; 2],
        };
        self.is_seen.clear();
        *self.is_seen.entry(state[slot]) = true;
        self.rests.push(rest(state[slot], 0, Direction::North, NO_REST));
        for index in first.. {
            let Some(&Rest { field, moves, .. }) = self.rests.get(index) else { break };
            state[slot] = field;
            self.work += 4;
            for way in Direction::ALL {
                if let Some(next) = game.field_after(&state, slot, way)
                    && !std::mem::replace(self.is_seen.entry(next), true)
                    && moves < u16::MAX
                    && wanted(game.cell(next), moves + 1, self.rests.len() - first)
                {
                    self.rests.push(rest(next, moves + 1, way, index as u32));
                }
            }
        }
    }

    /// Files a rest on its two tracks, on each unless that has `most` already.
    pub fn file(&mut self, game: &Game, index: usize, most: usize) {
        let cell = game.cell(self.rests[index].field);
        for axis in 0..2 {
            if most == usize::MAX || self.on_track(game, cell, axis).nth(most - 1).is_none() {
                let latest = self.latest.entry(track_key(game, cell, axis));
                self.rests[index].next_on_track[axis] = std::mem::replace(latest, index as u32 + 1);
            }
        }
    }

    /// The indices of the rests that are filed on the track through `cell`.
    #[inline]
    pub fn on_track(
        &self,
        game: &Game,
        cell: u32,
        axis: usize,
    ) -> impl Iterator<Item = usize> + use<'_> {
        let index = |link: u32| (link as usize).checked_sub(1);
        let latest = index(self.latest.get(track_key(game, cell, axis)));
        std::iter::successors(latest, move |&at| index(self.rests[at].next_on_track[axis]))
    }

    /// Appends the moves that lead to a rest.
    pub fn append_moves(&self, index: usize, moves: &mut Vec<SlotMove>) {
        append_way(moves, index as u32, |index| {
            let Rest { slot, way, previous, .. } = self.rests[index as usize];
            (previous != NO_REST).then_some((previous, SlotMove { slot, way }))
        });
    }
}

#[inline]
fn track_key(game: &Game, cell: u32, axis: usize) -> u32 {
    game.grid.first_of_track(cell, axis) << 1 | axis as u32
}
