//! The legend. It lies below the charts, and lists only what they draw.

use super::axis::shortened;
use super::chart::{Chart, text_width};
use super::marks::{Style, draw_cross, draw_mark};
use crate::render::canvas::{Align, Canvas, Font, INK, NO_FILL, PAPER, Pen, Point};

const LINE: f32 = 22.0;
const MARGIN: f32 = 24.0;
const SAMPLE: f32 = 24.0;
const TEXT_SIZE: f32 = 13.0;

#[derive(Clone, Copy)]
enum Sample {
    Mark(usize),
    Cross,
    Band,
    Curve(Style),
}

pub struct Legend {
    entries: Vec<(Point, Sample, String)>,
}

impl Legend {
    pub fn of(charts: &[Chart], width: f32) -> Self {
        let mut entries = Vec::new();
        let mut at = (MARGIN, LINE / 2.0);
        for (sample, name) in drawn(charts) {
            let name = shortened(name);
            let length = SAMPLE + text_width(&name, TEXT_SIZE) + MARGIN;
            if at.0 + length > width && at.0 > MARGIN {
                at = (MARGIN, at.1 + LINE);
            }
            entries.push((at, sample, name));
            at.0 += length;
        }
        Self { entries }
    }

    pub fn height(&self) -> f32 {
        self.entries.last().map_or(0.0, |((_, y), ..)| y + LINE)
    }

    pub fn draw(&self, canvas: &mut Canvas, top: f32) {
        for ((x, y), sample, name) in &self.entries {
            let (x, y) = (*x, y + top);
            match *sample {
                Sample::Mark(series) => draw_mark(canvas, (x + 9.0, y), series),
                Sample::Cross => draw_cross(canvas, (x + 9.0, y), INK),
                Sample::Band => {
                    canvas.square((x + 9.0, y), 7.0, Pen::solid(PAPER, 0.0), "#00000030")
                }
                Sample::Curve(style) => {
                    canvas.lines([[(x, y), (x + 18.0, y)]], style.pen(), NO_FILL)
                }
            }
            canvas.text((x + SAMPLE, y), name, Font::plain(TEXT_SIZE, Align::Start));
        }
    }
}

/// Each name once: the series, then the curves, and then what the other marks mean.
fn drawn(charts: &[Chart]) -> Vec<(Sample, &str)> {
    let mut entries: Vec<(Sample, &str)> = Vec::new();
    let curves =
        || charts.iter().flat_map(|chart| &chart.curves).filter(|it| !it.points.is_empty());
    for (series, name) in charts.iter().take(1).flat_map(|chart| chart.series.iter().enumerate()) {
        let has_series = |chart: &Chart| {
            chart.dots.iter().any(|dot| dot.series == series)
                || chart.patches.iter().any(|patch| patch.series == Some(series))
        };
        if !name.is_empty() && charts.iter().any(has_series) {
            entries.push((Sample::Mark(series), name));
        }
    }
    for curve in curves() {
        if entries.iter().all(|&(_, known)| known != curve.name) {
            entries.push((Sample::Curve(curve.style), &curve.name));
        }
    }
    if curves().any(|curve| curve.band.iter().any(|[_, low, high]| low < high)) {
        entries.push((Sample::Band, "middle half of the rows"));
    }
    if charts.iter().flat_map(|chart| &chart.dots).any(|dot| !dot.is_finished) {
        entries.push((Sample::Cross, "no right answer"));
    }
    entries
}
