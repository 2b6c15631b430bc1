//! Shares the time between the plain method and the one over meetings, until either has a proof.
//!
//! Neither is the faster on every puzzle, and nothing about a board tells in advance. So they take
//! turns, and the one that has raised the lower bound more cheaply gets more of them. Costs are
//! counts of work rather than times, so one thread always gives the same answer.

use super::bound::Bound;
use super::impossible::is_refuted;
use super::key::Key;
use super::meetings::{self, Meetings};
use super::method::{Job, Known, Proof};
use super::plain::{Plain, unless_short};
use crate::Stop;

/// The method that is behind still gets one part of the time for this many of the other's.
const MOST_ODDS: usize = 24;

/// Searches until there is a proof. `known` and `states` hold what was found either way.
pub(super) fn prove<K: Key>(
    job: Job,
    bound: &mut Bound,
    known: &mut Known,
    states: &mut usize,
) -> Result<Proof, Stop> {
    let labelled = job.game.labelled();
    let plain = Plain::<K>::new(job, bound)?;
    let mut turns = Turns {
        job: Job { game: &labelled, ..job },
        plain: Some(plain),
        price_of_meetings: meetings::applies(job.game)
            .then(|| job.tuning.price_of_meetings(job.game)),
        meetings: None,
        records: Default::default(),
    };
    let proof = turns.take(bound, known);
    *states += turns.states();
    turns.plain.map(|plain| plain.search.store.free(proof.as_ref().err()));
    match proof {
        Ok(Proof::OverMaxMoves) if is_refuted(job.game, job.budget) == Ok(true) => {
            Ok(Proof::Unsolvable)
        }
        Err(_) if job.is_over_cap(known.lower) => Ok(Proof::OverMaxMoves),
        proof => proof,
    }
}

/// A method is `None` before it starts, and after it has run out of memory.
struct Turns<'a, K: Key> {
    job: Job<'a>,
    plain: Option<Plain<'a, K>>,
    price_of_meetings: Option<usize>,
    meetings: Option<Meetings<'a, K>>,
    /// Of the plain method, and of the one over meetings.
    records: [Record; 2],
}

/// How a method has done so far.
#[derive(Default)]
struct Record {
    cost: usize,
    states: usize,
    /// Each lower bound that it has proven, with its cost until then.
    bounds: Vec<(u32, usize)>,
}

impl<K: Key> Turns<'_, K> {
    fn take(&mut self, bound: &mut Bound, known: &mut Known) -> Result<Proof, Stop> {
        loop {
            self.job.budget.report(known.lower, self.states());
            let is_plain_turn = self.is_plain_turn(bound)?;
            let step = match (&mut self.plain, &mut self.meetings) {
                (Some(plain), _) if is_plain_turn => {
                    let step = plain.step(bound, known, self.records[1].cost);
                    self.records[0].note(
                        plain.search.round,
                        plain.search.states,
                        plain.search.states,
                    );
                    step
                }
                (_, Some(_)) if self.job.is_over_cap(known.lower) => {
                    return Ok(Proof::OverMaxMoves);
                }
                (_, Some(meetings)) => {
                    let before = known.lower;
                    let step = meetings.step(bound, known);
                    let proven = if known.lower > before { known.lower } else { 0 };
                    self.records[1].note(proven, meetings.cost, meetings.states);
                    step
                }
                (_, None) => return Err(Stop::Memory),
            };
            match step {
                Ok(Some(proof)) => return Ok(proof),
                Ok(None) => _ = self.meetings.take_if(|meetings| meetings.is_spent()),
                Err(Stop::Memory) => self.drop_the_one_behind(is_plain_turn),
                Err(stop) => return Err(stop),
            }
            let is_shortest = known.upper() == Some(known.lower);
            if is_shortest && !self.job.wants_all && !self.job.is_over_cap(known.lower) {
                return Ok(Proof::BoundsMeet);
            }
        }
    }

    /// Starts the search over meetings when that is due.
    fn is_plain_turn(&mut self, bound: &Bound) -> Result<bool, Stop> {
        let Some(plain) = &self.plain else { return Ok(false) };
        if !plain.may_change() {
            return Ok(true);
        }
        let is_due = |price: &mut usize| plain.search.states >= *price && !plain.awaits_tables();
        if self.price_of_meetings.take_if(is_due).is_some() {
            self.meetings = unless_short(Meetings::new(self.job, bound).map(Some))?;
        }
        let ([plain, meetings], odds) = (&self.records, self.odds());
        Ok(self.meetings.is_none() || plain.cost as f64 * odds < meetings.cost as f64)
    }

    /// The time that the meetings get for each part of the plain method's. It follows from what
    /// each paid, or has paid so far, for the highest bound that the one behind is working on.
    fn odds(&self) -> f64 {
        if let Some(odds) = self.job.tuning.fixed_odds {
            return odds;
        }
        let [plain, meetings] = &self.records;
        let bound = plain.bound().min(meetings.bound()) + 1;
        let ratio = plain.cost_of(bound) as f64 / meetings.cost_of(bound) as f64;
        let lead = f64::from(meetings.bound()) - f64::from(plain.bound());
        // Each further move at least doubles the cost of the one behind.
        (ratio * (lead - lead.signum()).exp2()).clamp(1.0 / MOST_ODDS as f64, MOST_ODDS as f64)
    }

    /// A method that has failed a step cannot go on, but the other may.
    fn drop_the_one_behind(&mut self, was_plain: bool) {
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

impl Record {
    fn note(&mut self, bound: u32, cost: usize, states: usize) {
        if bound > self.bound() {
            self.bounds.push((bound, self.cost));
        }
        (self.cost, self.states) = (cost, states);
    }

    fn bound(&self) -> u32 {
        self.bounds.last().map_or(0, |&(bound, _)| bound)
    }

    /// What proving `bound` cost, or has cost so far.
    fn cost_of(&self, bound: u32) -> usize {
        self.bounds.iter().find(|it| it.0 >= bound).map_or(self.cost, |it| it.1) + 1
    }
}
