//! Shows how far a batch is: bars on a terminal, and plain lines for a log.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{MultiProgress, ProgressBar, ProgressStyle};

use crate::cli::exit::Exit;
use crate::cli::summary::{Row, Status};
use crate::cli::units::{count, printable, seconds};

/// Drivers beyond this many get no line of their own.
const MOST_LINES: usize = 16;
/// Errors beyond this many are only in the summary.
const MOST_ERRORS: u64 = 20;
const TICK: Duration = Duration::from_millis(100);

pub struct Progress {
    screen: MultiProgress,
    /// It counts rows, and takes an input for one row until it has been read.
    total: ProgressBar,
    lines: Vec<ProgressBar>,
    gave_up: AtomicU64,
    errors: AtomicU64,
}

impl Progress {
    pub fn new(inputs: usize, drivers: usize) -> Self {
        let screen = MultiProgress::new();
        let add = |bar: ProgressBar, template| {
            let style = ProgressStyle::with_template(template).unwrap_or_else(|_| bar.style());
            let bar = screen.add(bar.with_style(style));
            if !screen.is_hidden() {
                bar.enable_steady_tick(TICK);
            }
            bar
        };
        let template =
            "{wide_bar} {human_pos}/{human_len} done, {elapsed} so far, about {eta} left";
        let total = add(ProgressBar::new(inputs as u64), template);
        let shown = if screen.is_hidden() { 0 } else { drivers.min(MOST_LINES) };
        let line = |_| add(ProgressBar::new_spinner(), "{spinner} {elapsed:>3} {wide_msg}");
        let lines = (0..shown).map(line).collect();
        Self { screen, total, lines, gave_up: 0.into(), errors: 0.into() }
    }

    /// Says what a driver is on.
    pub fn show(&self, driver: usize, label: impl FnOnce() -> String) {
        if let Some(line) = self.lines.get(driver) {
            line.reset_elapsed();
            line.set_message(label());
        }
    }

    /// An input has turned out to need this many rows.
    pub fn expect(&self, rows: usize) {
        match rows {
            0 => self.total.dec_length(1),
            1 => {}
            _ => self.total.inc_length(rows as u64 - 1),
        }
    }

    pub fn count(&self, row: &Row) {
        self.total.inc(1);
        if row.status.exit() == Exit::Limit {
            self.gave_up.fetch_add(1, Relaxed);
        } else if row.status == Status::Error && self.errors.fetch_add(1, Relaxed) < MOST_ERRORS {
            let message = printable(row.message.as_deref().unwrap_or_default());
            self.screen.suspend(|| note!("error: {}: {message}", row.label()));
        }
    }

    /// The rows that were never finished.
    pub fn left(&self) -> usize {
        self.total.length().unwrap_or_default().saturating_sub(self.total.position()) as usize
    }

    /// Runs the batch, with a plain line at each `interval`, and then clears the bars.
    pub fn logging(&self, interval: Option<Duration>, batch: impl FnOnce()) {
        std::thread::scope(|scope| {
            let (_alive, ended) = mpsc::channel::<()>();
            if let Some(interval) = interval {
                scope.spawn(move || {
                    while ended.recv_timeout(interval) == Err(RecvTimeoutError::Timeout) {
                        let line = self.line();
                        self.screen.suspend(|| note!("{line}"));
                    }
                });
            }
            batch();
        });
        self.lines.iter().chain([&self.total]).for_each(ProgressBar::abandon);
        _ = self.screen.clear();
    }

    fn line(&self) -> String {
        let (done, left) = (self.total.position(), self.left() as u64);
        let elapsed = self.total.elapsed().as_secs_f64();
        let figures = [done, done + left, self.gave_up.load(Relaxed), self.errors.load(Relaxed)];
        let [finished, all, gave_up, errors] = figures.map(count);
        let estimate = match done {
            0 => String::new(),
            _ => format!(", about {} left", seconds(elapsed / done as f64 * left as f64)),
        };
        format!(
            "{finished}/{all} done ({gave_up} gave up, {errors} failed), {} so far{estimate}",
            seconds(elapsed)
        )
    }
}
