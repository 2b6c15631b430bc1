//! A beam search as a method. It makes one attempt after another, each wider than the last until memory
//! is short, and each with its own way to break ties.

use super::job::Job;
use super::known::Known;
use super::meetings::Meetings;
use super::method::{Method, Role, Standing, Stepped};
use super::tables::Tables;
use crate::Stop;
use crate::dice::Dice;
use crate::limits::{Budget, if_memory_allows};
use crate::robots::search::tuning::Tuning;
use crate::robots::search::upper::{
    Attempt, Context, Drawn, Guide, MeetingBeam, MoveBeam, Stage, TollGuide, shorten,
};

#[derive(Clone, Copy, PartialEq)]
pub enum BeamKind {
    /// Single moves, by the tolls. It suits a small or crowded board.
    Moves,
    /// Single moves, by the lower bound. It suits many goals, whose robots are in each other's way.
    Bound,
    /// From meeting to meeting, by the tolls. It suits the long ways of a large board.
    Meetings,
    /// The same, a goal at a time, until there is a solution.
    Stages,
    /// Single moves, by steps on foot. It suits open boards and corridors.
    Steps(Drawn),
}

pub struct Beam<'a> {
    job: Job<'a>,
    kind: BeamKind,
    width: f64,
    widest: f64,
    running: Option<Running>,
    /// For [`BeamKind::Stages`], as long as it is of use.
    stage: Option<Stage>,
    work: usize,
    dice: Dice,
}

enum Running {
    Meetings(Box<MeetingBeam>),
    /// Without a guide of its own, it follows the lower bound.
    Moves(MoveBeam, Option<Box<dyn Guide>>),
}

impl<'a> Beam<'a> {
    /// The width of the first beam over meetings.
    const NARROW: f64 = 8.0;

    /// The job's game tells all the robots apart.
    pub fn new(job: Job<'a>, kind: BeamKind) -> Self {
        /// A beam that holds every state of a small puzzle ends however wide it is.
        const WIDEST: f64 = (1u32 << 26) as f64;

        let width = match kind {
            BeamKind::Meetings | BeamKind::Stages => Self::NARROW,
            _ => (1024 / job.game.robots()) as f64,
        };
        let has_stages = kind == BeamKind::Stages && Stage::suits(job.game);
        let stage = has_stages.then(|| Stage::after(job.game, Vec::new())).flatten();
        let dice = Dice::new(0, 0);
        Self { job, kind, width, widest: WIDEST, running: None, stage, work: 0, dice }
    }

    fn start(
        &mut self,
        budget: &Budget,
        tables: &mut Tables,
        cutoff: u32,
    ) -> Result<Running, Stop> {
        let game = self.job.game;
        let mut attempt = Attempt {
            width: self.width as usize,
            salt: self.dice.below(u32::MAX as usize) as u64,
            seeks_novelty: self.kind != BeamKind::Bound,
            frozen: 0,
        };
        let guide: Box<dyn Guide> = match self.kind {
            BeamKind::Bound => {
                return Ok(Running::Moves(MoveBeam::new(game, attempt, budget)?, None));
            }
            BeamKind::Steps(drawn) => Box::new(tables.steps(game, budget)?.drawing(drawn)),
            BeamKind::Moves => {
                Box::new(tables.tolls(game, budget)?.with_owners(game, &mut self.dice))
            }
            BeamKind::Meetings | BeamKind::Stages => {
                let tolls = tables.tolls(game, budget)?;
                let game = self.stage.as_ref().map_or(game, |stage| &stage.game);
                let guide = tolls.with_owners(game, &mut self.dice);
                if let Some(stage) = self.stage.as_ref().filter(|_| self.width < 4.0 * Self::NARROW)
                {
                    attempt.frozen = stage.bystanders(&guide, attempt.width / 4);
                }
                let (beam, work) = MeetingBeam::new(game, attempt, guide, cutoff, budget)?;
                self.work += work;
                return Ok(Running::Meetings(Box::new(beam)));
            }
        };
        Ok(Running::Moves(MoveBeam::new(game, attempt, budget)?, Some(guide)))
    }
}

