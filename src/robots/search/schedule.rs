//! Shares the time between the plain method and the one over meetings, until either has a proof.
//!
//! Neither is the faster on every puzzle, and nothing about a board tells in advance. So they take
//! turns, and the one that has raised the lower bound more cheaply gets more of them. Costs are
//! counts of work rather than times, so one thread always gives the same answer.

use std::time::Duration;

use super::any_solution::AnySolution;
use super::bound::{Bound, LowerBound};
use super::impossible::is_refuted;
use super::key::Key;
use super::meetings::{self, Meetings};
use super::method::{Job, Known, Proof};
use super::plain::{Plain, if_memory_allows};
use crate::Stop;

/// The method that is behind still gets one part of the time for this many of the other's.
const MOST_ODDS: f64 = 32.0;
/// On a board of this many cells, the two methods start on even terms.
const EVEN_CELLS: f64 = 1536.0;
/// About how many times as much the plain method pays for each further move.
const GROWTH: f64 = 3.0;

/// In a search that has cost this much, the search for any solution gets one part of the time for
/// every few until it has a fair one. Otherwise it gets what a method that is behind does.
const LONG_SEARCH: usize = 1 << 22;
const ODDS_AGAINST_FIRST: f64 = 6.0;
/// A solution is fair if it takes at most this many times the lower bound.
const FAIR: u32 = 4;
/// About a fifth of a second. No deal gets this far, and one that is stopped sooner is given a moment.
const PRICE_OF_ANY_SOLUTION: usize = 1 << 21;
/// After this share of a time limit, a search for any solution that is doing well gets all the time.
const LATE: f64 = 0.85;
/// The same under a short limit.
const LATE_IF_BRIEF: f64 = 0.15;
/// While the bounds are closer than this, the proof may be near, and keeps its time.
const FAR_FROM_PROOF: u32 = 3;

/// Searches until there is a proof. `known` and `states` hold what was found either way.
pub(super) fn prove<K: Key>(
    job: Job,
    bound: &mut Bound,
    known: &mut Known,
    states: &mut usize,
) -> Result<Proof, Stop> {
    let labelled = job.game.labelled();
    known.lower = known.lower.max(bound.of(job.tuning.level, &job.game.start));
    let plain = Plain::<K>::new(job, bound);
    let mut turns = Turns {
        job: Job { game: &labelled, ..job },
        plain_job: job,
        plain: Some(plain),
        price_of_meetings: meetings::applies(job.game)
            .then(|| job.tuning.price_of_meetings(job.game)),
        meetings: None,
        any_solution: AnySolution::default(),
        records: Default::default(),
    };
    let proof = turns.take(bound, known);
    *states += turns.states();
    let Turns { plain, meetings, mut any_solution, .. } = turns;
    let garbage = (plain.map(|plain| plain.search.store), meetings.map(Meetings::into_garbage));
    job.budget.free(garbage, proof.as_ref().err());
    match proof {
        Ok(Proof::OverMaxMoves) if is_refuted(job.game, job.budget) == Ok(true) => {
            Ok(Proof::Unsolvable)
        }
        Err(_) if job.is_over_cap(known.lower) => Ok(Proof::OverMaxMoves),
        Err(stop) => {
            let time = match stop {
                Stop::Cancelled if known.best.is_some() && any_solution.has_begun() => {
                    Duration::ZERO
                }
                Stop::Cancelled => Duration::from_millis(300),
                _ => (job.budget.elapsed() / 8).max(Duration::from_millis(200)),
            };
            let budget = &job.whole_budget.until_share(0.98).for_at_most(time);
            any_solution.finish(Job { budget, ..job }, bound, known);
            Err(stop)
        }
        proof => proof,
    }
}

/// A method is `None` before it starts, and after it has run out of memory.
struct Turns<'a, K: Key> {
    /// Its game tells all the robots apart.
    job: Job<'a>,
    plain_job: Job<'a>,
    plain: Option<Plain<'a, K>>,
    price_of_meetings: Option<usize>,
    meetings: Option<Meetings<'a, K>>,
    any_solution: AnySolution,
    /// Of the plain method, and of the one over meetings.
    records: [Record; 2],
}

/// How a method has done so far.
#[derive(Default)]
struct Record {
    cost: usize,
    states: usize,
    /// The highest lower bound that it has proven itself.
    bound: u32,
}

