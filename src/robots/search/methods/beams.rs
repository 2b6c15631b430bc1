//! The search for any solution, as a method: one *effort* after another, for as long as it gets turns.
//!
//! An effort is one run of one of the two beams. Each beam's efforts grow wider until memory is short,
//! and differ in their toll, their takers and how they break ties. Every other one starts part of the
//! way along the best solution, where the same width sees further. The beam that found that solution
//! gets most of the work.

use super::job::Job;
use super::known::Known;
use super::tables::Tables;
use super::{Method, Proof, Role, Situation, Standing, if_memory_allows};
use crate::Stop;
use crate::dice::Dice;
use crate::limits::Budget;
use crate::robots::search::tuning::Tuning;
use crate::robots::search::upper::{
    Context, Effort, MeetingBeam, MoveBeam, SlotMove, Stage, TollGuide, shorten,
};

pub struct Beams<'a> {
    job: Job<'a>,
    guide: Option<TollGuide>,
    /// The work that the efforts had cost when the guide was made, and how many guides there have been.
    guide_made_at: usize,
    guides: usize,
    /// Of the beam over meetings, and of that over moves.
    kinds: [Kind; 2],
    running: Option<Running>,
    /// Until there is a solution.
    stage: Option<Stage>,
    /// That of the last step.
    last_kind: usize,
    /// The shortest solution that they have found.
    best: Vec<SlotMove>,
    /// The work that they had cost by then.
    best_found_at: usize,
    work: usize,
    dice: Dice,
}

struct Kind {
    name: &'static str,
    width: f64,
    /// Whether a wider effort has run out of memory.
    is_at_widest: bool,
    efforts: usize,
    work: usize,
    /// What it gets of the work, beside the other kind.
    weight: f64,
}

struct Running {
    kind: usize,
    beam: Beam,
    /// The moves that lead to the beam's start.
    prefix: Vec<SlotMove>,
    /// Whether it is after the goals of the stage alone.
    is_staged: bool,
}

enum Beam {
    Meetings(Box<MeetingBeam>),
    Moves(MoveBeam),
}

const MEETINGS: usize = 0;
const MOVES: usize = 1;

impl<'a> Beams<'a> {
    /// The job's game tells all the robots apart.
    pub fn new(job: Job<'a>) -> Self {
        let kind = |name, width, weight| Kind {
            name,
            width,
            is_at_widest: false,
            efforts: 0,
            work: 0,
            weight,
        };
        let trial = Tuning::trial_share_of_meeting_beam(job.game);
        Self {
            job,
            guide: None,
            guide_made_at: 0,
            guides: 0,
            kinds: [
                kind("beam over meetings", 8.0, trial),
                kind("beam over moves", Tuning::first_width_of_move_beam(job.game), 1.0),
            ],
            running: None,
            stage: Stage::first(job.game),
            last_kind: MOVES,
            best: Vec::new(),
            best_found_at: 0,
            work: 0,
            dice: Dice::new(0, 0),
        }
    }

    /// A new guide is made only once the last has been used for several times its price.
    fn renew_guide(&mut self, budget: &Budget) -> Result<(), Stop> {
        let price = TollGuide::price(self.job.game);
        if self.guide.is_some() && self.work - self.guide_made_at < 4 * price {
            return Ok(());
        }
        let toll = Tuning::TOLLS[self.guides % Tuning::TOLLS.len()];
        self.guide = None;
        self.work += price;
        self.guide = Some(TollGuide::new(self.job.game, toll, budget)?);
        self.guide_made_at = self.work;
        self.guides += 1;
        Ok(())
    }

    fn begin_effort(&mut self, context: Context) -> Result<(), Stop> {
        let had = |kind: &Kind| kind.work as f64 / kind.weight;
        let kind = if self.stage.as_ref().is_some_and(Stage::is_untried) {
            // The beam that has met one goal is likely to meet the next.
            self.last_kind
        } else if had(&self.kinds[MEETINGS]) < had(&self.kinds[MOVES]) {
            MEETINGS
        } else {
            MOVES
        };
        let Kind { width, efforts, .. } = self.kinds[kind];
        let is_partial = efforts % 2 == 1 && self.best.len() > 8;
        let played =
            if is_partial { self.best.len() / 8 + self.dice.below(self.best.len() / 2) } else { 0 };
        if !is_partial {
            self.renew_guide(context.budget)?;
        }
        let is_staged = self.stage.as_mut().is_some_and(Stage::takes_effort);
        let stage = self.stage.as_ref().filter(|_| is_staged);
        let (game, prefix) = match stage {
            Some(stage) => (&stage.game, stage.moves.clone()),
            None => (context.game, self.best[..played].to_vec()),
        };
        let start = game.play_all(&game.start, &prefix).unwrap_or_else(|| game.start.clone());
        let guide = self.guide.as_mut().ok_or(Stop::Memory)?;
        let spread = if efforts == 0 || is_staged { 1 } else { 2 * usize::from(guide.toll) };
        guide.choose_takers(game, &start, || self.dice.below(spread) as u32);
        let movers = stage.map_or(u32::MAX, |stage| stage.movers(guide, &start));
        let effort = Effort {
            movers,
            start,
            width: width as usize,
            salt: self.dice.below(u32::MAX as usize) as u64,
        };
        let context =
            Context { game, cutoff: context.cutoff.saturating_sub(played as u32), ..context };
        let beam = if kind == MEETINGS {
            let margin = Tuning::margin(width, self.best.len());
            let (beam, work) = MeetingBeam::new(effort, margin, guide, context)?;
            self.work += work;
            self.kinds[kind].work += work;
            Beam::Meetings(Box::new(beam))
        } else {
            Beam::Moves(MoveBeam::new(effort, context))
        };
        self.running = Some(Running { kind, beam, prefix, is_staged });
        Ok(())
    }

