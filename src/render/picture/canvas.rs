//! The few shapes that the pictures are made of. Each goes straight to a [`Surface`], so a picture
//! is never held as a list of them.

use std::io::{self, Write};

use super::image::Image;
use super::surface::Surface;
pub use super::surface::{Align, Font, INK, NO_FILL, PAPER, Pen, Point};
use super::vector::Svg;
use crate::Limits;
use crate::limits::Budget;

/// Lines are passed on so many at a time, which bounds the memory of a large board's walls.
const LINES_PER_SHAPE: usize = 1024;
/// From the middle of a capital letter down to its foot, in font sizes.
const HALF_A_CAPITAL: f32 = 0.36;

/// After a failed write, or at a limit, it draws nothing more, and [`Canvas::paint`] reports why.
pub struct Canvas<'a> {
    surface: &'a mut dyn Surface,
    budget: &'a Budget<'a>,
    origin: Point,
    result: io::Result<()>,
}

impl Canvas<'_> {
    /// Writes what `draw` draws on a white sheet of this size.
    pub fn paint(
        size: Point,
        image: Image,
        limits: &Limits,
        out: &mut dyn Write,
        draw: &dyn Fn(&mut Canvas),
    ) -> io::Result<()> {
        let budget = &Budget::start(limits).even_if_cancelled();
        let mut surface: Box<dyn Surface> = match image {
            Image::Svg => Box::new(Svg::begin(size, out)?),
            #[cfg(feature = "raster")]
            Image::Png => Box::new(super::raster::Png::begin(size, budget, out)?),
            #[cfg(not(feature = "raster"))]
            Image::Png => return Err(io::Error::other("this PNG needs the feature `raster`")),
        };
        let mut canvas =
            Canvas { surface: &mut *surface, budget, origin: (0.0, 0.0), result: Ok(()) };
        draw(&mut canvas);
        canvas.result?;
        surface.finish()
    }

    /// Puts later drawing in one place of a sheet that has so many `columns` of parts of one size.
    pub fn go_to_part(&mut self, index: usize, columns: usize, (width, height): Point) {
        self.origin = ((index % columns) as f32 * width, (index / columns) as f32 * height);
    }

    /// Adds what `draw` draws, moving for ever through `stops`: each a time in seconds, and how far
    /// it is then from where it was drawn.
    pub fn moving(&mut self, stops: &[(f32, Point)], draw: impl FnOnce(&mut Self)) {
        self.attempt(|surface| surface.begin_motion(stops));
        draw(self);
        self.attempt(|surface| surface.end_motion());
    }

    /// Draws any number of lines, each through its points.
    pub fn lines<L: IntoIterator<Item = Point>>(
        &mut self,
        lines: impl IntoIterator<Item = L>,
        pen: Pen,
        fill: &str,
    ) {
        let mut waiting = Vec::new();
        for line in lines {
            waiting.push(line.into_iter().collect());
            if waiting.len() == LINES_PER_SHAPE {
                self.flush_lines(&mut waiting, pen, fill);
            }
        }
        self.flush_lines(&mut waiting, pen, fill);
    }

    pub fn circle(&mut self, centre: Point, radius: f32, pen: Pen, fill: &str) {
        let centre = self.placed(centre);
        self.attempt(|surface| surface.circle(centre, radius, pen, fill));
    }

    pub fn square(&mut self, centre: Point, radius: f32, pen: Pen, fill: &str) {
        self.lines([corners(centre, radius)], pen, fill);
    }

    /// Bold text around its centre.
    pub fn label(&mut self, at: Point, text: impl ToString, size: f32, colour: &'static str) {
        self.text(
            at,
            &text.to_string(),
            Font { size, colour, is_bold: true, align: Align::Middle },
        );
    }

    pub fn caption(&mut self, at: Point, text: &str) {
        self.text(at, text, Font::plain(13.0, Align::Start));
    }

    /// The point is half way up a capital letter.
    pub fn text(&mut self, at: Point, text: &str, font: Font) {
        let (x, y) = self.placed(at);
        self.attempt(|surface| surface.text((x, y + HALF_A_CAPITAL * font.size), text, font));
    }

    fn flush_lines(&mut self, lines: &mut Vec<Vec<Point>>, pen: Pen, fill: &str) {
        for point in lines.iter_mut().flatten() {
            *point = self.placed(*point);
        }
        if !lines.is_empty() {
            self.attempt(|surface| surface.lines(lines, pen, fill));
        }
        lines.clear();
    }

    fn placed(&self, (x, y): Point) -> Point {
        (x + self.origin.0, y + self.origin.1)
    }

    fn attempt(&mut self, draw: impl FnOnce(&mut dyn Surface) -> io::Result<()>) {
        if self.result.is_ok() {
            self.result =
                self.budget.check().map_err(io::Error::other).and_then(|()| draw(self.surface));
        }
    }
}

/// The size of a sheet of so many `parts` of one size, with up to `columns` to a row.
pub fn sheet_size(parts: usize, columns: usize, (width, height): Point) -> Point {
    (width * columns.min(parts) as f32, height * parts.div_ceil(columns) as f32)
}

/// The closed outline of a square.
pub fn corners((x, y): Point, radius: f32) -> [Point; 5] {
    [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0)]
        .map(|(dx, dy)| (x + dx * radius, y + dy * radius))
}

/// How much to enlarge the marks that matter, so that they show when a picture of this size is
/// fitted to a screen.
pub fn emphasis((width, height): Point) -> f32 {
    const SCREEN: f32 = 1400.0;
    (width.max(height) / SCREEN).max(1.0)
}
