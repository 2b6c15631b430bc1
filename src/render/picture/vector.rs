//! A picture as SVG, written an element at a time.

use std::io::{self, Write};

use svg::Node;
use svg::node::element::path::Data;
use svg::node::element::{AnimateMotion, Circle, Path, Rectangle, Text};

use super::surface::{Align, Font, PAPER, Pen, Point, Surface};

/// A larger picture asks to be shown at this size, so that a browser fits it to the screen.
const MOST_PIXELS: f32 = 1600.0;

pub struct Svg<'a>(&'a mut dyn Write);

impl<'a> Svg<'a> {
    pub fn begin((width, height): Point, out: &'a mut dyn Write) -> io::Result<Self> {
        let scale = (MOST_PIXELS / width.max(height)).min(1.0);
        writeln!(
            out,
            "<svg font-family=\"DejaVu Sans, Verdana, sans-serif\" height=\"{}\" \
             stroke-linejoin=\"round\" viewBox=\"0 0 {width} {height}\" width=\"{}\" \
             xmlns=\"http://www.w3.org/2000/svg\">",
            (height * scale).ceil(),
            (width * scale).ceil(),
        )?;
        let paper = Rectangle::new().set("width", width).set("height", height).set("fill", PAPER);
        writeln!(out, "{paper}")?;
        Ok(Self(out))
    }

    fn outline(&mut self, mut shape: impl Node, pen: Pen, fill: &str) -> io::Result<()> {
        let (fill, opacity) = fill.split_at_checked(7).unwrap_or((fill, ""));
        shape.assign("fill", fill);
        if let Ok(opacity) = u8::from_str_radix(opacity, 16) {
            shape.assign("fill-opacity", format!("{:.2}", f32::from(opacity) / 255.0));
        }
        shape.assign("stroke", pen.colour);
        shape.assign("stroke-width", pen.width);
        match pen.dashes {
            Some([dash, gap]) => shape.assign("stroke-dasharray", (dash, gap)),
            None => shape.assign("stroke-linecap", "round"),
        }
        writeln!(self.0, "{shape}")
    }
}

impl Surface for Svg<'_> {
    fn lines(&mut self, lines: &[Vec<Point>], pen: Pen, fill: &str) -> io::Result<()> {
        let mut data = Data::new();
        for line in lines {
            for (index, &point) in line.iter().enumerate() {
                data = if index == 0 { data.move_to(point) } else { data.line_to(point) };
            }
        }
        self.outline(Path::new().set("d", data), pen, fill)
    }

    fn circle(&mut self, (x, y): Point, radius: f32, pen: Pen, fill: &str) -> io::Result<()> {
        self.outline(Circle::new().set("cx", x).set("cy", y).set("r", radius), pen, fill)
    }

    fn text(&mut self, (x, y): Point, text: &str, font: Font) -> io::Result<()> {
        let mut text = Text::new(text).set("x", x).set("y", y);
        text.assign("font-size", font.size);
        text.assign("fill", font.colour);
        match font.align {
            Align::Start => {}
            Align::Middle => text.assign("text-anchor", "middle"),
            Align::End => text.assign("text-anchor", "end"),
        }
        if font.is_bold {
            text.assign("font-weight", "bold");
        }
        writeln!(self.0, "{text}")
    }

    fn begin_motion(&mut self, stops: &[(f32, Point)]) -> io::Result<()> {
        let end = stops.last().map_or(1.0, |&(time, _)| time);
        let places: Vec<_> = stops.iter().map(|(_, (x, y))| format!("{x},{y}")).collect();
        let times: Vec<_> = stops.iter().map(|(time, _)| (time / end).to_string()).collect();
        let motion = AnimateMotion::new()
            .set("values", places.join(";"))
            .set("keyTimes", times.join(";"))
            .set("calcMode", "linear")
            .set("dur", format!("{end}s"))
            .set("repeatCount", "indefinite");
        writeln!(self.0, "<g>\n{motion}")
    }

    fn end_motion(&mut self) -> io::Result<()> {
        writeln!(self.0, "</g>")
    }

    fn finish(&mut self) -> io::Result<()> {
        writeln!(self.0, "</svg>")
    }
}
