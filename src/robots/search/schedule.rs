//! Shares time and memory among the methods, until one has a proof.
//!
//! Nothing about a board tells in advance which method is the fastest, so they take turns of some
//! milliseconds, each on all the threads. Each says what share it should have now, and the turn goes
//! to the one that has had the least for its share. Work is counted rather than timed, so without a
//! time limit one thread always gives the same answer.

use std::time::Duration;

use super::bound::{FAR, LowerBound};
use super::methods::{Job, Known, Method, Proof, Role, Situation, Tables, all_methods};
use super::refute::is_refuted;
use super::tuning::Tuning;
use crate::Stop;
use crate::robots::EventKind;

/// Searches until there is a proof. `known` holds what was found either way.
pub fn prove(job: Job, tables: &mut Tables, known: &mut Known) -> Result<Proof, Stop> {
    let least = tables.bound.of(job.tuning.level, &job.game.start);
    if least >= FAR {
        return Ok(Proof::Unsolvable);
    }
    known.raise(least);
    known.record(Tables::NAME, EventKind::Table("rook distances"));
    let labelled = job.game.labelled();
    let mut methods = all_methods(job, &labelled, tables, known);
    let proof = take_turns(job, &mut methods, tables, known);
    // All that the proof holds goes before the last effort, which may need the memory.
    let garbage: Vec<_> =
        methods.iter_mut().filter(|it| it.role() == Role::Prover).map(|it| it.give_way()).collect();
    job.budget.free(garbage, proof.as_ref().err());
    match proof {
        Ok(Proof::OverMaxMoves) if is_refuted(job.game, job.budget) == Ok(true) => {
            Ok(Proof::Unsolvable)
        }
        Err(_) if job.is_over_cap(known.lower) => Ok(Proof::OverMaxMoves),
        Err(stop) => {
            make_last_effort(job, &mut methods, tables, known, stop);
            Err(stop)
        }
        proof => proof,
    }
}

fn take_turns(
    job: Job,
    methods: &mut [Box<dyn Method + '_>],
    tables: &mut Tables,
    known: &mut Known,
) -> Result<Proof, Stop> {
    let states_before = known.states;
    loop {
        job.budget.report(known.lower, known.best.as_deref(), known.states);
        let situation = Situation::of(methods, tables);
        if situation.is_settled {
            tables.buy(job, situation.proof_work, known)?;
        }
        let turn =
            next_turn(methods, &Situation { has_tables: tables.are_bought(), ..situation }, known);
        let Some(turn) = turn else {
            take_back_turns(job, methods, tables, known)?;
            continue;
        };
        let method = &mut methods[turn];
        let step = method.step(job.budget, tables, known);
        let name = method.name();
        known.states = states_before + methods.iter().map(|it| it.standing().states).sum::<usize>();
        known.record_bounds(name);
        match step {
            Ok(Some(proof)) => {
                known.prover = name;
                return Ok(proof);
            }
            Ok(None) => {}
            Err(Stop::Memory) => make_room(job, methods, turn, tables, known),
            Err(stop) => return Err(stop),
        }
        if known.is_exact() && !job.wants_all && !job.is_over_cap(known.lower) {
            known.prover = name;
            return Ok(Proof::BoundsMeet);
        }
    }
}

/// `None` if no method that could end the search wants a turn.
fn next_turn(
    methods: &[Box<dyn Method + '_>],
    situation: &Situation,
    known: &Known,
) -> Option<usize> {
    let mut next = None;
    let mut has_prover = false;
    for (index, method) in methods.iter().enumerate() {
        let share = method.share(situation, known);
        if share > 0.0 {
            has_prover |= method.role() == Role::Prover;
            let had = method.standing().work as f64 / share;
            if next.is_none_or(|(least, _)| had < least) {
                next = Some((had, index));
            }
        }
    }
    next.filter(|_| has_prover).map(|(_, index)| index)
}

/// After the step of the method `failed` has run out of memory.
///
/// A search that may not go on at the limit loses that method. One that may go on first takes the
/// memory of the method that is furthest behind, and then has the last one forget what it can.
fn make_room(
    job: Job,
    methods: &mut [Box<dyn Method + '_>],
    failed: usize,
    tables: &Tables,
    known: &mut Known,
) {
    let goes_on =
        job.budget.keeps_going() && !known.is_exact() && methods[failed].role() == Role::Prover;
    let mut loser = failed;
    if goes_on {
        known.has_forgotten = true;
        let holds_memory = |&index: &usize| index == failed || methods[index].standing().bytes > 0;
        let rivals = (0..methods.len())
            .filter(|&index| methods[index].role() == Role::Prover)
            .filter(holds_memory);
        let is_alone = rivals.clone().count() == 1;
        // Of two that are level, the later one gives way.
        loser = rivals.rev().min_by_key(|&it| methods[it].standing().lower_bound).unwrap_or(failed);
        if is_alone && methods[failed].forget(tables).is_ok() {
            return known.record(methods[failed].name(), EventKind::Memory("forgets its states"));
        }
    }
    drop(methods[loser].give_way());
    known.record(methods[loser].name(), EventKind::Memory("gives up its memory"));
}

/// No prover is left. If the search may go on, one that gave way comes back, to do with less.
fn take_back_turns(
    job: Job,
    methods: &mut [Box<dyn Method + '_>],
    tables: &Tables,
    known: &mut Known,
) -> Result<(), Stop> {
    if job.budget.keeps_going() && !known.is_exact() {
        for method in methods {
            if method.come_back(tables).is_ok() {
                known.has_forgotten = true;
                known.record(
                    method.name(),
                    EventKind::Memory("starts again, and forgets its states"),
                );
                return Ok(());
            }
        }
    }
    Err(Stop::Memory)
}

/// A search that is stopped early, or by its memory, is given a moment to find a solution.
fn make_last_effort(
    job: Job,
    methods: &mut [Box<dyn Method + '_>],
    tables: &mut Tables,
    known: &mut Known,
    stop: Stop,
) {
    const MOMENT: Duration = Duration::from_millis(250);
    let time = match stop {
        Stop::Cancelled if known.best.is_some() => return,
        Stop::Cancelled => MOMENT,
        _ if known.best.is_none() => 8 * MOMENT,
        _ => MOMENT.max(job.budget.elapsed() / 8),
    };
    let budget =
        &job.whole_budget.until_share(Tuning::SEARCH_SHARE.midpoint(1.0)).for_at_most(time);
    let proof_work = Situation::of(methods, tables).proof_work;
    let work =
        (proof_work / 8).max(Tuning::LEAST_LAST_EFFORT + job.tuning.price_of_beams(job.game));
    for method in methods.iter_mut().filter(|method| method.role() == Role::Finder) {
        let most_work = method.standing().work + work;
        while !known.is_exact() && method.standing().work < most_work && budget.check().is_ok() {
            let step = method.step(budget, tables, known);
            known.record_bounds(method.name());
            if step.is_err() {
                drop(method.give_way());
            }
        }
    }
}
