//! Figures for people to read.

/// Three digits and a unit, such as `41.2 ms`.
pub fn seconds(seconds: f64) -> String {
    const UNITS: [(f64, &str); 5] =
        [(3600.0, "h"), (60.0, "min"), (1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let fits = |&&(size, _): &&(f64, &str)| seconds >= size * if size > 1.0 { 2.0 } else { 0.9995 };
    let (size, unit) = UNITS.iter().find(fits).unwrap_or(&UNITS[4]);
    format!("{} {unit}", three_digits(seconds / size))
}

pub fn three_digits(value: f64) -> String {
    let decimals = [99.95, 9.995].iter().take_while(|&&least| value < least).count();
    format!("{value:.decimals$}")
}

pub fn bytes(bytes: u64) -> String {
    bytesize::ByteSize(bytes).display().iec().to_string()
}

pub fn count(count: u64) -> String {
    indicatif::HumanCount(count).to_string()
}

/// `1 row`, or `2 rows`.
pub fn counted(number: usize, noun: &str) -> String {
    format!("{} {noun}{}", count(number as u64), if number == 1 { "" } else { "s" })
}

/// Users' text with no character that could move a cursor or break a line.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), "\u{fffd}")
}

pub fn ratio(ratio: f64) -> String {
    format!("{}×", three_digits(ratio))
}

/// Sorts the times, and returns their median to the nanosecond.
pub fn median(times: &mut [f64]) -> Option<f64> {
    times.sort_by(f64::total_cmp);
    let middle = times.get(times.len() / 2)?.midpoint(times[(times.len() - 1) / 2]);
    Some((middle * 1e9).round() / 1e9)
}
