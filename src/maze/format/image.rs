//! PNG images: a pixel for each cell, and dark for solid.
//!
//! Where there is one bright green mark and some bright red ones, those are the start and the goals.
//! If the marks are larger than a pixel, and the whole image is made of such squares, a square is a cell.

use std::io::Cursor;

use png::{Decoder, Transformations};

use crate::limits::{Budget, Charge, ChargedList};
use crate::maze::Maze;
use crate::maze::grid::Mark;
use crate::maze::shape::Shape;
use crate::{Direction, Error, Fault};

pub(crate) const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";

struct Image {
    shape: Shape,
    samples: usize,
    bytes: Vec<u8>,
    _charge: Charge,
}

impl Image {
    /// Its size is checked and paid for before anything is inflated.
    fn decode(file: &[u8], budget: &Budget) -> Result<Self, Error> {
        let damaged = |error| Fault::new(format!("this PNG cannot be read: {error}"));
        let mut decoder = Decoder::new(Cursor::new(file));
        decoder.set_transformations(Transformations::normalize_to_color8());
        let (cols, rows) = decoder.read_header_info().map_err(damaged)?.size();
        let shape = Shape::new(rows.into(), cols.into())?;
        let mut reader = decoder.read_info().map_err(damaged)?;
        let samples = reader.output_color_type().0.samples();
        let _charge = budget.charge(shape.cells() as usize * samples)?;
        let mut bytes = vec![0; shape.cells() as usize * samples];
        reader.next_frame(&mut bytes).map_err(damaged)?;
        budget.check()?;
        Ok(Self { shape, samples, bytes, _charge })
    }

    /// Red, green and blue, as they look on white.
    fn colour(&self, pixel: u32) -> [u32; 3] {
        let pixel = &self.bytes[pixel as usize * self.samples..][..self.samples];
        let alpha = if pixel.len().is_multiple_of(2) { pixel[pixel.len() - 1].into() } else { 255 };
        let channels = if pixel.len() < 3 { [0; 3] } else { [0, 1, 2] };
        channels.map(|channel| (u32::from(pixel[channel]) * alpha + 255 * (255 - alpha)) / 255)
    }

    fn mark(&self, pixel: u32) -> Option<Mark> {
        match self.colour(pixel) {
            [0..64, 192..256, 0..64] => Some(Mark::Start),
            [192..256, 0..64, 0..64] => Some(Mark::End),
            _ => None,
        }
    }

    fn is_dark(&self, pixel: u32) -> bool {
        let [red, green, blue] = self.colour(pixel);
        299 * red + 587 * green + 114 * blue < 128_000
    }

    /// The side of the largest squares of one colour that the image is made of.
    fn square_side(&self) -> u32 {
        let Shape { rows, cols } = self.shape;
        let mut side = gcd(rows, cols);
        for pixel in 0..self.shape.cells() {
            let (row, col) = (pixel / cols, pixel % cols);
            if col > 0 && self.colour(pixel) != self.colour(pixel - 1) {
                side = gcd(side, col);
            }
            if row > 0 && self.colour(pixel) != self.colour(pixel - cols) {
                side = gcd(side, row);
            }
            if side == 1 {
                break;
            }
        }
        side
    }

    /// The middle pixel of each patch of this mark's colour.
    fn patches(&self, mark: Mark, budget: &Budget) -> Result<Vec<u32>, Error> {
        let _charge = budget.charge(self.shape.cells() as usize)?;
        let mut is_seen = vec![false; self.shape.cells() as usize];
        let mut middles = ChargedList::new(budget);
        for first in 0..self.shape.cells() {
            if is_seen[first as usize] || self.mark(first) != Some(mark) {
                continue;
            }
            is_seen[first as usize] = true;
            let mut patch = ChargedList::new(budget);
            patch.push(first)?;
            for turn in 0.. {
                let Some(&pixel) = patch.items.get(turn) else { break };
                for side in
                    Direction::ALL.into_iter().filter(|&it| self.shape.has_neighbour(pixel, it))
                {
                    let next = self.shape.toward(pixel, side);
                    if self.mark(next) == Some(mark)
                        && !std::mem::replace(&mut is_seen[next as usize], true)
                    {
                        patch.push(next)?;
                    }
                }
            }
            let place =
                |pixel: u32| [pixel / self.shape.cols, pixel % self.shape.cols].map(u64::from);
            let mean = |axis: usize| {
                patch.items.iter().map(|&it| place(it)[axis]).sum::<u64>()
                    / patch.items.len() as u64
            };
            let middle = [mean(0), mean(1)];
            let distance = |&pixel: &u32| {
                place(pixel)[0].abs_diff(middle[0]) + place(pixel)[1].abs_diff(middle[1])
            };
            middles.push(patch.items.iter().copied().min_by_key(distance).unwrap_or(first))?;
        }
        Ok(middles.items)
    }
}

pub(super) fn parse(file: &[u8], budget: &Budget) -> Result<Maze, Error> {
    let image = Image::decode(file, budget)?;
    let count = |mark| (0..image.shape.cells()).filter(|&it| image.mark(it) == Some(mark)).count();
    let green = count(Mark::Start);
    let has_marks = green > 0 && count(Mark::End) > 0;
    let side = if has_marks && green > 1 { image.square_side() } else { 1 };
    let shape = Shape::new((image.shape.rows / side).into(), (image.shape.cols / side).into())?;
    // Otherwise a mark is a patch of open cells, and the path runs from its middle.
    let are_marks_cells = green == (side * side) as usize;
    let mut maze = Maze::closed(shape, budget)?;
    for cell in 0..shape.cells() {
        budget.check_at(cell as usize)?;
        let pixel = (cell / shape.cols * image.shape.cols + cell % shape.cols) * side;
        match image.mark(pixel).filter(|_| has_marks) {
            Some(mark) if are_marks_cells => maze.mark(cell, mark)?,
            None if image.is_dark(pixel) => maze.mark(cell, Mark::Solid)?,
            _ => {}
        }
    }
    if has_marks && !are_marks_cells {
        let starts = image.patches(Mark::Start, budget)?;
        if starts.len() > 1 {
            let fault =
                Fault::new(format!("the image has {} green marks for its start", starts.len()));
            return Err(fault.help("keep one").into());
        }
        let cell = |pixel: u32| {
            pixel / image.shape.cols / side * shape.cols + pixel % image.shape.cols / side
        };
        maze.mark(cell(starts[0]), Mark::Start)?;
        for pixel in image.patches(Mark::End, budget)? {
            maze.mark(cell(pixel), Mark::End)?;
        }
    }
    maze.join_cells();
    Ok(maze)
}

fn gcd(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// Whether it has no more colours than a maze needs, unlike a plot or a photograph.
#[cfg(feature = "batch")]
pub(crate) fn has_few_colours(file: &[u8], budget: &Budget) -> bool {
    let mut colours = foldhash::HashSet::default();
    let is_few = |pixel| !colours.insert(pixel) || colours.len() <= 4;
    Image::decode(file, budget)
        .is_ok_and(|it| (0..it.shape.cells()).map(|at| it.colour(at)).all(is_few))
}
