//! Shares the rows among the threads.
//!
//! Each driver takes one input at a time, and invites the others to an input with many rows. A
//! driver with nothing to do lends its core to the searches that are still running. The caller's
//! thread watches them.
//!
//! A row gets a second try for two reasons. If every driver is on a hard row while others wait, the
//! youngest gives way, and goes to the back of the queue. And one that ran out of memory beside
//! others is run alone at the end.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::discover::Entry;
use super::earlier::Found;
use super::job::{Job, Model, Run};
use super::queue::Queue;
use super::solver::{Solver, guarded};
use super::tasks::Task;
use super::{Event, Running, Snapshot};
use crate::answer::{Answer, Status};
use crate::limits::locked;
use crate::{Cancel, Error, Progress};

const TICK: Duration = Duration::from_millis(100);
/// A row is hard once it has run for this long.
const PATIENCE: Duration = Duration::from_secs(1);
/// That time grows by this factor with each row that gives way. So if every row is hard, the work that
/// is thrown away comes to about that of ten rows, however many there are.
const PATIENCE_GROWTH: f64 = 1.1;
/// Under a time limit of a few times that, starting again would cost more than waiting.
const SHORT_LIMIT: Duration = Duration::from_secs(4);
/// Others are to blame for a lack of memory once they hold one part in this many of it.
const HEAVY_SHARE: u64 = 64;

enum Work<'a> {
    /// An input, and in a second try the only questions that are wanted of it.
    Read(&'a Entry, Option<HashSet<String>>),
    Join(Arc<Job<'a>>),
}

/// An input's rows that ran out of memory beside others. No questions means the input itself did.
type Crowded<'a> = BTreeMap<&'a Path, (&'a Entry, Option<HashSet<String>>)>;

struct Drivers<'a> {
    run: &'a Run<'a>,
    queue: Queue<Work<'a>>,
    count: usize,
    /// `None` once rows are run alone.
    crowded: Option<Mutex<Crowded<'a>>>,
    heavy_rows: AtomicUsize,
    failures: SyncSender<Answer>,
}

pub(super) fn drive(run: &Run, inputs: &[Entry], on_event: &mut dyn FnMut(Event)) {
    let (failures, failed) = mpsc::sync_channel(64);
    on_event(Event::Progress(&run.monitor.snapshot()));
    std::thread::scope(|scope| {
        let spawned =
            std::thread::Builder::new().spawn_scoped(scope, || answer_all(run, inputs, failures));
        spawned.err().into_iter().for_each(|error| run.journal.fail(error));
        // If `on_event` panics, this is dropped, and no driver waits to be heard.
        let (failed, mut due, mut patience) = (failed, Instant::now() + TICK, PATIENCE);
        loop {
            match failed.recv_timeout(due.saturating_duration_since(Instant::now())) {
                Ok(answer) => on_event(Event::Failed(&answer)),
                Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) => {}
            }
            if Instant::now() >= due {
                let snapshot = run.monitor.snapshot();
                run.journal.flush();
                if make_way(&snapshot, run.monitor.counts.put_off.load(Relaxed), patience) {
                    patience = patience.mul_f64(PATIENCE_GROWTH);
                }
                on_event(Event::Progress(&snapshot));
                due = Instant::now() + TICK;
            }
        }
    });
}

/// Tells whether a row was asked to give way.
fn make_way(
    Snapshot { running, done, total, .. }: &Snapshot,
    put_off: u64,
    patience: Duration,
) -> bool {
    let is_hard =
        |row: &Option<Running>| row.as_ref().is_some_and(|it| it.started.elapsed() > patience);
    if !running.iter().all(is_hard) || done + put_off + running.len() as u64 >= *total {
        return false;
    }
    let switches =
        running.iter().flatten().filter_map(|row| Some((row.started, row.give_way.as_ref()?)));
    let youngest = switches.max_by_key(|&(started, _)| started).map(|(_, switch)| switch);
    youngest.filter(|switch| !switch.is_cancelled()).map(Cancel::cancel).is_some()
}

fn answer_all<'a>(run: &'a Run, inputs: &'a [Entry], failures: SyncSender<Answer>) {
    let queue = Queue::new(inputs.iter().map(|entry| Work::Read(entry, None)));
    let (count, crowded) = (run.monitor.drivers(), Some(Mutex::default()));
    let together = Drivers { run, queue, count, crowded, heavy_rows: 0.into(), failures };
    std::thread::scope(|scope| {
        for driver in 1..count {
            let together = &together;
            // If the system refuses a thread, the others do its share.
            _ = std::thread::Builder::new().spawn_scoped(scope, move || together.serve(driver));
        }
        together.serve(0);
    });
    let crowded =
        together.crowded.iter().flat_map(|it| std::mem::take(&mut *locked(it)).into_values());
    let queue = Queue::new(crowded.map(|(entry, only)| Work::Read(entry, only)));
    Drivers { queue, count: 1, crowded: None, ..together }.serve(0);
}

