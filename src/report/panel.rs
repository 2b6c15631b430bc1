//! One chart of the plot: its axes, and its series of points.

use std::collections::HashSet;
use std::io;
use std::ops::Range;
use std::time::Duration;

use plotters::coord::Shift;
use plotters::coord::ranged1d::{AsRangedCoord, ValueFormatter};
use plotters::prelude::*;

use crate::units::{count, time};

pub(super) const FONT: &str = "DejaVu Sans, Verdana, sans-serif";
/// Colours that stay apart for the colour-blind. Each round of them has a shape of its own.
const COLOURS: [RGBColor; 8] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(0, 0, 0),
    RGBColor(140, 140, 140),
];
/// The corners of a triangle, a square, a diamond and a triangle on its tip. Discs come first.
const SHAPES: [&[(i32, i32)]; 4] = [
    &[(0, -5), (5, 4), (-5, 4)],
    &[(-3, -3), (4, -3), (4, 4), (-3, 4)],
    &[(0, -5), (5, 0), (0, 5), (-5, 0)],
    &[(0, 5), (5, -4), (-5, -4)],
];
pub(super) const STYLES: usize = COLOURS.len() * (SHAPES.len() + 1);

pub(super) type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
pub(super) type Drawn<T = ()> = Result<T, DrawingAreaErrorKind<io::Error>>;

#[derive(Clone, Copy)]
pub(super) struct Point {
    pub at: (f64, f64),
    pub is_answered: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Scale {
    Time,
    Logarithmic,
    Linear,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Scatter,
    /// With the line on which both axes are equal.
    Diagonal,
    Lines,
    /// Two lines, the run's and the baseline's, which are named in the chart.
    Pair,
}

pub(super) struct Panel {
    pub title: &'static str,
    pub axes: [(&'static str, Scale); 2],
    pub kind: Kind,
    pub series: Vec<Vec<Point>>,
}

/// The mark of a series, at a pixel.
pub(super) fn mark(area: &Area, series: usize, (x, y): (i32, i32)) -> Drawn {
    let style = COLOURS[series % COLOURS.len()].mix(0.75).filled();
    match (series / COLOURS.len()).checked_sub(1).and_then(|round| SHAPES.get(round)) {
        None => area.draw(&Circle::new((x, y), 4, style)),
        Some(shape) => area.draw(&Polygon::new(
            Vec::from_iter(shape.iter().map(|it| (x + it.0, y + it.1))),
            style,
        )),
    }
}

impl Panel {
    pub fn draw(&self, area: &Area) -> Drawn {
        let (across, up) = (self.range(0), self.range(1));
        match self.axes.map(|(_, scale)| scale == Scale::Linear) {
            [true, _] => self.draw_on(area, across, up.log_scale()),
            [_, true] => self.draw_on(area, across.log_scale(), up),
            _ => self.draw_on(area, across.log_scale(), up.log_scale()),
        }
    }

    fn range(&self, axis: usize) -> Range<f64> {
        let axes = if self.kind == Kind::Diagonal { [0, 1] } else { [axis; 2] };
        let values = || {
            self.series.iter().flatten().flat_map(|it| axes.map(|axis| [it.at.0, it.at.1][axis]))
        };
        if self.axes[axis].1 == Scale::Linear {
            return 0.0..values().fold(5.0, f64::max) * 1.06;
        }
        let powers = || values().map(|value| value.max(1e-7).log10());
        let low = (powers().reduce(f64::min).unwrap_or(0.0) - 0.05).floor();
        10f64.powf(low)..10f64.powf((powers().fold(low, f64::max) + 0.05).ceil())
    }

    fn label(&self, axis: usize, value: f64) -> String {
        match self.axes[axis].1 {
            Scale::Time => time(Duration::try_from_secs_f64(value).unwrap_or(Duration::MAX)),
            _ if value < 1e6 => count(value.round() as u64),
            _ => format!("{value:.1e}").replace(".0e", "e"),
        }
    }

    fn draw_on<X, Y>(&self, area: &Area, across: X, up: Y) -> Drawn
    where
        X: AsRangedCoord<Value = f64, CoordDescType: ValueFormatter<f64>>,
        Y: AsRangedCoord<Value = f64, CoordDescType: ValueFormatter<f64>>,
    {
        let mut chart = ChartBuilder::on(area)
            .caption(self.title, (FONT, 20))
            .margin(14)
            .margin_right(30)
            .x_label_area_size(44)
            .y_label_area_size(74)
            .build_cartesian_2d(across, up)?;
        chart
            .configure_mesh()
            .max_light_lines(0)
            .x_labels(5)
            .y_labels(9)
            .x_desc(self.axes[0].0)
            .y_desc(self.axes[1].0)
            .x_label_formatter(&|&value| self.label(0, value))
            .y_label_formatter(&|&value| self.label(1, value))
            .label_style((FONT, 14))
            .draw()?;
        if self.kind == Kind::Diagonal {
            let Range { start, end } = self.range(0);
            chart.draw_series(LineSeries::new([(start, start), (end, end)], BLACK.mix(0.5)))?;
        }
        let corner = area.get_base_pixel();
        for (series, points) in self.series.iter().enumerate() {
            let colour =
                COLOURS[if self.kind == Kind::Pair { 6 + series } else { series % COLOURS.len() }];
            // One mark for every few pixels keeps the file small, however many rows there are.
            let mut taken = HashSet::new();
            let placed = points.iter().map(|it| (it, chart.backend_coord(&it.at)));
            let placed = placed.map(|(it, (x, y))| (it, (x - corner.0, y - corner.1)));
            let shown: Vec<_> = placed
                .filter(|(it, (x, y))| taken.insert((x / 3, y / 3, it.is_answered)))
                .collect();
            let (line, pen) = (shown.iter().map(|(it, _)| it.at), colour.stroke_width(2));
            match self.kind {
                Kind::Pair => {
                    let drawn = chart.draw_series(LineSeries::new(line, pen).point_size(1))?;
                    drawn
                        .label(["this run", "baseline"][series])
                        .legend(move |(x, y)| PathElement::new([(x, y), (x + 18, y)], pen));
                }
                Kind::Lines => {
                    chart.draw_series(LineSeries::new(line, pen))?;
                    shown.last().map_or(Ok(()), |&(_, pixel)| mark(area, series, pixel))?;
                }
                Kind::Scatter | Kind::Diagonal => {
                    shown.iter().try_for_each(|&(it, pixel)| match it.is_answered {
                        true => mark(area, series, pixel),
                        false => area.draw(&Cross::new(pixel, 4, pen)),
                    })?
                }
            }
        }
        if self.kind == Kind::Pair {
            let mut names = chart.configure_series_labels();
            names
                .position(SeriesLabelPosition::UpperLeft)
                .label_font((FONT, 15))
                .background_style(WHITE)
                .draw()?;
        }
        Ok(())
    }
}
