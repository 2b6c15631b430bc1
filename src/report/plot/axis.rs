//! An axis: its range, and its labelled ticks.

use std::time::Duration;

use crate::units::{count, time};

pub struct Axis {
    pub name: &'static str,
    pub ticks: Vec<(f64, String)>,
    ends: [f64; 2],
    is_logarithmic: bool,
}

impl Axis {
    /// Logarithmic, with a tick at each power of ten.
    pub fn time(name: &'static str, seconds: impl Iterator<Item = f64>) -> Self {
        let [least, most] = extent(seconds).unwrap_or([1.0; 2]).map(f64::log10);
        let powers = [(least - 0.05).floor() as i32, (most + 0.05).ceil() as i32];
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
        Self { name, ticks, ends: powers.map(|power| 10f64.powi(power)), is_logarithmic: true }
    }

    /// From zero, with ticks at round numbers.
    pub fn linear(name: &'static str, values: &[f64]) -> Self {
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
        Self { name, ticks, ends: [-0.02 * most, end], is_logarithmic: false }
    }

    /// Logarithmic, with a tick at each of the sorted `values` that has a label.
    pub fn named(
        name: &'static str,
        values: &[f64],
        label: &dyn Fn(f64) -> Option<String>,
    ) -> Self {
        let [least, most] = extent(values.iter().copied()).unwrap_or([1.0; 2]);
        let margin = (most / least).powf(0.07).max(1.3);
        let ticks = values.iter().filter_map(|&value| Some((value, label(value)?))).collect();
        Self { name, ticks, ends: [least / margin, most * margin], is_logarithmic: true }
    }

    pub fn ends(&self) -> [f64; 2] {
        self.ends
    }

    /// How far along the axis a value lies, from 0 to 1.
    pub fn share(&self, value: f64) -> f32 {
        let scaled = |value: f64| if self.is_logarithmic { value.ln() } else { value };
        let [start, end] = self.ends.map(scaled);
        ((scaled(value) - start) / (end - start)) as f32
    }
}

fn extent(values: impl Iterator<Item = f64>) -> Option<[f64; 2]> {
    values.map(|value| [value; 2]).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
}
