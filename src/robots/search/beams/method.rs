//! The one method that runs beams. It makes one attempt after another, each wider than the last until memory
//! is short, and each with its own way to break ties. A [`Kind`] only says which beam to start.

use std::sync::{Arc, OnceLock};

use super::attempt::{Attempt, Beam, Context, Guide};
use super::meeting_beam::MeetingBeam;
use super::move_beam::{MoveBeam, Steering};
use super::novelty::Novelty;
use super::shorten::offer_shortened;
use super::stage::Stage;
use super::steps::{Drawn, StepGuide};
use super::stretches::Stretches;
use super::sums::{Ends, SumGuide};
use super::tolls::TollGuide;
use super::tuning::{
    BYTES_PER_CELL, BeamTuning, DISCOUNT_FOR_MEETINGS, FIRST_ROBOTS, MANY_GOALS, NARROW_BEAM,
    PART_FOR_FAILURE, PROMISING_WIDTH, SQUARED_GOALS_PER_FEE, TIMES_THE_GUIDES, WIDENING,
    WIDENING_OF_SUMS, WIDEST, WIDTH_FOR_ALL_ROBOTS, WIDTH_PER_HELPER, WORK_OF_FAILURE, is_packed,
};
use crate::Stop;
use crate::dice::Dice;
use crate::limits::Budget;
use crate::robots::search::core::at_first_need;
use crate::robots::search::schedule::{
    Branching, Entry, Job, Known, Method, Role, Standing, Stepped,
};
use crate::robots::search::tables::Tables;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// From meeting to meeting, for one goal after another, until there is some solution.
    Stages,
    /// Single moves, by the tolls. It suits a small or crowded board.
    Moves,
    /// Single moves, by sums. It suits many goals, whose robots are in each other's way.
    Sums { backwards: bool },
    /// From meeting to meeting, by the tolls. It suits the long ways of a large board.
    Meetings,
    /// Single moves, by steps on foot. It suits open boards and corridors.
    Steps(Drawn),
}

const KINDS: [(&str, Kind); 7] = [
    ("beam over stages", Kind::Stages),
    ("beam over moves", Kind::Moves),
    ("backward beam", Kind::Sums { backwards: true }),
    ("beam over sums", Kind::Sums { backwards: false }),
    ("beam over meetings", Kind::Meetings),
    ("beam over steps", Kind::Steps(Drawn::Nearest)),
    ("beam over steps", Kind::Steps(Drawn::All)),
];

/// Each is made by the first beam that needs it.
#[derive(Default)]
struct Guides {
    tolls: OnceLock<TollGuide>,
    steps: OnceLock<StepGuide>,
}

struct Finder<'a> {
    kind: Kind,
    /// Its game tells all the robots apart.
    job: Job<'a>,
    tables: &'a Tables,
    guides: Arc<Guides>,
    /// Of the attempt that is under way, or else of the next.
    width: usize,
    widest: usize,
    dice: Dice,
    /// The part of the game that it is at, if it goes by stages.
    stage: Option<Stage>,
    running: Option<Box<dyn Beam + 'a>>,
}

/// A finder of each kind that suits the game. From `fee_of_meetings` on, it pays to go by meetings on this board.
pub fn finders<'a>(
    job: Job<'a>,
    tables: &'a Tables,
    tuning: &BeamTuning,
    fee_of_meetings: usize,
) -> Vec<Entry<'a>> {
    let (game, guides) = (job.game, Arc::<Guides>::default());
    let for_guides = if tuning.fee == 0 { 0 } else { TIMES_THE_GUIDES * TollGuide::work(game) };
    let usual_fee = tuning.fee / (game.goals.len().pow(2) / SQUARED_GOALS_PER_FEE).max(1);
    let has_sums = game.goals.len() >= MANY_GOALS && SumGuide::suits(game);
    let finder = |&(name, kind)| {
        let (fee, width, stage) = match kind {
            Kind::Stages if game.goals.len() < MANY_GOALS => return None,
            Kind::Sums { .. } if !has_sums => return None,
            Kind::Moves | Kind::Meetings | Kind::Steps(_) if has_sums && is_packed(game) => {
                return None;
            }
            Kind::Stages => (usual_fee, NARROW_BEAM, Some(Stage::after(game, Vec::new())?)),
            Kind::Meetings => {
                (fee_of_meetings.max(tuning.fee / DISCOUNT_FOR_MEETINGS), NARROW_BEAM, None)
            }
            _ => (usual_fee, FIRST_ROBOTS / game.robots(), None),
        };
        let (guides, dice, widest) = (guides.clone(), Dice::new(0, 0), WIDEST);
        let finder =
            Finder { kind, job, tables, guides, width, widest, dice, stage, running: None };
        let mut entry =
            Entry::new(name, Role::Finder, Some(fee.saturating_add(for_guides)), finder);
        entry.standing.least_bytes = game.grid.len() * BYTES_PER_CELL;
        // On a large board, the guides take long to make, or to wait for.
        entry.standing.is_narrow = !game.is_small() && job.has_many_threads();
        Some(entry)
    };
    let fee = Some(usual_fee.saturating_add(for_guides));
    let mut stretches = Entry::new("stretches", Role::Finder, fee, Stretches::new(job, tables));
    stretches.standing.needs_solution = true;
    KINDS.iter().filter_map(finder).chain(has_sums.then_some(stretches)).collect()
}

