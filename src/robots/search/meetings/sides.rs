//! The side groups, filed by the tracks on which their robots can rest.
//!
//! Helpers that meet among themselves do not depend on what the goal's robot is doing. So each such
//! group is walked once, and any group that comes by looks it up here.

use std::sync::Mutex;

use super::group::Group;
use super::meeting::{Branch, Rest};
use super::register::Node;
use super::terrain::{Relay, Terrain};
use crate::Stop;
use crate::hardware::prefetch;
use crate::limits::{Budget, locked};
use crate::robots::search::crossings::NO_TRACK;

/// A rest of a side group's robot.
#[derive(Clone, Copy)]
pub(super) struct Offer {
    /// The index of the group.
    pub group: u32,
    pub members: u32,
    pub cell: u32,
    pub slot: u8,
    pub moves: u8,
    /// The group's cost and the moves together.
    pub cost: u8,
}

impl Offer {
    /// The rests of the side group at `index` that may be of use to another within `limit`, for each
    /// track that they are on.
    pub fn all(
        terrain: &Terrain,
        relay: &Relay,
        limit: u32,
        (index, node): (u32, &Node),
        rests: &[Rest],
    ) -> Vec<(u32, Self)> {
        let (members, mut offers) = (node.group.members, Vec::new());
        // Without a main group, whichever group looks this one up costs at least as much.
        let least = u32::from(node.cost) * if terrain.main == 0 { 2 } else { 1 };
        if least >= limit || members.count_ones() as usize == terrain.start.len() {
            return offers;
        }
        for &Rest { cell, slot, moves, is_shortest, .. } in rests {
            if is_shortest && least + u32::from(moves) + relay.least(0, cell) <= limit {
                let offer =
                    Self { group: index, members, cell, slot, moves, cost: node.cost + moves };
                let tracks = terrain.crossings.track_of[cell as usize].into_iter();
                offers.extend(tracks.filter(|&it| it != NO_TRACK).map(|track| (track, offer)));
            }
        }
        offers
    }
}

/// A track's offers of one cost, from groups of one size.
#[derive(Clone)]
struct List {
    cost: u8,
    size: u8,
    /// The slots that are members of all those groups.
    common: u32,
    offers: Vec<Offer>,
}

/// The cheapest first.
type Lists = Vec<List>;

pub(super) struct Sides {
    /// Each with its node's number.
    pub groups: Vec<(Group, u32)>,
    by_track: Vec<Lists>,
    /// The room in all the lists, in offers.
    offers: usize,
}

impl Sides {
    pub fn new(terrain: &Terrain) -> Self {
        let by_track = vec![Vec::new(); terrain.crossings.numbers()];
        Self { groups: Vec::new(), by_track, offers: 0 }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.by_track)
            + self.groups.capacity() * size_of::<(Group, u32)>()
            + self.offers * size_of::<Offer>()
    }

    /// Starts to fetch what [`on`](Self::on) reads first.
    #[inline]
    pub fn prefetch(&self, track: u32) {
        prefetch(&self.by_track[track as usize], 0);
    }

    /// The offers on a track that cost at most `most`, from groups that have only `free` slots.
    #[inline]
    pub fn on(&self, track: u32, most: u32, free: u32, mut found: impl FnMut(&Offer)) {
        let lists = self.by_track[track as usize].iter();
        for list in lists.take_while(|list| u32::from(list.cost) <= most) {
            if list.common & !free == 0 && u32::from(list.size) <= free.count_ones() {
                list.offers.iter().filter(|offer| offer.members & !free == 0).for_each(&mut found);
            }
        }
    }

    /// Files offers in their order. Each worker takes those of its own share of the tracks.
    pub fn file(&mut self, offers: &[&[(u32, Offer)]], budget: &Budget) -> Result<(), Stop> {
        const OFFERS_PER_WORKER: usize = 1 << 11;
        let team = budget.team(offers.iter().map(|it| it.len()).sum::<usize>() / OFFERS_PER_WORKER);
        let share = self.by_track.len().div_ceil(team.size());
        let shares: Vec<_> = self.by_track.chunks_mut(share).map(Mutex::new).collect();
        let grown = team.try_map(shares.len(), |index| {
            let (tracks, first) = (&mut **locked(&shares[index]), index * share);
            let own = offers
                .iter()
                .copied()
                .flatten()
                .map(|(track, offer)| ((*track as usize).wrapping_sub(first), offer));
            let own: Vec<_> = own.filter(|&(track, _)| track < tracks.len()).collect();
            Ok::<_, Stop>(file_all(tracks, &own))
        })?;
        self.offers += grown.iter().sum::<usize>();
        Ok(())
    }
}

/// Returns by how many offers the room has grown.
fn file_all(tracks: &mut [Lists], offers: &[(usize, &Offer)]) -> usize {
    /// How many offers ahead a track's lists are fetched.
    const AHEAD: usize = 8;
    let mut grown = 0;
    for (index, &(track, offer)) in offers.iter().enumerate() {
        offers.get(index + AHEAD).inspect(|later| prefetch(&tracks[later.0], 0));
        let lists = &mut tracks[track];
        let (cost, size) = (offer.cost, offer.members.count_ones() as u8);
        let at = lists.partition_point(|list| (list.cost, list.size) < (cost, size));
        if lists.get(at).is_none_or(|list| (list.cost, list.size) != (cost, size)) {
            lists.insert(at, List { cost, size, common: u32::MAX, offers: Vec::new() });
            grown += 4;
        }
        let list = &mut lists[at];
        let room = list.offers.capacity();
        list.common &= offer.members;
        list.offers.push(*offer);
        grown += list.offers.capacity() - room;
    }
    grown
}

/// The group that is being expanded.
#[derive(Clone, Copy)]
pub(super) struct Parent<'a> {
    pub group: &'a Group,
    pub cost: u32,
    pub sides: &'a Sides,
    /// Only side groups before this index are met, so that each pair of them meets once.
    pub sides_before: u32,
}

impl<'a> Parent<'a> {
    /// The side group that a branch brings in.
    #[inline]
    pub fn side(&self, branch: &Branch) -> Option<&'a Group> {
        branch.side.map(|index| &self.sides.groups[index as usize].0)
    }
}
