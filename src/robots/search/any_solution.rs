//! Looks for any solution, for an upper bound.
//!
//! It runs ever wider beams over the whole puzzle and in *stages*. A stage brings one robot home with
//! a few helpers, or at first with none, and treats all the other robots as solid blocks.

use super::Tuning;
use super::beam::Beam;
use super::bound::{Bound, Estimate, Guide};
use super::game::Game;
use super::method::{Job, Known};
use crate::limits::Budget;
use crate::robots::{Cell, Goal, Move, Puzzle, Replay, Robot};
use crate::sort::sort_short;
use crate::{Direction, Stop};

const MOST_HELPERS: usize = 3;
/// The widest beam has half a million states in a layer.
const EFFORTS: usize = 8;
/// The work grows by this much from one effort to the next.
const GROWTH: usize = 4;

#[derive(Default)]
pub(super) struct AnySolution {
    effort: usize,
    /// The time that the last effort took, in states of the plain search.
    last_cost: usize,
    /// The efforts since one found a shorter solution.
    pub failures: usize,
    /// Whether the last effort could not be finished.
    pub is_short_of_memory: bool,
    /// Whether a beam over the whole puzzle has found one.
    has_whole: bool,
}

impl AnySolution {
    /// About what the next effort will cost, if there is one.
    pub fn next_cost(&self) -> Option<usize> {
        (self.effort < EFFORTS).then_some(self.last_cost.saturating_mul(GROWTH))
    }

    /// Whether each goal's robot has been tried alone.
    pub fn has_begun(&self) -> bool {
        self.effort > 0
    }

    /// Makes the next effort to improve the upper bound.
    pub fn step(&mut self, job: Job, bound: &Bound, known: &mut Known) -> Result<(), Stop> {
        let Job { puzzle, goals, game, budget, tuning, .. } = job;
        let (width, cost, before) =
            (32 * GROWTH.pow(self.effort as u32), &std::cell::Cell::new(0), known.upper());
        // An effort that fails for lack of memory is due again only when the search has grown.
        (self.last_cost, self.is_short_of_memory) =
            (self.last_cost.max(1).saturating_mul(GROWTH), true);
        let has_stages = goals.len() > 1 || game.robots() > MOST_HELPERS + 1;
        let stages = Stages { puzzle, must_turn: game.must_turn(), width, cost, budget, tuning };
        if self.effort == 0 {
            stages.improve(known, goals, &[(0, 0)])?;
            // Any of the robots may be the one that gets to an `any` goal alone.
            for robot in
                puzzle.robots().iter().filter(|_| matches!(goals, [Goal { robot: None, .. }]))
            {
                stages.improve(
                    known,
                    &[Goal { robot: Some(robot.name), ..goals[0] }],
                    &[(0, 0)],
                )?;
            }
        }
        let cutoff = known.best.as_ref().map_or(usize::MAX, Vec::len);
        if cutoff > known.lower as usize {
            let width = width * 4 / game.robots().max(4);
            let (bound, level) = (&Estimate(bound), tuning.level);
            known.offer(Beam { game, bound, width, cutoff, cost, level, budget }.run()?);
        }
        // Where the whole puzzle yields to a beam, stages do worse.
        self.has_whole |= known.upper() != before && self.effort > 0;
        if has_stages && !self.has_whole || known.best.is_none() {
            let helpers = self.effort.min(MOST_HELPERS);
            let tries = [(0, 0), (1, 256), (2, 1024), (4, 4096)];
            let tries = tries.map(|(more, least)| (helpers + more, width.max(least)));
            stages.improve(known, goals, &tries[..if self.effort < 2 { 2 } else { 4 }])?;
        }
        *self = Self {
            effort: self.effort + 1,
            last_cost: cost.get(),
            failures: if known.upper() == before { self.failures + 1 } else { 0 },
            is_short_of_memory: false,
            ..*self
        };
        Ok(())
    }

