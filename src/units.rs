//! Figures for people to read.

use std::time::Duration;

/// Three digits and a unit, such as `41.2 ms`.
pub fn time(time: Duration) -> String {
    const UNITS: [(f64, &str); 5] =
        [(3600.0, "h"), (60.0, "min"), (1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let seconds = time.as_secs_f64();
    let fits = |&&(size, _): &&(f64, &str)| seconds >= size * if size > 1.0 { 2.0 } else { 0.9995 };
    let (size, unit) = UNITS.iter().find(fits).unwrap_or(&UNITS[4]);
    format!("{} {unit}", three_digits(seconds / size))
}

/// Such as `1.5 GiB`.
#[cfg(feature = "report")]
pub fn bytes(bytes: u64) -> String {
    bytesize::ByteSize(bytes).display().iec().to_string()
}

/// Such as `1,234,567`.
pub fn count(count: u64) -> String {
    let digits = count.to_string();
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    groups.collect::<Vec<_>>().join(",")
}

/// `1 row`, or `2 rows`.
pub fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", count(number), if number == 1 { "" } else { "s" })
}

/// `1 move`, or `1200 moves`. Scripts read these, so the digits are not grouped.
pub fn moves(number: u64) -> String {
    format!("{number} move{}", if number == 1 { "" } else { "s" })
}

/// Users' text with no character that could move a cursor or break a line.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), "\u{fffd}")
}

pub(crate) fn three_digits(value: f64) -> String {
    let decimals = [99.95, 9.995].iter().take_while(|&&least| value < least).count();
    format!("{value:.decimals$}")
}

/// Sorts the times, and returns their median.
#[cfg(feature = "batch")]
pub(crate) fn median(times: &mut [Duration]) -> Option<Duration> {
    times.sort_by(Duration::cmp);
    Some(times.get(times.len() / 2)?.saturating_add(times[(times.len() - 1) / 2]) / 2)
}
