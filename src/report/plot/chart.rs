//! One chart: its axes, its marks and its curves.

use std::collections::HashSet;

use super::axis::{Axis, Scale, shortened};
use super::marks::{FAINT, Style, colour, draw_cross, draw_mark, pale};
use super::samples::Samples;
use crate::render::canvas::{Align, Canvas, Font, INK, NO_FILL, PAPER, Pen, Point};

/// The room around the frame. On the left, the labels add theirs.
const LEFT: f32 = 18.0;
const RIGHT: f32 = 26.0;
const TOP: f32 = 58.0;
const BOTTOM: f32 = 48.0;
const HEIGHT: f32 = 420.0;
const LABEL_SIZE: f32 = 12.0;
/// Marks of one series that lie in one square of this side are drawn as one, which keeps the file small.
const SPOT: f32 = 3.0;

pub struct Chart {
    pub title: String,
    pub height: f32,
    pub across: Axis,
    pub up: Axis,
    /// The names of the series of the dots and the patches.
    pub series: Vec<String>,
    pub dots: Vec<Dot>,
    pub curves: Vec<Curve>,
    pub patches: Vec<Patch>,
}

pub struct Dot {
    pub at: [f64; 2],
    pub series: usize,
    pub is_finished: bool,
}

pub struct Curve {
    pub name: String,
    pub style: Style,
    pub points: Vec<[f64; 2]>,
    /// At some places, the lower and the upper edge of a band around it.
    pub band: Vec<[f64; 3]>,
}

/// A bar of a series, with its words after it. Or a heat map's cell, with its words inside.
pub struct Patch {
    pub corners: [[f64; 2]; 2],
    pub fill: String,
    pub series: Option<usize>,
    pub words: Vec<String>,
}

impl Curve {
    pub fn new(name: &str, style: Style, points: Vec<[f64; 2]>) -> Self {
        Self { name: name.into(), style, points, band: Vec::new() }
    }
}

impl Chart {
    pub fn new(title: &str, across: Axis, up: Axis, samples: &Samples) -> Self {
        Self { series: samples.series.clone(), ..Self::empty(title, across, up) }
    }

    /// Curves of some number against time.
    pub fn of_curves(title: &str, [across, up]: [&str; 2], curves: Vec<Curve>) -> Self {
        let points = || curves.iter().flat_map(|curve| &curve.points);
        let across = Axis::time(across, points().map(|point| point[0]));
        let up = Axis::linear(up, &[points().map(|point| point[1]).fold(1.0, f64::max)]);
        Self { curves, ..Self::empty(title, across, up) }
    }

    fn empty(title: &str, across: Axis, up: Axis) -> Self {
        let (series, dots, curves, patches) = Default::default();
        Self { title: title.into(), height: HEIGHT, across, up, series, dots, curves, patches }
    }

    pub fn with_inner_height(self, height: f32) -> Self {
        Self { height: TOP + height + BOTTOM, ..self }
    }

    pub fn is_empty(&self) -> bool {
        self.dots.is_empty()
            && self.patches.is_empty()
            && self.curves.iter().all(|it| it.points.is_empty())
    }

    /// It is drawn so far `down` the sheet.
    pub fn draw(&self, canvas: &mut Canvas, down: f32, (width, height): Point) {
        let labels = self.up.ticks.iter().map(|(_, label)| text_width(label, LABEL_SIZE));
        let left = LEFT + labels.fold(0.0, f32::max);
        let place = |[x, y]: [f64; 2]| {
            let x = left + self.across.share(x) * (width - left - RIGHT);
            (x, down + height - BOTTOM - self.up.share(y) * (height - TOP - BOTTOM))
        };
        canvas.label((width / 2.0, down + 20.0), shortened(&self.title), 16.0, INK);
        self.draw_axes(canvas, &place);
        self.patches.iter().for_each(|patch| draw_patch(canvas, patch, &place));
        for curve in &self.curves {
            let Style::Line(series) = curve.style else { continue };
            let lower = curve.band.iter().map(|&[x, low, _]| place([x, low]));
            let upper = curve.band.iter().rev().map(|&[x, _, high]| place([x, high]));
            let band = (curve.band.len() > 1).then_some(lower.chain(upper));
            canvas.lines(band, Pen::solid(PAPER, 0.0), &pale(series));
        }
        for curve in self.curves.iter().filter(|curve| !curve.points.is_empty()) {
            draw_curve(canvas, curve, &place);
        }
        let mut taken = HashSet::new();
        for &Dot { at, series, is_finished } in &self.dots {
            let at = place(at);
            match is_finished {
                _ if !taken.insert((
                    [at.0, at.1].map(|it| (it / SPOT) as i32),
                    series,
                    is_finished,
                )) => {}
                true => draw_mark(canvas, at, series),
                false => draw_cross(canvas, at, colour(series)),
            }
        }
    }

