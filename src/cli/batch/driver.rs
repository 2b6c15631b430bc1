//! Shares the rows among the threads.
//!
//! Each driver takes one input at a time, and invites the others to an input with many rows. A
//! driver with nothing to do lends its core to the searches that are still running.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::discover::Entry;
use super::queue::Queue;
use super::sheet::Sheet;
use super::work::{Desk, guarded};
use super::{Run, locked};
use crate::cli::machine::INTERRUPT;
use crate::cli::summary::{Row, Status};

/// Others are to blame for a lack of memory once they hold one part in this many of it.
const HEAVY_SHARE: u64 = 64;

enum Task<'a> {
    /// An input, and in a second try the only queries that are wanted of it.
    Read(&'a Entry, Option<HashSet<String>>),
    Join(Arc<Sheet<'a>>),
}

/// An input's rows that ran out of memory beside others. No queries means the input itself did.
struct Crowded<'a> {
    entry: &'a Entry,
    queries: Option<HashSet<String>>,
}

struct Shift<'a> {
    run: &'a Run<'a>,
    queue: Queue<Task<'a>>,
    drivers: usize,
    /// `None` in the second try.
    crowded: Option<Mutex<BTreeMap<&'a Path, Crowded<'a>>>>,
    heavy_rows: AtomicUsize,
}

pub fn drive<'a>(run: &'a Run, inputs: &'a [Entry], drivers: usize) {
    let queue = Queue::new(inputs.iter().map(|entry| Task::Read(entry, None)));
    let first =
        Shift { run, queue, drivers, crowded: Some(Mutex::default()), heavy_rows: 0.into() };
    std::thread::scope(|scope| {
        for driver in 1..drivers {
            let first = &first;
            // If the system refuses a thread, the others do its share.
            _ = std::thread::Builder::new().spawn_scoped(scope, move || first.serve(driver));
        }
        first.serve(0);
    });
    let crowded =
        first.crowded.iter().flat_map(|it| std::mem::take(&mut *locked(it)).into_values());
    let queue = Queue::new(crowded.map(|Crowded { entry, queries }| Task::Read(entry, queries)));
    Shift { run, queue, drivers: 1, crowded: None, heavy_rows: 0.into() }.serve(0);
}

impl<'a> Shift<'a> {
    fn serve(&self, driver: usize) {
        self.queue.serve(|task| {
            let _occupied = self.run.resources.shared.occupy();
            let sheet = match task {
                _ if INTERRUPT.is_cancelled() => None,
                Task::Read(entry, only) => self.read(entry, only.as_ref(), driver),
                Task::Join(sheet) => Some(sheet),
            };
            sheet.inspect(|sheet| self.answer(sheet, driver));
            self.run.progress.show(driver, String::new);
        });
    }

    fn read(
        &self,
        entry: &'a Entry,
        only: Option<&HashSet<String>>,
        driver: usize,
    ) -> Option<Arc<Sheet<'a>>> {
        let run = self.run;
        if self.crowded.is_none() {
            self.wait_for_memory();
        }
        let mut row = Row::new(&entry.path, &run.resources, run.arguments.mode());
        run.progress.show(driver, || row.label());
        let heavy_before = self.heavy_rows.load(Relaxed);
        let read =
            |row: &mut Row| Sheet::read(entry, run, row).map_err(|error| row.fail(&error)).ok();
        let Some(sheet) = guarded(&mut row, read).flatten() else {
            if run.earlier.gives_way_to(&row) {
                self.record(entry, row, heavy_before);
            }
            return None;
        };
        let left = match only {
            Some(only) => sheet.retain(|item| only.contains(&item.query)),
            None => {
                let kept = run.earlier.sift(&sheet, run);
                let left = sheet.retain(|_| true);
                run.progress.expect(left);
                run.ledger.keep(kept);
                left
            }
        };
        let sheet = Arc::new(sheet);
        if left.min(self.drivers) > 1 {
            self.queue.push((1..left.min(self.drivers)).map(|_| Task::Join(Arc::clone(&sheet))));
        }
        Some(sheet)
    }

    fn answer(&self, sheet: &Sheet<'a>, driver: usize) {
        let mut desk = Desk::new(self.run, sheet);
        let claims = std::iter::repeat_with(|| sheet.claim()).take_while(|items| !items.is_empty());
        for item in claims.flatten().take_while(|_| !INTERRUPT.is_cancelled()) {
            let mut row = Row { query: item.query.clone(), ..sheet.base.clone() };
            self.run.progress.show(driver, || row.label());
            let heavy_before = self.heavy_rows.load(Relaxed);
            if guarded(&mut row, |row| desk.answer(&item, row)).is_none() {
                desk = Desk::new(self.run, sheet);
            }
            self.record(sheet.entry, row, heavy_before);
        }
    }

    fn record(&self, entry: &'a Entry, row: Row, heavy_before: usize) {
        let Run { resources, ledger, progress, .. } = self.run;
        let heavy = resources.memory / HEAVY_SHARE;
        let is_crowded = row.status == Status::MemoryLimit
            && (self.heavy_rows.load(Relaxed) > heavy_before
                || resources.shared.memory_in_use() > heavy);
        if row.peak_bytes > Some(heavy) {
            self.heavy_rows.fetch_add(1, Relaxed);
        }
        match self.crowded.as_ref().filter(|_| is_crowded) {
            Some(crowded) => {
                let queries = row.input_hash.as_ref().map(|_| HashSet::new());
                let mut crowded = locked(crowded);
                let again = crowded.entry(&entry.path).or_insert(Crowded { entry, queries });
                again.queries.as_mut().map(|queries| queries.insert(row.query));
            }
            None => {
                progress.count(&row);
                ledger.record(row);
            }
        }
    }

    /// A search that ran out of time frees its memory in the background.
    fn wait_for_memory(&self) {
        let end = Instant::now() + Duration::from_secs(10);
        while self.run.resources.shared.memory_in_use() > 0 && Instant::now() < end {
            std::thread::sleep(Duration::from_millis(1));
        }
    }
}