    /// Makes efforts until the bounds meet or the budget is spent, which is how this usually ends.
    pub fn finish(&mut self, job: Job, bound: &Bound, known: &mut Known) {
        while self.effort < EFFORTS && !known.is_exact() && self.step(job, bound, known).is_ok() {}
    }
}

struct Stages<'a> {
    puzzle: &'a Puzzle,
    must_turn: bool,
    width: usize,
    cost: &'a std::cell::Cell<usize>,
    budget: &'a Budget<'a>,
    tuning: &'a Tuning,
}

impl Stages<'_> {
    /// Each stage makes its `tries` in turn: so many helpers, and a beam so wide.
    fn improve(
        &self,
        known: &mut Known,
        goals: &[Goal],
        tries: &[(usize, usize)],
    ) -> Result<(), Stop> {
        let Ok(mut game) = Replay::new(self.puzzle, self.must_turn) else { return Ok(()) };
        let cutoff = known.best.as_ref().map_or(usize::MAX, Vec::len);
        let (mut moves, mut home) = (Vec::new(), Vec::new());
        for &goal in goals {
            let mut free: Vec<Robot> = game.robots().to_vec();
            free.retain(|robot| !home.contains(&robot.name));
            sort_short(&mut free, |robot| steps_between(robot.cell, goal.cell));
            let is_spare = |name| goals.iter().all(|goal| goal.robot != Some(name));
            let takes =
                |robot: &Robot| goal.robot.map_or(is_spare(robot.name), |it| it == robot.name);
            let Some(taker) = free.iter().position(takes) else { return Ok(()) };
            free[..=taker].rotate_right(1);
            let goal = Goal { robot: Some(free[0].name), ..goal };

            let mut found = None;
            for &(helpers, width) in tries {
                let movers = &free[..free.len().min(1 + helpers)];
                let wider = Self { width, ..*self };
                if found.is_none() {
                    found = wider.stage(game.robots(), movers, goal, cutoff - moves.len())?;
                }
            }
            let is_legal = |steps: &Vec<Move>| steps.iter().all(|&step| game.play(step).is_ok());
            let Some(steps) = found.filter(is_legal) else { return Ok(()) };
            moves.extend(steps);
            home.push(free[0].name);
        }
        known.offer(game.open_goal().is_none().then_some(moves));
        Ok(())
    }

    fn stage(
        &self,
        all: &[Robot],
        movers: &[Robot],
        goal: Goal,
        cutoff: usize,
    ) -> Result<Option<Vec<Move>>, Stop> {
        let Self { budget, tuning, width, cost, .. } = *self;
        let _charge = budget.charge(self.puzzle.rows() as usize * self.puzzle.cols() as usize)?;
        let mut board = self.puzzle.board.clone();
        for block in all.iter().filter(|robot| !movers.contains(robot)) {
            Direction::ALL.into_iter().for_each(|side| board.add_wall(block.cell, side));
        }
        let part = Puzzle::of_parts(board, movers.to_vec(), vec![goal]);
        let game = Game::new(&part, &part.goals, self.must_turn, budget)?;
        cost.set(cost.get() + game.grid.len() / 4);
        let mut bound = Bound::new(&game, &game.aims, budget)?;
        if Bound::price_of_tables(&game, tuning).is_some_and(|price| price / 64 < width) {
            bound.add_tables(&game, &game.aims, budget, tuning)?;
        }
        // A lone robot has few states, and its beam holds them all.
        let width = if movers.len() == 1 { usize::MAX } else { width };
        let level = tuning.level;
        let beam = Beam { game: &game, bound: &bound, width, cutoff, cost, level, budget };
        match beam.run()? {
            None if movers.len() > 1 => {
                Beam { bound: &Guide::new(&game, &bound, budget)?, ..beam }.run()
            }
            found => Ok(found),
        }
    }
}

fn steps_between(a: Cell, b: Cell) -> u32 {
    a.row.abs_diff(b.row) + a.col.abs_diff(b.col)
}
