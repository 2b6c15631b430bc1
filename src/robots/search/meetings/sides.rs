//! The side groups, filed by the tracks on which their robots can rest.
//!
//! Helpers that meet among themselves do not depend on what the goal's robot is doing. So each such
//! group is walked once, and any group that comes by looks it up here.

use super::group::Group;
use super::meeting::{Branch, Rest};
use super::terrain::Terrain;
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

pub(super) struct Sides {
    /// Each with its node's number.
    pub groups: Vec<(Group, u32)>,
    /// In lists of equal cost, the cheapest first.
    by_track: Vec<Vec<Vec<Offer>>>,
    offers: usize,
}

impl Sides {
    pub fn new(terrain: &Terrain) -> Self {
        Self {
            groups: Vec::new(),
            by_track: vec![Vec::new(); terrain.crossings.numbers()],
            offers: 0,
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.by_track)
            + self.groups.capacity() * size_of::<(Group, u32)>()
            + self.offers * size_of::<Offer>()
    }

    /// The offers on a track that cost at most `most`.
    #[inline]
    pub fn on(&self, track: u32, most: u32) -> impl Iterator<Item = &Offer> {
        let lists = self.by_track[track as usize].iter();
        lists.take_while(move |list| u32::from(list[0].cost) <= most).flatten()
    }

    pub fn add(
        &mut self,
        terrain: &Terrain,
        group: &Group,
        number: u32,
        cost: u32,
        rests: &[Rest],
    ) {
        let (index, members) = (self.groups.len() as u32, group.members);
        self.groups.push((group.clone(), number));
        for &Rest { cell, slot, moves, .. } in rests.iter().filter(|rest| rest.is_shortest) {
            let offer =
                Offer { group: index, members, cell, slot, moves, cost: cost as u8 + moves };
            for track in
                terrain.crossings.track_of[cell as usize].into_iter().filter(|&it| it != NO_TRACK)
            {
                let lists = &mut self.by_track[track as usize];
                let at = lists.partition_point(|list| list[0].cost < offer.cost);
                if lists.get(at).is_none_or(|list| list[0].cost != offer.cost) {
                    lists.insert(at, Vec::new());
                    self.offers += 4;
                }
                self.offers -= lists[at].capacity();
                lists[at].push(offer);
                self.offers += lists[at].capacity();
            }
        }
    }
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
