//! The *priced* method: the core's search under the [`Prices`] on stops.
//!
//! Their bound is not consistent, so each round is a breadth-first search under a limit, one move above the
//! last. Between rounds, new prices are fitted to the states of the last one.

use super::bound::{Priced, Prices};
use super::tuning::{
    FEE_FOR_EACH_GOAL_FEWER, GOALS_FOR_PRICES, LEAST_PART_OF_STEPS, MOST_PRICE_TABLES,
    MOST_TIMES_THE_STEPS, NEAR_THE_GOAL, PriceTuning, ROUND_PER_TRAINING, SAMPLE, TRAININGS_OF_FEE,
};
use crate::Stop;
use crate::limits::{Budget, if_memory_allows};
use crate::robots::EventKind;
use crate::robots::search::core::{LowerBound, Order, Search, State, start_search};
use crate::robots::search::schedule::{
    Job, Known, Method, Proof, Role, STATES_PER_PASS, Standing, Stepped,
};
use crate::robots::search::tables::Tables;

pub struct PricedSearch<'a> {
    job: Job<'a>,
    tuning: &'a PriceTuning,
    /// The work of the first training. `None` if prices do not suit the game, or it has given way.
    training_work: Option<usize>,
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
    standing: Standing,
}

impl<'a> PricedSearch<'a> {
    pub fn new(job: Job<'a>, tables: &'a Tables, tuning: &'a PriceTuning) -> Self {
        let work = |slides: usize| slides * tuning.training_steps / tuning.slides_per_state;
        Self {
            job,
            tuning,
            training_work: Prices::slides_per_step(job.game).map(work),
            bound: Priced { prices: Prices::none(job.budget), tables },
            training: None,
            limit: 0,
            near: 0,
            search: None,
            last_states: 0,
            standing: Standing::default(),
        }
    }

    /// The steps that are worth spending on new prices, after a round of so many `states`.
    fn steps_of_training(&self, states: usize) -> Option<usize> {
        let (least, round) = (self.tuning.training_steps, self.job.game.work_of(states));
        let worth = round.saturating_mul(least) / self.training_work?.max(1) / ROUND_PER_TRAINING;
        match self.bound.prices.tables() {
            0 => (states >= self.tuning.states_before_training).then_some(least),
            MOST_PRICE_TABLES.. => None,
            _ if LEAST_PART_OF_STEPS * worth < least => None,
            _ => Some(worth.clamp(least, MOST_TIMES_THE_STEPS * least)),
        }
    }

    fn train(&mut self, sample: &[State], steps: usize, known: &mut Known) -> Result<(), Stop> {
        self.standing.work += self.training_work.unwrap_or(0) / self.tuning.training_steps * steps;
        self.bound.prices.train(self.job.game, sample, steps, self.job.budget)?;
        known.record(self.name(), EventKind::Table("prices on stops"));
        Ok(())
    }

    fn begin_round(&mut self, known: &mut Known) -> Result<(), Stop> {
        let job @ Job { game, budget, .. } = self.job;
        self.limit = self.limit.max(self.bound.of(game.level(), &game.start));
        known.raise(self.limit);
        // A count needs all the solutions of its length.
        let wants_one_more = !job.wants_all && self.limit < job.longest_wanted(known);
        self.near = if wants_one_more { NEAR_THE_GOAL } else { 0 };
        let order = Order::BreadthFirst { bound: &self.bound, limit: self.limit, near: self.near };
        self.search.insert(start_search(game, order, budget)).reserve(2 * self.last_states)
    }

    fn finish_round(&mut self, known: &mut Known) {
        let Some(search) = self.search.take() else { return };
        let states = search.states();
        // Until it has prices, it tells nothing of its pace.
        if self.bound.prices.tables() > 0 {
            self.standing.pace.note_finished(self.limit, self.job.game.work_of(states));
        }
        self.last_states = states;
        self.limit += 1;
        known.raise(self.limit);
        let steps = self.steps_of_training(states).filter(|_| !search.is_ida_star());
        self.training = steps.map(|steps| (search.sample(SAMPLE), steps));
    }
}

impl Method for PricedSearch<'_> {
    fn name(&self) -> &'static str {
        "priced"
    }

    fn role(&self) -> Role {
        Role::Prover
    }

    fn fee(&self) -> Option<usize> {
        let fewer_goals = GOALS_FOR_PRICES.saturating_sub(self.job.game.goals.len());
        let trainings = TRAININGS_OF_FEE * FEE_FOR_EACH_GOAL_FEWER.pow(fewer_goals as u32);
        self.training_work.map(|work| work.saturating_mul(trainings))
    }

    fn step(&mut self, _: &Budget, known: &mut Known) -> Stepped {
        let job @ Job { game, .. } = self.job;
        let Some(search) = self.search.as_deref_mut() else {
            if job.is_over_cap(known.lower) {
                return Ok(Some(Proof::OverMaxMoves));
            }
            let prepared = match self.training.take() {
                Some((sample, steps)) => self.train(&sample, steps, known),
                None => self.begin_round(known),
            };
            return if_memory_allows(prepared).map(|()| None);
        };
        if let Some(proof) = job.proof_of(search)? {
            return Ok(Some(proof));
        }
        if !search.has_work()? || search.is_ida_star() && search.round() > self.limit {
            self.finish_round(known);
            return Ok(None);
        }
        let before = search.states();
        let order = Order::BreadthFirst { bound: &self.bound, limit: self.limit, near: self.near };
        let passed = job.pass(search, order, known);
        let states = search.states() - before;
        self.standing.states += states;
        self.standing.work +=
            game.work_of(states + STATES_PER_PASS) * self.bound.tables.work_per_state();
        if self.bound.prices.tables() > 0 {
            self.standing.pace.note_running(self.limit, game.work_of(search.states()));
        }
        passed.map(|()| None)
    }

    fn standing(&self) -> Standing {
        Standing { bytes: self.search.as_deref().map_or(0, Search::bytes), ..self.standing }
    }

    fn give_way(&mut self) -> Box<dyn Send> {
        self.training_work = None;
        Box::new(self.search.take().map(Search::into_garbage))
    }

    fn use_less_memory(&mut self, bytes_for_others: usize) -> Result<(), Stop> {
        self.search.as_mut().ok_or(Stop::Memory)?.use_less_memory(&self.bound, bytes_for_others)
    }
}
