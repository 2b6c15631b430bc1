//! A move in one word, as a child sees it and as a stored node does.
//!
//! Both end in the same three bits: two for the direction, and [`IRREGULAR`].

use crate::Direction;

/// The move met a barrier, or there was none. Nothing is pruned after it.
pub const IRREGULAR: u32 = 0b100;
pub const WAY: u32 = 0b011;
pub const KIND_BITS: u32 = 3;
/// Where a step has its parent: above five bits for the slot.
pub const PARENT_SHIFT: u32 = KIND_BITS + 5;

/// How a child came about: its parent's index in the batch, the slot that moved, and the direction.
#[derive(Clone, Copy)]
pub struct Step(pub u32);

impl Step {
    #[inline(always)]
    pub fn new(parent: usize, slot: usize, way: Direction) -> Self {
        Self((parent as u32) << PARENT_SHIFT | (slot as u32) << KIND_BITS | way as u32)
    }

    #[inline(always)]
    pub fn parent(self) -> usize {
        (self.0 >> PARENT_SHIFT) as usize
    }

    #[inline(always)]
    pub fn slot(self) -> usize {
        ((self.0 % (1 << PARENT_SHIFT)) >> KIND_BITS) as usize
    }

    pub fn way(self) -> Direction {
        Direction::ALL[(self.0 & WAY) as usize]
    }

    #[inline(always)]
    pub fn taken_from(self, from: u32) -> LastMove {
        LastMove(from << KIND_BITS | self.0 & (IRREGULAR | WAY))
    }
}

/// The cell on which a move began, and its direction. Unless it is irregular, it was made by the
/// first robot that lies that way, so this survives the sorting of the slots.
#[derive(Clone, Copy)]
pub struct LastMove(pub u32);

impl LastMove {
    pub const NONE: Self = Self(IRREGULAR);

    pub fn origin(self) -> u32 {
        self.0 >> KIND_BITS
    }

    pub fn way(self) -> Direction {
        Step(self.0).way()
    }
}
