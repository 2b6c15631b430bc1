//! The rounds of the search over meetings, one after another: each relaxed, and then if need be real.

use super::duties;
use super::graph::{Done, Graph, Window};
use super::plans::Plans;
use super::survey::Survey;
use super::terrain::Terrain;
use super::tuning::{
    MOVES_PAST_PLANS, TRIES_PER_STATE, WEIGHINGS_PER_TRY, WIDTH_ALONG_PLANS, WORK_PER_PLAN,
};
use super::workers::Workers;
use crate::Stop;
use crate::limits::if_memory_allows;
use crate::robots::EventKind;
use crate::robots::search::beams::{Attempt, Context, MoveBeam, Steering};
use crate::robots::search::core::{LowerBound, Order, Search, start_search};
use crate::robots::search::schedule::{
    Job, Known, Pace, Proof, STATES_PER_PASS, Stepped, times_the_usual,
};

pub const NAME: &str = "meetings";
/// Costs have 16 bits, and a few are added up before they are compared with the limit.
pub const LONGEST: u32 = 1 << 14;

pub struct MeetingRounds<'a> {
    job: Job<'a>,
    terrain: Terrain<'a>,
    workers: Workers,
    phase: Phase<'a>,
    /// The length of the shortest relaxed solution, once a round has found it.
    pub relaxed_length: Option<u32>,
    /// Whether a round has shown that even the relaxed game has no solution.
    is_exhausted: bool,
    pub pace: Pace,
    /// The limit of the first round.
    first_limit: u32,
    /// The work of the current round, but for its tables, which do not grow with the limit.
    round_work: usize,
    /// The cost of its cheapest end that has been tried by the real rules.
    played_end: u32,
    survey: Option<Survey>,
    /// The most that a round of the survey should take.
    work_for_survey: usize,
    pub work: usize,
    /// Why the puzzle is past what this method can do.
    pub reason_to_end: Option<&'static str>,
}

enum Phase<'a> {
    Between,
    Survey(Box<Graph>),
    Relaxed(Box<Graph>),
    Real(Real<'a>),
}

/// What a pass leads to: the next phase, if this one is over.
type NextPhase<'a> = Result<Option<Phase<'a>>, Stop>;

struct Real<'a> {
    plans: Plans,
    limit: u32,
    search: Box<dyn Search + 'a>,
}

impl<'a> MeetingRounds<'a> {
    pub fn new(job: Job<'a>, terrain: Terrain<'a>) -> Self {
        Self {
            job,
            first_limit: terrain.tables.of(job.game.level(), &job.game.start),
            terrain,
            workers: Workers::default(),
            phase: Phase::Between,
            relaxed_length: None,
            is_exhausted: false,
            pace: Pace::default(),
            round_work: 0,
            played_end: u32::MAX,
            survey: None,
            work_for_survey: 0,
            work: 0,
            reason_to_end: None,
        }
    }

    /// Only the real search can do with less memory.
    pub fn use_less_memory(&mut self, bytes_for_others: usize) -> Result<(), Stop> {
        match &mut self.phase {
            Phase::Real(Real { plans, search, .. }) => {
                search.use_less_memory(plans, bytes_for_others)
            }
            _ => Err(Stop::Memory),
        }
    }

    /// What is slow to free.
    pub fn into_garbage(self) -> Box<dyn Send> {
        match self.phase {
            Phase::Between => Box::new(()),
            Phase::Survey(graph) | Phase::Relaxed(graph) => graph,
            Phase::Real(real) => real.search.into_garbage(),
        }
    }

