//! PNG images: a pixel for each cell, and dark for solid.
//!
//! Where one pixel is bright green and some are bright red, those are the start and the goals.

use std::io::Cursor;

use png::{Decoder, Transformations};

use crate::limits::{Budget, Charge};
use crate::maze::Maze;
use crate::maze::grid::Mark;
use crate::maze::shape::Shape;
use crate::{Error, Fault};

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
    fn pixels(&self) -> impl Iterator<Item = [u32; 3]> {
        self.bytes.chunks_exact(self.samples).map(|pixel| {
            let alpha = if pixel.len() % 2 == 0 { pixel[pixel.len() - 1].into() } else { 255 };
            let channels = if pixel.len() < 3 { [0; 3] } else { [0, 1, 2] };
            channels.map(|channel| (u32::from(pixel[channel]) * alpha + 255 * (255 - alpha)) / 255)
        })
    }
}

pub(super) fn parse(file: &[u8], budget: &Budget) -> Result<Maze, Error> {
    let image = Image::decode(file, budget)?;
    let mark = |pixel: [u32; 3]| match pixel {
        [0..64, 192..256, 0..64] => Some(Mark::Start),
        [192..256, 0..64, 0..64] => Some(Mark::End),
        _ => None,
    };
    let marks = || image.pixels().filter_map(mark);
    let has_marks =
        marks().filter(|&it| it == Mark::Start).count() == 1 && marks().any(|it| it == Mark::End);
    let mut maze = Maze::closed(image.shape, budget)?;
    for (cell, pixel @ [red, green, blue]) in (0..).zip(image.pixels()) {
        let is_dark = 299 * red + 587 * green + 114 * blue < 128_000;
        let mark = mark(pixel).filter(|_| has_marks).or(is_dark.then_some(Mark::Solid));
        mark.iter().try_for_each(|&mark| maze.mark(cell, mark))?;
    }
    maze.join_cells();
    Ok(maze)
}

/// Whether it has no more colours than a maze needs, unlike a plot or a photograph.
#[cfg(feature = "batch")]
pub(crate) fn has_few_colours(file: &[u8], budget: &Budget) -> bool {
    let mut colours = foldhash::HashSet::default();
    let is_few = |pixel| !colours.insert(pixel) || colours.len() <= 4;
    Image::decode(file, budget).is_ok_and(|image| image.pixels().all(is_few))
}
