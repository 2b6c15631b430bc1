//! A picture in the few paints that a maze has, and what can be measured in it: widths and connected pieces.
//!
//! A place is a row and a column. Axis 0 counts rows, so a line of axis 0 is a row, and one of axis 1 a column.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::Stop;
use crate::limits::{Budget, Charge, ChargedList};

/// From open to closed.
#[derive(Clone, Copy, PartialEq, PartialOrd, Eq, Ord)]
pub enum Paint {
    Floor,
    Outside,
    Red,
    Green,
    Blue,
    /// Any other colour that is neither the walls' nor the floor's.
    Tinted,
    /// A little nearer to the floor's colour than to the walls'.
    Faint,
    /// A little nearer to the walls' colour.
    Shaded,
    Wall,
}

impl Paint {
    pub fn is_wall(self) -> bool {
        self >= Self::Shaded
    }

    pub fn is_tone(self) -> bool {
        matches!(self, Self::Faint | Self::Shaded)
    }

    pub fn is_colour(self) -> bool {
        (Self::Red..=Self::Tinted).contains(&self)
    }
}

/// The rows and the columns of a rectangle.
#[derive(Clone, PartialEq)]
pub struct Frame(pub [Range<usize>; 2]);

impl Frame {
    pub fn size(&self) -> [usize; 2] {
        [self.0[0].len(), self.0[1].len()]
    }

    pub fn area(&self) -> usize {
        self.0[0].len() * self.0[1].len()
    }

    pub fn extent(&self) -> usize {
        self.0[0].len().max(self.0[1].len())
    }

    pub fn union(&self, other: &Self) -> Self {
        let both = |a: &Range<usize>, b: &Range<usize>| a.start.min(b.start)..a.end.max(b.end);
        Self([0, 1].map(|axis| both(&self.0[axis], &other.0[axis])))
    }

    /// The row or the column that lies so deep inside a side.
    pub fn line(&self, axis: usize, is_far: bool, depth: usize) -> usize {
        let (lines, depth) = (&self.0[axis], depth.min(self.0[axis].len() - 1));
        if is_far { lines.end - 1 - depth } else { lines.start + depth }
    }

    /// How many rows or columns lie between the two.
    pub fn distance(&self, other: &Self, axis: usize) -> usize {
        self.union(other).size()[axis].saturating_sub(self.size()[axis] + other.size()[axis])
    }
}

/// How many pixels thick the usual wall is, and how wide the usual passage.
#[derive(Clone, Copy)]
pub struct Widths {
    pub wall: usize,
    pub passage: usize,
}

/// Pixels that touch each other.
pub struct Piece {
    pub frame: Frame,
    pub pixels: usize,
    /// Its places in the list of runs.
    pub runs: Range<usize>,
}

/// A row, the first column of a stretch of it, and the column after its last.
pub type Run = [u16; 3];

pub struct Pixels {
    pub size: [usize; 2],
    pub paints: Vec<Paint>,
    /// The paints that occur.
    pub used: BTreeSet<Paint>,
    pub has_black_walls: bool,
    pub _charge: Charge,
}

impl Pixels {
    pub fn at(&self, [row, col]: [usize; 2]) -> Paint {
        self.paints[row * self.size[1] + col]
    }

    pub fn has_tones(&self) -> bool {
        self.used.iter().any(|it| it.is_tone())
    }

    pub fn has_paint(&self) -> bool {
        self.used.iter().any(|it| it.is_colour())
    }

    pub fn whole(&self) -> Frame {
        Frame(self.size.map(|len| 0..len))
    }

    pub fn rows(&self, frame: &Frame) -> impl Iterator<Item = &[Paint]> {
        frame.0[0].clone().map(|row| &self.paints[row * self.size[1]..][frame.0[1].clone()])
    }

    /// Whether each pixel of a row or a column of the frame is wall.
    pub fn line(&self, frame: &Frame, axis: usize, line: usize) -> Vec<bool> {
        let place = |along| if axis == 0 { [line, along] } else { [along, line] };
        frame.0[1 - axis].clone().map(|along| self.at(place(along)).is_wall()).collect()
    }