impl<K: Key> Turns<'_, K> {
    fn take(&mut self, bound: &mut Bound, known: &mut Known) -> Result<Proof, Stop> {
        loop {
            self.job.budget.report(known.lower, known.upper(), self.states());
            if self.is_any_solution_due(known) {
                if_memory_allows(self.any_solution.step(self.job, bound, known))?;
            }
            let is_plain_turn = self.is_plain_turn(bound)?;
            let step = match (&mut self.plain, &mut self.meetings) {
                (Some(plain), _) if is_plain_turn => {
                    let step = plain.step(bound, known, self.records[1].cost);
                    let (bound, states) = (plain.search.round, plain.search.states);
                    let bound = bound.max(self.records[0].bound);
                    self.records[0] = Record { cost: self.job.game.cost_of(states), states, bound };
                    step
                }
                (_, Some(_)) if self.job.is_over_cap(known.lower) => {
                    return Ok(Proof::OverMaxMoves);
                }
                (_, Some(meetings)) => {
                    let before = known.lower;
                    let step = meetings.step(bound, known);
                    let bound =
                        if known.lower > before { known.lower } else { self.records[1].bound };
                    self.records[1] =
                        Record { cost: meetings.cost, states: meetings.states, bound };
                    step
                }
                (_, None) if self.job.budget.keeps_going() && !known.is_exact() => {
                    self.restart(bound, known).map(|()| None)
                }
                (_, None) => return Err(Stop::Memory),
            };
            match step {
                Ok(Some(proof)) => return Ok(proof),
                Ok(None) => _ = self.meetings.take_if(|meetings| meetings.is_spent()),
                Err(Stop::Memory) if self.job.budget.keeps_going() && !known.is_exact() => {
                    self.make_room(is_plain_turn, bound, known)?;
                }
                Err(Stop::Memory) => self.give_up_on(is_plain_turn),
                Err(stop) => return Err(stop),
            }
            if known.is_exact() && !self.job.wants_all && !self.job.is_over_cap(known.lower) {
                return Ok(Proof::BoundsMeet);
            }
        }
    }

    fn is_any_solution_due(&self, known: &Known) -> bool {
        let Some(cost) = self.any_solution.next_cost().filter(|_| !known.is_exact()) else {
            return false;
        };
        let (Job { game, budget, .. }, failures) = (self.job, self.any_solution.failures);
        let spent: usize = self.records.iter().map(|record| record.cost).sum();
        let is_far = known.upper().is_none_or(|upper| upper >= known.lower + FAR_FROM_PROOF);
        let is_promising = known.best.is_none() || is_far && failures < 2;
        let is_poor = known.upper().is_none_or(|upper| upper / FAIR > known.lower);
        let odds = if is_poor && spent > LONG_SEARCH { ODDS_AGAINST_FIRST } else { MOST_ODDS };
        let is_paid = spent as f64
            >= (cost as f64 * odds).max((PRICE_OF_ANY_SOLUTION + game.grid.len()) as f64);
        let is_brief = spent.saturating_add(cost) < LONG_SEARCH
            && is_far
            && self.records[1].bound <= self.records[0].bound;
        is_paid
            || is_promising
                && !self.any_solution.is_short_of_memory
                && budget.is_past(if is_brief { LATE_IF_BRIEF } else { LATE })
    }

    /// Starts the search over meetings when that is due.
    fn is_plain_turn(&mut self, bound: &Bound) -> Result<bool, Stop> {
        let Some(plain) = &self.plain else { return Ok(false) };
        if !plain.may_change() {
            return Ok(true);
        }
        let is_due = |price: &mut usize| plain.search.states >= *price && !plain.awaits_tables();
        if self.price_of_meetings.take_if(is_due).is_some() {
            self.meetings = if_memory_allows(Meetings::new(self.job, bound).map(Some))?;
        }
        let ([plain, meetings], odds) = (&self.records, self.odds());
        Ok(self.meetings.is_none() || plain.cost as f64 * odds < meetings.cost as f64)
    }

    /// The time that the meetings get for each part of the plain method's.
    ///
    /// While they are ahead, that is what the plain method would pay to catch up, over what they
    /// have paid. Otherwise they get a share to prove themselves with, by the size of the board.
    fn odds(&self) -> f64 {
        let ([plain, meetings], Job { game, tuning, .. }) = (&self.records, self.job);
        let trial = (game.grid.len() as f64 / EVEN_CELLS).powi(2).min(2.0) / game.aims.len() as f64;
        let earned = match meetings.bound.saturating_sub(plain.bound).min(64) {
            0 => 0.0,
            lead => plain.cost as f64 * GROWTH.powi(lead as i32) / meetings.cost as f64,
        };
        tuning.fixed_odds.unwrap_or(earned.max(trial).clamp(1.0 / MOST_ODDS, MOST_ODDS))
    }

    /// Goes on at the memory limit. The method that is behind gives way, and the other forgets what
    /// it can. It fails if the plain method has nothing left to forget.
    fn make_room(&mut self, was_plain: bool, bound: &Bound, known: &mut Known) -> Result<(), Stop> {
        known.has_forgotten = true;
        let is_ahead = self.records[1].bound > self.records[0].bound;
        match (&mut self.plain, &mut self.meetings) {
            (plain, Some(meetings)) if is_ahead => {
                let is_freer = plain.take().is_some();
                if !was_plain && meetings.recover(is_freer).is_err() {
                    self.meetings = None;
                }
            }
            (_, meetings @ Some(_)) => *meetings = None,
            (Some(plain), None) => {
                self.price_of_meetings = None;
                plain.search.forget(bound)?;
            }
            (None, None) => return Err(Stop::Memory),
        }
        Ok(())
    }

    /// Brings back the plain method, once the one over meetings has got as far as it can.
    fn restart(&mut self, bound: &Bound, known: &mut Known) -> Result<(), Stop> {
        let mut plain = Plain::new(self.plain_job, bound);
        plain.search.forget(bound)?;
        (plain.search.states, known.has_forgotten) = (self.records[0].states, true);
        self.plain = Some(plain);
        Ok(())
    }

    /// A method that has failed a step cannot go on, but the other may.
    fn give_up_on(&mut self, was_plain: bool) {
        if was_plain {
            self.plain = None;
        } else {
            self.meetings = None;
        }
    }

    fn states(&self) -> usize {
        self.records.iter().map(|record| record.states).sum()
    }
}
