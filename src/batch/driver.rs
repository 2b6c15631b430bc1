//! Shares the rows among the threads.
//!
//! Each driver takes one input at a time, and invites the others to an input with many rows. A
//! driver with nothing to do lends its core to the searches that are still running. The caller's
//! thread watches them.
//!
//! A row gets a second try for two reasons. One that has given way to easier ones goes to the back of the
//! queue. And one that ran out of memory beside others is run alone at the end.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, SyncSender};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::Event;
use super::discover::Entry;
use super::entrant::Entrant;
use super::job::{Job, Model, Run, Wanted};
use super::queue::Queue;
use super::runs::Runs;
use super::solver::{Solver, Turn, guarded};
use super::tasks::Task;
use super::watch::{Search, watch};
use crate::answer::{Answer, Question, Status, file_cell};
use crate::limits::locked;
use crate::summary::{Found, Reading};
use crate::{Error, Limits, Progress};

/// Under a time limit this short, starting a row again would cost more than waiting for it.
const SHORT_LIMIT: Duration = Duration::from_secs(4);
/// Others are to blame for a lack of memory once they hold one part in this many of it.
const HEAVY_SHARE: u64 = 64;

enum Work<'a> {
    /// An input, and in a second try the only rows that are wanted of it.
    Read(&'a Entry, Option<Wanted>),
    Join(Arc<Job<'a>>),
}

/// An input's rows that ran out of memory beside others. No rows means the input itself did.
type Crowded<'a> = BTreeMap<&'a Path, (&'a Entry, Option<Wanted>)>;

struct Drivers<'a, 'b> {
    run: &'a Run<'a>,
    queue: Queue<Work<'a>>,
    count: usize,
    /// `None` once rows are run alone.
    crowded: Option<Mutex<Crowded<'a>>>,
    heavy_rows: AtomicUsize,
    /// The questions that several entrants have been asked.
    contests: AtomicUsize,
    searches: &'b [Mutex<Option<Search<'a>>>],
    failures: SyncSender<Answer>,
}

/// A row that is being answered. It is large, and so is handed on in a box.
struct Attempt<'a> {
    entrant: &'a Entrant,
    row: Answer,
    found: Option<Found>,
    runs: Runs,
}

/// Answers one group of inputs after the other.
pub(super) fn drive<'a>(run: &'a Run, groups: &[Vec<&'a Entry>], on_event: &mut dyn FnMut(Event)) {
    let (failures, failed) = mpsc::sync_channel(64);
    let searches: &Vec<_> = &(0..run.monitor.drivers()).map(|_| Mutex::new(None)).collect();
    on_event(Event::Progress(&run.monitor.snapshot()));
    std::thread::scope(|scope| {
        let spawned = std::thread::Builder::new().spawn_scoped(scope, move || {
            for inputs in groups {
                answer_all(run, inputs, searches, failures.clone());
                run.frontier.iter().for_each(|frontier| frontier.end_size());
            }
        });
        spawned.err().into_iter().for_each(|error| run.journal.fail(error));
        // If `on_event` panics, `failed` is dropped, and no driver waits to be heard.
        watch(run, searches, failed, on_event);
    });
}