    pub fn step(&mut self, known: &mut Known) -> Stepped {
        if let Phase::Real(real) = &self.phase
            && let Some(proof) = self.job.proof_of(&*real.search)?
        {
            return Ok(Some(proof));
        }
        if self.is_exhausted {
            return Ok(Some(Proof::Unsolvable));
        }
        let mut phase = std::mem::replace(&mut self.phase, Phase::Between);
        let next = match &mut phase {
            Phase::Between => self.next_phase(known).map(Some),
            Phase::Survey(graph) => self.survey(graph, known),
            // Another method has got further in the meantime.
            Phase::Real(it) if it.limit < known.lower => Ok(Some(Phase::Between)),
            Phase::Relaxed(graph) => self.relax(graph, known),
            Phase::Real(real) => self.realise(real, known),
        };
        match next {
            Ok(Some(next)) => self.phase = next,
            // A pass of a graph that has failed has lost children, so its round must start again.
            Err(Stop::Memory) if !matches!(phase, Phase::Real(_)) => return Err(Stop::Memory),
            // After any other failure, the phase is kept to be freed in the background.
            unfinished => {
                self.phase = phase;
                unfinished?;
            }
        }
        let work = self.round_work;
        match &self.phase {
            Phase::Relaxed(graph) => self.pace.note_running(graph.window.limit, work),
            Phase::Real(real) => self.pace.note_running(real.limit, work),
            Phase::Between | Phase::Survey(_) => {}
        }
        let (threads, longest) = (self.job.budget.threads(), self.job.longest_wanted(known));
        if self.relaxed_length.is_none() && self.pace.has_overshot(threads, longest) {
            self.phase = Phase::Between;
        }
        Ok(None)
    }

