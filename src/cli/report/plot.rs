//! Three charts side by side, with a series for each folder.

use std::collections::HashSet;
use std::ops::Range;

use anyhow::Result;
use plotters::coord::Shift;
use plotters::coord::ranged1d::{AsRangedCoord, ValueFormatter};
use plotters::prelude::*;

use super::tables::folders;
use crate::cli::summary::{Kind, Row};
use crate::cli::units::{count, printable, seconds};

const SIZE: (u32, u32) = (1260, 420);
const LEGEND_LINE: u32 = 22;
const FONT: &str = "DejaVu Sans, Verdana, sans-serif";
/// Colours that stay apart for the colour-blind. With more folders, all rows make one series.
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

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
/// Across, up, and whether the row was answered.
type Point = (f64, f64, bool);

pub fn draw(rows: &[&Row]) -> Result<String> {
    let mut series = Vec::from_iter(folders(rows));
    if series.len() > COLOURS.len() {
        series = vec![("all folders", rows.to_vec())];
    }
    let against = |across: fn(&Row) -> Option<f64>| -> Vec<Vec<Point>> {
        let point = |row: &&Row| Some((across(row)?, time(row)?, row.status.is_proven()));
        series.iter().map(|(_, rows)| rows.iter().filter_map(point).collect()).collect()
    };
    let by_size = against(|row| Some(f64::from(row.rows?) * f64::from(row.cols?)));
    let has_puzzles = rows.iter().any(|row| row.kind == Some(Kind::Robots));
    let (by_length, length) = match has_puzzles {
        true => (against(|row| cost(row).filter(|_| row.kind == Some(Kind::Robots))), "moves"),
        false => (against(cost), "cost"),
    };
    let answered: Vec<_> = series.iter().map(|(_, rows)| answered_within(rows)).collect();

    let mut svg = String::new();
    let legend_height = (series.len() as u32 / 2 + 2) * LEGEND_LINE;
    let page =
        SVGBackend::with_string(&mut svg, (SIZE.0, SIZE.1 + legend_height)).into_drawing_area();
    page.fill(&WHITE)?;
    let (charts, legend) = page.split_vertically(SIZE.1);
    let areas = charts.split_evenly((1, 3));
    let (across, up) = (|it: &Point| it.0, |it: &Point| it.1);
    let (cells, times) = (decades(&by_size, across).log_scale(), decades(&by_size, up).log_scale());
    let chart = |title, axes, labels, is_joined| Chart { title, axes, labels, is_joined };
    chart("Time by board size", ["cells", "time"], [whole, seconds], false).draw(
        &areas[0],
        cells,
        times.clone(),
        &by_size,
    )?;
    chart("Time by solution length", [length, "time"], [whole, seconds], false).draw(
        &areas[1],
        from_zero(&by_length, across),
        times.clone(),
        &by_length,
    )?;
    chart("Rows answered within a time", ["time for one row", "rows"], [seconds, whole], true)
        .draw(&areas[2], times, from_zero(&answered, up), &answered)?;
    draw_legend(&legend, series.iter().map(|(name, _)| *name))?;
    page.present()?;
    drop((page, charts, legend, areas));
    Ok(svg)
}

fn time(row: &Row) -> Option<f64> {
    row.seconds.filter(|time| time.is_finite()).map(|time| time.max(1e-7))
}

/// For a row that gave up, its lower bound.
fn cost(row: &Row) -> Option<f64> {
    row.cost.as_ref().or(row.lower_bound.as_ref())?.parse().ok().filter(|it: &f64| it.is_finite())
}

fn answered_within(rows: &[&Row]) -> Vec<Point> {
    let mut times: Vec<_> =
        rows.iter().filter(|row| row.status.is_proven()).filter_map(|row| time(row)).collect();
    times.sort_by(f64::total_cmp);
    (1u32..).zip(times).map(|(number, time)| (time, number.into(), true)).collect()
}

/// An axis for a logarithmic scale, from one power of ten to another.
fn decades(series: &[Vec<Point>], along: fn(&Point) -> f64) -> Range<f64> {
    let powers = || series.iter().flatten().map(|point| along(point).max(1e-7).log10());
    let low = (powers().reduce(f64::min).unwrap_or(0.0) - 0.05).floor();
    10f64.powf(low)..10f64.powf((powers().fold(low, f64::max) + 0.05).ceil())
}

fn from_zero(series: &[Vec<Point>], along: fn(&Point) -> f64) -> Range<f64> {
    0.0..series.iter().flatten().map(along).fold(5.0, f64::max) * 1.06
}

fn whole(value: f64) -> String {
    if value < 1e6 {
        count(value.round() as u64)
    } else {
        format!("{value:.1e}").replace(".0e", "e")
    }
}

struct Chart {
    title: &'static str,
    axes: [&'static str; 2],
    labels: [fn(f64) -> String; 2],
    is_joined: bool,
}

impl Chart {
    fn draw<X, Y>(&self, area: &Area, across: X, up: Y, series: &[Vec<Point>]) -> Result<()>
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
            .x_desc(self.axes[0])
            .y_desc(self.axes[1])
            .x_label_formatter(&|&value| self.labels[0](value))
            .y_label_formatter(&|&value| self.labels[1](value))
            .label_style((FONT, 14))
            .draw()?;
        for (points, colour) in series.iter().zip(COLOURS) {
            // One mark for every few pixels keeps the file small, however many rows there are.
            let mut taken = HashSet::new();
            let mut points = points.clone();
            points.retain(|&(x, y, is_answered)| {
                let (left, top) = chart.backend_coord(&(x, y));
                taken.insert((left / 3, top / 3, is_answered))
            });
            let spots =
                |wanted| points.iter().filter(move |it| it.2 == wanted).map(|it| (it.0, it.1));
            if self.is_joined {
                chart.draw_series(LineSeries::new(spots(true), colour.stroke_width(2)))?;
            }
            let radius = if self.is_joined { 2 } else { 3 };
            chart.draw_series(
                spots(true).map(|at| Circle::new(at, radius, colour.mix(0.7).filled())),
            )?;
            chart.draw_series(spots(false).map(|at| Cross::new(at, 4, colour.stroke_width(2))))?;
        }
        Ok(())
    }
}

fn draw_legend<'a>(area: &Area, names: impl Iterator<Item = &'a str>) -> Result<()> {
    let place =
        |index: u32| ((90 + index % 2 * SIZE.0 / 2) as i32, (10 + index / 2 * LEGEND_LINE) as i32);
    let label = |(x, y), text: String| area.draw(&Text::new(text, (x + 12, y - 6), (FONT, 15)));
    let mut index = 0;
    for (name, colour) in names.zip(COLOURS) {
        area.draw(&Circle::new(place(index), 5, colour.filled()))?;
        label(place(index), printable(name))?;
        index += 1;
    }
    area.draw(&Cross::new(place(index), 4, BLACK.stroke_width(2)))?;
    Ok(label(place(index), "gave up (its length is a lower bound)".into())?)
}