    /// The least rectangle around the pixels that are `wanted`.
    pub fn frame_of(&self, wanted: impl Fn(Paint) -> bool) -> Option<Frame> {
        let rows = self.paints.chunks(self.size[1]).enumerate().filter_map(|(row, paints)| {
            let first = paints.iter().position(|&it| wanted(it))?;
            Some(Frame([row..row + 1, first..paints.iter().rposition(|&it| wanted(it))? + 1]))
        });
        rows.reduce(|all, row| all.union(&row))
    }

    /// A line that crosses a wall or a passage has a shorter run in it than one that follows it. So each
    /// width is a short run, though not so rare a one as noise makes. `None` if no floor lies between walls.
    pub fn widths(&self, frame: &Frame) -> Option<Widths> {
        const LINES: usize = 64;
        /// One in so many pixels lies in a run that is no longer than the width.
        const SHARE: usize = 8;
        let mut pixels_by_run = [(); 2].map(|()| vec![0; frame.extent() + 1]);
        for (axis, lines) in frame.0.iter().enumerate() {
            let step = lines.len().div_ceil(LINES).max(1);
            // Even steps might meet only the lines of a grid.
            for (turn, first) in lines.clone().step_by(step).enumerate() {
                let line =
                    self.line(frame, axis, (first + turn * 31 % 61 % step).min(lines.end - 1));
                let from_wall = line.iter().position(|&it| it).unwrap_or(0);
                let to_wall = line.iter().rposition(|&it| it).map_or(0, |last| last + 1);
                for run in line[from_wall..to_wall].chunk_by(PartialEq::eq) {
                    pixels_by_run[usize::from(run[0])][run.len()] += run.len();
                }
            }
        }
        let [passage, wall] = pixels_by_run.map(|pixels| {
            let (all, mut so_far) = (pixels.iter().sum(), 0);
            pixels.iter().position(|count| {
                so_far += count;
                SHARE * so_far > all
            })
        });
        Some(Widths { wall: wall?, passage: passage? })
    }

    /// The connected pieces of what is `wanted`, largest frame first, and their runs. Walls that meet
    /// at a corner are joined, and floor is not.
    pub fn pieces<'a>(
        &self,
        wanted: impl Fn(Paint) -> bool,
        budget: &'a Budget,
    ) -> Result<(ChargedList<'a, Piece>, ChargedList<'a, Run>), Stop> {
        let ([rows, cols], slant) = (self.size, usize::from(!wanted(Paint::Floor)));
        let _charge = budget.charge(self.paints.len())?;
        let mut left: Vec<_> = self.paints.iter().map(|&it| u8::from(wanted(it))).collect();
        let take_run = |left: &mut [u8], row: usize, col: usize| {
            let line = &mut left[row * cols..][..cols];
            let from = memchr::memrchr(0, &line[..col]).map_or(0, |it| it + 1);
            let to = memchr::memchr(0, &line[col..]).map_or(cols, |it| col + it);
            line[from..to].fill(0);
            [row, from, to].map(|it| it as u16)
        };
        let (mut pieces, mut runs, mut seed) =
            (ChargedList::new(budget), ChargedList::new(budget), 0);
        while let Some(skipped) = memchr::memchr(1, &left[seed..]) {
            seed += skipped;
            let (first, [row, col]) = (runs.items.len(), [seed / cols, seed % cols]);
            let mut piece =
                Piece { frame: Frame([row..row, col..col]), pixels: 0, runs: first..first };
            runs.push(take_run(&mut left, row, col))?;
            while let Some(run) = runs.items.get(piece.runs.end) {
                let [row, from, to] = run.map(usize::from);
                piece.frame = piece.frame.union(&Frame([row..row + 1, from..to]));
                piece.pixels += to - from;
                piece.runs.end += 1;
                for next in [row.wrapping_sub(1), row + 1].into_iter().filter(|&it| it < rows) {
                    let (mut col, end) = (from.saturating_sub(slant), (to + slant).min(cols));
                    while let Some(skipped) = memchr::memchr(1, &left[next * cols..][col..end]) {
                        col += skipped;
                        runs.push(take_run(&mut left, next, col))?;
                    }
                }
            }
            pieces.push(piece)?;
        }
        pieces.items.sort_unstable_by_key(|it| (usize::MAX - it.frame.area(), it.runs.start));
        Ok((pieces, runs))
    }
}
