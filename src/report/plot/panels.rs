//! What each chart shows.

use std::collections::HashMap;

use super::axis::Axis;
use super::chart::{Chart, Curve, Dot};
use super::marks::Style;
use super::samples::{MOST_SERIES, Sample, Samples};
use crate::report::figures::Times;
use crate::report::grouping::Grouping;
use crate::report::merge::Merged;
use crate::report::view::Panel;

/// The charts that have something to show. A figure that is the same in every row has none.
pub fn all(samples: &Samples, merged: &Merged) -> Vec<Chart> {
    use Panel::{Baseline, Bounds, Density, Goals, Moves, Robots, Size, Solved};
    let varies = |chart: &Chart| chart.dots.iter().any(|dot| dot.at[0] != chart.dots[0].at[0]);
    let has_densities = samples.grouping == Grouping::Density;
    let mut charts = Vec::new();
    for panel in [Size, Moves, Solved, Robots, Goals, Density, Baseline, Bounds] {
        let is_wanted = |chart: &Chart| match panel {
            Robots | Goals => varies(chart),
            Density => varies(chart) && has_densities,
            _ => true,
        };
        charts.extend(chart(panel, samples, merged).filter(is_wanted));
    }
    charts
}

pub fn chart(panel: Panel, samples: &Samples, merged: &Merged) -> Option<Chart> {
    let has_puzzles = samples.all.iter().any(|sample| sample.is_puzzle);
    let linear = |title, name, value: &dyn Fn(&Sample) -> f32| {
        time_by(title, samples, value, &|values| Axis::linear(name, values))
    };
    let chart = match panel {
        Panel::Size => {
            let cells = |it: &Sample| (it.size[0] as f32 * it.size[1] as f32).max(1.0);
            let value = |it: &Sample| if it.size == [0; 2] { f32::NAN } else { cells(it) };
            let sizes: HashMap<_, _> =
                samples.all.iter().map(|it| (cells(it).to_bits(), it.size)).collect();
            let name = |cells: f64| {
                sizes.get(&(cells as f32).to_bits()).map(|[rows, cols]| format!("{rows}×{cols}"))
            };
            time_by("Time by board size", samples, &value, &|values| {
                Axis::named("size", values, &name)
            })
        }
        Panel::Moves if has_puzzles => {
            let moves = |it: &Sample| if it.is_puzzle { it.moves } else { f32::NAN };
            linear("Time by solution length", "moves", &moves)
        }
        Panel::Moves => linear("Time by cost", "cost", &|it| it.moves),
        Panel::Robots => linear("Time by robots", "robots", &|it| it.robots),
        Panel::Goals => linear("Time by goals", "goals", &|it| it.goals),
        Panel::Density => linear("Time by density", "density", &|it| it.density),
        Panel::Solved => answered(samples),
        Panel::Baseline => against_baseline(samples),
        Panel::Bounds => bounds(merged),
    };
    let is_empty = chart.dots.is_empty() && chart.curves.iter().all(|it| it.points.is_empty());
    (!is_empty).then_some(chart)
}

fn time_by(
    title: &'static str,
    samples: &Samples,
    value: &dyn Fn(&Sample) -> f32,
    axis: &dyn Fn(&[f64]) -> Axis,
) -> Chart {
    let mut dots = Vec::new();
    for sample in samples.all.iter().filter(|sample| value(sample).is_finite()) {
        let at = [value(sample), sample.time().seconds as f32];
        dots.push(Dot { at, series: sample.series as u8, is_finished: sample.is_finished });
    }
    let mut values: Vec<_> = dots.iter().map(|dot| f64::from(dot.at[0])).collect();
    values.sort_unstable_by(f64::total_cmp);
    values.dedup();
    Chart {
        title,
        across: axis(&values),
        up: Axis::time("time", dots.iter().map(|dot| dot.at[1].into())),
        curves: medians(&dots, samples.grouping),
        dots,
        series: samples.series.clone(),
    }
}

/// A line for each series, or one for all where a series has too few places to make its own.
fn medians(dots: &[Dot], grouping: Grouping) -> Vec<Curve> {
    const MOST_LINES: usize = 6;
    let own: Vec<_> = (0..MOST_SERIES).map(|series| median_points(dots, Some(series))).collect();
    let used = own.iter().filter(|points| !points.is_empty());
    let has_own =
        (2..=MOST_LINES).contains(&used.clone().count()) && used.clone().all(|it| it.len() > 1);
    let curve = |style, points| Curve { name: "median".into(), style, points };
    let curves = match has_own || grouping == Grouping::Solver {
        true => {
            own.into_iter().enumerate().map(|(series, it)| curve(Style::Line(series), it)).collect()
        }
        false => vec![curve(Style::Ink, median_points(dots, None))],
    };
    curves.into_iter().filter(|curve| curve.points.len() > 1).collect()
}

