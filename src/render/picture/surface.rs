//! What a picture is drawn on, and with what.

use std::io;

pub type Point = (f32, f32);

pub const INK: &str = "#1a1a1a";
pub const PAPER: &str = "#ffffff";
pub const NO_FILL: &str = "none";

/// How a line is drawn. A colour is written as `#rrggbb`.
#[derive(Clone, Copy)]
pub struct Pen {
    pub colour: &'static str,
    pub width: f32,
    /// The lengths of a dash and of the gap after it.
    pub dashes: Option<[f32; 2]>,
}

impl Pen {
    pub const fn solid(colour: &'static str, width: f32) -> Self {
        Self { colour, width, dashes: None }
    }

    pub const fn dashed(colour: &'static str, width: f32, dashes: [f32; 2]) -> Self {
        Self { colour, width, dashes: Some(dashes) }
    }
}

/// The part of a text that lies on its point.
#[derive(Clone, Copy, PartialEq)]
pub enum Align {
    Start,
    Middle,
    End,
}

#[derive(Clone, Copy)]
pub struct Font {
    pub size: f32,
    pub colour: &'static str,
    pub is_bold: bool,
    pub align: Align,
}

impl Font {
    pub const fn plain(size: f32, align: Align) -> Self {
        Self { size, colour: INK, is_bold: false, align }
    }
}

/// What a picture is drawn on. A fill may be `#rrggbbaa`, which lets some of the ground show.
pub trait Surface {
    fn lines(&mut self, lines: &[Vec<Point>], pen: Pen, fill: &str) -> io::Result<()>;

    fn circle(&mut self, centre: Point, radius: f32, pen: Pen, fill: &str) -> io::Result<()>;

    /// `foot` is on the baseline.
    fn text(&mut self, foot: Point, text: &str, font: Font) -> io::Result<()>;

    /// What is drawn from here to [`end_motion`](Self::end_motion) moves, if the surface can show that.
    fn begin_motion(&mut self, _stops: &[(f32, Point)]) -> io::Result<()> {
        Ok(())
    }

    fn end_motion(&mut self) -> io::Result<()> {
        Ok(())
    }

    fn finish(&mut self) -> io::Result<()>;
}
