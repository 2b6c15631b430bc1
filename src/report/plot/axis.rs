//! An axis: its range, and its labelled ticks.

use std::time::Duration;

use crate::units::{count, printable, time};

pub struct Axis {
    pub name: String,
    pub ticks: Vec<(f64, String)>,
    pub ends: [f64; 2],
    pub scale: Scale,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Scale {
    Linear,
    Logarithmic,
    /// Between its ticks there is nothing to measure.
    Names,
}

impl Axis {
    /// Logarithmic, with a tick at each power of ten.
    pub fn time(name: &str, seconds: impl Iterator<Item = f64>) -> Self {
        let [least, most] = extent(seconds).unwrap_or([1.0; 2]).map(f64::log10);
        let mut ends = [least - 0.15, most + 0.15];
        // A scale needs two ticks.
        if ends[1].floor() <= ends[0].ceil() {
            ends = [ends[0].floor(), ends[1].ceil()];
        }
        let powers = [ends[0].ceil() as i32, ends[1].floor() as i32];
        let tick = |power| {
            let seconds = 10f64.powi(power);
            let label = match power {
                ..-6 => format!("{} µs", seconds * 1e6),
                -6..=2 => {
                    time(Duration::from_secs_f64(seconds)).replace(".00 ", " ").replace(".0 ", " ")
                }
                _ => format!("{} s", count(seconds as u64)),
            };
            (seconds, label)
        };
        let ticks = (powers[0]..=powers[1]).map(tick).collect();
        Self {
            name: name.into(),
            ticks,
            ends: ends.map(|end| 10f64.powf(end)),
            scale: Scale::Logarithmic,
        }
    }

    /// From zero, with ticks at round numbers.
    pub fn linear(name: &str, values: &[f64]) -> Self {
        const TICKS: f64 = 7.0;
        let most =
            values.iter().copied().reduce(f64::max).filter(|&most| most > 0.0).unwrap_or(1.0);
        let power = 10f64.powf((most / TICKS).log10().floor());
        let mut steps = [1.0, 2.0, 5.0].map(|digit| digit * power).into_iter();
        let mut step = steps.find(|step| most / step <= TICKS).unwrap_or(10.0 * power);
        if values.iter().all(|value| value.fract() == 0.0) {
            step = step.max(1.0);
        }
        let end = most * 1.06;
        let tick = |number: u32| {
            let value = f64::from(number) * step;
            let label = match step {
                ..1.0 => ((value * 1e6).round() / 1e6).to_string(),
                1.0..1e6 => count(value as u64),
                _ => format!("{value:.1e}").replace(".0e", "e"),
            };
            (value, label)
        };
        let ticks = (0..=(end / step) as u32).map(tick).collect();
        Self { name: name.into(), ticks, ends: [-0.02 * most, end], scale: Scale::Linear }
    }

    /// Logarithmic, with these ticks in order.
    pub fn named(name: &str, ticks: Vec<(f64, String)>) -> Self {
        let [least, most] = extent(ticks.iter().map(|tick| tick.0)).unwrap_or([1.0; 2]);
        let margin = (most / least).powf(0.07).max(1.1);
        Self {
            name: name.into(),
            ticks,
            ends: [least / margin, most * margin],
            scale: Scale::Logarithmic,
        }
    }

    /// With the `names` at 0, 1, 2 and so on.
    pub fn columns(name: &str, names: &[String]) -> Self {
        let ticks = (0..).map(f64::from).zip(names.iter().map(|it| shortened(it))).collect();
        Self {
            name: name.into(),
            ticks,
            ends: [-0.5, names.len() as f64 - 0.5],
            scale: Scale::Names,
        }
    }

    /// The same from the top down.
    pub fn rows(name: &str, names: &[String]) -> Self {
        Self { ends: [names.len() as f64 - 0.5, -0.5], ..Self::columns(name, names) }
    }

    /// How far along the axis a value lies, from 0 to 1.
    pub fn share(&self, value: f64) -> f32 {
        let scaled = |value: f64| if self.scale == Scale::Logarithmic { value.ln() } else { value };
        let [start, end] = self.ends.map(scaled);
        ((scaled(value) - start) / (end - start)) as f32
    }
}

fn extent(values: impl Iterator<Item = f64>) -> Option<[f64; 2]> {
    values.map(|value| [value; 2]).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
}

/// A name that fits beside a chart. Paths differ at their ends.
pub fn shortened(name: &str) -> String {
    const MOST_CHARACTERS: usize = 40;
    let start = name.char_indices().nth_back(MOST_CHARACTERS).map(|(at, _)| at);
    printable(&start.map_or(name.into(), |at| format!("…{}", &name[at..])))
}
