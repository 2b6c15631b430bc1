//! One run from start to end: the checks that come first, the work, and the summary.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::Instant;

use super::expect::Expected;
use super::job::Run;
use super::journal::Journal;
use super::monitor::Monitor;
use super::outputs::Outputs;
use super::rival::Program;
use super::tasks::Tasks;
use super::{Batch, Event, Tally, discover, driver};
use crate::answer::{Answer, path_in_cell};
use crate::summary::TraceFile;
use crate::text::is_formula;
use crate::{Content, Destination, Error, Fault, Limits};

impl Batch {
    /// Answers every question. The time limit is for each row, and the others for the whole run.
    ///
    /// A bad input is no error of the run, but a row of its own. If the run is cancelled, it ends
    /// with the rows and the bounds that it has.
    pub fn run(&self, limits: &Limits, mut on_event: impl FnMut(Event)) -> Result<Tally, Error> {
        let started = Instant::now();
        // A failure to record cancels the run, and must not cancel the caller's other work.
        let limits = limits.clone().cancel(limits.cancel.child());
        self.check_name()?;
        let program =
            self.program.as_deref().map(|it| Program::parse(it, self.stdin)).transpose()?;
        let destination = self.destination()?;
        let mut expected = self.expect.as_deref().map(Expected::read).transpose()?;
        let for_all = self.queries.as_deref().map(|path| Tasks::for_every_maze(path, &limits));
        let for_all = for_all.transpose()?;
        let outputs = self.solutions.as_deref().map(|folder| Outputs::new(folder, self));
        let outputs = outputs.transpose()?;
        if let Some(trace) = &self.trace {
            Destination::new(trace, Content::Table(crate::summary::Table::Trace), &[])?;
        }
        let found = discover::find(self, &limits)?;
        if found.total == 0 {
            let skipped = found.skipped;
            return Err(Fault::new(format!("no inputs found ({skipped} skipped by name)")).into());
        }
        let (journal, earlier) = Journal::open(destination, self.resume, &limits)?;
        let taken: Vec<&Path> = self
            .csv
            .iter()
            .chain(&self.queries)
            .chain(&self.expect)
            .map(PathBuf::as_path)
            .collect();
        let trace = self
            .trace
            .as_deref()
            .map(|path| TraceFile::create(path, &taken, self.resume))
            .transpose()?;
        let drivers = if self.one_at_a_time { 1 } else { limits.thread_count() };
        let monitor = Monitor::new(found.inputs.len(), drivers);
        let inputs = self.shard.map(|_| found.total as u64);
        let run = Run {
            batch: self,
            limits,
            inputs,
            for_all,
            outputs,
            trace,
            program,
            earlier,
            journal,
            monitor,
        };
        driver::drive(&run, &found.inputs, &mut on_event);

        let mut tally = run.monitor.tally();
        (tally.skipped, tally.is_interrupted) = (found.skipped as u64, run.limits.check().is_err());
        tally.is_streamed = run.journal.is_stream();
        let others = run.journal.finish(run.earlier, self.prune, |answer| {
            tally.count(answer);
            on_event(Event::Row(answer));
            if let Some(claim) = expected.as_mut().and_then(|expected| expected.judge(answer)) {
                on_event(Event::Contradicted(answer, &claim.to_string()));
            }
        })?;
        tally.carried = others.carried;
        tally.pruned = others.pruned;
        tally.backup = others.backup;
        tally.strays.extend(found.strays);
        if tally.strays.len() == found.total && self.shard.is_none() {
            let first = tally.strays.first().map_or("", String::as_str);
            return Err(Fault::new(format!(
                "no inputs found: {first} is in no format that is read"
            ))
            .into());
        }
        (tally.expected, tally.elapsed) = (expected.map(|it| it.agreement), started.elapsed());
        Ok(tally)
    }

    /// Runs the batch, and gives its rows in the order of its inputs.
    ///
    /// ```
    /// use ricochet::{Limits, batch::Batch, robots::Puzzle};
    ///
    /// let mut batch = Batch::new(["puzzles/examples/tiny.txt"]);
    /// batch.add_puzzle(&"3 3  robot A 1 1  goal A 3 3".parse::<Puzzle>()?)?;
    /// let rows = batch.rows(&Limits::new(), |_| {})?;
    /// assert_eq!([rows[0].words(), rows[1].words()], ["3", "2"]);
    /// # Ok::<(), ricochet::Error>(())
    /// ```
    pub fn rows(
        &self,
        limits: &Limits,
        mut on_event: impl FnMut(Event),
    ) -> Result<Vec<Answer>, Error> {
        let mut rows = Vec::new();
        self.run(limits, |event| {
            if let Event::Row(row) = event {
                rows.push(row.clone());
            }
            on_event(event);
        })?;
        let places: HashMap<_, _> =
            self.paths.iter().enumerate().rev().map(|(place, path)| (&**path, place)).collect();
        rows.sort_by_cached_key(|row| {
            let path = path_in_cell(&row.file);
            path.ancestors().filter_map(|it| places.get(it).copied()).min()
        });
        Ok(rows)
    }

    fn check_name(&self) -> Result<(), Error> {
        let is_bad = |name: &str| name.is_empty() || name != name.trim() || is_formula(name);
        match self.solver.as_deref().is_some_and(is_bad) {
            true => Err(Error::Usage(
                "a solver's name must begin with a letter or a digit, and not end in a space"
                    .into(),
            )),
            false => Ok(()),
        }
    }

    fn destination(&self) -> Result<Option<Destination>, Error> {
        // A resumed summary loses nothing, so it may also be the one that is expected.
        let read = self.queries.iter().chain(self.expect.iter().filter(|_| !self.resume));
        let inputs: Vec<&Path> = read.map(PathBuf::as_path).collect();
        self.csv
            .as_deref()
            .map(|path| {
                Destination::new(path, Content::Table(crate::summary::Table::Summary), &inputs)
            })
            .transpose()
    }
}
