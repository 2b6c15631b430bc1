//! The method that looks for a first solution a goal at a time, with a beam over meetings for each [`Stage`].

use super::attempt::Context;
use super::attempts::Attempts;
use super::meeting_beam::MeetingBeam;
use super::stage::Stage;
use crate::limits::Budget;
use crate::robots::search::schedule::{Job, Known, Method, Role, Standing, Stepped, Tables};
use crate::robots::search::tuning::Tuning;

pub struct Stages<'a> {
    attempts: Attempts<'a>,
    /// `None` if stages do not suit the game, or there is a solution.
    stage: Option<Stage>,
    running: Option<MeetingBeam>,
}

impl<'a> Stages<'a> {
    pub fn new(job: Job<'a>) -> Self {
        let stage = Stage::suits(job.game).then(|| Stage::after(job.game, Vec::new())).flatten();
        Self { attempts: Attempts::new(job, Tuning::NARROW_BEAM), stage, running: None }
    }
}

impl Method for Stages<'_> {
    fn name(&self) -> &'static str {
        "beam over stages"
    }

    fn role(&self) -> Role {
        Role::Finder
    }

    fn price(&self) -> Option<usize> {
        self.stage.as_ref().map(|_| self.attempts.price())
    }

    fn step(&mut self, budget: &Budget, tables: &mut Tables, known: &mut Known) -> Stepped {
        let (attempts, running) = (&mut self.attempts, self.running.take());
        let Job { game, tuning, .. } = attempts.job;
        attempts.work += 1;
        self.stage.take_if(|_| known.best.is_some());
        let Some(stage) = &self.stage else { return Ok(None) };

        let mut beam = match running {
            Some(beam) => beam,
            None => {
                let mut attempt = attempts.start();
                let guide =
                    tables.tolls(game, budget)?.with_owners(&stage.game, &mut attempts.dice);
                if attempt.width < Tuning::WIDTH_FOR_ALL_ROBOTS {
                    attempt.frozen = stage.bystanders(&guide, attempt.width / 4);
                }
                let (beam, work) = MeetingBeam::new(&stage.game, attempt, guide, u32::MAX, budget)?;
                attempts.work += work;
                beam
            }
        };
        let level = tuning.level;
        let advance = beam.step(Context {
            game: &stage.game,
            bound: stage,
            cutoff: u32::MAX,
            level,
            budget,
        })?;
        attempts.work += advance.work;
        match advance.solution {
            Some(last_moves) => {
                let moves = [&stage.moves[..], &last_moves].concat();
                self.stage = Stage::after(game, moves.clone());
                attempts.go_on_at(Tuning::NARROW_BEAM);
                if self.stage.is_none() {
                    attempts.offer(moves, budget, known)?;
                }
            }
            None if advance.is_over => attempts.widen(),
            None => self.running = Some(beam),
        }
        Ok(None)
    }

    fn standing(&self) -> Standing {
        Standing { work: self.attempts.work, ..Standing::default() }
    }

    /// As long as narrow beams get through the stages.
    fn is_promising(&self, _: &Known) -> bool {
        self.attempts.width <= 2 * Tuning::WIDTH_FOR_ALL_ROBOTS
    }

    fn give_way(&mut self) -> Box<dyn Send> {
        self.running = None;
        self.attempts.note_lack_of_memory();
        Box::new(())
    }
}
