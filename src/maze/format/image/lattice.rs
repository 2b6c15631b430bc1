//! Where the lines of a grid lie: the widest even spacing that has nearly all the edges of the walls on it.
//!
//! A picture may be scaled by any factor, so the spacing is a real number, and an edge may be off by the blur.

use std::ops::Range;

use super::outline::Outline;
use super::pixels::{Frame, Pixels};

/// The share of the edges that may lie elsewhere, as where a mark covers a wall.
const STRAY_EDGES: f64 = 0.02;
/// Cells may be this many times as long as they are wide.
const MOST_STRETCH: f64 = 1.5;

#[derive(Clone, Copy)]
pub struct Axis {
    start: f64,
    pub cells: usize,
    /// The pixels from one line to the next.
    pub pitch: f64,
    /// The thickness of a wall on a line. Squares have none.
    wall: f64,
    blur: f64,
}

impl Axis {
    fn new(range: &Range<usize>, cells: usize, wall: usize) -> Self {
        let pitch = (range.len() - wall) as f64 / cells as f64;
        Self { start: range.start as f64, cells, pitch, wall: wall as f64, blur: 0.0 }
    }

    /// Scaling moves an edge by a pixel, and a pen by a tenth of a cell. Half of a cell is always left to look at.
    fn blurred(self) -> Self {
        Self { blur: (1.5 + self.pitch / 10.0).min((self.pitch - self.wall) / 4.0), ..self }
    }

    /// Whether every edge lies exactly on a line.
    pub fn is_exact(&self) -> bool {
        self.blur == 0.0
    }

    fn line(&self, index: usize) -> f64 {
        self.start + index as f64 * self.pitch
    }

    pub fn middle(&self, cell: usize) -> usize {
        (self.line(cell) + (self.pitch + self.wall) / 2.0) as usize
    }

    pub fn cell_at(&self, pixel: usize) -> usize {
        let from_start = pixel as f64 + 0.5 - self.start - self.wall / 2.0;
        ((from_start / self.pitch) as usize).min(self.cells - 1)
    }

    /// The pixels of a cell that nothing on the lines around it can reach.
    pub fn inside(&self, cell: usize) -> Range<usize> {
        let from = (self.line(cell) + self.wall + self.blur).ceil() as usize;
        let to = (self.line(cell + 1) - self.blur) as usize;
        from.min(self.middle(cell))..to.max(self.middle(cell) + 1)
    }

    /// The pixels between the insides of two cells, or beyond that of an outer one.
    pub fn on_line(&self, line: usize) -> Range<usize> {
        let from = line.checked_sub(1).map_or(self.start as usize, |cell| self.inside(cell).end);
        let end = (self.line(line) + self.wall).round() as usize;
        from..if line < self.cells { self.inside(line).start } else { end }
    }

    /// `edges` has each place from the start at which walls begin or end, and how many do.
    fn fits(&self, edges: &[(usize, usize)], all: usize) -> bool {
        let is_stray = |&&(place, _): &&(usize, usize)| {
            (place as f64 + self.blur) % self.pitch > self.wall + 2.0 * self.blur
        };
        let mut strays = 0;
        edges.iter().filter(is_stray).all(|(_, count)| {
            strays += count;
            strays as f64 <= STRAY_EDGES * all as f64
        })
    }
}

/// The rows and the columns.
pub type Lattice = [Axis; 2];

pub fn of_pixels(frame: &Frame) -> Lattice {
    frame.0.each_ref().map(|range| Axis::new(range, range.len(), 0))
}

/// The grids that the edges allow: one of thin walls, and then those of squares.
pub fn candidates(pixels: &Pixels, outline: &Outline) -> (Option<Lattice>, Vec<Lattice>) {
    /// With fewer cells to a side, anything would fit.
    const LEAST_SQUARES: usize = 3;
    /// A smaller cell has no inside.
    const LEAST_THIN_PITCH: f64 = 4.0;

    let (frame, edges) = (&outline.frame, edges(pixels, &outline.frame));
    let [wall, passage] = [outline.widths.wall, outline.widths.passage].map(|it| it as f64);
    let widest = |least_cells: usize, thickness: usize, allowed: &dyn Fn(Axis) -> Option<Axis>| {
        let along = |axis: usize, most_pitch: f64| {
            let (range, all) = (&frame.0[axis], edges[axis].iter().map(|it| it.1).sum());
            let counts = least_cells..=range.len().saturating_sub(thickness) / 2;
            let mut axes = counts.filter_map(|cells| allowed(Axis::new(range, cells, thickness)));
            axes.find(|it| it.pitch <= most_pitch && it.fits(&edges[axis], all))
        };
        let finer = along(0, f64::MAX)?.pitch.min(along(1, f64::MAX)?.pitch);
        Some([along(0, MOST_STRETCH * finer)?, along(1, MOST_STRETCH * finer)?])
    };
    // Thin walls are a third of the pitch, give or take a pixel.
    // Within the blur, a fine enough grid fits any picture. So the usual passage or wall must be one cell.
    let thin = widest(2, outline.widths.wall, &|axis| {
        let is_usual = passage <= MOST_STRETCH * axis.pitch;
        let axis = if is_usual { axis.blurred() } else { axis };
        (axis.pitch >= LEAST_THIN_PITCH.max(2.5 * wall + 0.5)).then_some(axis)
    });
    let blurred = widest(LEAST_SQUARES, 0, &|axis| {
        let is_usual = |width: f64| width.max(axis.pitch) <= MOST_STRETCH * width.min(axis.pitch);
        (is_usual(wall) || is_usual(passage)).then(|| axis.blurred())
    });
    let places = edges.iter().flatten().map(|edge| edge.0).chain(frame.size());
    let side = places.fold(0, num_integer::gcd);
    let exact = frame.0.each_ref().map(|range| Axis::new(range, range.len() / side, 0));
    let is_scaled = side > 1 && exact.iter().all(|axis| axis.cells >= LEAST_SQUARES);
    (thin, is_scaled.then_some(exact).into_iter().chain(blurred).collect())
}

fn edges(pixels: &Pixels, frame: &Frame) -> [Vec<(usize, usize)>; 2] {
    let [mut by_row, mut by_col] = frame.size().map(|len| vec![0u32; len]);
    for (count, (above, row)) in
        by_row[1..].iter_mut().zip(pixels.rows(frame).zip(pixels.rows(frame).skip(1)))
    {
        *count = above.iter().zip(row).map(|(a, b)| u32::from(a.is_wall() != b.is_wall())).sum();
    }
    for row in pixels.rows(frame) {
        for (count, (a, b)) in by_col[1..].iter_mut().zip(row.iter().zip(&row[1..])) {
            *count += u32::from(a.is_wall() != b.is_wall());
        }
    }
    [by_row, by_col].map(|counts| {
        counts.into_iter().map(|it| it as usize).enumerate().filter(|edge| edge.1 > 0).collect()
    })
}
