//! The charts of single rows and searches: those answered within a time, against a baseline, and bounds.

use super::axis::Axis;
use super::chart::{Chart, Curve, Dot};
use super::marks::Style;
use super::samples::{Sample, Samples};
use crate::report::figures::Taken;
use crate::report::labels::Labels;
use crate::summary::Traced;

pub fn answered(samples: &Samples, own: &[Sample]) -> Chart {
    let steps = |series: usize, time: fn(&Sample) -> Option<Taken>| {
        let times = own.iter().filter(|it| it.series as usize == series).filter_map(time);
        let mut times: Vec<_> = times.filter(|it| it.is_finished()).map(|it| it.seconds).collect();
        times.sort_unstable_by(f64::total_cmp);
        (1..).zip(times).map(|(rows, time)| [time, f64::from(rows)]).collect()
    };
    let mut curves = Vec::new();
    for (series, name) in samples.series.iter().enumerate() {
        let name = if name.is_empty() { "this run" } else { name };
        curves.push(Curve::new(name, Style::Steps(series), steps(series, |it| it.time)));
        let old = steps(series, |it| it.baseline_time);
        curves.push(Curve::new("baseline", Style::DashedSteps(series), old));
    }
    Chart::of_curves("Rows answered within a time", ["time for one row", "rows"], curves)
}

pub fn against_baseline(samples: &Samples, own: &[Sample]) -> Chart {
    let dot = |sample: &Sample| {
        let (old, new) = sample.baseline_time.zip(sample.time)?;
        let is_finished = old.is_finished() && new.is_finished();
        Some(Dot { at: [old.seconds, new.seconds], series: sample.series as usize, is_finished })
    };
    let dots: Vec<_> = own.iter().filter_map(dot).collect();
    let axis = |name| Axis::time(name, dots.iter().flat_map(|dot| dot.at));
    let across = axis("the baseline's time");
    let points = across.ends.into_iter().filter(|_| !dots.is_empty()).map(|it| [it; 2]).collect();
    let chart = Chart::new("Faster below the line", across, axis("this run's time"), samples);
    Chart { curves: vec![Curve::new("equal times", Style::Faint, points)], dots, ..chart }
}

/// More searches than this could not be told apart, so only the longest are drawn.
pub(in crate::report) fn bounds(traces: &[Traced], labels: &Labels) -> Chart {
    const MOST_SEARCHES: usize = 8;
    /// Nothing of interest happens sooner.
    const LEAST_SECONDS: f64 = 1e-5;
    let mut searches: Vec<_> = traces.iter().collect();
    searches.sort_by(|a, b| b.end.total_cmp(&a.end));
    let is_single = searches.len() == 1;
    let mut curves = Vec::new();
    for (series, search) in searches.iter().take(MOST_SEARCHES).enumerate() {
        let (mut lower, mut upper) = (Vec::new(), Vec::new());
        let to_end = search.changes.last().map(|last| (search.end, last));
        for (seconds, change) in search.changes.iter().map(|it| (it.seconds, it)).chain(to_end) {
            let seconds = seconds.max(LEAST_SECONDS);
            lower.push([seconds, change.lower_bound]);
            upper.extend(change.upper_bound.map(|moves| [seconds, moves]));
        }
        let label = format!("{} {}", labels.prefix.file(&search.file), search.query);
        let name = if is_single { "lower bound" } else { label.trim() };
        curves.push(Curve::new(name, Style::Steps(series), lower));
        curves.push(Curve::new("best solution", Style::DashedSteps(series), upper));
    }
    let title = match searches.len() > MOST_SEARCHES {
        true => "Bounds of the longest searches",
        false => "Bounds by time",
    };
    Chart::of_curves(title, ["time", "moves"], curves)
}
