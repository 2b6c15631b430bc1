//! A meeting, and the rests that two robots make one from.

use super::group::Anchor;

/// A cell on which a robot can rest, so many moves from its anchor.
#[derive(Clone, Copy)]
pub(super) struct Rest {
    pub cell: u32,
    pub slot: u8,
    pub moves: u8,
    /// Whether no shorter way leads here. A longer one is kept only if it is clear.
    pub is_shortest: bool,
    /// Whether the way keeps off the anchor of the robot's partner.
    pub is_clear: bool,
}

/// One robot's slide that ends against another. Each array has the mover first, then the blocker.
#[derive(Clone, Copy)]
pub(super) struct Meeting {
    pub slots: [u8; 2],
    /// Where they rest after it.
    pub cells: [u32; 2],
    /// The moves that each makes before it, from its anchor.
    pub legs: [u8; 2],
}

/// A meeting, the index of the side group that it brings in, and the cost of all that led to it.
#[derive(Clone, Copy)]
pub(super) struct Branch {
    pub meeting: Meeting,
    pub side: Option<u32>,
    pub cost: u32,
}

impl Meeting {
    #[inline]
    pub fn anchors(&self) -> [Anchor; 2] {
        let [mover, blocker] = self.slots.map(usize::from);
        [
            Anchor::new(mover, self.cells[0], Some(blocker)),
            Anchor::new(blocker, self.cells[1], Some(mover)),
        ]
    }
}
