//! One run from start to end: the checks that come first, the work, and the summary.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::entrant::Entrant;
use super::expect::Expected;
use super::frontier::{Frontier, by_size};
use super::job::Run;
use super::monitor::Monitor;
use super::outputs::Outputs;
use super::tasks::Tasks;
use super::{Batch, Event, Tally, discover, driver};
use crate::answer::{Answer, path_in_cell};
use crate::summary::{Journal, OtherRows, TraceFile};
use crate::table::Table;
use crate::{Content, Destination, Error, Fault, Limits};

impl Batch {
    /// Answers every question. The time limit is for each row, and the others for the whole run.
    ///
    /// A bad input is no error of the run, but a row of its own. If the run is cancelled, it ends
    /// with the rows and the bounds that it has.
    pub fn run(&self, limits: &Limits, mut on_event: impl FnMut(Event)) -> Result<Tally, Error> {
        // A failure to record cancels the run, and must not cancel the caller's other work.
        let limits = limits.clone().cancel(limits.cancel.child()).without_pauses();
        let started = limits.now();
        if self.skip_larger && limits.time.is_none() {
            return Err(Error::Usage("skipping larger boards needs a time limit".into()));
        }
        let entrants = Entrant::all(self, &limits)?;
        let destination = self.destination()?;
        let mut expected = self.expect.as_deref().map(Expected::read).transpose()?;
        let for_all = self.queries.as_deref().map(|path| Tasks::for_every_maze(path, &limits));
        let for_all = for_all.transpose()?;
        let outputs = self.solutions.as_deref().map(|folder| Outputs::new(folder, self));
        let outputs = outputs.transpose()?;
        if let Some(trace) = &self.trace {
            Destination::new(trace, Content::Table(Table::Trace), &[])?;
        }
        let found = discover::find(self, &limits)?;
        if found.total == 0 {
            let first = found.skipped.iter().map(|(file, why)| format!(", such as {file} {why}"));
            let (skipped, first) = (found.skipped.len(), first.take(1).collect::<String>());
            return Err(Fault::new(format!("no inputs found ({skipped} skipped{first})")).into());
        }
        let is_streamed = destination.as_ref().is_some_and(Destination::is_stream);
        let journal = Journal::open(destination, self.resume, &limits)?;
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
        let drivers = if self.is_one_at_a_time() { 1 } else { limits.thread_count() };
        let runs = self.repeat.unwrap_or(1).saturating_add(self.warmup);
        let longest_row = limits.time.map(|time| time.saturating_mul(runs));
        let monitor =
            Monitor::new(found.inputs.len(), entrants.len(), drivers, longest_row, &limits);
        let groups = match self.skip_larger {
            true => by_size(&found.inputs, self.maze_question.legend, &limits),
            false => vec![found.inputs.iter().collect()],
        };
        let inputs = self.shard.map(|_| found.total as u64);
        let run = Run {
            batch: self,
            limits,
            inputs,
            for_all,
            outputs,
            trace,
            entrants,
            frontier: self.skip_larger.then(Frontier::default),
            journal,
            monitor,
        };
        driver::drive(&run, &groups, &mut on_event);

        let mut tally = run.monitor.tally();
        tally.skipped = found.skipped.len() as u64;
        tally.is_interrupted = run.limits.check().is_err();
        tally.is_streamed = is_streamed;
        let is_own = |row: &Answer| run.entrants.iter().any(|entrant| entrant.has_signed(row));
        let others = run.journal.finish(self.prune, is_own, |answer| {
            tally.count(answer);
            on_event(Event::Row(answer));
            if let Some(claim) = expected.as_mut().map(|it| it.judge(answer)).transpose()?.flatten()
            {
                on_event(Event::Contradicted(answer, &claim.to_string()));
            }
            Ok(())
        })?;
        OtherRows {
            carried: tally.carried,
            stale: tally.stale,
            pruned: tally.pruned,
            damaged: tally.damaged,
            backup: tally.backup,
        } = others;
        tally.skipped_files = found.skipped;
        tally.strays.extend(found.strays);
        if tally.strays.len() == found.total && self.shard.is_none() {
            let first = tally.strays.first().map_or("", String::as_str);
            return Err(Fault::new(format!(
                "no inputs found: {first} is in no format that is read"
            ))
            .into());
        }
        (tally.expected, tally.elapsed) =
            (expected.map(|it| it.agreement), run.limits.now().saturating_duration_since(started));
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

    fn destination(&self) -> Result<Option<Destination>, Error> {
        // A resumed summary loses nothing, so it may also be the one that is expected.
        let read = self.queries.iter().chain(self.expect.iter().filter(|_| !self.resume));
        let inputs: Vec<&Path> = read.map(PathBuf::as_path).collect();
        self.csv
            .as_deref()
            .map(|path| Destination::new(path, Content::Table(Table::Summary), &inputs))
            .transpose()
    }
}
