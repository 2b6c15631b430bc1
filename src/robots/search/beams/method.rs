//! A beam search for the whole puzzle, as a method.

use super::attempt::{Context, Guide};
use super::attempts::Attempts;
use super::meeting_beam::MeetingBeam;
use super::move_beam::MoveBeam;
use super::stage::Stage;
use super::steps::Drawn;
use crate::Stop;
use crate::limits::Budget;
use crate::robots::search::meetings::Meetings;
use crate::robots::search::schedule::{Job, Known, Method, Role, Standing, Stepped, Tables};
use crate::robots::search::tuning::Tuning;

#[derive(Clone, Copy, PartialEq)]
pub enum BeamKind {
    /// Single moves, by the tolls. It suits a small or crowded board.
    Moves,
    /// Single moves, by the lower bound. It suits many goals, whose robots are in each other's way.
    Bound,
    /// From meeting to meeting, by the tolls. It suits the long ways of a large board.
    Meetings,
    /// Single moves, by steps on foot. It suits open boards and corridors.
    Steps(Drawn),
}

pub struct Beam<'a> {
    kind: BeamKind,
    attempts: Attempts<'a>,
    running: Option<Running>,
}

enum Running {
    Meetings(Box<MeetingBeam>),
    /// Without a guide of its own, it follows the lower bound.
    Moves(MoveBeam, Option<Box<dyn Guide>>),
}

impl<'a> Beam<'a> {
    pub fn new(job: Job<'a>, kind: BeamKind) -> Self {
        let width = match kind {
            BeamKind::Meetings => Tuning::NARROW_BEAM,
            _ => 1024 / job.game.robots(),
        };
        Self { kind, attempts: Attempts::new(job, width), running: None }
    }

    fn start(
        &mut self,
        budget: &Budget,
        tables: &mut Tables,
        cutoff: u32,
    ) -> Result<Running, Stop> {
        let mut attempt = self.attempts.start();
        let Attempts { job: Job { game, .. }, dice, work, .. } = &mut self.attempts;
        let guide: Box<dyn Guide> = match self.kind {
            BeamKind::Bound => {
                attempt.seeks_novelty = false;
                return Ok(Running::Moves(MoveBeam::new(game, attempt, budget)?, None));
            }
            BeamKind::Steps(drawn) => Box::new(tables.steps(game, budget)?.drawing(drawn)),
            BeamKind::Moves => Box::new(tables.tolls(game, budget)?.with_owners(game, dice)),
            BeamKind::Meetings => {
                let guide = tables.tolls(game, budget)?.with_owners(game, dice);
                let (beam, first_work) = MeetingBeam::new(game, attempt, guide, cutoff, budget)?;
                *work += first_work;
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
            BeamKind::Steps(_) => "beam over steps",
        }
    }

    fn role(&self) -> Role {
        Role::Finder
    }

    /// The beam over meetings is of use as soon as the search over them is.
    fn price(&self) -> Option<usize> {
        let Job { game, tuning, .. } = self.attempts.job;
        match self.kind {
            BeamKind::Bound if game.goals.len() < 3 => None,
            BeamKind::Meetings => {
                let price = tuning.price_of_meetings_on(game.grid.area);
                Some(self.attempts.with_guides(price.max(tuning.price_of_beams / 4)))
            }
            _ => Some(self.attempts.price()),
        }
    }

    fn step(&mut self, budget: &Budget, tables: &mut Tables, known: &mut Known) -> Stepped {
        let Job { game, tuning, .. } = self.attempts.job;
        let cutoff = known.upper().unwrap_or(u32::MAX);
        self.attempts.work += 1;
        let mut running =
            self.running.take().map_or_else(|| self.start(budget, tables, cutoff), Ok)?;
        let context = Context { game, bound: &tables.bound, cutoff, level: tuning.level, budget };
        let advance = match &mut running {
            Running::Meetings(beam) => beam.step(context)?,
            Running::Moves(beam, guide) => {
                beam.step(guide.as_deref().unwrap_or(&tables.bound), context)?
            }
        };
        self.attempts.work += advance.work;
        if advance.is_over {
            self.attempts.widen();
        } else {
            self.running = Some(running);
        }
        if let Some(moves) = advance.solution {
            self.attempts.offer(moves, budget, known)?;
        }
        Ok(None)
    }

    fn standing(&self) -> Standing {
        Standing { work: self.attempts.work, ..Standing::default() }
    }

    /// Where meetings are the quicker way to a proof, they mostly are to a solution too. With many goals, the
    /// first solution is left to the stages.
    fn is_promising(&self, known: &Known) -> bool {
        let waits = known.best.is_none() && Stage::suits(self.attempts.job.game);
        self.kind == BeamKind::Meetings && known.leader == Meetings::NAME && !waits
    }

    fn give_way(&mut self) -> Box<dyn Send> {
        self.running = None;
        self.attempts.note_lack_of_memory();
        Box::new(())
    }
}
