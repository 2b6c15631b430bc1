//! The legend. It lies below the charts, and lists only what they draw.

use super::chart::{Chart, text_width};
use super::marks::{Style, draw_cross, draw_mark};
use crate::render::canvas::{Align, Canvas, Font, INK, NO_FILL, Point};
use crate::units::printable;

const LINE: f32 = 22.0;
const MARGIN: f32 = 24.0;
const SAMPLE: f32 = 24.0;
const TEXT_SIZE: f32 = 13.0;
const MOST_CHARACTERS: usize = 40;

#[derive(Clone, Copy)]
enum Sample {
    Mark(usize),
    Cross,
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
            // Paths differ at their ends.
            let start = name.char_indices().nth_back(MOST_CHARACTERS).map(|(at, _)| at);
            let name = printable(&start.map_or(name.into(), |at| format!("…{}", &name[at..])));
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
                Sample::Curve(style) => {
                    canvas.lines([[(x, y), (x + 18.0, y)]], style.pen(), NO_FILL)
                }
            }
            canvas.text((x + SAMPLE, y), name, Font::plain(TEXT_SIZE, Align::Start));
        }
    }
}

/// Each name once: the series, then the cross, then the curves.
fn drawn(charts: &[Chart]) -> Vec<(Sample, &str)> {
    let mut entries: Vec<(Sample, &str)> = Vec::new();
    let mut add = |sample, name| {
        if entries.iter().all(|&(_, known)| known != name) {
            entries.push((sample, name));
        }
    };
    for chart in charts {
        for (series, name) in chart.series.iter().enumerate() {
            if chart.dots.iter().any(|dot| usize::from(dot.series) == series) {
                add(Sample::Mark(series), if name == "." { "answered" } else { name });
            }
        }
    }
    if charts.iter().flat_map(|chart| &chart.dots).any(|dot| !dot.is_finished) {
        add(Sample::Cross, "gave up");
    }
    for curve in charts.iter().flat_map(|chart| &chart.curves) {
        // Each series has its own median, in its own colour.
        let style = if let Style::Line(_) = curve.style { Style::Ink } else { curve.style };
        add(Sample::Curve(style), if curve.name == "." { "answered" } else { &curve.name });
    }
    entries
}
