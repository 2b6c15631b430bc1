//! Tracks, and the networks into which barriers join them.

use foldhash::HashMap;

use crate::limits::Charge;

/// A straight stretch of two or more cells from wall to wall.
#[derive(Clone, Copy, Debug)]
pub struct Track {
    pub first: u32,
    /// Added with wrapping, so a track may run backwards.
    pub step: u32,
    pub len: u32,
}

impl Track {
    #[inline]
    pub fn cell(self, index: u32) -> usize {
        self.first.wrapping_add(self.step.wrapping_mul(index)) as usize
    }

    pub fn cells(self) -> impl Iterator<Item = usize> {
        (0..self.len).map(move |index| self.cell(index))
    }

    pub fn ends(self) -> [u32; 2] {
        [self.first, self.cell(self.len - 1) as u32]
    }

    pub fn both_ways(self) -> [Self; 2] {
        [self, Self { first: self.ends()[1], step: self.step.wrapping_neg(), ..self }]
    }
}

/// See `networks`.
#[derive(Debug)]
pub struct Networks {
    pub all: Vec<Vec<Track>>,
    /// By a track's first cell and its axis.
    pub index_of: HashMap<(u32, usize), usize>,
    pub _charge: Charge,
}
