//! A meeting, and the rests that two robots make one from.

/// A cell on which a robot can rest, so many moves from its anchor.
#[derive(Clone, Copy)]
pub struct Rest {
    pub cell: u32,
    pub moves: u16,
    pub slot: u8,
    /// Three flags, below its [`Spare`].
    flags: u8,
}

/// The moves that a rest leaves for the other robot of a meeting: limit − cost − need, where the *need* bounds
/// the meeting and all that follows. Under the limit 20, a rest that cost 9 and needs 8 has 3 to spare. The
/// greatest stands for any number.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spare(u8);

impl Spare {
    pub const MOST: u32 = u8::MAX as u32 >> Rest::FLAG_BITS;
    pub const ANY: Self = Self(Self::MOST as u8);

    #[inline]
    pub fn of(moves: u32) -> Self {
        Self(moves.min(Self::MOST) as u8)
    }

    #[inline]
    pub fn covers(self, moves: impl Into<u32>) -> bool {
        Self::of(moves.into()) <= self
    }
}

impl Rest {
    const SHORTEST: u8 = 1;
    const CLEAR: u8 = 2;
    const UNTURNED: u8 = 4;
    const FLAG_BITS: u32 = 3;

    /// By a way that is the shortest, and clear.
    #[inline]
    pub fn new(cell: u32, slot: u8, moves: u16, is_unturned: bool) -> Self {
        let flags = Self::SHORTEST | Self::CLEAR | (u8::from(is_unturned) * Self::UNTURNED);
        Self { cell, moves, slot, flags }.with_spare(Spare::ANY)
    }

    #[inline]
    pub fn with_spare(self, spare: Spare) -> Self {
        let flags = self.flags & ((1 << Self::FLAG_BITS) - 1);
        Self { flags: spare.0 << Self::FLAG_BITS | flags, ..self }
    }

    #[inline]
    pub fn spare(self) -> Spare {
        Spare(self.flags >> Self::FLAG_BITS)
    }

    #[inline]
    pub fn by_way(self, is_shortest: bool, is_clear: bool) -> Self {
        let way = (u8::from(is_shortest) * Self::SHORTEST) | (u8::from(is_clear) * Self::CLEAR);
        Self { flags: self.flags & !(Self::SHORTEST | Self::CLEAR) | way, ..self }
    }

    /// Whether it can afford to stop a `mover` of its own group, whose walk then comes on top of its cost.
    #[inline]
    pub fn can_stop(self, mover: Self) -> bool {
        self.spare().covers(mover.moves)
    }

    /// Whether the robot still has to turn before it may stop on the goal: see `turning`.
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
    /// The number of the side group that it brings in.
    pub side: Option<u32>,
    /// Of all that led to it, and itself.
    pub cost: u32,
}
