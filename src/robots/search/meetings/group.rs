//! A node of the search over meetings: robots that have met, directly or through each other.

use smallvec::SmallVec;

use super::rest::Meeting;
use crate::robots::search::core::mix;

/// Enough for the largest board, with its padding.
const CELL_BITS: u32 = 27;
const NO_PARTNER: u32 = u32::MAX >> CELL_BITS;
/// In the place of a partner. That only rules out some ways, so an unturned robot does without one.
const UNTURNED: u32 = NO_PARTNER - 1;

/// Where a robot stood at its last meeting, or at the start.
#[derive(Clone, Copy, Debug)]
pub struct Anchor {
    pub slot: usize,
    pub cell: u32,
    /// Two robots are partners if the last meeting of each was with the other.
    pub partner: Option<usize>,
    pub is_unturned: bool,
}

/// A group holds its own robots only, so it is no wider in a crowd than on an empty board.
#[derive(Debug)]
pub struct Group {
    /// A bit for each slot.
    pub members: u32,
    /// For each member in order: its partner's slot, above its cell.
    packed: SmallVec<[u32; 4]>,
}

impl Group {
    /// `is_unturned` is given a slot.
    pub fn at_start(members: u32, start: &[u32], is_unturned: impl Fn(usize) -> bool) -> Self {
        let mark = |slot| if is_unturned(slot) { UNTURNED } else { NO_PARTNER };
        Self {
            members,
            packed: slots_in(members).map(|slot| pack(start[slot], mark(slot))).collect(),
        }
    }

    #[inline(always)]
    pub fn anchors(&self) -> impl Iterator<Item = Anchor> + Clone {
        slots_in(self.members).zip(&self.packed).map(|(slot, &packed)| unpack(slot, packed))
    }

    #[inline(always)]
    pub fn anchor(&self, slot: usize) -> Option<Anchor> {
        let index = (self.members & ((1 << slot) - 1)).count_ones();
        (self.members >> slot & 1 == 1).then(|| unpack(slot, self.packed[index as usize]))
    }

    /// Adds its anchors to a list, but for the slots in `left_out`.
    #[inline(always)]
    pub fn add_anchors_but(&self, left_out: u32, anchors: &mut Vec<Anchor>) {
        for slot in slots_in(self.members & !left_out) {
            anchors.extend(self.anchor(slot));
        }
    }

    /// This group and any `other`, after a meeting of theirs.
    #[inline]
    pub fn after(&self, other: Option<&Self>, meeting: &Meeting) -> Self {
        debug_assert!(other.is_none_or(|other| other.members & self.members == 0));
        let [mover, blocker] = meeting.slots.map(u32::from);
        let moved = 1 << mover | 1 << blocker;
        let mut by_slot = [0; 32];
        let mut group = Self { members: 0, packed: SmallVec::new() };
        for part in std::iter::once(self).chain(other) {
            group.members |= part.members;

            for (slot, &packed) in slots_in(part.members).zip(&part.packed) {
                by_slot[slot % 32] = without_partner_in(packed, moved);
            }
        }
        let mark =
            |role: usize, partner| if meeting.are_unturned[role] { UNTURNED } else { partner };
        by_slot[mover as usize % 32] = pack(meeting.cells[0], mark(0, blocker));
        by_slot[blocker as usize % 32] = pack(meeting.cells[1], mark(1, mover));

        for slot in slots_in(group.members) {
            group.packed.push(by_slot[slot % 32]);
        }
        group
    }

    #[inline]
    pub fn hash(&self) -> u64 {
        let slots = mix(0, self.members.into());
        self.packed.iter().fold(slots, |hash, &packed| mix(hash, packed.into()))
    }

    pub fn heap_bytes(&self) -> usize {
        if self.packed.spilled() { (self.packed.capacity() + 4) * size_of::<u32>() } else { 0 }
    }
}

impl Clone for Group {
    /// In one copy, where a `SmallVec` would go item by item.
    #[inline]
    fn clone(&self) -> Self {
        Self { members: self.members, packed: SmallVec::from_slice(&self.packed) }
    }
}

impl PartialEq for Group {
    /// Word by word, since a call to compare so few would take longer.
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.members == other.members
            && self.packed.iter().zip(&other.packed).all(|(own, other)| own == other)
    }
}

#[inline]
fn slots_in(mut bits: u32) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let slot = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        slot
    })
}

#[inline]
fn pack(cell: u32, partner: u32) -> u32 {
    debug_assert!(cell >> CELL_BITS == 0);
    partner << CELL_BITS | cell
}

#[inline(always)]
fn unpack(slot: usize, packed: u32) -> Anchor {
    let partner = packed >> CELL_BITS;
    Anchor {
        slot,
        cell: cell_of(packed),
        partner: (partner < UNTURNED).then_some(partner as usize),
        is_unturned: partner == UNTURNED,
    }
}

#[inline]
fn cell_of(packed: u32) -> u32 {
    packed & ((1 << CELL_BITS) - 1)
}

#[inline]
fn without_partner_in(packed: u32, slots: u32) -> u32 {
    if slots >> (packed >> CELL_BITS) & 1 == 1 { pack(cell_of(packed), NO_PARTNER) } else { packed }
}
