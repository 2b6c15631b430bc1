//! The method for several goals: the search core under the [`Prices`] on stops.
//!
//! Their bound is not consistent, so each round is a breadth-first search under a limit, one move above the
//! last. Between rounds, new prices are fitted to the states of the last one.

use super::bound::{Priced, Prices};
use crate::Stop;
use crate::limits::{Budget, if_memory_allows};
use crate::robots::EventKind;
use crate::robots::search::core::{LowerBound, Order, Search, State, start_search};
use crate::robots::search::schedule::{Job, Known, Method, Proof, Role, Standing, Stepped, Tables};
use crate::robots::search::tuning::Tuning;

pub struct PricedSearch<'a> {
    job: Job<'a>,
    /// The work of the first training. `None` if prices do not suit the game, or it has given way.
    price: Option<usize>,
    prices: Prices,
    /// The sample and the steps of a training that is due.
    training: Option<(Vec<State>, usize)>,
    /// No solution is shorter.
    limit: u32,
    /// `None` between rounds.
    search: Option<Box<dyn Search + 'a>>,
    /// The states of the last round.
    last_states: usize,
    standing: Standing,
}

impl<'a> PricedSearch<'a> {
    pub fn new(job: Job<'a>) -> Self {
        let Job { game, tuning, .. } = job;
        let price = Prices::slides_per_step(game, tuning)
            .map(|slides| slides * tuning.training_steps / tuning.slides_per_state);
        let prices = Prices::none(job.budget);
        Self {
            job,
            price,
            prices,
            training: None,
            limit: 0,
            search: None,
            last_states: 0,
            standing: Standing::default(),
        }
    }

    /// The steps that are worth spending on new prices, after a round of so many `states`. The first prices
    /// wait for a round that is large enough to show where the search goes. Later ones cost about half as
    /// much as the round, and halve the next.
    fn steps_of_training(&self, states: usize) -> Option<usize> {
        let (tuning, least) = (self.job.tuning, self.job.tuning.training_steps);
        let worth = self.job.game.work_of(states).saturating_mul(least) / self.price?.max(1) / 2;
        match self.prices.tables() {
            0 => (states >= tuning.states_before_training).then_some(least),
            Tuning::MOST_PRICE_TABLES.. => None,
            _ => (4 * worth >= least).then(|| worth.clamp(least, 16 * least)),
        }
    }

    fn train(&mut self, sample: &[State], steps: usize, known: &mut Known) -> Result<(), Stop> {
        let Job { game, tuning, budget, .. } = self.job;
        self.standing.work += self.price.unwrap_or(0) / tuning.training_steps * steps;
        self.prices.train(game, sample, steps, tuning.level, budget)?;
        known.record(self.name(), EventKind::Table("prices on stops"));
        Ok(())
    }

    fn finish_round(&mut self, known: &mut Known) {
        const SAMPLE: usize = 4096;

        let Some(search) = self.search.take() else { return };
        let states = search.states();
        // Until it has prices, it tells nothing of its pace.
        if self.prices.tables() > 0 {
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

    /// Prices pay only on a search that is some trainings long. The detours charge for one goal's blockers and
    /// prices for all, so the fewer the goals, the less is to be gained, and the longer it waits.
    fn price(&self) -> Option<usize> {
        let fewer_goals = Tuning::GOALS_FOR_PRICES.saturating_sub(self.job.game.goals.len());
        self.price.map(|training| training.saturating_mul(4 << (2 * fewer_goals)))
    }

    fn step(&mut self, _: &Budget, tables: &mut Tables, known: &mut Known) -> Stepped {
        let job @ Job { game, budget, tuning, .. } = self.job;
        let bound = Priced(&self.prices, &tables.bound);
        let Some(search) = self.search.as_deref_mut() else {
            if job.is_over_cap(known.lower) {
                return Ok(Some(Proof::OverMaxMoves));
            }
            if let Some((sample, steps)) = self.training.take() {
                return if_memory_allows(self.train(&sample, steps, known)).map(|()| None);
            }
            self.limit = self.limit.max(bound.of(tuning.level, &game.start));
            known.raise(self.limit);
            // A count needs all the solutions of its length.
            let wants_one_more = !job.wants_all && self.limit < job.longest_wanted(known);
            let near = if wants_one_more { Tuning::NEAR_THE_GOAL } else { 0 };
            let order = Order::BreadthFirst { limit: self.limit, near };
            let search = self.search.insert(start_search(game, order, &bound, budget, tuning));
            return if_memory_allows(search.reserve(2 * self.last_states)).map(|()| None);
        };
        if let Some(proof) = job.proof_of(search)? {
            return Ok(Some(proof));
        }
        if !search.has_work()? || search.is_ida_star() && search.round() > self.limit {
            self.finish_round(known);
            return Ok(None);
        }
        let before = search.states();
        let passed = job.pass(search, &bound, known);
        self.standing.states += search.states() - before;
        self.standing.work +=
            game.work_of(search.states() - before + 16) * tables.bound.work_per_state();
        if self.prices.tables() > 0 {
            self.standing.pace.note_running(self.limit, game.work_of(search.states()));
        }
        passed.map(|()| None)
    }

    fn standing(&self) -> Standing {
        Standing { bytes: self.search.as_deref().map_or(0, Search::bytes), ..self.standing }
    }

    fn give_way(&mut self) -> Box<dyn Send> {
        self.price = None;
        Box::new(self.search.take().map(Search::into_garbage))
    }

    fn use_less_memory(&mut self, tables: &Tables) -> Result<(), Stop> {
        let bound = Priced(&self.prices, &tables.bound);
        self.search.as_mut().ok_or(Stop::Memory)?.use_less_memory(&bound)
    }
}
