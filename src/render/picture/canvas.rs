//! The few shapes that the pictures are made of.

use std::io::{self, Write};

use svg::node::element::path::Data;
use svg::node::element::{AnimateMotion, Circle, Group, Path as Shape, Rectangle, Text};
use svg::{Document, Node};

use super::Image;

pub type Point = (f32, f32);

pub const INK: &str = "#1a1a1a";
pub const PAPER: &str = "#ffffff";

#[derive(Clone, Copy)]
pub struct Pen {
    pub colour: &'static str,
    pub width: f32,
    pub dashes: &'static str,
}

impl Pen {
    pub const fn solid(colour: &'static str, width: f32) -> Self {
        Self { colour, width, dashes: "none" }
    }

    fn outline<T: Node>(self, mut node: T, fill: &str) -> T {
        node.assign("fill", fill);
        node.assign("stroke", self.colour);
        node.assign("stroke-width", self.width);
        node.assign("stroke-dasharray", self.dashes);
        node.assign("stroke-linecap", if self.dashes == "none" { "round" } else { "butt" });
        node
    }
}

pub struct Canvas {
    size: Point,
    drawn: Group,
}

impl Canvas {
    pub fn new(width: f32, height: f32) -> Self {
        Self { size: (width, height), drawn: Group::new() }
    }

    /// Puts pictures of one size side by side, so many to a row.
    pub fn sheet(pictures: Vec<Self>, columns: usize) -> Self {
        let (width, height) = pictures.first().map_or((1.0, 1.0), |first| first.size);
        let (columns, rows) = (columns.min(pictures.len()), pictures.len().div_ceil(columns));
        let mut sheet = Self::new(width * columns as f32, height * rows as f32);
        for (index, picture) in pictures.into_iter().enumerate() {
            let (x, y) = ((index % columns) as f32 * width, (index / columns) as f32 * height);
            sheet.drawn.append(picture.drawn.set("transform", format!("translate({x} {y})")));
        }
        sheet
    }

    /// Adds what `draw` draws, moving for ever through `stops`: each a time in seconds, and how far
    /// it is then from where it was drawn.
    pub fn moving(&mut self, stops: &[(f32, Point)], draw: impl FnOnce(&mut Self)) {
        let (mut part, end) = (Self::new(0.0, 0.0), stops.last().map_or(1.0, |last| last.0));
        let list = |item: &dyn Fn(&(f32, Point)) -> String| {
            stops.iter().map(item).collect::<Vec<_>>().join(";")
        };
        let motion = AnimateMotion::new()
            .set("values", list(&|(_, (x, y))| format!("{x},{y}")))
            .set("keyTimes", list(&|(time, _)| (time / end).to_string()))
            .set("calcMode", "linear")
            .set("dur", format!("{end}s"))
            .set("repeatCount", "indefinite");
        draw(&mut part);
        self.drawn.append(part.drawn.add(motion));
    }

    /// Draws any number of lines, each through its points, as one element.
    pub fn lines<L: IntoIterator<Item = Point>>(
        &mut self,
        lines: impl IntoIterator<Item = L>,
        pen: Pen,
        fill: &str,
    ) {
        let data = lines.into_iter().fold(Data::new(), |data, line| {
            let step = |data: Data, (index, point)| {
                if index == 0 { data.move_to(point) } else { data.line_to(point) }
            };
            line.into_iter().enumerate().fold(data, step)
        });
        if !data.is_empty() {
            self.drawn.append(pen.outline(Shape::new().set("d", data), fill));
        }
    }

    pub fn circle(&mut self, (x, y): Point, radius: f32, pen: Pen, fill: &str) {
        self.drawn
            .append(pen.outline(Circle::new().set("cx", x).set("cy", y).set("r", radius), fill));
    }

    pub fn square(&mut self, centre: Point, radius: f32, pen: Pen, fill: &str) {
        self.lines([corners(centre, radius)], pen, fill);
    }

    /// Bold text around its centre.
    pub fn label(&mut self, at: Point, text: impl ToString, size: f32, colour: &str) {
        self.drawn.append(
            Self::text(at, text, size, colour)
                .set("text-anchor", "middle")
                .set("font-weight", "bold"),
        );
    }

    pub fn caption(&mut self, at: Point, text: impl ToString) {
        self.drawn.append(Self::text(at, text, 13.0, INK));
    }

    pub fn write(self, image: Image, out: &mut dyn Write) -> io::Result<()> {
        let Self { size: (width, height), drawn } = self;
        let document = Document::new()
            .set("viewBox", (0, 0, width, height))
            .set("width", width)
            .set("height", height)
            .set("font-family", "DejaVu Sans, Verdana, sans-serif")
            .set("stroke-linejoin", "round")
            .add(Rectangle::new().set("width", width).set("height", height).set("fill", PAPER))
            .add(drawn);
        match image {
            Image::Svg => writeln!(out, "{document}"),
            #[cfg(feature = "raster")]
            Image::Png => super::raster::write_png(&document.to_string(), out),
            #[cfg(not(feature = "raster"))]
            Image::Png => Err(io::Error::other("a PNG of a puzzle needs the feature `raster`")),
        }
    }

    fn text((x, y): Point, text: impl ToString, size: f32, colour: &str) -> Text {
        Text::new(text.to_string())
            .set("x", x)
            .set("y", y + 0.36 * size)
            .set("font-size", size)
            .set("fill", colour)
    }
}

/// The closed outline of a square.
pub fn corners((x, y): Point, radius: f32) -> [Point; 5] {
    [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0)]
        .map(|(dx, dy)| (x + dx * radius, y + dy * radius))
}
