//! A PNG as a grid of the few paints that a maze has.

use std::io::Cursor;

use png::{Decoder, Transformations};

use crate::limits::{Budget, Charge};
use crate::maze::shape::Shape;
use crate::{Error, Fault};

#[derive(Clone, Copy, PartialEq)]
pub enum Paint {
    /// Black, or nearly so.
    Wall,
    /// It is open, unless it is the blurred edge of a thin wall.
    Grey,
    Green,
    Red,
    Blue,
    /// Another colour that would look dark in print.
    Deep,
    Light,
}

impl Paint {
    fn of([red, green, blue]: [u32; 3]) -> Self {
        let (most, least) = (red.max(green).max(blue), red.min(green).min(blue));
        let is_pure = |own: u32, others: [u32; 2]| others.iter().all(|other| 2 * other < own);
        if most < 128 {
            Self::Wall
        } else if most < 200 && most - least < 32 {
            Self::Grey
        } else if is_pure(green, [red, blue]) {
            Self::Green
        } else if is_pure(red, [green, blue]) {
            Self::Red
        } else if is_pure(blue, [red, green]) {
            Self::Blue
        } else if 299 * red + 587 * green + 114 * blue < 128_000 {
            Self::Deep
        } else {
            Self::Light
        }
    }
}

/// The rows and the columns of a rectangle, each from the first to the last.
pub type Frame = [[u32; 2]; 2];

pub struct Pixels {
    pub shape: Shape,
    pub paints: Vec<Paint>,
    _charge: Charge,
}

impl Pixels {
    /// Also passes each pixel's red, green and blue, as they look on white, to `look`. The size is checked
    /// and paid for before anything is inflated.
    pub fn decode(
        file: &[u8],
        mut look: impl FnMut([u32; 3]),
        budget: &Budget,
    ) -> Result<Self, Error> {
        let damaged = |error| Fault::new(format!("this PNG cannot be read: {error}"));
        let mut decoder = Decoder::new(Cursor::new(file));
        decoder.set_transformations(Transformations::normalize_to_color8());
        let (cols, rows) = decoder.read_header_info().map_err(damaged)?.size();
        let shape = Shape::new(rows.into(), cols.into())?;
        let mut reader = decoder.read_info().map_err(damaged)?;
        let (count, samples) = (shape.cells() as usize, reader.output_color_type().0.samples());
        let (_charge, _inflated) = (budget.charge(count)?, budget.charge(count * samples)?);
        let mut bytes = vec![0; count * samples];
        reader.next_frame(&mut bytes).map_err(damaged)?;
        let mut paints = Vec::with_capacity(count);
        for (turn, pixel) in bytes.chunks_exact(samples).enumerate() {
            budget.check_at(turn)?;
            let alpha = if samples % 2 == 0 { pixel[samples - 1].into() } else { 255 };
            let channels = if samples < 3 { [0; 3] } else { [0, 1, 2] };
            let colour =
                channels.map(|it| (u32::from(pixel[it]) * alpha + 255 * (255 - alpha)) / 255);
            look(colour);
            paints.push(Paint::of(colour));
        }
        let mut pixels = Self { shape, paints, _charge };
        pixels.find_coloured_walls();
        Ok(pixels)
    }

    /// In a picture without black, the walls have the colour that is by far the commonest.
    fn find_coloured_walls(&mut self) {
        if self.count(Paint::Wall) > 0 {
            return;
        }
        let colours = [Paint::Green, Paint::Red, Paint::Blue, Paint::Deep];
        let coloured: usize = colours.iter().map(|&colour| self.count(colour)).sum();
        if let Some(wall) = colours.into_iter().find(|&it| 3 * self.count(it) > 2 * coloured) {
            self.paints.iter_mut().filter(|it| **it == wall).for_each(|it| *it = Paint::Wall);
        }
    }

    pub fn at(&self, [row, col]: [u32; 2]) -> Paint {
        self.paints[(row * self.shape.cols + col) as usize]
    }

    /// The row and the column of a pixel.
    pub fn place(&self, pixel: u32) -> [u32; 2] {
        [pixel / self.shape.cols, pixel % self.shape.cols]
    }

    pub fn count(&self, paint: Paint) -> usize {
        self.paints.iter().filter(|&&it| it == paint).count()
    }

    pub fn whole(&self) -> Frame {
        [[0, self.shape.rows - 1], [0, self.shape.cols - 1]]
    }

    /// The least rectangle around the pixels that are `wanted`.
    pub fn frame_of(&self, wanted: impl Fn(Paint) -> bool) -> Option<Frame> {
        let mut frame: Option<Frame> = None;
        for (row, paints) in (0..).zip(self.paints.chunks(self.shape.cols as usize)) {
            let Some(first) = paints.iter().position(|&it| wanted(it)) else { continue };
            let last = paints.iter().rposition(|&it| wanted(it)).unwrap_or(first);
            let [[top, _], [left, right]] = frame.unwrap_or([[row; 2], [u32::MAX, 0]]);
            frame = Some([[top, row], [left.min(first as u32), right.max(last as u32)]]);
        }
        frame
    }

    /// The side of the largest squares that fill the `frame`, each with pixels of one `kind`.
    pub fn square_side(&self, [[top, bottom], [left, right]]: Frame, kind: fn(Paint) -> u8) -> u32 {
        let mut side = gcd(bottom + 1 - top, right + 1 - left);
        for row in top..=bottom {
            for col in left..=right {
                let differs = |other| kind(self.at([row, col])) != kind(self.at(other));
                if col > left && differs([row, col - 1]) {
                    side = gcd(side, col - left);
                }
                if row > top && differs([row - 1, col]) {
                    side = gcd(side, row - top);
                }
            }
            if side == 1 {
                break;
            }
        }
        side
    }
}

fn gcd(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { gcd(b, a % b) }
}
