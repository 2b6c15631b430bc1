//! Replays an output's solutions as they come, and keeps only a few bytes of each.

use std::collections::{BTreeMap, HashMap};
use std::hash::BuildHasher;

use foldhash::quality::FixedState;

use super::truth::Truth;
use super::{Judgement, Verdict};
use crate::Stop;
use crate::limits::{Budget, Charge};
use crate::robots::format::drawing;
use crate::robots::{Cell, Move, Puzzle, Replay, Robot, Solution};
use crate::text::Source;
use crate::units::counted;

/// What the table of repeats holds for each solution at its worst, which is while it grows.
const BYTES_PER_SOLUTION: usize = 60;
/// The search makes several copies of a solution that it is offered, and gains nothing from a vast one.
const LONGEST_OFFERED: usize = 1 << 16;

pub(super) struct Solutions<'a> {
    start: Replay<'a>,
    /// The position now, until a move is illegal.
    game: Option<Replay<'a>>,
    /// Where the robots were at the end of the last solution, which a board may show after it.
    last_end: Vec<Robot>,
    moves: Vec<Move>,
    pub is_list: bool,
    pub listed: u64,
    pub repeats: u64,
    /// For each length, how many distinct solutions are valid, and the number of the first.
    pub valid: BTreeMap<u64, (u64, u64)>,
    /// The valid solutions, if they are wanted.
    pub kept: Option<Vec<Solution>>,
    numbers: HashMap<u64, u64>,
    charge: Charge,
    moves_charge: Charge,
}

impl<'a> Solutions<'a> {
    pub fn new(start: Replay<'a>, keeps: bool, budget: &Budget) -> Self {
        let (last_end, moves, is_list, listed, repeats, valid, numbers) = Default::default();
        let (game, kept, charge) = (Some(start.clone()), keeps.then(Vec::new), budget.no_charge());
        Self {
            start,
            game,
            last_end,
            moves,
            is_list,
            listed,
            repeats,
            valid,
            kept,
            numbers,
            charge,
            moves_charge: budget.no_charge(),
        }
    }

    /// Returns the move's course, as long as all the moves are legal.
    pub fn play(&mut self, step: Move) -> Result<Option<Vec<Cell>>, Stop> {
        if self.moves.len() == self.moves.capacity() {
            let capacity = (self.moves.len() / 2 * 3).max(64);
            self.moves_charge.resize(capacity * size_of::<Move>())?;
            self.moves.reserve_exact(capacity - self.moves.len());
        }
        self.moves.push(step);
        let course = self.game.as_mut().and_then(|game| game.play(step).ok());
        self.game.take_if(|_| course.is_none());
        Ok(course)
    }

    /// Where the robots stand, as long as all the moves are legal.
    pub fn robots(&self) -> Option<&[Robot]> {
        self.game.as_ref().map(Replay::robots)
    }

    pub fn end(
        &mut self,
        stated: Option<u64>,
        truth: &mut Truth,
        judgement: &mut Judgement,
    ) -> Result<(), Stop> {
        self.charge.grow(
            BYTES_PER_SOLUTION + self.kept.as_ref().map_or(0, |_| size_of_val(&*self.moves)),
        )?;
        let (length, solution) =
            (self.moves.len() as u64, Solution::from(std::mem::take(&mut self.moves)));
        let game = self.game.replace(self.start.clone());
        self.last_end = game.as_ref().map(|game| game.robots().into()).unwrap_or_default();
        self.listed += 1;
        self.is_list |= self.listed > 1;
        judgement.moves.get_or_insert(length.into());
        let first =
            *self.numbers.entry(FixedState::default().hash_one(&solution)).or_insert(self.listed);
        let name =
            || if self.is_list { format!("solution {}: ", self.listed) } else { String::new() };
        if first != self.listed {
            let verdict =
                if truth.question.all_solutions { Verdict::Incomplete } else { Verdict::Correct };
            judgement.note(verdict, format!("{}repeats solution {first}", name()));
            self.repeats += 1;
            return Ok(());
        } else if game.is_none_or(|game| game.open_goal().is_some()) {
            let fault = truth.puzzle.check(&solution, truth.question.must_turn).err();
            fault.inspect(|fault| {
                judgement.note(Verdict::Wrong, format!("{}rejected: {fault}", name()))
            });
            return Ok(());
        }
        if let Some(stated) = stated.filter(|&stated| stated != length) {
            let fault = format!(
                "{}misprinted: it lists {}, and says {stated}",
                name(),
                counted(length, "move")
            );
            judgement.states_false_number = true;
            judgement.note(Verdict::Misprinted, fault);
        }
        if solution.len() <= LONGEST_OFFERED {
            truth.offer(&solution);
        }
        self.valid.entry(length).or_insert((0, self.listed)).0 += 1;
        self.kept.iter_mut().for_each(|kept| kept.push(solution.clone()));
        Ok(())
    }

    /// Holds a printed board against the position.
    pub fn compare_board(&self, text: &str, puzzle: &Puzzle) -> Result<(), String> {
        let Some(game) = &self.game else { return Ok(()) };
        let place = match self.moves.len() {
            0 => "the first board".into(),
            moves => format!("the board after move {moves}"),
        };
        let drawn = drawing::parse(Source(text));
        let drawn = drawn.map_err(|fault| format!("{place} cannot be read: {}", fault.message))?;
        let shows = |robots: &[Robot]| {
            robots.len() == drawn.robots.len() && robots.iter().all(|it| drawn.robots.contains(it))
        };
        // A cell shows one goal at most, and some programs hide it under a robot.
        let is_marked = |cell: Cell| {
            drawn.goals.iter().any(|it| it.cell == cell)
                || drawn.robots.iter().any(|it| it.cell == cell)
        };
        let repeats_last_end = self.moves.is_empty() && self.listed > 0 && shows(&self.last_end);
        if drawn.board != puzzle.board {
            Err(format!("{place} has the wrong size or walls"))
        } else if !shows(game.robots()) && !repeats_last_end {
            Err(format!("{place} has a robot in the wrong place"))
        } else if !drawn.goals.iter().all(|it| puzzle.goals.contains(it))
            || !puzzle.goals.iter().all(|it| is_marked(it.cell))
        {
            Err(format!("{place} has the wrong goals"))
        } else {
            Ok(())
        }
    }
}
