//! Shares time and memory among [`Method`]s, which it knows only by that trait. It uses the core.
//!
//! *Work* is counted in states of the plain search with four robots, of which a thread visits some ten
//! million a second. A method's *fee* is the work that the provers must have done before it starts, which
//! is about what its tables will take. So an easy puzzle builds nothing, and no puzzle pays more than
//! twice what it had to. A table with the fee 256 is never built for a deal of 200 states, and a search
//! that ends just after building it has taken 512 instead of 256.
//!
//! Methods whose fees are paid take turns of some milliseconds, until one has a proof. With several threads,
//! the leading method has most of them, and the others run `aside`. `turns` says whose turn it is, and this
//! file who gives way when memory is short.

mod aside;
mod job;
mod known;
mod method;
mod pace;
#[cfg(test)]
mod tests;
mod tuning;
mod turns;

use std::sync::atomic::AtomicBool;

use crate::Stop;
use crate::limits::with_teams_of_at_most;
use crate::robots::EventKind;
use aside::{Aside, Returned};
pub use job::Job;
pub use known::Known;
pub use method::{Branching, Entry, Method, Proof, Role, Standing, Stepped};
pub use pace::{Pace, times_the_usual};
pub use tuning::{GOALS_OF_RARE_PROOF, SEARCH_SHARE, STATES_PER_PASS};
use tuning::{
    LEAST_WORK_OF_LAST_ATTEMPTS, MOMENT, MOMENTS_WITHOUT_SOLUTION, SEARCH_PER_LAST_ATTEMPT,
    THREADS_PER_ASIDE, WORK_BEFORE_ASIDE,
};
use turns::Turns;

/// Searches until there is a proof. `known` holds what was found either way.
pub fn prove<'a>(
    job: Job<'a>,
    methods: Vec<Entry<'a>>,
    known: &'a mut Known,
) -> Result<Proof, Stop> {
    let turns = Turns::new(methods.len(), job.max_moves, job.game.goals.len());
    let mut schedule = Schedule { job, turns, methods, known, short_of_memory: Vec::new() };
    let recall = AtomicBool::new(false);
    let proof = std::thread::scope(|scope| {
        let mut aside = Aside::new(scope, &recall, job.budget);
        let proof = schedule.take_turns(&mut aside);
        schedule.end(proof, &mut aside)
    });

    // All that the proof holds goes before the last attempts, which may need the memory.
    let provers = schedule.methods.iter_mut().filter(|it| it.standing.role == Role::Prover);
    let garbage: Vec<_> = provers.map(Entry::give_way).collect();
    job.budget.free(garbage, proof.as_ref().err());
    if let Err(stop) = proof
        && !job.is_over_cap(schedule.known.lower)
    {
        schedule.make_last_attempts(stop);
    }
    proof
}

struct Schedule<'a> {
    job: Job<'a>,
    methods: Vec<Entry<'a>>,
    turns: Turns,
    known: &'a mut Known,
    /// The methods whose steps have failed for that, and have not been made room for.
    short_of_memory: Vec<usize>,
}

impl<'a> Schedule<'a> {
    fn take_turns(&mut self, aside: &mut Aside<'_, '_, 'a>) -> Result<Proof, Stop> {
        let job = self.job;
        let mut waits = false;
        loop {
            // Memory is handed round only while all the methods are at hand.
            while let Some(returned) = aside.take_back(waits || !self.short_of_memory.is_empty()) {
                waits = false;
                if let Some(proof) = self.take_in(returned)? {
                    return Ok(proof);
                }
            }
            while let Some(failed) = self.short_of_memory.pop() {
                // A finder's failure counts as work, which makes its next attempt wait.
                let before = self.methods[failed].standing;
                self.make_room(failed);
                self.turns.charge(failed, [&before, &self.methods[failed].standing], false);
            }
            job.budget.report(self.known.lower, self.known.best.as_deref(), self.known.states);
            job.budget.check()?;

            let places = aside.make_places(self.places_aside(aside.running));
            let Some(turn) = self.turns.next(&self.methods, self.known, job.budget, places) else {
                waits = aside.running > 0;
                if !waits {
                    self.bring_back_a_prover()?;
                }
                continue;
            };
            waits = self.methods[turn].standing.is_away;
            if waits {
                continue;
            }
            while aside.running < places
                && let Some(next) = self.turns.next_aside(&self.methods, turn, places)
                && aside.lend(
                    next,
                    &mut self.methods[next],
                    self.known,
                    self.turns.work_aside(next),
                )
            {}

            let (before, upper) = (self.methods[turn].standing, self.known.upper());
            let threads = self.threads_of_leader(aside.running);
            let step = || self.methods[turn].step(job.budget, self.known);
            let step = with_teams_of_at_most(threads, step);
            if let Some(proof) = self.note(turn, step, before, upper)? {
                return Ok(proof);
            }
        }
    }

    /// How many methods may run aside. None does once half of the memory is in use.
    fn places_aside(&self, running: usize) -> usize {
        let Job { game, budget, .. } = self.job;
        if self.turns.proof_work + game.grid.area < WORK_BEFORE_ASIDE {
            return 0;
        }
        let threads = budget.idle_threads() + running;
        let has_room = budget.spare_bytes() > budget.held_bytes() + self.bytes_for_finders();
        if threads > 1 && has_room { (threads / THREADS_PER_ASIDE).max(1) } else { 0 }
    }

    /// It leaves half of them to tables that are being built aside, which would otherwise never find one idle.
    fn threads_of_leader(&self, running: usize) -> usize {
        let builds_aside = |it: &Entry| it.standing.is_away && it.standing.is_building_tables();
        match self.methods.iter().any(builds_aside) {
            true => self.job.budget.threads().saturating_sub(running).div_ceil(2).max(1),
            false => usize::MAX,
        }
    }

