//! A meeting, and the rests that two robots make one from.

/// A cell on which a robot can rest, so many moves from its anchor.
#[derive(Clone, Copy)]
pub struct Rest {
    pub cell: u32,
    pub moves: u16,
    pub slot: u8,
    flags: u8,
}

impl Rest {
    const SHORTEST: u8 = 1;
    const CLEAR: u8 = 2;
    const UNTURNED: u8 = 4;

    /// By a way that is the shortest, and clear.
    #[inline]
    pub fn new(cell: u32, slot: u8, moves: u16, is_unturned: bool) -> Self {
        let flags = Self::SHORTEST | Self::CLEAR | (u8::from(is_unturned) * Self::UNTURNED);
        Self { cell, moves, slot, flags }
    }

    #[inline]
    pub fn by_way(self, is_shortest: bool, is_clear: bool) -> Self {
        let way = (u8::from(is_shortest) * Self::SHORTEST) | (u8::from(is_clear) * Self::CLEAR);
        Self { flags: self.flags & Self::UNTURNED | way, ..self }
    }

    /// See `turning`.
    #[inline]
    pub fn is_unturned(self) -> bool {
        self.flags & Self::UNTURNED != 0
    }

    /// Whether no shorter way leads here. A longer one is kept only if it is clear.
    #[inline]
    pub fn is_shortest(self) -> bool {
        self.flags & Self::SHORTEST != 0
    }

    /// Whether the way keeps off the anchor of the robot's partner.
    #[inline]
    pub fn is_clear(self) -> bool {
        self.flags & Self::CLEAR != 0
    }
}

/// One robot's slide that ends against another. Each array has the mover first, then the blocker.
#[derive(Clone, Copy)]
pub struct Meeting {
    pub slots: [u8; 2],
    /// Where they rest after it.
    pub cells: [u32; 2],
    /// The moves that each makes before it, from its anchor.
    pub legs: [u16; 2],
    /// After it.
    pub are_unturned: [bool; 2],
}

/// A meeting that a group could have.
#[derive(Clone, Copy)]
pub struct Branch {
    pub meeting: Meeting,
    /// The index of the side group that it brings in.
    pub side: Option<u32>,
    /// Of all that led to it, and itself.
    pub cost: u32,
}
