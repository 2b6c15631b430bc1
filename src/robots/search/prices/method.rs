//! The *priced* method: the core's search under the [`Prices`] on stops.
//!
//! Their bound is not consistent, so each round is a breadth-first search under a limit, one move above the
//! last. Between rounds, new prices are fitted to the states of the last one.

use super::bound::{Priced, Prices};
use super::tuning::{
    FEE_FOR_EACH_GOAL_FEWER, GOALS_FOR_PRICES, LEAST_PART_OF_STEPS, MOST_FEES, MOST_PRICE_TABLES,
    MOST_TIMES_THE_STEPS, NEAR_THE_GOAL, PriceTuning, ROUND_PER_TRAINING, SAMPLE, THREADS_PER_FEE,
    TRAININGS_OF_FEE,
};
use crate::Stop;
use crate::limits::{Budget, if_memory_allows};
use crate::robots::EventKind;
use crate::robots::search::core::{LowerBound, Order, Search, State, start_search};
use crate::robots::search::schedule::{
    Entry, Job, Known, Method, Proof, Role, STATES_PER_PASS, Standing, Stepped,
};
use crate::robots::search::tables::Tables;

/// `None` if prices do not suit the game.
pub fn priced<'a>(job: Job<'a>, tables: &'a Tables, tuning: &'a PriceTuning) -> Option<Entry<'a>> {
    let training_work =
        Prices::slides_per_step(job.game)? * tuning.training_steps / tuning.slides_per_state;
    let fewer_goals = GOALS_FOR_PRICES.saturating_sub(job.game.goals.len());
    let trainings = TRAININGS_OF_FEE * FEE_FOR_EACH_GOAL_FEWER.pow(fewer_goals as u32);
    let trainings = trainings * (job.budget.threads() / THREADS_PER_FEE).clamp(1, MOST_FEES);
    let bound = Priced { prices: Prices::none(job.budget), tables };
    let (training, search, limit, near, last_states) = Default::default();
    let method = PricedSearch {
        job,
        tuning,
        training_work,
        bound,
        training,
        limit,
        near,
        search,
        last_states,
    };
    Some(Entry::new("priced", Role::Prover, Some(training_work.saturating_mul(trainings)), method))
}

struct PricedSearch<'a> {
    job: Job<'a>,
    tuning: &'a PriceTuning,
    /// That of the first training.
    training_work: usize,
    bound: Priced<'a>,
    /// The sample and the steps of a training that is due.
    training: Option<(Vec<State>, usize)>,
    /// No solution is shorter.
    limit: u32,
    /// See [`Order::BreadthFirst`].
    near: u32,
    /// `None` between rounds.
    search: Option<Box<dyn Search + 'a>>,
    /// The states of the last round.
    last_states: usize,
}

impl PricedSearch<'_> {
    /// The steps that are worth spending on new prices, after a round of so many `states`.
    fn steps_of_training(&self, states: usize) -> Option<usize> {
        let (least, round) = (self.tuning.training_steps, self.job.game.work_of(states));
        let worth = round.saturating_mul(least) / self.training_work.max(1) / ROUND_PER_TRAINING;
        match self.bound.prices.tables() {
            0 => (states >= self.tuning.states_before_training).then_some(least),
            MOST_PRICE_TABLES.. => None,
            _ if LEAST_PART_OF_STEPS * worth < least => None,
            _ => Some(worth.clamp(least, MOST_TIMES_THE_STEPS * least)),
        }
    }

    /// Trains new prices if that is due, and otherwise begins the next round.
    fn prepare(&mut self, own: &mut Standing, known: &mut Known) -> Result<(), Stop> {
        let job @ Job { game, budget, .. } = self.job;
        if let Some((sample, steps)) = self.training.take() {
            own.work += self.training_work / self.tuning.training_steps * steps;
            self.bound.prices.train(game, &sample, steps, budget)?;
            known.record(own.name, EventKind::Table("prices on stops"));
            return Ok(());
        }
        self.limit = self.limit.max(self.bound.of(game.level(), &game.start));
        known.raise(self.limit);
        // A count needs all the solutions of its length.
        let wants_one_more = !job.wants_all && self.limit < job.longest_wanted(known);
        self.near = if wants_one_more { NEAR_THE_GOAL } else { 0 };
        let order = Order::BreadthFirst { bound: &self.bound, limit: self.limit, near: self.near };
        own.holds_memory = true;
        self.search.insert(start_search(game, order, budget)).reserve(2 * self.last_states)
    }

    fn finish_round(&mut self, own: &mut Standing, known: &mut Known) {
        let Some(search) = self.search.take() else { return };
        (self.last_states, own.holds_memory) = (search.states(), false);
        // Until it has prices, it tells nothing of its pace.
        if self.bound.prices.tables() > 0 {
            own.pace.note_finished(self.limit, self.job.game.work_of(search.states()));
        }
        self.limit += 1;
        known.raise(self.limit);
        let steps = self.steps_of_training(search.states()).filter(|_| !search.is_ida_star());
        self.training = steps.map(|steps| (search.sample(SAMPLE), steps));
    }
}

impl Method for PricedSearch<'_> {
    fn step(&mut self, own: &mut Standing, _: &Budget, known: &mut Known) -> Stepped {
        let job @ Job { game, .. } = self.job;
        if job.is_over_cap(known.lower) {
            return Ok(Some(Proof::OverMaxMoves));
        }
        let Some(search) = self.search.as_deref_mut() else {
            return if_memory_allows(self.prepare(own, known)).map(|()| None);
        };
        if let Some(proof) = job.proof_of(search)? {
            return Ok(Some(proof));
        }
        if !search.has_work()? || search.is_ida_star() && search.round() > self.limit {
            self.finish_round(own, known);
            return Ok(None);
        }
        let order = Order::BreadthFirst { bound: &self.bound, limit: self.limit, near: self.near };
        let states = job.pass(search, order, known)?;
        own.work += game.work_of(states + STATES_PER_PASS) * self.bound.tables.work_per_state();
        if self.bound.prices.tables() > 0 {
            own.pace.note_running(self.limit, game.work_of(search.states()));
        }
        Ok(None)
    }

    fn give_way(&mut self, _: &mut Standing) -> Box<dyn Send> {
        Box::new(self.search.take().map(Search::into_garbage))
    }

    fn use_less_memory(&mut self, bytes_for_others: usize) -> Result<(), Stop> {
        self.search.as_mut().ok_or(Stop::Memory)?.use_less_memory(&self.bound, bytes_for_others)
    }
}
