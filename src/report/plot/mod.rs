//! The plot: the one chart that the keys ask for, above its legend. A third key gives a sheet of them.

mod axis;
mod chart;
mod groups;
mod legend;
mod marks;
mod rows;
mod samples;

use super::grouping::Grouping;
use super::labels::Labels;
use super::view::{Panel, View};
use crate::render::Image;
use crate::render::canvas::{Canvas, INK, sheet_size};
use crate::summary::Traced;
use crate::units::printable;
use crate::{Error, Limits};
use legend::Legend;
use samples::Keys;
pub(super) use samples::Samples;

/// More bars than this are too thin to read.
const MOST_BARS: usize = 48;
const MOST_CHARTS: usize = 24;
const WIDTH_ALONE: f32 = 720.0;
const WIDTH_IN_SHEET: f32 = 480.0;
const TITLE_HEIGHT: f32 = 36.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Lines,
    Bars,
    HeatMap,
    Answered,
    Baseline,
    Bounds,
}

/// The kind of chart, and an empty list of its samples.
pub(super) fn plan(
    view: &View,
    labels: &Labels,
    has_baseline: bool,
    has_rows: bool,
) -> (Kind, Samples) {
    let is_grid = view.across.is_some_and(|across| !across.is_rival()) && !view.by.is_rival();
    let (kind, along) = match view.panel {
        Some(Panel::Size) => (Kind::Lines, Some(Grouping::Size)),
        Some(Panel::Moves) => (Kind::Lines, Some(Grouping::Moves)),
        Some(Panel::Robots) => (Kind::Lines, Some(Grouping::Robots)),
        Some(Panel::Goals) => (Kind::Lines, Some(Grouping::Goals)),
        Some(Panel::Density) => (Kind::Lines, Some(Grouping::Density)),
        Some(Panel::Solved) => (Kind::Answered, None),
        Some(Panel::Baseline) => (Kind::Baseline, None),
        Some(Panel::Bounds) => (Kind::Bounds, None),
        None if !has_rows => (Kind::Bounds, None),
        None if is_grid => (Kind::HeatMap, Some(view.by)),
        None if view.by.is_number() => (Kind::Lines, Some(view.by)),
        None if has_baseline => (Kind::Baseline, None),
        None => (Kind::Bars, Some(view.by)),
    };
    let others = [Some(view.by), view.across].into_iter().flatten();
    let series = others.filter(|&key| Some(key) != along && key != Grouping::Input).collect();
    let charts = view.section.into_iter().filter(|&key| Some(key) != along).collect();
    let mut keys = Keys { along, series, charts };
    let rivals = if kind == Kind::HeatMap { &mut keys.charts } else { &mut keys.series };
    rivals.extend(view.unnamed_rivals(labels));
    (kind, Samples::new(keys))
}

pub(super) fn draw(
    mut kind: Kind,
    samples: &Samples,
    (traces, labels): (&[Traced], &Labels),
    title: Option<&str>,
    image: Image,
) -> Result<Vec<u8>, Error> {
    if kind == Kind::Bars && samples.places.len() * samples.series.len() > MOST_BARS {
        kind = Kind::Answered;
    }
    if samples.charts.len() > MOST_CHARTS {
        return Err(Error::Usage(format!(
            "a plot has at most {MOST_CHARTS} charts; choose some with --where"
        )));
    }
    let mut charts = Vec::new();
    for (number, name) in (0..).zip(&samples.charts).filter(|_| kind != Kind::Bounds) {
        let own: Vec<_> = samples.all.iter().filter(|it| it.chart == number).copied().collect();
        let mut chart = match kind {
            Kind::Lines => groups::lines(samples, &own),
            Kind::Bars => groups::bars(samples, &own),
            Kind::HeatMap => groups::heat_map(samples, &own),
            Kind::Baseline => rows::against_baseline(samples, &own),
            Kind::Answered | Kind::Bounds => rows::answered(samples, &own),
        };
        if !name.is_empty() {
            chart.title = name.clone();
        }
        charts.push(chart);
    }
    charts.extend((kind == Kind::Bounds).then(|| rows::bounds(traces, labels)));
    charts.retain(|chart| !chart.is_empty());
    let Some(height) = charts.iter().map(|chart| chart.height).reduce(f32::max) else {
        return Err(lack(kind));
    };
    let mut title = title.map(printable);
    if let [only] = &mut charts[..] {
        only.title = title.take().unwrap_or(std::mem::take(&mut only.title));
    }

    // Where it can be helped, no place on the sheet stays empty.
    let fills = |columns: &usize| charts.len() % columns == 0;
    let columns = [3, 2].into_iter().find(fills).unwrap_or(if charts.len() <= 5 { 1 } else { 3 });
    let part = (if columns == 1 { WIDTH_ALONE } else { WIDTH_IN_SHEET }, height);
    let (width, height) = sheet_size(charts.len(), columns, part);
    let top = if title.is_some() { TITLE_HEIGHT } else { 0.0 };
    let legend = Legend::of(&charts, width);
    let mut bytes = Vec::new();
    let size = (width, top + height + legend.height());
    Canvas::paint(size, image, &Limits::new().threads(1), &mut bytes, &|canvas| {
        title.iter().for_each(|title| canvas.label((width / 2.0, top / 2.0), title, 18.0, INK));
        legend.draw(canvas, top + height);
        for (index, chart) in charts.iter().enumerate() {
            canvas.go_to_part(index, columns, part);
            chart.draw(canvas, top, part);
        }
    })?;
    Ok(bytes)
}

fn lack(kind: Kind) -> Error {
    let needed = match kind {
        Kind::Bounds => "a trace, which `--trace` writes",
        Kind::Baseline => "a baseline that shares a timed row with this run",
        Kind::Answered => "a row that is answered",
        _ => "a summary with times, and with that figure",
    };
    Error::Usage(format!("there is nothing to plot: this chart needs {needed}"))
}
