//! Shortens the best solution by solving a *stretch* of it again, between the states before and after it.
//!
//! That is a puzzle with a goal for every robot and only a few dozen moves, so a narrow beam by `sums` solves it
//! about as well as a very wide one solves the whole. Moves that do not touch each other are shuffled first,
//! which brings other moves together each time. For the same reason a stretch of the same length is kept too, and
//! even one that is a move longer, while the whole stays close to the best.

use super::attempt::{Attempt, Context, SlotMove};
use super::move_beam::{MoveBeam, Steering};
use super::shorten::offer_shortened;
use super::sums::{Ends, SumGuide};
use super::tuning::{
    MOST_DETOUR, MOVES_OF_STRETCH, NARROWEST_STRETCH, SHUFFLES_PER_MOVE, WIDEST_STRETCH,
    WORK_OF_STRETCH, is_packed,
};
use crate::Stop;
use crate::dice::Dice;
use crate::limits::Budget;
use crate::robots::search::core::{Game, State};
use crate::robots::search::schedule::{Job, Known, Method, Standing, Stepped};
use crate::robots::search::tables::Tables;

pub struct Stretches<'a> {
    /// Its game tells all the robots apart.
    job: Job<'a>,
    tables: &'a Tables,
    /// A solution that is as long as the best, or a little longer. Empty until there is one.
    moves: Vec<SlotMove>,
    steps: u64,
    /// That of the best solution, when `moves` last set out from it.
    best_length: usize,
}

impl<'a> Stretches<'a> {
    pub fn new(job: Job<'a>, tables: &'a Tables) -> Self {
        Self { job, tables, moves: Vec::new(), steps: 0, best_length: 0 }
    }

    /// The moves with one stretch solved again, and the work.
    fn attempt(
        &self,
        width: usize,
        dice: &mut Dice,
        budget: &Budget,
    ) -> Result<(Vec<SlotMove>, usize), Stop> {
        let (game, mut moves) = (self.job.game, self.moves.clone());
        let states = shuffle(game, &mut moves, dice);
        let len = (MOVES_OF_STRETCH.start + dice.below(MOVES_OF_STRETCH.len())).min(moves.len());
        // Drawn from past either end too, since fewer stretches hold the first and the last moves.
        let first = dice.below(moves.len()).saturating_sub(len / 2).min(moves.len() - len);
        let (before, after) = (states[first].clone(), &states[first + len]);
        let may_go_backwards = dice.below(2) == 0;
        let mut ends = match first + len == moves.len() && !may_go_backwards {
            true => Ends::on_goals(game, before, Some(after), dice),
            false => Ends::between(before, after),
        };
        ends.used =
            (first..first + len).map(|at| states[at + 1][usize::from(moves[at].slot)]).collect();
        let guide = SumGuide::new(&game.grid, ends, may_go_backwards, dice, budget)?;
        let attempt = Attempt::new(width, dice);
        let beam = MoveBeam::new(game, attempt, Steering::Sums(guide), budget);
        let may_grow = self.moves.len() < self.best_length + MOST_DETOUR;
        let cutoff = len as u32 + 1 + u32::from(may_grow);
        let advance = beam.run(Context { game, bound: self.tables, cutoff, budget })?;
        let work =
            advance.work + SHUFFLES_PER_MOVE * moves.len() + game.grid.len() * game.robots() / 4;
        if let Some(stretch) = advance.solution {
            moves.splice(first..first + len, stretch);
        }
        Ok((moves, work))
    }
}

impl Method for Stretches<'_> {
    /// Each thread tries a stretch of its own.
    fn step(&mut self, own: &mut Standing, budget: &Budget, known: &mut Known) -> Stepped {
        let game = self.job.game;
        own.work += WORK_OF_STRETCH;
        let Some(best) = known.best.as_ref().filter(|best| best.len() > 1) else { return Ok(None) };
        if best.len() != self.best_length {
            (self.moves, self.best_length) = (game.by_slots(best), best.len());
        }
        let team = budget.team(usize::MAX);
        // Every other step is narrow, every fourth twice as wide, and so on. So each width gets as much time.
        self.steps += 1;
        let width = (NARROWEST_STRETCH << self.steps.trailing_zeros()).min(WIDEST_STRETCH);
        let attempt =
            |member: usize| self.attempt(width, &mut Dice::new(self.steps, member as u64), budget);
        let results = team.try_map(team.size(), attempt)?;
        own.work += results.iter().map(|result| result.1).sum::<usize>();

        let shortest = results.into_iter().map(|result| result.0).min_by_key(Vec::len);
        self.moves = shortest.expect("a team has a member");
        if self.moves.len() < self.best_length {
            own.work += offer_shortened(self.job, known, &mut self.moves, budget)?;
        }
        Ok(None)
    }

    fn is_promising(&self, known: &Known) -> bool {
        known.best.is_some() && is_packed(self.job.game)
    }

    fn give_way(&mut self, own: &mut Standing) -> Box<dyn Send> {
        own.fee = None;
        Box::new(())
    }
}

/// Swaps neighbouring moves at random, where that leads to the same state. Returns the state before each
/// move, and after the last.
fn shuffle(game: &Game, moves: &mut [SlotMove], dice: &mut Dice) -> Vec<State> {
    let play = |state: &State, step: SlotMove| game.play(state, step.slot.into(), step.way);
    let mut states = vec![game.start.clone()];
    for &step in &*moves {
        states.push(play(&states[states.len() - 1], step).expect("the referee has played it"));
    }
    for _ in 0..SHUFFLES_PER_MOVE * moves.len() {
        let at = dice.below(moves.len() - 1);
        if let Some(between) = play(&states[at], moves[at + 1])
            && play(&between, moves[at]).is_some_and(|after| after == states[at + 2])
        {
            moves.swap(at, at + 1);
            states[at + 1] = between;
        }
    }
    states
}
