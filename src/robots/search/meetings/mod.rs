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
mod sides;
mod terrain;
mod walk;

use std::cell::Cell;

use super::beam::Beam;
use super::bound::{Bound, Plans, Within};
use super::game::{Aim, Game};
use super::key::Key;
use super::method::{Job, Known, Proof};
use super::rounds::Search;
use crate::Stop;
use buffers::Buffers;
use graph::Graph;
use judge::Scope;
use terrain::Terrain;

/// Costs are bytes, in which 255 stands for "at least that".
const LONGEST: u32 = 250;
/// Work grows in fits and starts, so a round looks no further than this past the last one.
const MOST_STRIDE: u32 = 6;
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
    /// The limit and the work of the last round that had no end.
    last_round: Option<(u32, usize)>,
    /// How far past the lower bound the next round looks.
    stride: u32,
    /// The time spent, in states of the plain search.
    pub cost: usize,
    pub states: usize,
}

enum Stage<'a, K: Key> {
    Between,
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
            last_round: None,
            stride: 0,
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
            Stage::Relaxed { graph, .. } => (Some(graph), None),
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
            Stage::Between if known.lower <= LONGEST => Ok(Some(self.next_round(known))),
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
        self.cost += self.job.cost_of(search.states - before + 16) * (1 + plans.size().1 / 256);
        Ok(None)
    }

    fn next_round(&self, known: &Known) -> Stage<'a, K> {
        let (floor, most) = (known.lower, self.job.longest_wanted(known).min(LONGEST));
        let (limit, slack) = match self.relaxed {
            Some(relaxed) => (floor, floor - relaxed),
            None => ((floor + self.stride).min(most).max(floor), 0),
        };
        let graph = Graph::new(&self.terrain, [floor, limit], slack, self.job.budget);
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
        let (work, groups) = (graph.work, graph.groups());
        let goes_on = graph.pass(scope, &self.buffers, budget)?;
        self.cost += graph.work - work + 1;
        self.states += graph.groups() - groups;
        let (limit, end) = (graph.limit, graph.cheapest_end());
        if goes_on {
            // Most relaxed solutions can be played as they are, which may end the round early.
            if let Some(end) = end.filter(|&end| end < *tried && self.relaxed.is_none()) {
                *tried = end;
                self.play_plans(graph, known)?;
            }
            return Ok(None);
        }
        let Some(end) = end else {
            self.set_stride(limit, graph.work);
            known.lower = known.lower.max(limit + 1);
            return Ok(Some(Stage::Between));
        };
        (self.relaxed, known.lower) = (Some(end), known.lower.max(end));
        if limit - end > graph.slack {
            // Edges that these solutions may need have been dropped, so the round is run again.
            return Ok(Some(Stage::Between));
        }
        let Some(plans) = self.play_plans(graph, known)? else { return Ok(Some(Stage::Spent)) };
        let within = Within { plans: &plans, left: limit };
        let search = Box::new(Search::new(game, &within, budget, tuning));
        Ok(Some(Stage::Real { plans, limit, search }))
    }

    /// Aims at a round that takes three times the last one's work, so that all the earlier rounds
    /// together add half to it.
    fn set_stride(&mut self, limit: u32, work: usize) {
        if let Some((last_limit, last_work)) = self.last_round.replace((limit, work)) {
            let growth = (work as f64 / last_work.max(1) as f64).max(1.01).ln();
            let moves = 3f64.ln() / growth * f64::from(limit - last_limit);
            self.stride =
                (moves.round() as u32).clamp(1, (2 * self.stride + 2).min(MOST_STRIDE)) - 1;
        }
    }

    /// Makes the graph's plans, and follows them with a narrow beam by the real rules.
    fn play_plans(&mut self, graph: &Graph, known: &mut Known) -> Result<Option<Plans>, Stop> {
        const WIDTH: usize = 32;
        let Job { game, budget, tuning, .. } = self.job;
        let Some(plans) = duties::plans(graph, &self.terrain, MOST_DRAFTS, budget)? else {
            return Ok(None);
        };
        self.cost += 16 * plans.len();
        let plans = Plans::new(game, &plans, budget)?;
        let (bytes, terms) = plans.size();
        let cost = &Cell::new(0);
        let cutoff = known.upper().unwrap_or(u32::MAX).min(2 * graph.limit + 8) as usize;
        let beam =
            Beam { game, bound: &plans, width: WIDTH, cutoff, cost, level: tuning.level, budget };
        known.offer(beam.run()?);
        self.cost += bytes / 32 + cost.get() * (1 + terms / 256);
        Ok(Some(plans))
    }
}
