//! A node of the search over meetings: robots that have met, directly or through each other.

use smallvec::SmallVec;

use crate::sort::sort_short;

const CELL_BITS: u32 = 22;
const SLOT_BITS: u32 = 5;
const NO_PARTNER: usize = (1 << SLOT_BITS) - 1;
/// The most cells, padding included, that an anchor can tell apart: 2048 × 2048.
pub(super) const MOST_CELLS: usize = 1 << CELL_BITS;

/// Where a robot stood at its last meeting, or at the start.
///
/// From the top bits down: its slot, its *partner's* slot, and its cell. Two robots are partners if
/// the last meeting of each was with the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Anchor(u32);

impl Anchor {
    pub fn new(slot: usize, cell: u32, partner: Option<usize>) -> Self {
        let slots = slot << SLOT_BITS | partner.unwrap_or(NO_PARTNER);
        Self((slots as u32) << CELL_BITS | cell)
    }

    pub fn slot(self) -> usize {
        (self.0 >> (CELL_BITS + SLOT_BITS)) as usize
    }

    pub fn cell(self) -> u32 {
        self.0 & (MOST_CELLS as u32 - 1)
    }

    pub fn partner(self) -> Option<usize> {
        Some((self.0 >> CELL_BITS) as usize & NO_PARTNER).filter(|&slot| slot != NO_PARTNER)
    }

    fn without_partner_in(self, slots: u32) -> Self {
        Self::new(self.slot(), self.cell(), self.partner().filter(|slot| slots >> slot & 1 == 0))
    }
}

/// A group holds its own robots only, so it is no wider in a crowd than on an empty board.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Group {
    /// A bit for each slot.
    pub members: u32,
    /// By slot. A member that is too far from the goals to matter again has none.
    pub anchors: SmallVec<[Anchor; 4]>,
}

impl Group {
    /// The `members` on their starting `cells`.
    pub fn at_start(members: u32, cells: &[u32]) -> Self {
        let slots = (0..cells.len()).filter(|slot| members >> slot & 1 == 1);
        Self { anchors: slots.map(|slot| Anchor::new(slot, cells[slot], None)).collect(), members }
    }

    /// This group and any `other`, after the meeting that moves the two anchors of `pair`.
    pub fn after(&self, other: Option<&Self>, pair: [Anchor; 2]) -> Self {
        let moved = 1 << pair[0].slot() | 1 << pair[1].slot();
        let mut group = Self { anchors: SmallVec::from_slice(&pair), members: 0 };
        for part in std::iter::once(self).chain(other) {
            group.members |= part.members;
            for anchor in part.anchors.iter().filter(|anchor| moved >> anchor.slot() & 1 == 0) {
                group.anchors.push(anchor.without_partner_in(moved));
            }
        }
        sort_short(&mut group.anchors, |&anchor| anchor);
        group
    }

    /// Drops the anchors of these slots, so that groups that differ only there become one.
    pub fn retire(&mut self, slots: u32) {
        if slots != 0 {
            self.anchors.retain(|anchor| slots >> anchor.slot() & 1 == 0);
            self.anchors.iter_mut().for_each(|anchor| *anchor = anchor.without_partner_in(slots));
        }
    }

    /// Groups that agree in this read the same parts of the tables.
    pub fn leading_anchors(&self) -> u64 {
        self.anchors.iter().take(2).fold(0, |key, anchor| key << u32::BITS | u64::from(anchor.0))
    }

    pub fn cell_of(&self, slot: usize) -> Option<u32> {
        self.anchors.iter().find(|anchor| anchor.slot() == slot).map(|anchor| anchor.cell())
    }

    pub fn heap_bytes(&self) -> usize {
        if self.anchors.spilled() { (self.anchors.capacity() + 4) * size_of::<Anchor>() } else { 0 }
    }
}