    fn advance(&mut self, context: Context, known: &mut Known) -> Result<(), Stop> {
        let (Some(running), Some(guide)) = (&mut self.running, &self.guide) else { return Ok(()) };
        let cutoff = context.cutoff.saturating_sub(running.prefix.len() as u32);
        let stage = self.stage.as_ref().filter(|_| running.is_staged);
        let own = Context { game: stage.map_or(context.game, |it| &it.game), cutoff, ..context };
        let advance = match &mut running.beam {
            Beam::Meetings(beam) => beam.step(guide, own)?,
            Beam::Moves(beam) => beam.step(guide, own)?,
        };
        let kind = running.kind;
        let mut work = advance.work;
        let mut solution = advance.solution.map(|rest| [&running.prefix[..], &rest].concat());
        let mut is_over = advance.is_over;
        if let Some(stage) = stage
            && let Some(moves) = solution.take()
        {
            let game = context.game;
            let is_solved =
                game.play_all(&game.start, &moves).is_some_and(|it| game.is_solved(&it));
            solution = is_solved.then(|| moves.clone());
            self.stage = Some(stage.next(game, moves));
            self.running = None;
            is_over = false;
        }
        if let Some(mut moves) = solution {
            self.job.offer(known, Some(context.game.named(&moves)));
            work += if_memory_allows(shorten(context.game, &mut moves, context.budget))?;
            self.job.offer(known, Some(context.game.named(&moves)));
            self.best = moves;
            self.best_found_at = self.work;
            self.kinds[kind].weight = (2.0 * self.kinds[kind].weight)
                .min(Tuning::MOST_BEAM_ODDS * self.kinds[1 - kind].weight);
        }
        self.work += work;
        self.kinds[kind].work += work;
        if is_over {
            self.end_effort(kind, known.best.is_some());
        }
        Ok(())
    }

    fn end_effort(&mut self, kind: usize, has_solution: bool) {
        /// A beam that holds every state of a small puzzle ends however wide it is.
        const WIDEST: f64 = (1u32 << 26) as f64;
        let kind = &mut self.kinds[kind];
        kind.efforts += 1;
        if !kind.is_at_widest && (kind.efforts.is_multiple_of(2) || !has_solution) {
            kind.width = (kind.width * Tuning::WIDENING).min(WIDEST);
        }
        self.running = None;
    }
}

impl Method for Beams<'_> {
    fn name(&self) -> &'static str {
        self.kinds[self.last_kind].name
    }

    fn role(&self) -> Role {
        Role::Finder
    }

    fn share(&self, situation: &Situation, known: &Known) -> f64 {
        let Job { game, budget, tuning, .. } = self.job;
        let is_late = budget.is_past(Tuning::LATE);
        let price = tuning.price_of_beams(game) / if is_late { Tuning::LATE_DISCOUNT } else { 1 };
        if known.is_exact() || situation.proof_work < price {
            return 0.0;
        }
        let part = match known.upper() {
            None if is_late => Tuning::SHARE_OUT_OF_REACH,
            None => Tuning::SHARE_WITHOUT_SOLUTION,
            Some(upper) if is_late && known.time_to_prove(upper) > Tuning::OUT_OF_REACH => {
                Tuning::SHARE_OUT_OF_REACH
            }
            Some(_) => {
                let fruitful = (self.best_found_at + tuning.price_of_beams(game)) as f64
                    / self.work.max(1) as f64;
                (Tuning::SHARE_AFTER_SUCCESS * (2.0 * fruitful).min(1.0))
                    .max(Tuning::LEAST_SHARE_OF_BEAMS)
            }
        };
        // Its part is of all the provers' work. A fixed share would make it wait while one of them catches up.
        let is_due = (self.work as f64) < part * situation.proof_work.max(1) as f64;
        if is_due { f64::INFINITY } else { 0.0 }
    }

    fn step(
        &mut self,
        budget: &Budget,
        tables: &Tables,
        known: &mut Known,
    ) -> Result<Option<Proof>, Stop> {
        let Job { game, tuning, .. } = self.job;
        let cutoff = known.upper().unwrap_or(u32::MAX);
        let context = Context { game, bound: &tables.bound, cutoff, level: tuning.level, budget };
        self.work += 1;
        if known.best.is_some() && self.stage.take().is_some() {
            self.running.take_if(|running| running.is_staged);
        }
        if self.running.is_none() {
            self.begin_effort(context)?;
        }
        self.last_kind = self.running.as_ref().map_or(MOVES, |running| running.kind);
        self.advance(context, known).map(|()| None)
    }

    fn standing(&self) -> Standing {
        Standing { work: self.work, ..Standing::default() }
    }

    /// The effort that failed is not made as wide again, and the next waits until the proof has grown.
    fn give_way(&mut self) -> Box<dyn Send> {
        let failed = self.running.take().map_or(MEETINGS, |running| running.kind);
        let kind = &mut self.kinds[failed];
        kind.width = (kind.width / Tuning::WIDENING).max(1.0);
        kind.is_at_widest = true;
        kind.efforts += kind.efforts % 2;
        kind.work += kind.work / 2 + 1;
        self.work += self.work / 8 + 1024;
        Box::new(())
    }
}
