//! Lets the methods take turns until one has a proof, and decides which gives way when memory is short.
//!
//! A turn lasts some milliseconds, on all the threads. `turns` says whose it is.

mod job;
mod known;
mod method;
mod pace;
mod proof;
mod tables;
#[cfg(test)]
mod tests;
mod turns;

use std::time::Duration;

use super::core::{FAR, LowerBound};
use super::methods::all_methods;
use super::refutations::is_refuted;
use super::tuning::Tuning;
use crate::Stop;
use crate::robots::EventKind;
pub use job::Job;
pub use known::Known;
pub use method::{Method, Role, Standing, Stepped};
pub use pace::Pace;
pub use proof::Proof;
pub use tables::Tables;
use turns::Turns;

/// Searches until there is a proof. `known` holds what was found either way.
pub fn prove(job: Job, known: &mut Known) -> Result<Proof, Stop> {
    let tables = Tables::new(job.game, job.budget)?;
    let least = tables.bound.of(job.tuning.level, &job.game.start);
    if least >= FAR {
        return Ok(Proof::Unsolvable);
    }
    known.raise(least);
    known.record(Tables::NAME, EventKind::Table("rook distances"));

    let labelled = job.game.labelled();
    let methods = all_methods(job, &labelled, &tables, known);
    let mut schedule =
        Schedule { job, turns: Turns::new(methods.len(), job.max_moves), methods, tables, known };
    let proof = schedule.take_turns();

    // All that the proof holds goes before the last attempts, which may need the memory.
    let provers = schedule.methods.iter_mut().filter(|method| method.role() == Role::Prover);
    let garbage: Vec<_> = provers.map(|prover| prover.give_way()).collect();
    job.budget.free(garbage, proof.as_ref().err());
    match proof {
        Ok(Proof::OverMaxMoves) if is_refuted(job.game, job.budget) == Ok(true) => {
            Ok(Proof::Unsolvable)
        }
        Err(_) if job.is_over_cap(schedule.known.lower) => Ok(Proof::OverMaxMoves),
        Err(stop) => {
            schedule.make_last_attempts(stop);
            Err(stop)
        }
        proof => proof,
    }
}

struct Schedule<'a> {
    job: Job<'a>,
    methods: Vec<Box<dyn Method + 'a>>,
    turns: Turns,
    tables: Tables,
    known: &'a mut Known,
}

impl Schedule<'_> {
    fn take_turns(&mut self) -> Result<Proof, Stop> {
        let job = self.job;
        loop {
            job.budget.report(self.known.lower, self.known.best.as_deref(), self.known.states);
            job.budget.check()?;

            let Some(turn) = self.turns.next(&self.methods, self.known, job.budget) else {
                self.bring_back_a_prover()?;
                continue;
            };

            let method = &mut self.methods[turn];
            let (name, role) = (method.name(), method.role());
            let (before, upper) = (method.standing(), self.known.upper());
            let step = method.step(job.budget, &mut self.tables, self.known);
            self.known.states += method.standing().states - before.states;
            self.known.record_bounds(name);
            match step {
                Ok(Some(proof)) => {
                    self.known.prover = name;
                    return Ok(proof);
                }
                Ok(None) => {}
                Err(Stop::Memory) => self.make_room(turn),
                Err(stop) => return Err(stop),
            }
            if self.known.is_exact() && !job.wants_all && !job.is_over_cap(self.known.lower) {
                self.known.prover = name;
                return Ok(Proof::BoundsMeet);
            }
            let work = self.methods[turn].standing().work - before.work;
            self.turns.charge(turn, role, work, self.known.upper() != upper);
        }
    }

    /// After the step of the method `failed` has run out of memory.
    ///
    /// A search that may not go on at the limit loses that method. One that may go on first takes the
    /// memory of the prover that is furthest behind, and then has the last one make do with less.
    fn make_room(&mut self, failed: usize) {
        let Self { job, methods, tables, known, .. } = self;
        let is_prover = |at: &usize| methods[*at].role() == Role::Prover;

        let mut loser = failed;
        if is_prover(&failed) && job.budget.keeps_going() && !known.is_exact() {
            known.used_ida_star = true;
            let holds_memory = |&at: &usize| at == failed || methods[at].standing().bytes > 0;
            let holders = (0..methods.len()).filter(is_prover).filter(holds_memory);
            let is_alone = holders.clone().count() == 1;
            let forecast = |at: usize| methods[at].standing().pace.forecast(known.lower);
            loser = holders.max_by(|&a, &b| forecast(a).total_cmp(&forecast(b))).unwrap_or(failed);
            if is_alone && methods[failed].use_less_memory(tables).is_ok() {
                return known.record(methods[failed].name(), EventKind::Memory("goes on as IDA*"));
            }
        }
        drop(methods[loser].give_way());
        known.record(methods[loser].name(), EventKind::Memory("gives up its memory"));
    }

    /// No prover is left. If the search may go on, one that gave way comes back, to do with less.
    fn bring_back_a_prover(&mut self) -> Result<(), Stop> {
        if self.job.budget.keeps_going() && !self.known.is_exact() {
            for method in &mut self.methods {
                if method.come_back(&self.tables).is_ok() {
                    self.known.used_ida_star = true;
                    self.known.record(method.name(), EventKind::Memory("starts again as IDA*"));
                    return Ok(());
                }
            }
        }
        Err(Stop::Memory)
    }

    /// A search that is stopped early, or by its memory, gives its finders a moment.
    fn make_last_attempts(&mut self, stop: Stop) {
        const MOMENT: Duration = Duration::from_millis(250);
        const LEAST_WORK: usize = 1 << 12;

        let Self { job, methods, tables, known, turns } = self;
        let time = match stop {
            Stop::Cancelled if known.best.is_some() => return,
            Stop::Cancelled => MOMENT,
            _ if known.best.is_none() => 8 * MOMENT,
            _ => MOMENT.max(job.budget.elapsed() / 8),
        };
        let budget =
            &job.whole_budget.until_share(Tuning::SEARCH_SHARE.midpoint(1.0)).for_at_most(time);
        let mut finders: Vec<_> = methods
            .iter_mut()
            .filter(|it| it.role() == Role::Finder && it.price().is_some())
            .collect();
        let price = finders.iter().filter_map(|finder| finder.price()).min().unwrap_or(0);
        let mut work_left = (turns.proof_work / 8).max(LEAST_WORK + 2 * price);
        while work_left > 0 && !known.is_exact() && budget.check().is_ok() {
            let Some(finder) = finders.iter_mut().min_by_key(|it| it.standing().work) else {
                return;
            };
            let before = finder.standing().work;
            if finder.step(budget, tables, known).is_err() {
                drop(finder.give_way());
            }
            known.record_bounds(finder.name());
            work_left = work_left.saturating_sub(finder.standing().work - before);
        }
    }
}
