//! What the caller's thread does while the drivers work: it passes on their news, brings the summary onto
//! the disk, saves the bounds of long searches, and has a hard row give way.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::entrant::Entrant;
use super::job::{Job, Run};
use super::tasks::Task;
use super::{Event, Running, Snapshot};
use crate::answer::{Answer, Status};
use crate::limits::locked;
use crate::robots::Solution;
use crate::{Cancel, Progress};

const TICK: Duration = Duration::from_millis(100);
/// A kill or a power cut loses no more work than this.
const SAVE_EVERY: Duration = Duration::from_secs(1);
/// A row is hard once it has run for this long.
const PATIENCE: Duration = Duration::from_secs(1);
/// That time grows by this factor with each row that gives way. So if every row is hard, the work that
/// is thrown away comes to about that of ten rows, however many there are.
const PATIENCE_GROWTH: f64 = 1.1;

/// A search for a shortest solution that a driver is on.
pub(super) struct Search<'a> {
    pub job: Arc<Job<'a>>,
    pub task: Task,
    pub entrant: &'a Entrant,
    pub progress: Progress,
    pub started: Instant,
    /// The bounds that it had at the last look.
    pub bounds: (u64, Option<u64>),
}

/// Returns once the drivers have let go of the other end of `failures`. Each has a place in `searches`.
pub(super) fn watch(
    run: &Run,
    searches: &[Mutex<Option<Search>>],
    failures: Receiver<Answer>,
    on_event: &mut dyn FnMut(Event),
) {
    let (mut due, mut saved, mut patience) = (Instant::now() + TICK, Instant::now(), PATIENCE);
    loop {
        match failures.recv_timeout(due.saturating_duration_since(Instant::now())) {
            Ok(answer) => on_event(Event::Failed(&answer)),
            Err(RecvTimeoutError::Disconnected) => return,
            Err(RecvTimeoutError::Timeout) => {}
        }
        if Instant::now() < due {
            continue;
        }
        let snapshot = run.monitor.snapshot();
        run.journal.flush();
        if saved.elapsed() >= SAVE_EVERY {
            // The lock keeps a search from being saved after its row has been recorded.
            searches
                .iter()
                .for_each(|search| locked(search).iter_mut().for_each(|it| it.save(run)));
            run.journal.sync();
            saved = Instant::now();
        }
        if make_way(&snapshot, run.monitor.counts.put_off.load(Relaxed), patience) {
            patience = patience.mul_f64(PATIENCE_GROWTH);
        }
        on_event(Event::Progress(&snapshot));
        due = Instant::now() + TICK;
    }
}

impl Search<'_> {
    /// Writes the row as it would be if the search were interrupted now.
    fn save(&mut self, run: &Run) {
        let Self { job, task, entrant, progress, .. } = self;
        let time = run.limits.now().saturating_duration_since(self.started);
        let bounds = (progress.lower_bound(), progress.upper_bound());
        if time < SAVE_EVERY || bounds == std::mem::replace(&mut self.bounds, bounds) {
            return;
        }
        let Some(Ok(position)) = job.position(task) else { return };
        let must_turn = run.batch.puzzle_question.must_turn;
        let best = progress.best().and_then(|moves| moves.parse::<Solution>().ok());
        let mut row = job.blank(task, entrant);
        row.describe(&position);
        row.status = Status::Interrupted;
        row.solution = best.filter(|best| position.check(best, must_turn).is_ok());
        row.lower_bound = Some(bounds.0.into());
        row.upper_bound = row.solution.as_ref().map(|best| (best.len() as u64).into());
        (row.seconds, row.states) = (Some(time), Some(progress.states()));
        match job.earlier(task, entrant, &row) {
            Ok(found) => run.journal.save(row, found),
            Err(error) => run.journal.fail(error),
        }
    }
}

/// If every driver is on a hard row while others wait, the youngest is asked to give way. Tells whether
/// one was.
fn make_way(
    Snapshot { running, done, total, .. }: &Snapshot,
    put_off: u64,
    patience: Duration,
) -> bool {
    let is_hard = |row: &Option<Running>| row.as_ref().is_some_and(|it| it.age > patience);
    if !running.iter().all(is_hard) || done + put_off + running.len() as u64 >= *total {
        return false;
    }
    let switches =
        running.iter().flatten().filter_map(|row| Some((row.started, row.give_way.as_ref()?)));
    let youngest = switches.max_by_key(|&(started, _)| started).map(|(_, switch)| switch);
    youngest.filter(|switch| !switch.is_cancelled()).map(Cancel::cancel).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hard_row_gives_way_once_and_only_past_the_patience() {
        let (started, age, switch) = (Instant::now(), 5 * PATIENCE, Cancel::new());
        let row =
            Running { label: String::new(), started, age, progress: None, give_way: Some(switch) };
        let now = &Snapshot { running: vec![Some(row)], total: 100, ..Snapshot::default() };
        assert!(!make_way(now, 0, PATIENCE.mul_f64(PATIENCE_GROWTH.powi(90))));
        assert!(!make_way(now, 99, PATIENCE));
        assert!(make_way(now, 0, PATIENCE));
        assert!(!make_way(now, 0, PATIENCE));
    }
}
