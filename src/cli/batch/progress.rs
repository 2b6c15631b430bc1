//! Shows how far a batch is: bars on a terminal, and plain lines for a log.

use std::time::Duration;

use crate::answer::Answer;
use crate::batch::{Running, Snapshot};
use crate::units::{count, printable, time};
use indicatif::{MultiProgress, ProgressBar};

use crate::cli::progress::{Ticker, figures, park_cursor, styled};

/// Threads beyond this many get no line of their own on a terminal.
const MOST_LINES: usize = 16;
/// Errors beyond this many are only in the summary.
const MOST_ERRORS: u64 = 20;

const LONG: Duration = Duration::from_secs(5);

pub struct Screen {
    bars: MultiProgress,
    total: ProgressBar,
    lines: Vec<ProgressBar>,
    log: Ticker,
    errors: u64,
    /// Given once, when a row has run for long.
    advice: Option<&'static str>,
}

impl Screen {
    pub fn new(interval: Option<Duration>, advice: Option<&'static str>) -> Self {
        let bars = MultiProgress::new();
        let total = bars.add(styled(ProgressBar::no_length(), "{wide_bar} {msg}"));
        Self { bars, total, lines: Vec::new(), log: Ticker::new(interval), errors: 0, advice }
    }

    pub fn show(&mut self, now: &Snapshot) {
        let slow = || now.running.iter().flatten().filter(|row| row.age > LONG);
        if let Some(advice) = self.advice.take_if(|_| slow().next().is_some()) {
            let rows: String = slow().map(|row| format!("  {}\n", running(row))).collect();
            self.bars.suspend(|| note!("note: still running:\n{rows}{advice}"));
        }
        if self.log.is_due() {
            let rows = now.running.iter().flatten().map(|row| format!("\n  {}", running(row)));
            self.bars.suspend(|| note!("{}{}", total(now), rows.collect::<String>()));
        }
        if self.bars.is_hidden() {
            return;
        }
        let line = || self.bars.add(styled(ProgressBar::new_spinner(), "{wide_msg}"));
        self.lines.resize_with(now.running.len().min(MOST_LINES), line);
        for (line, row) in self.lines.iter().zip(&now.running) {
            line.set_message(row.as_ref().map(running).unwrap_or_default());
        }
        self.total.set_length(now.total);
        self.total.set_position(now.done);
        self.total.set_message(total(now));
        park_cursor();
    }

    pub fn show_error(&mut self, answer: &Answer) {
        self.errors += 1;
        if self.errors <= MOST_ERRORS {
            let message = printable(answer.message.as_deref().unwrap_or_default());
            self.bars.suspend(|| note!("error: {}: {message}", answer.label()));
        }
    }

    pub fn clear(&mut self) {
        if !self.total.is_finished() {
            self.lines.iter().chain([&self.total]).for_each(ProgressBar::finish_and_clear);
            _ = self.bars.clear();
        }
    }
}

fn total(now: &Snapshot) -> String {
    let [done, all, gave_up, failed] = [now.done, now.total, now.gave_up, now.failed].map(count);
    let left =
        now.time_left().map(|left| format!(", about {} left", time(left))).unwrap_or_default();
    format!(
        "{done}/{all} done ({gave_up} gave up, {failed} failed), {} so far{left}",
        time(now.elapsed)
    )
}

fn running(Running { label, age, progress, .. }: &Running) -> String {
    let figures = progress.as_ref().map(|progress| figures(progress, *age));
    format!("{label}: {}", figures.unwrap_or_else(|| time(*age)))
}
