//! The plot: which panels it has, and their legend.

use plotters::prelude::*;

use super::baseline::Baseline;
use super::grouping::Grouping;
use super::panel::{Area, Drawn, FONT, Kind, Panel, Point, STYLES, Scale, mark};
use crate::answer::{Answer, Subject};
use crate::units::printable;

const PANEL: u32 = 420;
const COLUMNS: u32 = 3;
const LEGEND_LINE: u32 = 22;
const LEGEND_CHARACTERS: usize = 40;

type Group<'a> = (String, Vec<&'a Answer>);

pub(super) fn draw(
    grouping: Grouping,
    rows: &[&Answer],
    baseline: Option<&Baseline>,
) -> Drawn<String> {
    let mut groups = grouping.groups(rows);
    if !matches!(grouping, Grouping::Input | Grouping::Folder) {
        groups
            .iter_mut()
            .for_each(|(name, _)| *name = format!("{}: {name}", grouping.title().to_lowercase()));
    }
    if groups.len() > STYLES {
        let rest = groups.split_off(STYLES - 1);
        groups.push((
            format!("{} more groups", rest.len()),
            rest.into_iter().flat_map(|it| it.1).collect(),
        ));
    }
    let mut panels = own_panels(&groups, rows);
    panels.extend(baseline.into_iter().flat_map(|it| baseline_panels(&groups, rows, it)));

    let (mut svg, lines) = (String::new(), (panels.len() as u32).div_ceil(COLUMNS));
    let legend_height = (groups.len() as u32 / COLUMNS + 2) * LEGEND_LINE;
    let page = SVGBackend::with_string(&mut svg, (COLUMNS * PANEL, lines * PANEL + legend_height))
        .into_drawing_area();
    page.fill(&WHITE)?;
    let (charts, legend) = page.split_vertically(lines * PANEL);
    let areas = charts.split_evenly((lines as usize, COLUMNS as usize));
    panels.iter().zip(&areas).try_for_each(|(panel, area)| panel.draw(area))?;
    draw_legend(&legend, &groups)?;
    page.present()?;
    drop((page, charts, legend, areas));
    Ok(svg)
}

fn own_panels(groups: &[Group], rows: &[&Answer]) -> Vec<Panel> {
    let against = |title, axis, across: &dyn Fn(&Answer) -> Option<f64>| {
        let point = |row: &Answer| {
            Some(Point { at: (across(row)?, time(row)?), is_answered: row.status.is_proven() })
        };
        Panel {
            title,
            axes: [axis, ("time", Scale::Time)],
            kind: Kind::Scatter,
            series: series(groups, point),
        }
    };
    let has_puzzles = rows.iter().any(|row| row.kind == Some(Subject::Robots));
    // For a row that gave up, its lower bound.
    let length = |row: &Answer| {
        let cost = row.cost.as_ref().or(row.lower_bound.as_ref())?.to_f64();
        (cost.is_finite() && (!has_puzzles || row.kind == Some(Subject::Robots))).then_some(cost)
    };
    let cells = |row: &Answer| Some((f64::from(row.rows?) * f64::from(row.cols?)).max(1.0));
    let mut panels = vec![
        against("Time by board size", ("cells", Scale::Logarithmic), &cells),
        against(
            "Time by solution length",
            (if has_puzzles { "moves" } else { "cost" }, Scale::Linear),
            &length,
        ),
        answered(
            "Rows answered within a time",
            Kind::Lines,
            groups.iter().map(|(_, rows)| rows.clone()),
        ),
    ];
    let mut add = |title, name, count: fn(&Answer) -> Option<u32>| {
        let counts = || rows.iter().filter_map(|row| count(row));
        if counts().min() != counts().max() {
            panels.push(against(title, (name, Scale::Linear), &|row| count(row).map(f64::from)));
        }
    };
    add("Time by robots", "robots", |row| row.robots);
    add("Time by goals", "goals", |row| row.goals);
    panels
}

fn baseline_panels(groups: &[Group], rows: &[&Answer], baseline: &Baseline) -> [Panel; 2] {
    let (new, old): (Vec<_>, Vec<_>) =
        rows.iter().filter_map(|&row| Some((row, baseline.of(row)?))).unzip();
    let point = |new: &Answer| {
        let old = baseline.of(new)?;
        Some(Point {
            at: (time(old)?, time(new)?),
            is_answered: old.status.is_proven() && new.status.is_proven(),
        })
    };
    let axes = [("the baseline's time", Scale::Time), ("this run's time", Scale::Time)];
    [
        answered("Shared rows within a time", Kind::Pair, [new, old].into_iter()),
        Panel {
            title: "Faster below the line",
            axes,
            kind: Kind::Diagonal,
            series: series(groups, point),
        },
    ]
}

fn series(groups: &[Group], point: impl Fn(&Answer) -> Option<Point>) -> Vec<Vec<Point>> {
    groups.iter().map(|(_, rows)| rows.iter().filter_map(|row| point(row)).collect()).collect()
}

fn answered<'a>(
    title: &'static str,
    kind: Kind,
    groups: impl Iterator<Item = Vec<&'a Answer>>,
) -> Panel {
    let line = |rows: Vec<&Answer>| {
        let mut times: Vec<_> =
            rows.into_iter().filter(|row| row.status.is_proven()).filter_map(time).collect();
        times.sort_by(f64::total_cmp);
        (1u32..)
            .zip(times)
            .map(|(number, time)| Point { at: (time, number.into()), is_answered: true })
            .collect()
    };
    let axes = [("time for one row", Scale::Time), ("rows", Scale::Linear)];
    Panel { title, axes, kind, series: groups.map(line).collect() }
}

fn time(row: &Answer) -> Option<f64> {
    row.seconds.map(|time| time.as_secs_f64().max(1e-7))
}

fn draw_legend(area: &Area, groups: &[Group]) -> Drawn {
    let place = |index: usize| {
        let (column, line) = (index as u32 % COLUMNS, index as u32 / COLUMNS);
        ((60 + column * PANEL) as i32, (10 + line * LEGEND_LINE) as i32)
    };
    let label = |(x, y), text: String| area.draw(&Text::new(text, (x + 12, y - 6), (FONT, 15)));
    for (index, (name, _)) in groups.iter().enumerate() {
        // Paths differ at their ends.
        let start = name.char_indices().nth_back(LEGEND_CHARACTERS).map(|(at, _)| at);
        mark(area, index, place(index))?;
        label(
            place(index),
            printable(&start.map_or(name.clone(), |at| format!("…{}", &name[at..]))),
        )?;
    }
    area.draw(&Cross::new(place(groups.len()), 4, BLACK.stroke_width(2)))?;
    label(place(groups.len()), "gave up (its length is a lower bound)".into())
}