impl<'a> Drivers<'a> {
    fn serve(&self, driver: usize) {
        self.queue.serve(|work| {
            let _occupied = self.run.limits.occupy();
            let job = match work {
                _ if self.run.limits.check().is_err() => None,
                Work::Read(entry, only) => self.read(entry, only, driver),
                Work::Join(job) => Some(job),
            };
            job.inspect(|job| self.answer_job(job, driver));
            self.run.monitor.set_running(driver, None);
        });
    }

    fn read(
        &self,
        entry: &'a Entry,
        only: Option<HashSet<String>>,
        driver: usize,
    ) -> Option<Arc<Job<'a>>> {
        let (run, heavy_before) = (self.run, self.heavy_rows.load(Relaxed));
        let mut row = run.blank(entry);
        let running =
            Running { label: row.label(), started: Instant::now(), progress: None, give_way: None };
        run.monitor.set_running(driver, Some(running));
        match guarded(&mut row, |row| Job::read(run, entry, row)) {
            Some(Ok(mut job)) => {
                run.earlier.note_read(&row.file, Some(job.origin.input_hash));
                let rows = only.as_ref().map_or(job.tasks.all.len(), HashSet::len);
                match only {
                    Some(_) => _ = run.monitor.counts.put_off.fetch_sub(rows as u64, Relaxed),
                    None => run.monitor.expect(rows),
                }
                job.only = only;
                let job = Arc::new(job);
                if rows.min(self.count) > 1 {
                    self.queue.push_front(
                        (1..rows.min(self.count)).map(|_| Work::Join(Arc::clone(&job))),
                    );
                }
                return Some(job);
            }
            Some(Err(error)) if entry.is_stray(&error) && !run.earlier.has_read(&row.file) => {
                run.monitor.skip(row.file);
            }
            Some(Err(error)) => {
                row.fail(&error);
                let is_bad = matches!(error, Error::Invalid(_));
                self.record_unread(entry, only, row, is_bad, heavy_before);
            }
            None => self.record_unread(entry, only, row, false, heavy_before),
        }
        None
    }

    /// A file that `is_bad` has changed. One that is only missing or too large keeps its rows.
    fn record_unread(
        &self,
        entry: &'a Entry,
        only: Option<HashSet<String>>,
        row: Answer,
        is_bad: bool,
        heavy_before: usize,
    ) {
        let Run { earlier, monitor, .. } = self.run;
        if self.is_crowded(&row, heavy_before) {
            self.run_alone_later(entry, only);
        } else if let Some(questions) = only {
            // Its other rows have been recorded, and so the failure is that of these.
            monitor.counts.put_off.fetch_sub(questions.len() as u64, Relaxed);
            for Ok(query) in questions.iter().map(|question| question.parse()) {
                self.record_failure(Answer { query, ..row.clone() }, true);
            }
        } else if is_bad || !earlier.has_read(&row.file) {
            earlier.note_read(&row.file, None);
            self.record_failure(row, false);
        } else if row.status == Status::Error {
            monitor.counts.unread.fetch_add(1, Relaxed);
            monitor.count(&row);
            _ = self.failures.send(row);
        }
    }

    /// An earlier row for the question stands against it only if that `is_current`.
    fn record_failure(&self, row: Answer, is_current: bool) {
        match self.run.earlier.find(&row.key()) {
            Ok(mut found) => {
                found.iter_mut().filter(|_| !is_current).for_each(|it| it.answer.input_hash = None);
                self.record(row, found, |_| {});
            }
            Err(error) => self.run.journal.fail(error),
        }
    }

    /// No `questions` means all that the input has.
    fn run_alone_later(&self, entry: &'a Entry, questions: Option<HashSet<String>>) {
        let Some(mut crowded) = self.crowded.as_ref().map(locked) else { return };
        let again = crowded.entry(&entry.path).or_insert((entry, Some(HashSet::new())));
        match (&mut again.1, questions) {
            (Some(only), Some(more)) => only.extend(more),
            (only, _) => *only = None,
        }
    }

    fn answer_job(&self, job: &Job<'a>, driver: usize) {
        let mut solver = Solver::new(self.run, job);
        let claims = std::iter::repeat_with(|| job.claim()).take_while(|group| !group.is_empty());
        let tasks = claims.flatten().map(|index| &job.tasks.all[index]);
        let is_wanted = |task: &&Task| {
            job.only.as_ref().is_none_or(|it| it.contains(&job.question(task).to_string()))
        };
        for task in tasks.take_while(|_| self.run.limits.check().is_ok()).filter(is_wanted) {
            let mut row = job.blank(task);
            let found = solver.earlier(task, &row).map_err(|error| self.run.journal.fail(error));
            let Ok(found) = found else { return };
            let old =
                found.as_ref().map(|it| &it.answer).filter(|old| old.input_hash == row.input_hash);
            if old.is_some_and(|old| solver.stands(task, old)) {
                found.into_iter().for_each(|found| self.keep(job, task, found));
                continue;
            }
            let (limits, heavy_before) =
                (self.begin(job, &row, driver), self.heavy_rows.load(Relaxed));
            if guarded(&mut row, |row| solver.answer(task, old, &limits, row)).is_none() {
                solver = Solver::new(self.run, job);
            }
            let this_question = || Some([job.question(task).to_string()].into());
            if row.status == Status::Interrupted && self.run.limits.check().is_ok() {
                self.run.monitor.counts.put_off.fetch_add(1, Relaxed);
                self.queue.push_back(Work::Read(job.entry, this_question()));
            } else if self.is_crowded(&row, heavy_before) {
                self.run.monitor.counts.put_off.fetch_add(1, Relaxed);
                self.run_alone_later(job.entry, this_question());
            } else {
                self.record(row, found, |row| job.place(task, row));
            }
        }
    }

    /// Says what a driver is on, and returns that row's limits.
    fn begin(&self, job: &Job, row: &Answer, driver: usize) -> crate::Limits {
        let shared = &self.run.limits;
        let is_puzzle = !matches!(job.model, Model::Maze(_));
        let may_give_way = is_puzzle
            && job.only.is_none()
            && self.run.batch.repeat.is_none()
            && self.crowded.is_some()
            && shared.time.is_none_or(|it| it > SHORT_LIMIT);
        let (progress, switch) = (Progress::new(), shared.cancel.child());
        let limits = shared.clone().progress(progress.clone()).cancel(switch.clone());
        let (progress, give_way) = (is_puzzle.then_some(progress), may_give_way.then_some(switch));
        self.run.monitor.set_running(
            driver,
            Some(Running { label: row.label(), started: Instant::now(), progress, give_way }),
        );
        limits
    }

    fn is_crowded(&self, row: &Answer, heavy_before: usize) -> bool {
        let heavy = self.run.limits.stated_memory().unwrap_or(u64::MAX) / HEAVY_SHARE;
        let had_company =
            self.heavy_rows.load(Relaxed) > heavy_before || self.run.limits.memory_in_use() > heavy;
        if row.peak_bytes > Some(heavy) {
            self.heavy_rows.fetch_add(1, Relaxed);
        }
        row.status == Status::MemoryLimit && had_company && self.count > 1
    }

    fn keep(&self, job: &Job, task: &Task, found: Found) {
        let mut row = self.run.earlier.take(found);
        job.place(task, &mut row);
        self.run.monitor.counts.kept.fetch_add(1, Relaxed);
        self.run.journal.record(row, false);
    }

    /// `place` notes where this run has found the question, on a row that may come from the earlier one.
    fn record(&self, mut row: Answer, replaced: Option<Found>, place: impl FnOnce(&mut Answer)) {
        let Run { earlier, monitor, journal, outputs, .. } = self.run;
        monitor.count(&row);
        if row.status == Status::Error {
            _ = self.failures.send(row.clone());
        }
        if let Some(found) = replaced {
            let was_proven = row.status.is_proven();
            let mut old = earlier.take(found);
            if old.input_hash.is_some() && !old.has_other_input(&row) {
                row = old.merge(row);
            } else {
                row.user_cells = std::mem::take(&mut old.user_cells);
                journal.drop_row(&old);
            }
            place(&mut row);
            if row.status.is_proven() && !was_proven && outputs.is_some() {
                monitor.counts.unprinted.fetch_add(1, Relaxed);
            }
        }
        journal.record(row, true);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hard_row_gives_way_once_and_only_past_the_patience() {
        let (started, switch) = (Instant::now() - 5 * PATIENCE, Cancel::new());
        let row = Running { label: String::new(), started, progress: None, give_way: Some(switch) };
        let now = &Snapshot { running: vec![Some(row)], total: 100, ..Snapshot::default() };
        assert!(!make_way(now, 0, PATIENCE.mul_f64(PATIENCE_GROWTH.powi(90))));
        assert!(!make_way(now, 99, PATIENCE));
        assert!(make_way(now, 0, PATIENCE));
        assert!(!make_way(now, 0, PATIENCE));
    }
}