/// There is no point where the middle row gave up.
fn median_points(dots: &[Dot], series: Option<usize>) -> Vec<[f64; 2]> {
    let mut places: HashMap<u32, Times> = HashMap::new();
    for dot in dots.iter().filter(|dot| series.is_none_or(|it| it == usize::from(dot.series))) {
        places.entry(dot.at[0].to_bits()).or_default().add(dot.at[1].into(), dot.is_finished);
    }
    let mut points = Vec::new();
    for (place, mut times) in places {
        if let Some(median) = times.median().filter(|median| median.is_finished) {
            points.push([f32::from_bits(place).into(), median.seconds]);
        }
    }
    points.sort_by(|a, b| a[0].total_cmp(&b[0]));
    points
}

fn answered(samples: &Samples) -> Chart {
    let steps = |mut times: Vec<f64>| {
        times.sort_unstable_by(f64::total_cmp);
        (1..).zip(times).map(|(rows, time)| [time, f64::from(rows)]).collect()
    };
    let finished = |keep: &dyn Fn(&Sample) -> bool| {
        let kept = samples.all.iter().filter(|sample| sample.is_finished && keep(sample));
        steps(kept.map(|sample| sample.time().seconds).collect())
    };
    let old: Vec<_> = samples.all.iter().filter_map(Sample::baseline_time).collect();
    let mut curves = Vec::new();
    if old.is_empty() {
        for (series, name) in samples.series.iter().enumerate() {
            let points = finished(&|sample| sample.series as usize == series);
            curves.push(Curve { name: name.clone(), style: Style::Steps(series), points });
        }
    } else {
        let points = finished(&|sample| sample.baseline_time().is_some());
        curves.push(Curve { name: "this run".into(), style: Style::InkSteps, points });
        let points = steps(old.iter().filter(|it| it.is_finished).map(|it| it.seconds).collect());
        curves.push(Curve { name: "baseline".into(), style: Style::FaintSteps, points });
    }
    Chart::of_curves("Rows answered within a time", ["time for one row", "rows"], curves)
}

fn against_baseline(samples: &Samples) -> Chart {
    let mut dots = Vec::new();
    for sample in &samples.all {
        if let Some(old) = sample.baseline_time() {
            let at = [old.seconds as f32, sample.time().seconds as f32];
            let is_finished = old.is_finished && sample.is_finished;
            dots.push(Dot { at, series: sample.series as u8, is_finished });
        }
    }
    let axis = |name| Axis::time(name, dots.iter().flat_map(|dot| dot.at).map(f64::from));
    let across = axis("the baseline's time");
    let points = across.ends().into_iter().filter(|_| !dots.is_empty()).map(|it| [it; 2]).collect();
    Chart {
        title: "Faster below the line",
        across,
        up: axis("this run's time"),
        curves: vec![Curve { name: "equal times".into(), style: Style::Faint, points }],
        dots,
        series: samples.series.clone(),
    }
}

/// More searches than this could not be told apart, so only the longest are drawn.
fn bounds(merged: &Merged) -> Chart {
    const MOST_SEARCHES: usize = 8;
    /// Nothing of interest happens sooner.
    const LEAST_SECONDS: f64 = 1e-5;
    let mut searches: Vec<_> = merged.traces.iter().collect();
    let end = |search: &crate::summary::Traced| search.changes.last().map_or(0.0, |it| it.seconds);
    searches.sort_by(|a, b| end(b).total_cmp(&end(a)));
    let is_single = searches.len() == 1;
    let mut curves = Vec::new();
    for (series, search) in searches.iter().take(MOST_SEARCHES).enumerate() {
        let (mut lower, mut upper) = (Vec::new(), Vec::new());
        for change in &search.changes {
            let seconds = change.seconds.max(LEAST_SECONDS);
            lower.push([seconds, change.lower_bound]);
            upper.extend(change.upper_bound.map(|moves| [seconds, moves]));
        }
        let label = format!("{} {}", merged.labels.prefix.file(&search.file), search.query);
        let name = if is_single { "lower bound" } else { label.trim() };
        curves.push(Curve { name: name.into(), style: Style::Steps(series), points: lower });
        let name = "best solution".into();
        curves.push(Curve { name, style: Style::DashedSteps(series), points: upper });
    }
    let title = if searches.len() > MOST_SEARCHES {
        "Bounds of the longest searches"
    } else {
        "Bounds by time"
    };
    Chart::of_curves(title, ["time", "moves"], curves)
}
