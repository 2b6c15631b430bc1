//! Shows how a search is going: a line that is redrawn on a terminal, and plain lines for a log.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use crate::{Limits, Progress, units};
use indicatif::{ProgressBar, ProgressStyle};

const TICK: Duration = Duration::from_millis(300);

/// Such as `11 to 14 moves, 2,300,000 states, 80 MiB, 12 s`.
pub fn figures(progress: &Progress, time: Duration) -> String {
    let moves = match (progress.lower_bound(), progress.upper_bound()) {
        (lower, Some(upper)) => format!("{lower} to {}", units::moves(upper)),
        (lower, None) => format!("at least {}", units::counted(lower, "move")),
    };
    let (states, memory) = (units::count(progress.states()), units::bytes(progress.bytes()));
    format!("{moves}, {states} states, {memory}, {}", units::time(time))
}

/// Says when the next plain line is due.
pub struct Ticker {
    interval: Option<Duration>,
    last: Instant,
}

impl Ticker {
    pub fn new(interval: Option<Duration>) -> Self {
        Self { interval, last: Instant::now() }
    }

    pub fn is_due(&mut self) -> bool {
        let is_due = self.interval.is_some_and(|interval| self.last.elapsed() >= interval);
        if is_due {
            self.last = Instant::now();
        }
        is_due
    }
}

pub fn styled(bar: ProgressBar, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).unwrap_or_else(|_| bar.style());
    bar.with_style(style)
}

/// A bar leaves the cursor at the end of its line. The `^C` that a terminal echoes would wrap from there,
/// and the bar would then be cleared a line too low.
pub fn park_cursor() {
    _ = console::Term::stderr().write_str("\r");
}

/// Runs one search, with a plain line at each `interval`.
pub fn watching<T>(
    limits: &Limits,
    interval: Option<Duration>,
    search: impl FnOnce(&Limits) -> T,
) -> T {
    let line = styled(ProgressBar::new_spinner(), "{wide_msg}");
    if line.is_hidden() && interval.is_none() {
        return search(limits);
    }
    let (progress, started) = (&Progress::new(), limits.now());
    let figures = move || figures(progress, limits.now().saturating_duration_since(started));
    let (tick, mut log) = (interval.map_or(TICK, |it| it.min(TICK)), Ticker::new(interval));
    std::thread::scope(|scope| {
        let (_alive, ended) = mpsc::channel::<()>();
        scope.spawn(move || {
            while ended.recv_timeout(tick) == Err(RecvTimeoutError::Timeout) {
                line.set_message(figures());
                if log.is_due() {
                    line.suspend(|| note!("{}", figures()));
                }
                if !line.is_hidden() {
                    park_cursor();
                }
            }
            line.finish_and_clear();
        });
        search(&limits.clone().progress(progress.clone()))
    })
}
