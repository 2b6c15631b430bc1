//! The method for large boards: branch only where robots meet. `docs/search.md` has the proof.
//!
//! In the *relaxed* game, robots pass through each other or stop against each other as they please.
//! A round lists its solutions within a limit, as a graph of meetings. If there are none, the real
//! game has none either. Otherwise they become the bound of a search by the real rules.

mod buffers;
mod duties;
mod graph;
mod group;
mod judge;
mod meeting;
mod outlook;
mod pairing;
mod register;
mod sides;
mod stride;
mod survey;
mod terrain;
mod walk;

use std::cell::Cell;

use super::beam::Beam;
use super::bound::{Bound, Plans, Within};
use super::game::{Aim, Game};
use super::key::Key;
use super::method::{Job, Known, Proof};
use super::plain::if_memory_allows;
use super::rounds::Search;
use crate::Stop;
use buffers::Buffers;
use graph::Graph;
use judge::Scope;
use stride::Stride;
use survey::Survey;
use terrain::Terrain;

/// Costs are bytes, in which 255 stands for "at least that".
const LONGEST: u32 = 250;
/// The ways to give out `any` goals multiply with each one.
const MOST_ANY_GOALS: usize = 4;
/// With more plans than this, the relaxed game is too far from the real one to be of use.
const MOST_DRAFTS: usize = 1 << 18;

pub(super) struct Meetings<'a, K: Key> {
    /// Its game tells all the robots apart.
    job: Job<'a>,
    terrain: Terrain<'a>,
    buffers: Buffers,
    stage: Stage<'a, K>,
    /// The length of the shortest relaxed solution, once a round has found it.
    pub relaxed: Option<u32>,
    /// By the rounds that had no end.
    stride: Stride,
    survey: Option<Survey>,
    /// The most that a round of the survey should take.
    work_for_survey: usize,
    /// The time spent, in states of the plain search.
    pub cost: usize,
    pub states: usize,
}

enum Stage<'a, K: Key> {
    Between,
    Survey(Box<Graph>),
    /// `tried` is the cost of the cheapest end that has been played by the real rules.
    Relaxed {
        graph: Box<Graph>,
        tried: u32,
    },
    Real {
        plans: Plans,
        limit: u32,
        search: Box<Search<'a, K>>,
    },
    /// The puzzle is past what this method can do.
    Spent,
}

/// Whether the method can take on the game. Barriers bend the tracks that it follows.
pub(super) fn applies(game: &Game) -> bool {
    let any_goals = game.aims.iter().filter(|aim| aim.slot.is_none()).count();
    game.robots() > 1
        && !game.aims.is_empty()
        && any_goals <= MOST_ANY_GOALS
        && game.is_straight()
        && game.grid.len() <= group::MOST_CELLS
}

impl<'a, K: Key> Meetings<'a, K> {
    pub fn new(job: Job<'a>, bound: &Bound) -> Result<Self, Stop> {
        Ok(Self {
            terrain: Terrain::new(job.game, bound, job.tuning.level, job.budget)?,
            job,
            buffers: Buffers::default(),
            stage: Stage::Between,
            relaxed: None,
            stride: Stride::default(),
            survey: None,
            work_for_survey: 0,
            cost: 0,
            states: 0,
        })
    }

    pub fn is_spent(&self) -> bool {
        matches!(self.stage, Stage::Spent)
    }

    /// After a step has failed for lack of memory: prepares to try again, now that `is_freer`, or
    /// else with less. A graph cannot do with less, and is dropped either way.
    pub fn recover(&mut self, is_freer: bool) -> Result<(), Stop> {
        match &mut self.stage {
            Stage::Real { .. } if is_freer => {}
            Stage::Real { plans, search, .. } => search.forget(plans)?,
            _ if is_freer => self.stage = Stage::Between,
            _ => return Err(Stop::Memory),
        }
        Ok(())
    }

