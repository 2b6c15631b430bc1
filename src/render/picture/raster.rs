//! A picture as PNG, with a font that is the same on every machine. Only a letter that it lacks, such as a
//! Chinese one, comes from the system's fonts.

use std::io::{self, Write};
use std::sync::LazyLock;

use tiny_skia::{Color, FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap};
use tiny_skia::{Stroke, StrokeDash, Transform};
use ttf_parser::{Face, OutlineBuilder};

use super::surface::{Align, Font, Pen, Point, Surface};
use crate::limits::{Budget, Charge};

/// The longer side has at most the first number of pixels. If memory is short it has fewer, down to
/// the second.
const MOST_PIXELS: f32 = 2800.0;
const LEAST_PIXELS: f32 = 700.0;
const BYTES_PER_PIXEL: usize = 4;
/// Smaller letters than this, in pixels, would only be grey.
const SMALLEST_TEXT: f32 = 3.0;

pub struct Png<'a> {
    pixels: Pixmap,
    scale: f32,
    regular: Face<'static>,
    bold: Face<'static>,
    budget: &'a Budget<'a>,
    out: &'a mut dyn Write,
    _charge: Charge,
}

impl<'a> Png<'a> {
    /// A small picture gets two pixels for each unit.
    pub fn begin(size: Point, budget: &'a Budget, out: &'a mut dyn Write) -> io::Result<Self> {
        let longer = size.0.max(size.1);
        let mut scale = (MOST_PIXELS / longer).min(2.0);
        let sides = |scale: f32| [size.0, size.1].map(|side| (side * scale).ceil() as u32);
        let _charge = loop {
            let [width, height] = sides(scale);
            match budget.charge(width as usize * height as usize * BYTES_PER_PIXEL) {
                Ok(charge) => break charge,
                Err(_) if longer * scale > LEAST_PIXELS => scale *= 0.8,
                Err(stop) => return Err(io::Error::other(stop)),
            }
        };
        let [width, height] = sides(scale);
        let mut pixels =
            Pixmap::new(width, height).ok_or_else(|| io::Error::other("the picture is empty"))?;
        pixels.fill(Color::WHITE);
        let regular = Face::parse(dejavu::sans::regular(), 0).map_err(io::Error::other)?;
        let bold = Face::parse(dejavu::sans::bold(), 0).map_err(io::Error::other)?;
        Ok(Self { pixels, scale, regular, bold, budget, out, _charge })
    }

    fn outline(&mut self, path: Option<Path>, pen: Pen, fill: &str) {
        let Some(path) = path else { return };
        let scaled = Transform::from_scale(self.scale, self.scale);
        if let Some(paint) = paint(fill) {
            self.pixels.fill_path(&path, &paint, FillRule::Winding, scaled, None);
        }
        // A width of zero would be taken for the thinnest line.
        if let Some(paint) = paint(pen.colour).filter(|_| pen.width > 0.0) {
            let dash = pen.dashes.and_then(|dashes| StrokeDash::new(dashes.into(), 0.0));
            let line_cap = if dash.is_some() { LineCap::Butt } else { LineCap::Round };
            let line_join = LineJoin::Round;
            let stroke =
                Stroke { width: pen.width, line_cap, line_join, dash, ..Stroke::default() };
            self.pixels.stroke_path(&path, &paint, &stroke, scaled, None);
        }
    }
}

