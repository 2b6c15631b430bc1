//! One chart: its axes, its marks and its curves.

use std::collections::{HashMap, HashSet};

use super::axis::Axis;
use super::marks::{FAINT, Style, colour, draw_cross, draw_mark};
use crate::render::canvas::{Align, Canvas, Font, INK, NO_FILL, Pen, Point};
use crate::units::count;

/// The room around the frame.
const LEFT: f32 = 66.0;
const RIGHT: f32 = 26.0;
const TOP: f32 = 58.0;
const BOTTOM: f32 = 48.0;
const LABEL_SIZE: f32 = 12.0;
/// Marks of one series that lie in one square of this side are drawn as one, with their count.
const SPOT: f32 = 9.0;

pub struct Chart {
    pub title: &'static str,
    pub across: Axis,
    pub up: Axis,
    pub dots: Vec<Dot>,
    /// The names of the dots' series.
    pub series: Vec<String>,
    pub curves: Vec<Curve>,
}

#[derive(Clone, Copy)]
pub struct Dot {
    pub at: [f32; 2],
    pub series: u8,
    pub is_finished: bool,
}

pub struct Curve {
    pub name: String,
    pub style: Style,
    pub points: Vec<[f64; 2]>,
}

/// The dots that share a spot.
#[derive(Default)]
struct Spot {
    count: u64,
    sum: [f64; 2],
}

impl Chart {
    /// Curves of some number against time.
    pub fn of_curves(
        title: &'static str,
        [across, up]: [&'static str; 2],
        mut curves: Vec<Curve>,
    ) -> Self {
        curves.retain(|curve| !curve.points.is_empty());
        let points = || curves.iter().flat_map(|curve| &curve.points);
        let most = points().map(|point| point[1]).fold(1.0, f64::max);
        Self {
            title,
            across: Axis::time(across, points().map(|point| point[0])),
            up: Axis::linear(up, &[most]),
            dots: Vec::new(),
            series: Vec::new(),
            curves,
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, (width, height): Point) {
        let place = |[x, y]: [f64; 2]| {
            let x = LEFT + self.across.share(x) * (width - LEFT - RIGHT);
            (x, height - BOTTOM - self.up.share(y) * (height - TOP - BOTTOM))
        };
        self.draw_axes(canvas, (width, height), &place);
        for curve in &self.curves {
            draw_curve(canvas, curve, &place);
        }
        self.draw_dots(canvas, &place);
    }

    fn draw_axes(
        &self,
        canvas: &mut Canvas,
        (width, height): Point,
        place: &dyn Fn([f64; 2]) -> Point,
    ) {
        let (right, floor) = (width - RIGHT, height - BOTTOM);
        let grid = Pen::solid("#e6e6e6", 1.0);
        canvas.label((width / 2.0, 20.0), self.title, 16.0, INK);
        canvas.text((12.0, TOP - 16.0), self.up.name, Font::plain(LABEL_SIZE, Align::Start));
        let below = ((LEFT + right) / 2.0, floor + 34.0);
        canvas.text(below, self.across.name, Font::plain(LABEL_SIZE, Align::Middle));
        for (value, label) in &self.up.ticks {
            let (_, y) = place([self.across.ends()[0], *value]);
            canvas.lines([[(LEFT, y), (right, y)]], grid, NO_FILL);
            canvas.text((LEFT - 6.0, y), label, Font::plain(LABEL_SIZE, Align::End));
        }
        // A label that would touch the one before it is left out.
        let mut free_from = 0.0;
        for (value, label) in &self.across.ticks {
            let (x, _) = place([*value, self.up.ends()[0]]);
            let half = text_width(label, LABEL_SIZE) / 2.0;
            if x - half >= free_from {
                canvas.lines([[(x, TOP), (x, floor)]], grid, NO_FILL);
                canvas.text((x, floor + 14.0), label, Font::plain(LABEL_SIZE, Align::Middle));
                free_from = x + half + 6.0;
            }
        }
        canvas.lines(
            [[(LEFT, TOP), (LEFT, floor), (right, floor)]],
            Pen::solid(FAINT, 1.0),
            NO_FILL,
        );
    }

    /// One mark for each spot keeps the file small, however many rows there are.
    fn draw_dots(&self, canvas: &mut Canvas, place: &dyn Fn([f64; 2]) -> Point) {
        let mut spots: HashMap<_, Spot> = HashMap::new();
        for dot in &self.dots {
            let (x, y) = place(dot.at.map(f64::from));
            let square = [x, y].map(|it| (it / SPOT) as i32);
            let spot = spots.entry((square, dot.series, dot.is_finished)).or_default();
            spot.count += 1;
            spot.sum = [spot.sum[0] + f64::from(x), spot.sum[1] + f64::from(y)];
        }
        let mut spots = Vec::from_iter(spots);
        spots.sort_by_key(|a| a.0);
        let mut taken: HashSet<_> = spots.iter().map(|((square, ..), _)| *square).collect();
        for alike in spots.chunk_by(|a, b| a.0.0 == b.0.0) {
            let mut at = (0.0, 0.0);
            for ((_, series, is_finished), spot) in alike {
                at = spot.sum.map(|sum| (sum / spot.count as f64) as f32).into();
                match is_finished {
                    true => draw_mark(canvas, at, (*series).into()),
                    false => draw_cross(canvas, at, colour((*series).into())),
                }
            }
            // The count stands to the right, where that covers no other mark or count.
            let rows: u64 = alike.iter().map(|(_, spot)| spot.count).sum();
            let label = format!("×{}", count(rows));
            let [column, line] = alike[0].0.0;
            let squares = (text_width(&label, SPOT) / SPOT).ceil() as i32;
            let beside = (1..=squares).map(|step| [column + step, line]);
            if rows > 1 && beside.clone().all(|square| !taken.contains(&square)) {
                taken.extend(beside);
                let y = (line as f32 + 0.5) * SPOT;
                canvas.text((at.0 + 6.0, y), &label, Font::plain(SPOT, Align::Start));
            }
        }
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