    /// What is slow to free.
    pub fn into_garbage(self) -> impl Send + 'static {
        match self.stage {
            Stage::Survey(graph) | Stage::Relaxed { graph, .. } => (Some(graph), None),
            Stage::Real { search, .. } => (None, Some(search.store)),
            Stage::Between | Stage::Spent => (None, None),
        }
    }

    /// Works for some milliseconds.
    pub fn step(&mut self, bound: &Bound, known: &mut Known) -> Result<Option<Proof>, Stop> {
        // The stage is put back after a failure too, so that it can be freed in the background.
        let mut stage = std::mem::replace(&mut self.stage, Stage::Spent);
        let mut proof = None;
        let next = match &mut stage {
            Stage::Between if known.lower <= LONGEST => self.next_stage(known).map(Some),
            Stage::Survey(graph) => self.survey(graph, known),
            Stage::Between | Stage::Spent => Ok(Some(Stage::Spent)),
            // The plain search has got further in the meantime.
            Stage::Relaxed { graph, .. } if graph.limit < known.lower => Ok(Some(Stage::Between)),
            Stage::Real { limit, .. } if *limit < known.lower => Ok(Some(Stage::Between)),
            Stage::Relaxed { graph, tried } => self.relax(graph, tried, bound, known),
            Stage::Real { search, .. } if self.job.has_arrived(search) => {
                self.job.trace(search).map(|found| proof = Some(found)).map(|()| None)
            }
            Stage::Real { plans, limit, search } => self.realise(plans, *limit, search, known),
        };
        self.stage = stage;
        next?.into_iter().for_each(|next| self.stage = next);
        Ok(proof)
    }

    /// A pass by the real rules. Returns the next stage, if this one is over.
    fn realise(
        &mut self,
        plans: &Plans,
        limit: u32,
        search: &mut Search<K>,
        known: &mut Known,
    ) -> Result<Option<Stage<'a, K>>, Stop> {
        if !search.has_work()? || search.round > limit {
            known.lower = limit + 1;
            return Ok(Some(Stage::Between));
        }
        let (before, left) = (search.states, limit + 1 - search.round);
        // A search that forgets needs no consistent bound.
        let within = &Within { plans, left };
        self.job.pass(search, if search.forgets() { plans } else { within }, known)?;
        self.states += search.states - before;
        self.cost +=
            self.job.game.cost_of(search.states - before + 16) * (1 + plans.size().1 / 256);
        Ok(None)
    }

    fn next_stage(&mut self, known: &Known) -> Result<Stage<'a, K>, Stop> {
        if self.survey.is_none() && Survey::is_worth(&self.terrain, self.work_for_survey) {
            self.survey = if_memory_allows(Survey::new(&self.terrain, self.job.budget).map(Some))?;
        }
        Ok(self.next_survey(known).unwrap_or_else(|| self.next_round(known)))
    }

    fn next_survey(&self, known: &Known) -> Option<Stage<'a, K>> {
        let (survey, work) = (self.survey.as_ref()?, self.work_for_survey);
        let graph = survey.next_round(&self.terrain, known.lower, work, self.job.budget)?;
        Some(Stage::Survey(Box::new(graph)))
    }

    /// A pass of the survey. Returns the next stage, if this one is over.
    fn survey(&mut self, graph: &mut Graph, known: &Known) -> Result<Option<Stage<'a, K>>, Stop> {
        let Job { budget, tuning, .. } = self.job;
        let Some(survey) = &mut self.survey else { return Ok(Some(Stage::Between)) };
        let before = (graph.work, graph.groups());
        let goes_on = survey.pass(graph, &self.terrain, tuning.level, &self.buffers, budget)?;
        self.pay_for(graph, before);
        if goes_on {
            return Ok(None);
        }
        // The table also serves the survey's own next round.
        let (next, price) = (self.next_survey(known), Survey::price_of_table(&self.terrain));
        let is_due = next.is_none() || graph.work > price;
        if let Some(survey) = self.survey.as_ref().filter(|_| is_due) {
            self.terrain.first_contact = survey.table(&self.terrain, budget)?;
            self.cost += price;
        }
        Ok(next.or(Some(Stage::Between)))
    }

    /// Counts what a graph has done since it had so much work and so many groups.
    fn pay_for(&mut self, graph: &Graph, (work, groups): (usize, usize)) {
        self.cost += graph.work - work + 1;
        self.states += graph.groups() - groups;
    }

    fn next_round(&self, known: &Known) -> Stage<'a, K> {
        let (floor, most) = (known.lower, self.job.longest_wanted(known).min(LONGEST));
        let (limit, slack) = match self.relaxed {
            Some(relaxed) => (floor, floor - relaxed),
            None => ((floor + self.stride.skipped).min(most).max(floor), 0),
        };
        let graph = Graph::new(&self.terrain, [floor, limit, most], slack, self.job.budget);
        Stage::Relaxed { graph: Box::new(graph), tried: u32::MAX }
    }

    /// A pass by the relaxed rules. Returns the next stage, if this one is over.
    fn relax(
        &mut self,
        graph: &mut Graph,
        tried: &mut u32,
        bound: &Bound,
        known: &mut Known,
    ) -> Result<Option<Stage<'a, K>>, Stop> {
        let Job { game, budget, tuning, .. } = self.job;
        let scope =
            Scope { terrain: &self.terrain, bound, level: tuning.level, limit: graph.limit };
        let before = (graph.work, graph.groups());
        let goes_on = graph.pass(scope, &|_, _| (), &self.buffers, budget)?;
        self.pay_for(graph, before);
        let (limit, end) = (graph.limit, graph.cheapest_end());
        // Most relaxed solutions can be played as they are, even one that is past the limit. That may
        // end the round early, or spare the next.
        let is_news = |&end: &u32| end < *tried && end <= self.job.longest_wanted(known);
        if let Some(end) = end.filter(|_| self.relaxed.is_none()).filter(is_news) {
            *tried = end;
            self.play_plans(graph, end.max(limit), known)?;
        }
        if goes_on {
            return Ok(None);
        }
        self.work_for_survey = (graph.side_work as f64 * tuning.survey_share) as usize;
        let Some(end) = end.filter(|&end| end <= limit) else {
            self.stride.note(limit, graph.work);
            known.lower = known.lower.max(limit + 1);
            return Ok(Some(Stage::Between));
        };
        (self.relaxed, known.lower) = (Some(end), known.lower.max(end));
        if limit - end > graph.slack {
            // Edges that these solutions may need have been dropped, so the round is run again.
            return Ok(Some(Stage::Between));
        }
        let Some(plans) = self.play_plans(graph, limit, known)? else {
            return Ok(Some(Stage::Spent));
        };
        let within = Within { plans: &plans, left: limit };
        let search = Box::new(Search::new(game, &within, budget, tuning));
        Ok(Some(Stage::Real { plans, limit, search }))
    }

    /// Makes the plans of up to `limit` moves, and follows them with a narrow beam by the real rules.
    fn play_plans(
        &mut self,
        graph: &Graph,
        limit: u32,
        known: &mut Known,
    ) -> Result<Option<Plans>, Stop> {
        const WIDTH: usize = 32;
        let Job { game, budget, tuning, .. } = self.job;
        let Some(plans) = duties::plans(graph, limit, &self.terrain, MOST_DRAFTS, budget)? else {
            return Ok(None);
        };
        self.cost += 16 * plans.len();
        let plans = Plans::new(game, &plans, budget)?;
        let (bytes, terms) = plans.size();
        let cost = &Cell::new(0);
        let cutoff = known.upper().unwrap_or(u32::MAX).min(2 * limit + 8) as usize;
        let beam =
            Beam { game, bound: &plans, width: WIDTH, cutoff, cost, level: tuning.level, budget };
        known.offer(beam.run()?);
        self.cost += bytes / 32 + cost.get() * (1 + terms / 256);
        Ok(Some(plans))
    }
}
