//! The few shapes that both SVG pictures are made of.

use std::io::{self, Write};

use svg::node::element::path::Data;
use svg::node::element::{Circle, Path as Shape, Rectangle, Text};
use svg::{Document, Node};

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

pub struct Canvas(Document);

impl Canvas {
    pub fn new(width: f32, height: f32) -> Self {
        let document = Document::new()
            .set("viewBox", (0, 0, width, height))
            .set("width", width)
            .set("height", height)
            .set("font-family", "DejaVu Sans, Verdana, sans-serif")
            .set("stroke-linejoin", "round");
        Self(
            document
                .add(Rectangle::new().set("width", width).set("height", height).set("fill", PAPER)),
        )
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
            self.0.append(pen.outline(Shape::new().set("d", data), fill));
        }
    }

    pub fn circle(&mut self, (x, y): Point, radius: f32, pen: Pen, fill: &str) {
        self.0.append(pen.outline(Circle::new().set("cx", x).set("cy", y).set("r", radius), fill));
    }

    pub fn square(&mut self, centre: Point, radius: f32, pen: Pen, fill: &str) {
        self.lines([corners(centre, radius)], pen, fill);
    }

    /// Bold text around its centre.
    pub fn label(&mut self, at: Point, text: impl ToString, size: f32, colour: &str) {
        self.0.append(
            Self::text(at, text, size, colour)
                .set("text-anchor", "middle")
                .set("font-weight", "bold"),
        );
    }

    pub fn caption(&mut self, at: Point, text: impl ToString) {
        self.0.append(Self::text(at, text, 13.0, INK));
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}", self.0)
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
