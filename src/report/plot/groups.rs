//! The charts of groups' median times: lines along a number, bars for a few names, and a heat map for a grid.

use std::collections::BTreeMap;

use super::axis::Axis;
use super::chart::{Chart, Curve, Dot, Patch};
use super::marks::{Style, colour, heat, pale};
use super::samples::{Sample, Samples};
use crate::report::figures::{Ending, Taken, Times};
use crate::report::grouping::Grouping;

/// The heights of a bar and of a heat map's cell.
const BAR: f32 = 20.0;
const CELL: f32 = 44.0;

/// The times of each series at each place.
fn times(own: &[Sample], time: fn(&Sample) -> Option<Taken>) -> BTreeMap<(usize, usize), Times> {
    let mut all: BTreeMap<_, Times> = BTreeMap::new();
    for sample in own {
        let times = all.entry((sample.series as usize, sample.place as usize)).or_default();
        time(sample).inspect(|time| times.add(*time));
    }
    all
}

/// A line through each series' medians, in a band that holds the middle half of its times.
pub fn lines(samples: &Samples, own: &[Sample]) -> Chart {
    let along = samples.keys.along.unwrap_or_default();
    // A maze's cost is no number of moves.
    let has_puzzles = along == Grouping::Moves && own.iter().any(|sample| sample.is_puzzle);
    let own: Vec<_> = own.iter().filter(|it| it.is_puzzle || !has_puzzles).copied().collect();
    let number = |place: usize| samples.numbers.get(&samples.places[place]).copied();
    let (mut curves, mut dots) = (Vec::<Curve>::new(), Vec::new());
    for is_baseline in [true, false] {
        let time: fn(&Sample) -> _ = if is_baseline { |it| it.baseline_time } else { |it| it.time };
        let curve = |(series, name): (usize, &String)| match is_baseline {
            true => Curve::new("baseline", Style::Dashed(series), Vec::new()),
            false => Curve::new(
                if name.is_empty() { "median" } else { name },
                Style::Line(series),
                Vec::new(),
            ),
        };
        let placed = times(&own, time).into_iter();
        let mut placed: Vec<_> =
            placed.filter_map(|((series, place), it)| Some((series, number(place)?, it))).collect();
        placed.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        let mut last_series = None;
        for (series, x, mut times) in placed {
            // The line has a gap where the middle row gave up.
            let Some(median) = times.median().filter(|median| median.is_finished()) else {
                last_series = None;
                continue;
            };
            if last_series.replace(series) != Some(series) {
                curves.push(curve((series, &samples.series[series])));
            }
            let [low, high] = times.quartiles().map(|it| it.seconds);
            let last = curves.len() - 1;
            curves[last].points.push([x, median.seconds]);
            if !is_baseline {
                curves[last].band.push([x, low.min(median.seconds), high.max(median.seconds)]);
                dots.push(Dot { at: [x, median.seconds], series, is_finished: true });
            }
        }
    }
    for sample in own.iter().filter(|sample| !sample.is_skipped) {
        let given_up =
            number(sample.place as usize).zip(sample.time.filter(|it| !it.is_finished()));
        let series = sample.series as usize;
        dots.extend(given_up.map(|(x, it)| Dot {
            at: [x, it.seconds],
            series,
            is_finished: false,
        }));
    }
    // All the charts of a sheet have the same axes.
    let mut places: Vec<_> = samples.numbers.iter().map(|(name, &x)| (x, name.clone())).collect();
    places.retain(|(x, _)| !has_puzzles || dots.iter().any(|dot| dot.at[0] == *x));
    places.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    let name = if along == Grouping::Moves && !has_puzzles { "cost".into() } else { along.word() };
    let across = match along {
        Grouping::Size | Grouping::Threads => Axis::named(&name, places),
        _ => Axis::linear(&name, &Vec::from_iter(places.iter().map(|it| it.0))),
    };
    let drawn = curves.iter().flat_map(|it| {
        it.points.iter().map(|it| it[1]).chain(it.band.iter().flat_map(|it| [it[1], it[2]]))
    });
    let drawn = drawn.chain(dots.iter().map(|dot| dot.at[1]));
    let of_sheet = samples.all.iter().filter(|_| samples.charts.len() > 1).filter_map(|it| it.time);
    let up = Axis::time("time", drawn.chain(of_sheet.map(|it| it.seconds)));
    Chart { dots, curves, ..Chart::new(&format!("Time by {name}"), across, up, samples) }
}

/// Each place has a bar for each series, from the top down. One that is only a lower bound is pale.
pub fn bars(samples: &Samples, own: &[Sample]) -> Chart {
    let times = times(own, |sample| sample.time).into_iter();
    let medians: Vec<_> = times.filter_map(|(at, mut times)| Some((at, times.median()?))).collect();
    let is_single = samples.keys.along == Some(Grouping::Input);
    // The longest bar leaves room for its words.
    let seconds =
        medians.iter().flat_map(|(_, median)| [median.seconds / 2.0, 2.0 * median.seconds]);
    let across = Axis::time(if is_single { "time" } else { "median time" }, seconds);
    let thickness = 0.8 / samples.series.len() as f64;
    let bar = |((series, place), median): ((usize, usize), Taken)| {
        let top = place as f64 - 0.4 + series as f64 * thickness;
        let end = if median.ending == Ending::Wrong { across.ends[0] } else { median.seconds };
        Patch {
            corners: [[across.ends[0], top], [end, top + thickness]],
            fill: if median.is_finished() { colour(series).into() } else { pale(series) },
            series: Some(series),
            words: vec![median.words()],
        }
    };
    let patches = medians.into_iter().map(bar).collect();
    let title = format!("Time by {}", samples.keys.along.unwrap_or_default().word());
    let bars = samples.places.len() * samples.series.len();
    let chart = Chart::new(&title, across, Axis::rows("", &samples.places), samples);
    Chart { patches, ..chart.with_inner_height(bars as f32 * BAR / 0.8) }
}

/// The table's grid, with each cell the darker the longer its median is.
pub fn heat_map(samples: &Samples, own: &[Sample]) -> Chart {
    let scale = Axis::time("", samples.all.iter().filter_map(|it| Some(it.time?.seconds)));
    let cell = |((series, place), mut times): ((usize, usize), Times)| {
        let (x, y) = (series as f64, place as f64);
        let is_run = |it: &Sample| {
            !it.is_skipped && (it.series as usize, it.place as usize) == (series, place)
        };
        let median = times.median().filter(|_| own.iter().any(is_run));
        let shade = median.map(|it| if it.is_finished() { scale.share(it.seconds) } else { 1.0 });
        let words = median.map_or(vec!["skipped".into()], |it| vec![it.words(), times.answered()]);
        Patch {
            corners: [[x - 0.5, y - 0.5], [x + 0.5, y + 0.5]],
            fill: heat(shade),
            series: None,
            words,
        }
    };
    let patches = times(own, |sample| sample.time).into_iter().map(cell).collect();
    let [by, across] =
        [samples.keys.along.unwrap_or_default(), samples.keys.series[0]].map(Grouping::word);
    let axes = (
        Axis::columns("median time, and the rows that are answered", &samples.series),
        Axis::rows(&by, &samples.places),
    );
    let chart = Chart::new(&format!("Time by {by} and {across}"), axes.0, axes.1, samples);
    Chart { patches, ..chart.with_inner_height(samples.places.len() as f32 * CELL) }
}
