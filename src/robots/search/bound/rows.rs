//! A table with a row of saturating bytes for each cell, and the vector kernels that fill it.

use fearless_simd::{Level, dispatch, prelude::*, u8x64};

use crate::Stop;
use crate::hardware::zeroed_table;
use crate::limits::Budget;
use crate::robots::search::grid::Track;

/// Rows are multiples of this wide.
pub(super) const LINE: usize = 64;

pub(super) struct Rows {
    /// A line of padding follows the last row.
    bytes: Vec<u8>,
    /// Where the first row begins: on a cache line.
    start: usize,
    pub width: usize,
}

impl Rows {
    /// Every entry is 255, which means "at least 255".
    pub fn new(cells: usize, width: usize) -> Self {
        let mut bytes = zeroed_table(cells * width + 2 * LINE);
        bytes.fill(u8::MAX);
        Self { start: bytes.as_ptr().align_offset(LINE), bytes, width }
    }

    #[inline(always)]
    pub fn bytes(&self) -> &[u8] {
        &self.bytes[self.start..]
    }

    #[inline(always)]
    pub fn bytes_mut(&mut self) -> &mut [u8] {
        &mut self.bytes[self.start..]
    }

    #[inline(always)]
    pub fn row(&self, cell: usize) -> &[u8] {
        &self.bytes[self.start + cell * self.width..][..self.width]
    }

    #[inline(always)]
    pub fn row_mut(&mut self, cell: usize) -> &mut [u8] {
        &mut self.bytes[self.start + cell * self.width..][..self.width]
    }

    /// Lowers each entry to one more than its like a rook's move away, until none changes.
    pub fn relax(&mut self, level: Level, tracks: &[Track], budget: &Budget) -> Result<(), Stop> {
        loop {
            let mut changed = false;
            for tracks in tracks.chunks(1024) {
                budget.check()?;
                changed |= dispatch!(level, simd => self.sweep(simd, tracks));
            }
            if !changed {
                return Ok(());
            }
        }
    }

    #[inline(always)]
    fn sweep<S: Simd>(&mut self, simd: S, tracks: &[Track]) -> bool {
        let (width, bytes) = (self.width, &mut self.bytes[self.start..]);
        let mut changed = false;
        for track in tracks {
            for offset in (0..width).step_by(LINE) {
                let (mut least, mut most) = (u8x64::splat(simd, u8::MAX), u8x64::splat(simd, 0));
                for cell in track.cells() {
                    let line = u8x64::from_slice(simd, &bytes[cell * width + offset..][..LINE]);
                    (least, most) = (least.min(line), most.max(line));
                }
                let ceiling = least.saturating_add(1);
                if most.simd_gt(ceiling).any_true() {
                    changed = true;
                    for cell in track.cells() {
                        let line = &mut bytes[cell * width + offset..][..LINE];
                        u8x64::from_slice(simd, line).min(ceiling).store_slice(line);
                    }
                }
            }
        }
        changed
    }
}

/// Lowers each byte of `row` to its like in `other` plus `extra`.
#[inline(always)]
pub(super) fn lower<S: Simd>(simd: S, row: &mut [u8], other: &[u8], extra: u8) {
    for (line, other) in row.chunks_exact_mut(LINE).zip(other.chunks_exact(LINE)) {
        let offered = u8x64::from_slice(simd, other).saturating_add(extra);
        u8x64::from_slice(simd, line).min(offered).store_slice(line);
    }
}

pub(super) fn saturate(distance: u32) -> u8 {
    distance.min(u8::MAX.into()) as u8
}