impl<'a> Finder<'a> {
    fn start(
        &mut self,
        known: &Known,
        work: &mut usize,
        budget: &Budget,
    ) -> Result<Box<dyn Beam + 'a>, Stop> {
        let (whole, width) = (self.job.game, self.width);
        let game = self.stage.as_ref().map_or(whole, |stage| &stage.game);
        let mut attempt = Attempt::new(width, &mut self.dice);
        let mut tolls = || {
            let guide = at_first_need(&self.guides.tolls, || {
                TollGuide::new(whole, &self.tables.lone_ways, budget)
            });
            guide.map(|guide| guide.with_owners(game, &mut self.dice))
        };
        let guide: Box<dyn Guide> = match self.kind {
            Kind::Moves => Box::new(tolls()?),
            Kind::Sums { backwards } => {
                // Backwards, the robots without a goal set out from where the best solution leaves them.
                let best = known.best.as_ref().map(|best| game.by_slots(best));
                let solved = best.and_then(|best| game.play_all(&game.start, &best));
                let ends = match solved.as_deref() {
                    Some(solved) if backwards => Ends::between(game.start.clone(), solved),
                    _ => Ends::on_goals(game, game.start.clone(), None, &mut self.dice),
                };
                let guide = SumGuide::new(&game.grid, ends, backwards, &mut self.dice, budget)?;
                return Ok(Box::new(MoveBeam::new(game, attempt, Steering::Sums(guide), budget)));
            }
            Kind::Steps(drawn) => {
                let guide = at_first_need(&self.guides.steps, || StepGuide::new(whole, budget))?;
                Box::new(guide.drawing(drawn))
            }
            Kind::Stages | Kind::Meetings => {
                let guide = tolls()?;
                if let Some(stage) = self.stage.as_ref().filter(|_| width < WIDTH_FOR_ALL_ROBOTS) {
                    attempt.frozen = stage.bystanders(&guide, width / WIDTH_PER_HELPER);
                }
                let cutoff = known.upper().unwrap_or(u32::MAX);
                let (beam, first_work) = MeetingBeam::new(game, attempt, guide, cutoff, budget)?;
                *work += first_work;
                return Ok(Box::new(beam));
            }
        };
        let steering = Steering::Novelty(guide, Novelty::new(game, attempt, budget)?);
        Ok(Box::new(MoveBeam::new(game, attempt, steering, budget)))
    }
}

impl Method for Finder<'_> {
    fn step(&mut self, own: &mut Standing, budget: &Budget, known: &mut Known) -> Stepped {
        (own.work, own.is_narrow) = (own.work + 1, false);
        if own.fee.is_none() || self.kind == Kind::Stages && known.best.is_some() {
            (own.fee, self.running) = (None, None);
            return Ok(None);
        }
        let cutoff = known.upper().unwrap_or(u32::MAX);
        let mut beam =
            self.running.take().map_or_else(|| self.start(known, &mut own.work, budget), Ok)?;
        let advance = beam.step(match &self.stage {
            Some(stage) => Context { game: &stage.game, bound: stage, cutoff, budget },
            None => Context { game: self.job.game, bound: self.tables, cutoff, budget },
        })?;
        own.work += advance.work;
        if advance.is_over {
            let is_by_sums = matches!(self.kind, Kind::Sums { .. });
            let widening = if is_by_sums { WIDENING_OF_SUMS } else { WIDENING };
            self.width = (self.width * widening).min(self.widest);
        } else {
            self.running = Some(beam);
        }
        let (game, Some(mut moves)) = (self.job.game, advance.solution) else { return Ok(None) };
        if let Some(stage) = self.stage.take() {
            moves = [stage.moves, moves].concat();
            self.stage = Stage::after(game, moves.clone());
            (self.running, self.width) = (None, NARROW_BEAM.min(self.widest));
            if self.stage.is_some() {
                return Ok(None);
            }
            own.fee = None;
        }
        own.work += offer_shortened(self.job, known, &mut moves, budget)?;
        Ok(None)
    }

    /// Where meetings are the quicker way to a proof, they mostly are to a solution too. With many goals, the
    /// first solution is left to the stages.
    fn is_promising(&self, known: &Known) -> bool {
        let waits = known.best.is_none() && self.job.game.goals.len() >= MANY_GOALS;
        match self.kind {
            Kind::Stages => self.width <= PROMISING_WIDTH,
            Kind::Meetings => known.leading == Branching::ByMeeting && !waits,
            Kind::Sums { .. } => is_packed(self.job.game),
            _ => false,
        }
    }

    /// No attempt is as wide again.
    fn give_way(&mut self, own: &mut Standing) -> Box<dyn Send> {
        self.running = None;
        self.width = (self.width / WIDENING).max(1);
        self.widest = self.width;
        own.work += own.work / PART_FOR_FAILURE + WORK_OF_FAILURE;
        Box::new(())
    }
}
