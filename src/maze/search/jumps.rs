//! A map as bits, for jump point search: where a straight run has to stop, a word at a time.
//!
//! The map has a border of solid cells. Columns are stored as rows too, so that every run follows bits.

use crate::Stop;
use crate::limits::{Budget, Charge};
use crate::maze::shape::Shape;

/// The lengths of the two steps. Their ratio is a convergent of √2. No fraction with a smaller denominator lies between the two, so
/// lengths compare exactly as long as a path has fewer than [`STRAIGHT`] steps, which any has.
pub const STRAIGHT: u64 = 543_339_720;
pub const DIAGONAL: u64 = 768_398_401;

#[derive(Debug)]
pub struct Jumps {
    /// The rows, and the columns.
    pub axes: [Lines; 2],
    _charge: Charge,
}

#[derive(Debug)]
pub struct Lines {
    /// The words of each line.
    stride: usize,
    open: Vec<u64>,
    /// Going backwards, and forwards: the solid cells, and those at which a side opens past a corner.
    stops: [Vec<u64>; 2],
}

impl Jumps {
    pub fn new(shape: Shape, is_open: impl Fn(u32) -> bool, budget: &Budget) -> Result<Self, Stop> {
        let [rows, cols] = [shape.rows, shape.cols].map(|side| side as usize + 2);
        let _charge =
            budget.charge(3 * 8 * (rows * cols.div_ceil(64) + cols * rows.div_ceil(64)))?;
        let mut axes = [(rows, cols), (cols, rows)].map(|(lines, len)| {
            let stride = len.div_ceil(64);
            Lines { stride, open: vec![0; lines * stride], stops: Default::default() }
        });
        for (row, first) in (1..).zip((0..shape.cells()).step_by(cols - 2)) {
            budget.check_at(row * 32 + 31)?;
            for (col, cell) in (1..).zip(first..first + shape.cols) {
                let is_open = u64::from(is_open(cell));
                for (lines, (line, at)) in axes.iter_mut().zip([(row, col), (col, row)]) {
                    lines.open[line * lines.stride + at / 64] |= is_open << (at % 64);
                }
            }
        }
        axes.iter_mut().for_each(Lines::find_stops);
        Ok(Self { axes, _charge })
    }
}

impl Lines {
    fn find_stops(&mut self) {
        let word = |index: usize| self.open.get(index).copied().unwrap_or(0);
        let ahead = |index: usize| word(index) >> 1 | word(index.wrapping_add(1)) << 63;
        let behind = |index: usize| word(index) << 1 | word(index.wrapping_sub(1)) >> 63;
        let stops = |came_from: &dyn Fn(usize) -> u64| {
            let opens = |side: usize| word(side) & !came_from(side);
            let stop = |at: usize| {
                !word(at) | opens(at.wrapping_sub(self.stride)) | opens(at + self.stride)
            };
            (0..self.open.len()).map(stop).collect()
        };
        self.stops = [stops(&ahead), stops(&behind)];
    }

    #[inline(always)]
    pub fn is_open(&self, line: i32, at: i32) -> bool {
        self.open[line as usize * self.stride + at as usize / 64] >> (at % 64) & 1 == 1
    }

    /// The first stop past an open cell, going by a `step` of 1 or -1.
    #[inline(always)]
    pub fn next_stop(&self, line: i32, from: i32, step: i32) -> i32 {
        let stops = &self.stops[usize::from(step > 0)][line as usize * self.stride..];
        let mut at = (from + step) as usize;
        loop {
            let (word, bit) = (stops[at / 64], at % 64);
            match (step > 0, word >> bit, word << (63 - bit)) {
                (true, 0, _) => at += 64 - bit,
                (true, ahead, _) => return at as i32 + ahead.trailing_zeros() as i32,
                (false, _, 0) => at -= bit + 1,
                (false, _, behind) => return at as i32 - behind.leading_zeros() as i32,
            }
        }
    }
}
