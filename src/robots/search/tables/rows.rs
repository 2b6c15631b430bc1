//! A table with a row of saturating bytes for each cell, and the vector kernels that fill it.

use std::ops::Range;

use fearless_simd::{Level, prelude::*, u8x16, u8x64};

use crate::Stop;
use crate::hardware::{dispatch, zeroed_table};
use crate::limits::Budget;
use crate::robots::search::core::{Crossings, NO_TRACK, Tracks};

/// Rows are multiples of this wide.
pub const LINE: usize = 64;
/// The side of the squares in which a table is transposed.
const TILE: usize = 16;

pub struct Rows {
    /// A line of padding follows the last row.
    bytes: Vec<u8>,
    /// Where the first row begins: on a cache line.
    start: usize,
    pub width: usize,
}

/// The rows of a range of cells, which one thread may change.
pub struct Band<'a> {
    first: usize,
    bytes: &'a mut [u8],
    pub width: usize,
}

impl Band<'_> {
    pub fn cells(&self) -> Range<usize> {
        self.first..self.first + self.bytes.len() / self.width
    }

    /// `None` if the cell is another band's.
    #[inline(always)]
    pub fn row_mut(&mut self, cell: usize) -> Option<&mut [u8]> {
        self.bytes.get_mut(cell.checked_sub(self.first)? * self.width..)?.get_mut(..self.width)
    }
}

impl Rows {
    /// Every entry is 255, which means "at least 255".
    pub fn new(cells: usize, width: usize) -> Self {
        let mut rows = Self::zeroed(cells, width);
        rows.bytes.fill(u8::MAX);
        rows
    }

    /// The same for a table that may take seconds to fill.
    pub fn new_within(cells: usize, width: usize, budget: &Budget) -> Result<Self, Stop> {
        let mut rows = Self::zeroed(cells, width);
        rows.for_each_row(budget, |_, row| row.fill(u8::MAX))?;
        Ok(rows)
    }

    /// Passes each cell's row to `change`. The threads share a large table, in bands.
    pub fn for_each_row(
        &mut self,
        budget: &Budget,
        change: impl Fn(usize, &mut [u8]) + Sync,
    ) -> Result<(), Stop> {
        /// That is a huge page, which is then cleared by the thread that fills it.
        const BAND_BYTES: usize = if cfg!(test) { 1 << 10 } else { 2 << 20 };

        self.for_each_band(BAND_BYTES.div_ceil(self.width), budget, |band| {
            let rows = band.bytes.chunks_exact_mut(band.width);
            (band.first..).zip(rows).for_each(|(cell, row)| change(cell, row));
        })
    }

    /// Passes the rows of so many `cells` at a time to `change`, on as many threads as there are such bands.
    pub fn for_each_band(
        &mut self,
        cells: usize,
        budget: &Budget,
        change: impl Fn(Band) + Sync,
    ) -> Result<(), Stop> {
        let (width, len) = (self.width, self.bytes.len() - 2 * LINE);
        let bands = self.bytes_mut()[..len].chunks_mut(cells * width);
        budget.team(bands.len()).for_each_mut(bands, |index, bytes| {
            if budget.check().is_ok() {
                change(Band { first: index * cells, bytes, width });
            }
        });
        budget.check()
    }