impl Surface for Png<'_> {
    fn lines(&mut self, lines: &[Vec<Point>], pen: Pen, fill: &str) -> io::Result<()> {
        let mut path = PathBuilder::new();
        for line in lines {
            for (index, &(x, y)) in line.iter().enumerate() {
                if index == 0 { path.move_to(x, y) } else { path.line_to(x, y) }
            }
        }
        self.outline(path.finish(), pen, fill);
        Ok(())
    }

    fn circle(&mut self, (x, y): Point, radius: f32, pen: Pen, fill: &str) -> io::Result<()> {
        self.outline(PathBuilder::from_circle(x, y, radius), pen, fill);
        Ok(())
    }

    fn text(&mut self, (x, y): Point, text: &str, font: Font) -> io::Result<()> {
        if font.size * self.scale < SMALLEST_TEXT {
            return Ok(());
        }
        let face = if font.is_bold { &self.bold } else { &self.regular };
        let mut letters = Letters { path: PathBuilder::new(), advance: 0.0, scale: 1.0 };
        for letter in text.chars() {
            if !letters.add(face, letter) && !add_from_system(&mut letters, letter) {
                let message =
                    format!("no font here has the letter {letter}; draw FILE.svg instead");
                return Err(io::Error::other(message));
            }
        }
        let unit = font.size;
        let left = match font.align {
            Align::Start => x,
            Align::Middle => x - letters.advance * unit / 2.0,
            Align::End => x - letters.advance * unit,
        };
        // A font's second axis points up.
        let placed = Transform::from_row(unit, 0.0, 0.0, -unit, left, y);
        let path = letters.path.finish().and_then(|path| path.transform(placed));
        self.outline(path, Pen::solid(font.colour, 0.0), font.colour);
        Ok(())
    }

    fn finish(&mut self) -> io::Result<()> {
        let (width, height) = (self.pixels.width(), self.pixels.height());
        let mut encoder = png::Encoder::new(&mut *self.out, width, height);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::Fast);
        let [_, [keyword, text]] = crate::maze::format::image::OWN_TEXTS;
        encoder.add_text_chunk(keyword.into(), text.into())?;
        let mut writer = encoder.write_header()?;
        let mut rows = writer.stream_writer()?;
        // The paper is opaque, so the colours are not dimmed by their alpha.
        for row in self.pixels.data().chunks(width as usize * BYTES_PER_PIXEL) {
            self.budget.check().map_err(io::Error::other)?;
            rows.write_all(row)?;
        }
        rows.finish()?;
        Ok(writer.finish()?)
    }
}

/// `None` for no fill.
fn paint(colour: &str) -> Option<Paint<'static>> {
    let digits = format!("{:f<8}", colour.strip_prefix('#')?);
    let [red, green, blue, opacity] = u32::from_str_radix(&digits, 16).ok()?.to_be_bytes();
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, opacity);
    Some(paint)
}

fn add_from_system(letters: &mut Letters, letter: char) -> bool {
    static FONTS: LazyLock<fontdb::Database> = LazyLock::new(|| {
        let mut fonts = fontdb::Database::new();
        fonts.load_system_fonts();
        fonts
    });
    let mut add =
        |bytes: &[u8], index| Face::parse(bytes, index).is_ok_and(|it| letters.add(&it, letter));
    FONTS.faces().any(|face| FONTS.with_face_data(face.id, &mut add) == Some(true))
}

/// The outlines of a line of text, in a font of size 1.
struct Letters {
    path: PathBuilder,
    /// Where the next letter begins, and the size of its font's unit.
    advance: f32,
    scale: f32,
}

impl Letters {
    /// False if the font lacks the letter.
    fn add(&mut self, face: &Face, letter: char) -> bool {
        let Some(glyph) = face.glyph_index(letter) else { return false };
        self.scale = f32::from(face.units_per_em()).recip();
        face.outline_glyph(glyph, self);
        self.advance += self.scale * f32::from(face.glyph_hor_advance(glyph).unwrap_or(0));
        true
    }

    fn placed(&self, x: f32, y: f32) -> Point {
        (self.advance + self.scale * x, self.scale * y)
    }
}

impl OutlineBuilder for Letters {
    fn move_to(&mut self, x: f32, y: f32) {
        let (x, y) = self.placed(x, y);
        self.path.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let (x, y) = self.placed(x, y);
        self.path.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let [(x1, y1), (x, y)] = [self.placed(x1, y1), self.placed(x, y)];
        self.path.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let [(x1, y1), (x2, y2), (x, y)] =
            [self.placed(x1, y1), self.placed(x2, y2), self.placed(x, y)];
        self.path.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