    /// Puts a method that has run aside back into its place.
    fn take_in(&mut self, returned: Returned<'a>) -> Stepped {
        let Returned { index, entry, known, step, spent } = returned;
        let (before, upper) = (self.methods[index].standing, self.known.upper());
        self.methods[index] = entry;
        self.known.add(known);
        spent.count();
        self.note(index, step, before, upper)
    }

    /// Notes what has come of a method's step, given its work and the upper bound before that.
    fn note(
        &mut self,
        index: usize,
        step: Stepped,
        before: Standing,
        upper: Option<u32>,
    ) -> Stepped {
        let after @ Standing { name, branching, .. } = self.methods[index].standing;
        if self.known.record_bounds(name) {
            self.known.leading = branching;
        }
        self.turns.charge(index, [&before, &after], self.known.upper() != upper);
        let proof = match step {
            Err(Stop::Memory) => {
                self.short_of_memory.push(index);
                None
            }
            step => step?,
        };
        let do_bounds_meet =
            self.known.is_exact() && !self.job.wants_all && !self.job.is_over_cap(self.known.lower);
        let proof = proof.or(do_bounds_meet.then_some(Proof::BoundsMeet));
        if proof.is_some() {
            self.known.prover = name;
        }
        Ok(proof)
    }

    /// Takes back the methods that are away. One of them may have the proof, and have halted the others.
    fn end(
        &mut self,
        mut proof: Result<Proof, Stop>,
        aside: &mut Aside<'_, '_, 'a>,
    ) -> Result<Proof, Stop> {
        if proof.is_ok() {
            self.job.budget.halt(true);
        }
        while let Some(returned) = aside.take_back(true) {
            let prover = self.known.prover;
            match self.take_in(returned) {
                Ok(Some(found)) if proof.is_err() => proof = Ok(found),
                _ => self.known.prover = prover,
            }
        }
        self.job.budget.halt(false);
        proof
    }

    /// After the step of the method `failed` has run out of memory.
    ///
    /// A search that may not go on at the limit loses that method. One that may go on first takes the
    /// memory of the prover that is furthest behind, and then has the last one make do with less.
    fn make_room(&mut self, failed: usize) {
        let for_others = self.bytes_for_finders();
        let Self { job, methods, known, .. } = self;
        let is_prover = |at: &usize| methods[*at].standing.role == Role::Prover;

        let mut loser = failed;
        if is_prover(&failed) && job.budget.keeps_going() && !known.is_exact() {
            known.used_ida_star = true;
            let holds_memory = |&at: &usize| at == failed || methods[at].standing.holds_memory;
            let holders = (0..methods.len()).filter(is_prover).filter(holds_memory);
            let is_alone = holders.clone().count() == 1;
            let forecast = |at: usize| methods[at].standing.pace.forecast(known.lower);
            loser = holders.max_by(|&a, &b| forecast(a).total_cmp(&forecast(b))).unwrap_or(failed);
            if is_alone && methods[failed].method.use_less_memory(for_others).is_ok() {
                return known
                    .record(methods[failed].standing.name, EventKind::Memory("goes on as IDA*"));
            }
        }
        drop(methods[loser].give_way());
        known.record(methods[loser].standing.name, EventKind::Memory("gives up its memory"));
    }

    /// No prover is left. If the search may go on, one that gave way comes back, to do with less.
    fn bring_back_a_prover(&mut self) -> Result<(), Stop> {
        if self.job.budget.keeps_going() && !self.known.is_exact() {
            let for_others = self.bytes_for_finders();
            for Entry { standing, method } in &mut self.methods {
                if method.come_back(standing) && method.use_less_memory(for_others).is_ok() {
                    self.known.used_ida_star = true;
                    self.known.record(standing.name, EventKind::Memory("starts again as IDA*"));
                    return Ok(());
                }
            }
        }
        Err(Stop::Memory)
    }

    /// They share their tables, so it is what the neediest asks for.
    fn bytes_for_finders(&self) -> usize {
        self.methods.iter().map(|method| method.standing.least_bytes).max().unwrap_or(0)
    }

    /// A search that is stopped early, or by its memory, gives its finders a moment.
    fn make_last_attempts(&mut self, stop: Stop) {
        let Self { job, methods, known, turns, .. } = self;
        let time = match stop {
            Stop::Cancelled if known.best.is_some() => return,
            Stop::Cancelled => MOMENT,
            _ if known.best.is_none() => MOMENTS_WITHOUT_SOLUTION * MOMENT,
            _ => MOMENT.max(job.budget.elapsed() / SEARCH_PER_LAST_ATTEMPT),
        };
        let budget = &job.whole_budget.until_share(SEARCH_SHARE.midpoint(1.0)).for_at_most(time);
        let mut finders: Vec<_> = methods
            .iter_mut()
            .filter(|it| it.standing.role == Role::Finder && it.standing.fee.is_some())
            .collect();
        let fee = finders.iter().filter_map(|finder| finder.standing.fee).min().unwrap_or(0);
        let mut work_left = (turns.proof_work / SEARCH_PER_LAST_ATTEMPT as usize)
            .max(LEAST_WORK_OF_LAST_ATTEMPTS + 2 * fee);
        while work_left > 0 && !known.is_exact() && budget.check().is_ok() {
            let Some(finder) = finders.iter_mut().min_by_key(|it| it.standing.work) else {
                return;
            };
            let before = finder.standing.work;
            if finder.step(budget, known).is_err() {
                drop(finder.give_way());
            }
            known.record_bounds(finder.standing.name);
            work_left = work_left.saturating_sub(finder.standing.work - before);
        }
    }
}
