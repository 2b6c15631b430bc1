//! A set of the cells of a board of up to 16 by 16, as 256 bits: row by row, 16 to a row.

use std::ops::{BitAnd, BitOr, Deref, DerefMut, Not};

use bytemuck::{Pod, Zeroable};
use fearless_simd::{prelude::*, u64x4};

use crate::Direction::{self, East, North, South, West};
use crate::hardware::zeroed_table;

#[derive(Clone, Copy, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct CellSet(pub [u64; 4]);

impl CellSet {
    pub const EMPTY: Self = Self([0; 4]);

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0[0] | self.0[1] | self.0[2] | self.0[3] == 0
    }

    #[inline(always)]
    pub fn len(self) -> u64 {
        let Self([a, b, c, d]) = self;
        (a.count_ones() + b.count_ones() + c.count_ones() + d.count_ones()).into()
    }

    #[inline(always)]
    pub fn contains(&self, cell: u8) -> bool {
        self.0[usize::from(cell / 64)] >> (cell % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn insert(&mut self, cell: u8) {
        self.0[usize::from(cell / 64)] |= 1 << (cell % 64);
    }

    pub fn iter(self) -> impl Iterator<Item = u8> {
        (0..=u8::MAX).filter(move |&cell| self.contains(cell))
    }

    /// The cells from which one of these lies so many steps away: 1, 2, 4 or 8. Rows wrap round.
    #[inline(always)]
    fn before<S: Simd>(cells: u64x4<S>, way: Direction, steps: u32) -> u64x4<S> {
        let none = u64x4::splat(cells.token(), 0);
        match (way, steps) {
            (East, _) => cells >> steps,
            (West, _) => cells << steps,
            (South, 8) => cells.slide::<2>(none),
            (North, 8) => none.slide::<2>(cells),
            (South, 4) => cells.slide::<1>(none),
            (North, 4) => none.slide::<3>(cells),
            (South, _) => cells >> (16 * steps) | cells.slide::<1>(none) << (64 - 16 * steps),
            (North, _) => cells << (16 * steps) | none.slide::<3>(cells) >> (64 - 16 * steps),
        }
    }

    /// The cells from which a slide ends on one of `ends`, where a step is possible from `open` ones.
    #[inline(always)]
    pub fn origins<S: Simd>(ends: u64x4<S>, way: Direction, mut open: u64x4<S>) -> u64x4<S> {
        let stops = ends & !open;
        let mut cells = stops;
        for steps in [1, 2, 4, 8] {
            cells |= open & Self::before(cells, way, steps);
            open &= Self::before(open, way, steps);
        }
        cells & !stops
    }

    #[inline(always)]
    pub fn vector<S: Simd>(&self, simd: S) -> u64x4<S> {
        u64x4::from_slice(simd, &self.0)
    }

    #[inline(always)]
    pub fn of_vector<S: Simd>(cells: u64x4<S>) -> Self {
        Self(cells.into())
    }
}

impl FromIterator<u8> for CellSet {
    fn from_iter<I: IntoIterator<Item = u8>>(cells: I) -> Self {
        let mut set = Self::EMPTY;
        cells.into_iter().for_each(|cell| set.insert(cell));
        set
    }
}

impl BitAnd for CellSet {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        let (Self([a, b, c, d]), Self([e, f, g, h])) = (self, other);
        Self([a & e, b & f, c & g, d & h])
    }
}

impl BitOr for CellSet {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        let (Self([a, b, c, d]), Self([e, f, g, h])) = (self, other);
        Self([a | e, b | f, c | g, d | h])
    }
}

impl Not for CellSet {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        let Self([a, b, c, d]) = self;
        Self([!a, !b, !c, !d])
    }
}

/// Empty sets, of which none lies across two cache lines. An allocator would fill such a table itself,
/// before it could be put on huge pages.
pub(super) struct CellSets {
    words: Vec<u64>,
    start: usize,
}

impl CellSets {
    const WORDS: usize = size_of::<CellSet>() / size_of::<u64>();

    pub fn new(len: usize) -> Self {
        let mut words: Vec<u64> = zeroed_table((len + 1) * Self::WORDS);
        let start = words.as_ptr().align_offset(size_of::<CellSet>()) % Self::WORDS;
        words.truncate(start + len * Self::WORDS);
        Self { words, start }
    }
}

impl Deref for CellSets {
    type Target = [CellSet];

    fn deref(&self) -> &[CellSet] {
        bytemuck::cast_slice(&self.words[self.start..])
    }
}

impl DerefMut for CellSets {
    fn deref_mut(&mut self) -> &mut [CellSet] {
        bytemuck::cast_slice_mut(&mut self.words[self.start..])
    }
}