    fn zeroed(cells: usize, width: usize) -> Self {
        let bytes: Vec<u8> = zeroed_table(cells * width + 2 * LINE);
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

    /// The rows of a table that is one line wide.
    #[inline(always)]
    pub fn lines(&self) -> &[[u8; LINE]] {
        debug_assert_eq!(self.width, LINE);
        self.bytes().as_chunks().0
    }

    #[inline(always)]
    pub fn row_mut(&mut self, cell: usize) -> &mut [u8] {
        &mut self.bytes[self.start + cell * self.width..][..self.width]
    }

    pub fn copy(&self) -> Self {
        let len = self.bytes.len() - 2 * LINE;
        let mut copy = Self::new(len / self.width, self.width);
        copy.bytes_mut()[..len].copy_from_slice(&self.bytes()[..len]);
        copy
    }

    /// A square table with its rows as columns.
    pub fn transposed(&self, level: Level) -> Self {
        let mut result = Self::new(self.width, self.width);
        dispatch!(level, simd => {
            for top in (0..self.width).step_by(TILE) {
                for left in (0..self.width).step_by(TILE) {
                    for (row, line) in self.mirrored_tile(simd, top, left).iter().enumerate() {
                        line.store_slice(&mut result.row_mut(top + row)[left..][..TILE]);
                    }
                }
            }
        });
        result
    }

    /// In a square table, lowers each entry below the diagonal to its mirror image.
    #[inline(always)]
    pub fn mirror<S: Simd>(&mut self, simd: S) {
        for top in (0..self.width).step_by(TILE) {
            for left in (0..=top).step_by(TILE) {
                for (row, &image) in self.mirrored_tile(simd, top, left).iter().enumerate() {
                    let line = &mut self.row_mut(top + row)[left..][..TILE];
                    u8x16::from_slice(simd, line).min(image).store_slice(line);
                }
            }
        }
    }

    /// A tile of the transposed table. Four rounds of interleaving transpose it.
    #[inline(always)]
    fn mirrored_tile<S: Simd>(&self, simd: S, top: usize, left: usize) -> [u8x16<S>; TILE] {
        #[inline(always)]
        fn interleaved<S: Simd>(before: [u8x16<S>; TILE]) -> [u8x16<S>; TILE] {
            let mut tile = before;
            for row in 0..TILE / 2 {
                (tile[2 * row], tile[2 * row + 1]) = before[row].interleave(before[row + TILE / 2]);
            }
            tile
        }
        let mut tile = [u8x16::splat(simd, 0); TILE];
        for (row, line) in tile.iter_mut().enumerate() {
            *line = u8x16::from_slice(simd, &self.row(left + row)[top..][..TILE]);
        }
        interleaved(interleaved(interleaved(interleaved(tile))))
    }

    /// Lowers each entry to one more than its like a rook's move away, until none changes.
    ///
    /// It settles the least entry of each track, which takes a table several times smaller than
    /// this one. Sweeps go down and up the board in turn, so a few of them reach everywhere.
    pub fn relax(
        &mut self,
        level: Level,
        crossings: &Crossings,
        budget: &Budget,
    ) -> Result<(), Stop> {
        budget.check()?;
        let _charge = budget.charge(crossings.numbers() * LINE)?;
        let mut least = Self::new(crossings.numbers(), LINE);
        for offset in (0..self.width).step_by(LINE) {
            dispatch!(level, simd => self.relax_line(simd, offset, &mut least, crossings, budget))?;
        }
        Ok(())
    }

    #[inline(always)]
    fn relax_line<S: Simd>(
        &mut self,
        simd: S,
        offset: usize,
        least: &mut Self,
        crossings: &Crossings,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let least = least.bytes_mut().as_chunks_mut::<LINE>().0;
        least.fill([u8::MAX; LINE]);
        for (cell, tracks) in crossings.track_of.iter().enumerate() {
            budget.check_at(cell)?;
            let line = u8x64::from_slice(simd, &self.row(cell)[offset..][..LINE]);
            for &track in tracks {
                let least = &mut least[track as usize];
                line.min(u8x64::from_slice(simd, least)).store_slice(least);
            }
        }
        for sweep in 0.. {
            let mut changed = false;
            for turn in 0..crossings.horizontal {
                budget.check_at(turn)?;
                let index = if sweep % 2 == 0 { turn } else { crossings.horizontal - 1 - turn };
                changed |= cross(simd, least, crossings, index);
            }
            if !changed {
                break;
            }
        }
        least[NO_TRACK as usize] = [u8::MAX; LINE];
        self.for_each_row(budget, |cell, row| {
            simd.vectorize(
                #[inline(always)]
                || {
                    // A square table has more rows than there are cells.
                    let tracks = crossings.track_of.get(cell).unwrap_or(&[NO_TRACK; 2]);
                    let [down, across] = tracks.map(|track| &least[track as usize]);
                    let nearest =
                        u8x64::from_slice(simd, down).min(u8x64::from_slice(simd, across));
                    let line = &mut row[offset..][..LINE];
                    u8x64::from_slice(simd, line).min(nearest.saturating_add(1)).store_slice(line);
                },
            );
        })
    }
}

/// Settles a horizontal track with those that cross it, and tells whether any of those changed.
#[inline(always)]
fn cross<S: Simd>(simd: S, least: &mut [[u8; LINE]], crossings: &Crossings, index: usize) -> bool {
    let track = crossings.tracks[index];
    let cells = &crossings.track_of[track.first as usize..][..track.len as usize];
    let (mut lowest, mut highest) = (u8x64::splat(simd, u8::MAX), u8x64::splat(simd, 0));
    for &[down, _] in cells.iter().filter(|tracks| tracks[0] != NO_TRACK) {
        let line = u8x64::from_slice(simd, &least[down as usize]);
        (lowest, highest) = (lowest.min(line), highest.max(line));
    }
    let line = &mut least[cells[0][1] as usize];
    let before = u8x64::from_slice(simd, line);
    let own = before.min(lowest.saturating_add(1));
    own.store_slice(line);
    let ceiling = own.saturating_add(1);
    let changes = highest.simd_gt(ceiling).any_true();
    if changes {
        for &[down, _] in cells {
            let line = &mut least[down as usize];
            u8x64::from_slice(simd, line).min(ceiling).store_slice(line);
        }
    }
    // A bent track has other stretches, which may have had their turn.
    changes || crossings.is_bent() && own.simd_lt(before).any_true()
}

/// Lowers each byte of `row` to its like in `other` plus `extra`.
#[inline(always)]
pub fn lower<S: Simd>(simd: S, row: &mut [u8], other: &[u8], extra: u8) {
    for (line, other) in row.chunks_exact_mut(LINE).zip(other.chunks_exact(LINE)) {
        let offered = u8x64::from_slice(simd, other).saturating_add(extra);
        u8x64::from_slice(simd, line).min(offered).store_slice(line);
    }
}

#[inline]
pub fn saturate(distance: u32) -> u8 {
    distance.min(u8::MAX.into()) as u8
}