    fn next_phase(&mut self, known: &mut Known) -> Result<Phase<'a>, Stop> {
        if known.lower > LONGEST {
            self.reason_to_end = Some("they take solutions of up to 16,384 moves");
            return Ok(Phase::Between);
        }
        // Side groups have cost enough to pay for the tables that cut them.
        if Survey::is_worth(&self.terrain, self.work_for_survey) {
            if_memory_allows(self.terrain.use_zones())?;
            if self.survey.is_none() {
                self.survey = if_memory_allows(Survey::new(&self.terrain).map(Some))?;
            }
        }
        Ok(self.next_survey(known).unwrap_or_else(|| self.next_round(known)))
    }

    fn next_survey(&self, known: &Known) -> Option<Phase<'a>> {
        let survey = self.survey.as_ref()?;
        let graph = survey.next_round(&self.terrain, known.lower, self.work_for_survey)?;
        Some(Phase::Survey(Box::new(graph)))
    }

    /// Until a relaxed solution is found, the rounds go at their own pace even if another method has
    /// got further. That costs little, and shows which of the two is the faster.
    fn next_round(&mut self, known: &Known) -> Phase<'a> {
        let of_interest = self.job.longest_wanted(known).min(LONGEST);
        let limit = match self.relaxed_length {
            Some(_) => known.lower,
            None => {
                self.pace.next_limit(self.first_limit, self.job.budget.threads()).min(of_interest)
            }
        };
        let slack = self.relaxed_length.map_or(0, |relaxed| limit - relaxed);
        let window = Window { proven: known.lower.min(limit), limit, of_interest, slack };
        (self.round_work, self.played_end) = (0, u32::MAX);
        Phase::Relaxed(Box::new(Graph::new(&self.terrain, window)))
    }

    /// Notes that no solution has up to `limit` moves.
    fn finish_round(&mut self, limit: u32, known: &mut Known) -> Option<Phase<'a>> {
        self.pace.note_finished(limit, self.round_work);
        known.raise(limit + 1);
        Some(Phase::Between)
    }

    /// A pass of the survey.
    fn survey(&mut self, graph: &mut Graph, known: &mut Known) -> NextPhase<'a> {
        let Some(survey) = &mut self.survey else { return Ok(Some(Phase::Between)) };
        let done = survey.pass(graph, &self.terrain, &self.workers)?;
        if self.pay_for(done, known) {
            return Ok(None);
        }
        // The table also serves the survey's own next round.
        let next = self.next_survey(known);
        let fee = Survey::fee_of_table(&self.terrain);
        if let Some(survey) = self.survey.as_ref().filter(|_| next.is_none() || graph.work > fee) {
            self.terrain.surveyed_contact = survey.surveyed_contact(&self.terrain)?;
            self.work += fee;
            known.record(NAME, EventKind::Table("survey"));
        }
        Ok(next.or(Some(Phase::Between)))
    }

    /// A pass by the relaxed rules.
    fn relax(&mut self, graph: &mut Graph, known: &mut Known) -> NextPhase<'a> {
        let Terrain { game, tables, tuning, budget, .. } = self.terrain;
        graph.lower_limit(self.job.longest_wanted(known));
        let done = graph.pass(&self.terrain, tables, &|_, _| (), &self.workers)?;
        let goes_on = self.pay_for(done, known);
        let limit = graph.window.limit;
        let end = graph.cheapest_end();
        // Most relaxed solutions can be played as they are, even one that is past the limit. That may
        // end the round early, or spare the next.
        let is_news = |&end: &u32| end < self.played_end && end <= self.job.longest_wanted(known);
        if let Some(end) = end.filter(is_news).filter(|_| self.relaxed_length.is_none()) {
            self.played_end = end;
            self.play_plans(graph, end.max(limit), known)?;
        }
        if goes_on {
            return Ok(None);
        }
        // A survey is for the next round, so it may take more if that is to be larger than usual.
        let share = tuning.survey_share * times_the_usual(self.round_work, budget.threads());
        self.work_for_survey = (graph.side_work as f64 * share) as usize;
        let Some(end) = end.filter(|&end| end <= limit) else {
            self.is_exhausted = end.is_none() && graph.is_exhaustive(&self.terrain);
            return Ok(self.finish_round(limit, known));
        };
        self.relaxed_length = Some(end);
        known.raise(end);
        if limit - end > graph.window.slack {
            // Edges that these solutions may need have been dropped, so the round is run again.
            return Ok(Some(Phase::Between));
        }
        if known.is_exact() && !self.job.wants_all {
            return Ok(Some(Phase::Between));
        }
        let Some(plans) = self.play_plans(graph, limit, known)? else {
            self.reason_to_end = Some("too many relaxed solutions cannot be played");
            return Ok(Some(Phase::Between));
        };
        let search =
            start_search(game, Order::BreadthFirst { bound: &plans, limit, near: 0 }, budget);
        Ok(Some(Phase::Real(Real { plans, limit, search })))
    }

    /// Makes the plans of up to `limit` moves, and follows them with a narrow beam by the real rules.
    fn play_plans(
        &mut self,
        graph: &Graph,
        limit: u32,
        known: &mut Known,
    ) -> Result<Option<Plans>, Stop> {
        let Terrain { game, tables, budget, .. } = self.terrain;
        let Some(plans) = duties::plans(graph, limit, &self.terrain)? else {
            return Ok(None);
        };
        self.work += WORK_PER_PLAN * plans.len();
        let plans = Plans::new(&self.terrain, &plans, limit)?;
        let attempt = Attempt { width: WIDTH_ALONG_PLANS, ..Attempt::default() };
        let cutoff = known.upper().unwrap_or(u32::MAX).min(2 * limit + MOVES_PAST_PLANS);
        let beam = MoveBeam::new(game, attempt, Steering::Guide(Box::new(&plans)), budget);
        let advance = beam.run(Context { game, bound: tables, cutoff, budget })?;
        self.job.offer(known, advance.solution.map(|moves| game.named(&moves)));
        self.work += plans.work() + advance.work;
        Ok(Some(plans))
    }

    /// A pass by the real rules.
    fn realise(&mut self, real: &mut Real, known: &mut Known) -> NextPhase<'a> {
        let Real { plans, limit, search } = real;
        if !search.has_work()? || search.round() > *limit {
            return Ok(self.finish_round(*limit, known));
        }
        let order = Order::BreadthFirst { bound: plans, limit: *limit, near: 0 };
        let states = self.job.pass(&mut **search, order, known)?;
        self.add_work(self.job.game.work_of(states + STATES_PER_PASS) * plans.work_per_state());
        Ok(None)
    }

    fn add_work(&mut self, work: usize) {
        self.work += work;
        self.round_work += work;
    }

    /// Counts what a graph has done in a pass. False if it had nothing left to do.
    fn pay_for(&mut self, done: Option<Done>, known: &mut Known) -> bool {
        let Done { tries, new_groups } = done.unwrap_or_default();
        let (goals, robots) = (self.job.game.goals.len(), self.job.game.robots());
        let work_per_try = (goals * (goals - 1) * robots / WEIGHINGS_PER_TRY).max(1);
        self.add_work(tries * work_per_try / TRIES_PER_STATE + 1);
        known.states += new_groups;
        done.is_some()
    }
}