impl Method for Beam<'_> {
    fn name(&self) -> &'static str {
        match self.kind {
            BeamKind::Moves => "beam over moves",
            BeamKind::Bound => "beam over bounds",
            BeamKind::Meetings => "beam over meetings",
            BeamKind::Stages => "beam over stages",
            BeamKind::Steps(_) => "beam over steps",
        }
    }

    fn role(&self) -> Role {
        Role::Finder
    }

    /// It pays for the guides several times over. The beam over meetings is of use as soon as the search
    /// over them is. A puzzle with many goals is seldom proven at all, so there the others start sooner.
    fn price(&self) -> Option<usize> {
        let Job { game, tuning, .. } = self.job;
        let price = match self.kind {
            BeamKind::Bound if game.goals.len() < 3 => return None,
            BeamKind::Stages if self.stage.is_none() => return None,
            BeamKind::Meetings => {
                tuning.price_of_meetings_on(game.grid.area).max(tuning.price_of_beams / 4)
            }
            _ => tuning.price_of_beams / (game.goals.len().pow(2) / 8).max(1),
        };
        Some(if tuning.price_of_beams == 0 {
            0
        } else {
            price.saturating_add(4 * TollGuide::price(game))
        })
    }

    fn step(&mut self, budget: &Budget, tables: &mut Tables, known: &mut Known) -> Stepped {
        let Job { game, tuning, .. } = self.job;
        let cutoff = known.upper().unwrap_or(u32::MAX);
        self.work += 1;
        if self.stage.is_some() && known.best.is_some() {
            (self.stage, self.running) = (None, None);
            return Ok(None);
        }
        let mut running =
            self.running.take().map_or_else(|| self.start(budget, tables, cutoff), Ok)?;
        let whole = Context { game, bound: &tables.bound, cutoff, level: tuning.level, budget };
        let context = match &self.stage {
            Some(stage) => Context { game: &stage.game, bound: stage, ..whole },
            None => whole,
        };
        let advance = match &mut running {
            Running::Meetings(beam) => beam.step(context)?,
            Running::Moves(beam, guide) => {
                beam.step(guide.as_deref().unwrap_or(&tables.bound), context)?
            }
        };
        self.work += advance.work;
        if advance.is_over {
            self.width = (self.width * Tuning::WIDENING).min(self.widest);
        } else {
            self.running = Some(running);
        }
        let Some(mut moves) = advance.solution else { return Ok(None) };
        if let Some(stage) = self.stage.take() {
            moves.splice(0..0, stage.moves);
            self.stage = Stage::after(game, moves.clone());
            (self.width, self.running) = (Self::NARROW.min(self.widest), None);
        }
        if self.stage.is_none() {
            self.job.offer(known, Some(game.named(&moves)));
            self.work += if_memory_allows(shorten(game, &mut moves, budget))?;
            self.job.offer(known, Some(game.named(&moves)));
        }
        Ok(None)
    }

    fn standing(&self) -> Standing {
        Standing { work: self.work, ..Standing::default() }
    }

    /// Where meetings are the quicker way to a proof, they mostly are to a solution too. Stages are promising
    /// while narrow beams get through them.
    fn is_promising(&self, known: &Known) -> bool {
        match self.kind {
            BeamKind::Meetings if known.best.is_none() && Stage::suits(self.job.game) => false,
            BeamKind::Meetings => known.leader == Meetings::NAME,
            BeamKind::Stages => self.width <= 8.0 * Self::NARROW,
            _ => false,
        }
    }

    /// It is never as wide again. The failure counts as work, so that the next attempt has to wait.
    fn give_way(&mut self) -> Box<dyn Send> {
        self.running = None;
        self.width = (self.width / Tuning::WIDENING).max(1.0);
        self.widest = self.width;
        self.work += self.work / 8 + 1024;
        Box::new(())
    }
}