    fn draw_axes(&self, canvas: &mut Canvas, place: &dyn Fn([f64; 2]) -> Point) {
        let [(left, floor), (right, top)] =
            [0, 1].map(|end| place([self.across.ends[end], self.up.ends[end]]));
        let grid = Pen::solid("#e6e6e6", 1.0);
        canvas.text((12.0, top - 16.0), &self.up.name, Font::plain(LABEL_SIZE, Align::Start));
        let below = ((left + right) / 2.0, floor + 34.0);
        canvas.text(below, &self.across.name, Font::plain(LABEL_SIZE, Align::Middle));
        for (value, label) in &self.up.ticks {
            let (_, y) = place([self.across.ends[0], *value]);
            let line = (self.up.scale != Scale::Names).then_some([(left, y), (right, y)]);
            canvas.lines(line, grid, NO_FILL);
            canvas.text((left - 6.0, y), label, Font::plain(LABEL_SIZE, Align::End));
        }
        // A label that would touch the one before it is left out.
        let mut free_from = 0.0;
        for (value, label) in &self.across.ticks {
            let (x, _) = place([*value, self.up.ends[0]]);
            let half = text_width(label, LABEL_SIZE) / 2.0;
            if x - half >= free_from {
                let line = (self.across.scale != Scale::Names).then_some([(x, top), (x, floor)]);
                canvas.lines(line, grid, NO_FILL);
                canvas.text((x, floor + 14.0), label, Font::plain(LABEL_SIZE, Align::Middle));
                free_from = x + half + 6.0;
            }
        }
        canvas.lines(
            [[(left, top), (left, floor), (right, floor)]],
            Pen::solid(FAINT, 1.0),
            NO_FILL,
        );
    }
}

fn draw_patch(canvas: &mut Canvas, patch: &Patch, place: &dyn Fn([f64; 2]) -> Point) {
    let [(left, top), (right, bottom)] = patch.corners.map(place);
    let outline = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)];
    canvas.lines([outline], Pen::solid(PAPER, 1.5), &patch.fill);
    let (x, align) = match patch.series {
        Some(_) => (right + 5.0, Align::Start),
        None => (left.midpoint(right), Align::Middle),
    };
    for (line, words) in patch.words.iter().enumerate() {
        let offset = line as f32 - (patch.words.len() - 1) as f32 / 2.0;
        canvas.text(
            (x, top.midpoint(bottom) + 15.0 * offset),
            words,
            Font::plain(LABEL_SIZE, align),
        );
    }
}

fn draw_curve(canvas: &mut Canvas, curve: &Curve, place: &dyn Fn([f64; 2]) -> Point) {
    let mut line: Vec<Point> = Vec::new();
    for (index, &point) in curve.points.iter().enumerate() {
        let (x, y) = place(point);
        if let Some(&(last_x, last_y)) = line.last() {
            let is_last = index + 1 == curve.points.len();
            if (x - last_x).hypot(y - last_y) < 1.0 && !is_last {
                continue;
            } else if curve.style.has_steps() {
                line.push((x, last_y));
            }
        }
        line.push((x, y));
    }
    let pen = curve.style.pen();
    if let Some(&end) = line.last().filter(|_| curve.style.has_steps()) {
        canvas.circle(end, 2.5, Pen::solid(pen.colour, 0.0), pen.colour);
    }
    canvas.lines([line], pen, NO_FILL);
}

/// A little more than most texts take, in any of the fonts that a browser may choose.
pub fn text_width(text: &str, size: f32) -> f32 {
    /// From here on, most letters are as wide as they are high.
    const FIRST_WIDE: char = '\u{2e80}';
    text.chars().map(|letter| if letter < FIRST_WIDE { 0.64 } else { 1.0 }).sum::<f32>() * size
}