fn answer_all<'a>(
    run: &'a Run,
    inputs: &[&'a Entry],
    searches: &[Mutex<Option<Search<'a>>>],
    failures: SyncSender<Answer>,
) {
    let queue = Queue::new(inputs.iter().map(|entry| Work::Read(entry, None)));
    let (count, crowded) = (run.monitor.drivers(), Some(Mutex::default()));
    let (heavy_rows, contests) = Default::default();
    let together = Drivers { run, queue, count, crowded, heavy_rows, contests, searches, failures };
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

impl<'a> Drivers<'a, '_> {
    fn serve(&self, driver: usize) {
        self.queue.serve(|work| {
            let _occupied = self.run.limits.occupy();
            let job = match work {
                _ if self.run.limits.check().is_err() => None,
                Work::Read(entry, only) => self.read(entry, only, driver),
                Work::Join(job) => Some(job),
            };
            job.inspect(|job| self.answer_job(job, driver));
            self.run.monitor.end(driver);
        });
    }

    fn read(&self, entry: &'a Entry, only: Option<Wanted>, driver: usize) -> Option<Arc<Job<'a>>> {
        let (run, heavy_before) = (self.run, self.heavy_rows.load(Relaxed));
        let (earlier, file) = (&run.journal.earlier, file_cell(&entry.path));
        let mut row = Answer { file, ..Answer::new(Question::default(), &run.limits) };
        run.monitor.begin(driver, &row, None, None);
        match guarded(&mut row, |row| Job::read(run, entry, row)) {
            Some(Ok(mut job)) => {
                let (input_hash, is_drawn_maze) = (Some(job.origin.input_hash), job.is_drawn_maze);
                earlier.note_read(&row.file, Reading { input_hash, is_drawn_maze });
                // A list may have an earlier row for lacking this maze.
                let of_list = Reading { input_hash: None, is_drawn_maze: false };
                entry.lists.iter().for_each(|list| earlier.note_read(&file_cell(list), of_list));
                let tasks = only.as_ref().map_or(job.tasks.all.len(), Wanted::len);
                match only {
                    Some(_) => _ = run.monitor.counts.put_off.fetch_sub(tasks as u64, Relaxed),
                    None => run.monitor.expect(tasks),
                }
                job.only = only;
                let job = Arc::new(job);
                if tasks.min(self.count) > 1 {
                    self.queue.push_front(
                        (1..tasks.min(self.count)).map(|_| Work::Join(Arc::clone(&job))),
                    );
                }
                return Some(job);
            }
            Some(Err(error)) if entry.is_stray(&error) && !earlier.has_read(&row.file) => {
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
        only: Option<Wanted>,
        row: Answer,
        is_bad: bool,
        heavy_before: usize,
    ) {
        let Run { journal, monitor, entrants, .. } = self.run;
        if self.is_crowded(&row, heavy_before) {
            self.run_alone_later(entry, only);
        } else if let Some(wanted) = only {
            // Its other rows have been recorded, and so the failure is that of these.
            monitor.counts.put_off.fetch_sub(wanted.len() as u64, Relaxed);
            for (question, entrant) in wanted {
                let Ok(query) = question.parse();
                self.record_failure(Answer { query, ..row.clone() }, &entrants[entrant], false);
            }
        } else if is_bad || !journal.earlier.has_read(&row.file) {
            journal
                .earlier
                .note_read(&row.file, Reading { input_hash: None, is_drawn_maze: false });
            entrants.iter().for_each(|entrant| self.record_failure(row.clone(), entrant, true));
        } else if row.status == Status::Error {
            locked(&monitor.tally).unread += 1;
            entrants.iter().for_each(|_| monitor.count(&row));
            _ = self.failures.send(row);
        }
    }

    /// An earlier row for the question stands against it, unless the input `has_changed`.
    fn record_failure(&self, mut row: Answer, entrant: &Entrant, has_changed: bool) {
        row.threads = Some(entrant.limits.thread_count() as u32);
        entrant.sign(&mut row);
        match self.run.journal.earlier.find(&row, self.run.batch.times_threads()) {
            Ok(mut found) => {
                found.iter_mut().for_each(|found| found.is_outdated &= has_changed);
                self.record(row, found, |_| {});
            }
            Err(error) => self.run.journal.fail(error),
        }
    }

    /// No `rows` means all that the input has.
    fn run_alone_later(&self, entry: &'a Entry, rows: Option<Wanted>) {
        let Some(mut crowded) = self.crowded.as_ref().map(locked) else { return };
        let again = crowded.entry(&entry.path).or_insert((entry, Some(Wanted::new())));
        match (&mut again.1, rows) {
            (Some(only), Some(more)) => only.extend(more),
            (only, _) => *only = None,
        }
    }

    fn answer_job(&self, job: &Arc<Job<'a>>, driver: usize) {
        let mut solver = Solver::new(job);
        let claims = std::iter::repeat_with(|| job.claim()).take_while(|group| !group.is_empty());
        let tasks = claims.flatten().map(|index| &job.tasks.all[index]);
        for task in tasks.take_while(|_| self.run.limits.check().is_ok()) {
            let wanted = self.run.entrants.iter().filter(|entrant| job.wants(task, entrant));
            let mut open: Vec<_> = wanted.filter_map(|it| self.attempt(job, task, it)).collect();
            // The entrants take turns run by run, and each is first as often as the others. So a machine
            // that drifts favours none.
            let mut first = if open.len() > 1 { self.contests.fetch_add(1, Relaxed) } else { 0 };
            solver.begin_task();
            while let Some(count) = Some(open.len()).filter(|&count| count > 0) {
                open.rotate_left(std::mem::replace(&mut first, 1) % count);
                let run_once = |it| self.run_once(job, task, it, &mut solver, driver);
                open = open.into_iter().filter_map(run_once).collect();
            }
        }
    }

    /// `None` if the earlier row stands, or the row is skipped.
    fn attempt(&self, job: &Job, task: &Task, entrant: &'a Entrant) -> Option<Box<Attempt<'a>>> {
        let Run { journal, monitor, frontier, batch, .. } = self.run;
        let mut row = job.blank(task, entrant);
        let found = job.earlier(task, entrant, &row).map_err(|error| journal.fail(error)).ok()?;
        match found {
            Some(found) if !found.is_outdated && job.stands(task, entrant, &found.answer) => {
                frontier.iter().for_each(|frontier| frontier.note(entrant, &found.answer));
                monitor.keep(found.answer.threads != row.threads);
                journal.keep(found, |row| job.place(task, row));
            }
            _ if frontier
                .as_ref()
                .is_some_and(|it| it.skips(entrant, job.described(task, &mut row))) =>
            {
                self.record(row, found, |row| job.place(task, row));
            }
            _ => {
                return Some(Box::new(Attempt {
                    entrant,
                    row,
                    found,
                    runs: Runs::new(batch.repeat),
                }));
            }
        }
        None
    }

    /// Returns the attempt if it is to be run again. Otherwise its row is recorded, or put off.
    fn run_once<'j>(
        &self,
        job: &'j Arc<Job<'a>>,
        task: &Task,
        mut attempt: Box<Attempt<'a>>,
        solver: &mut Solver<'j>,
        driver: usize,
    ) -> Option<Box<Attempt<'a>>> {
        let Run { journal, monitor, frontier, .. } = self.run;
        let Attempt { entrant, ref mut row, ref found, ref mut runs } = *attempt;
        if !runs.has_begun() && self.run.limits.check().is_err() {
            return None;
        }
        let saved = job.only.as_ref().and_then(|_| journal.saved(row));
        let old =
            saved.as_ref().or(found.as_ref().filter(|it| !it.is_outdated).map(|it| &it.answer));
        let heavy_before = self.heavy_rows.load(Relaxed);
        let limits = self.begin(job, task, entrant, row, driver);
        let mut latest =
            if runs.has_begun() { job.blank(task, entrant) } else { std::mem::take(row) };
        let turn = Turn { task, entrant, is_first: !runs.has_begun(), limits: &limits };
        if guarded(&mut latest, |it| solver.answer(turn, old, it)).is_none() {
            *solver = Solver::new(job);
        }
        *locked(&self.searches[driver]) = None;
        if runs.add(row, latest) {
            return Some(attempt);
        }

        let Attempt { row, found, .. } = *attempt;
        let has_given_way = row.status == Status::Interrupted && self.run.limits.check().is_ok();
        if has_given_way || self.is_crowded(&row, heavy_before) {
            let only = Some([(job.question(task).to_string(), entrant.number)].into());
            monitor.counts.put_off.fetch_add(1, Relaxed);
            if entrant.program.is_none() {
                journal.save(Answer { status: Status::Interrupted, ..row }, found);
            }
            match has_given_way {
                true => self.queue.push_back(Work::Read(job.entry, only)),
                false => self.run_alone_later(job.entry, only),
            }
        } else {
            frontier.iter().for_each(|frontier| frontier.note(entrant, &row));
            self.record(row, found, |row| job.place(task, row));
        }
        None
    }

    /// Says what a driver is on, and returns that row's limits.
    fn begin(
        &self,
        job: &Arc<Job<'a>>,
        task: &Task,
        entrant: &'a Entrant,
        row: &Answer,
        driver: usize,
    ) -> Limits {
        let Run { batch, entrants, monitor, .. } = self.run;
        let is_puzzle = !matches!(job.model, Model::Maze(_));
        let may_give_way = is_puzzle
            && job.only.is_none()
            && batch.repeat.is_none()
            && entrants.len() == 1
            && self.crowded.is_some()
            && entrant.limits.time.is_none_or(|it| it > SHORT_LIMIT);
        let (progress, switch) = (Progress::new(), entrant.limits.cancel.child());
        let limits = entrant.limits.clone().progress(progress.clone()).cancel(switch.clone());
        let is_search = is_puzzle && entrant.program.is_none();
        // Maps and `--hardest` count their rounds in the same figures, which are then no bounds.
        let asked = &batch.puzzle_question;
        if is_search && batch.csv.is_some() && asked.visualize.is_none() && !asked.hardest {
            let (job, progress, started) = (Arc::clone(job), progress.clone(), limits.now());
            let search = Search { job, task: *task, entrant, progress, started, bounds: (0, None) };
            *locked(&self.searches[driver]) = Some(search);
        }
        monitor.begin(driver, row, is_search.then_some(progress), may_give_way.then_some(switch));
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

    /// `place` notes where this run has found the question, on a row that may come from the earlier one.
    fn record(&self, row: Answer, replaced: Option<Found>, place: impl FnOnce(&mut Answer)) {
        let Run { monitor, journal, outputs, .. } = self.run;
        monitor.count(&row);
        if row.status == Status::Error {
            _ = self.failures.send(row.clone());
        }
        let was_proven = row.status.is_proven();
        if journal.record(row, replaced, place) && !was_proven && outputs.is_some() {
            locked(&monitor.tally).unprinted += 1;
        }
    }
}
