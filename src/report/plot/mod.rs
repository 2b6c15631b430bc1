//! The plot: one chart, or a sheet of them, above one legend.

mod axis;
mod chart;
mod legend;
mod marks;
mod panels;
mod samples;

use super::merge::Merged;
use super::view::Panel;
use crate::render::Image;
use crate::render::canvas::{Canvas, Point, sheet_size};
use crate::{Error, Limits};
use legend::Legend;
pub(super) use samples::Samples;

const SINGLE_CHART: Point = (720.0, 420.0);
const CHART_OF_SHEET: Point = (440.0, 380.0);
const COLUMNS: usize = 3;

pub(super) fn draw(
    samples: &Samples,
    merged: &Merged,
    panel: Option<Panel>,
    image: Image,
) -> Result<Vec<u8>, Error> {
    let charts = match panel {
        Some(panel) => vec![panels::chart(panel, samples, merged).ok_or_else(|| lack(panel))?],
        None => panels::all(samples, merged),
    };
    if charts.is_empty() {
        return Err(Error::Usage("no row has a time, so there is nothing to plot".into()));
    }
    let part = if charts.len() == 1 { SINGLE_CHART } else { CHART_OF_SHEET };
    let (width, height) = sheet_size(charts.len(), COLUMNS, part);
    let legend = Legend::of(&charts, width);
    let mut bytes = Vec::new();
    let size = (width, height + legend.height());
    Canvas::paint(size, image, &Limits::new().threads(1), &mut bytes, &|canvas| {
        legend.draw(canvas, height);
        for (index, chart) in charts.iter().enumerate() {
            canvas.go_to_part(index, COLUMNS, part);
            chart.draw(canvas, part);
        }
    })?;
    Ok(bytes)
}

fn lack(panel: Panel) -> Error {
    let needed = match panel {
        Panel::Bounds => "a trace, which `--trace` writes",
        Panel::Baseline => "a baseline that shares a timed row with this run",
        _ => "a summary with times, and with that figure",
    };
    Error::Usage(format!("the panel `{panel}` needs {needed}"))
}
