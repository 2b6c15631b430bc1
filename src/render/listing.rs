//! How much of an answer is shown: a hint shows the first moves, and a limit cuts a list short.

use std::cell::Cell;
use std::io::{self, Write};

use crate::robots::{Move, Outcome, Puzzle, Reach, ReachMap, Solution};
use crate::{Limits, Stop};

/// A map that gave up is still an answer. Up to this many cells it is printed in full, in no time.
const CELLS_PAST_A_LIMIT: usize = 1 << 21;

pub(super) struct Listing<'a> {
    most: Option<usize>,
    pub limits: &'a Limits,
    stop: Cell<Option<Stop>>,
}

impl<'a> Listing<'a> {
    pub fn new(most: Option<usize>, limits: &'a Limits) -> Self {
        Self { most, limits, stop: Cell::new(None) }
    }

    /// The items that were asked for, for as long as the limits allow.
    pub fn of<T>(&self, items: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
        items.take(self.most.unwrap_or(usize::MAX)).take_while(|_| self.goes_on())
    }

    pub fn rows<'m>(&self, map: &'m ReachMap) -> impl Iterator<Item = &'m [Reach]> {
        let is_shown = |(number, row): &(usize, &[Reach])| {
            number * row.len() < CELLS_PAST_A_LIMIT || self.goes_on()
        };
        map.rows().enumerate().take_while(is_shown).map(|(_, row)| row)
    }

    pub fn goes_on(&self) -> bool {
        self.limits.check().inspect_err(|&stop| self.stop.set(Some(stop))).is_ok()
    }

    /// The limit that has cut the output short.
    pub fn stop(&self) -> Option<Stop> {
        self.stop.get()
    }

    pub fn write_stop(&self, out: &mut dyn Write) -> io::Result<()> {
        let write = |stop| writeln!(out, "gave up before the end of this output: {stop}");
        self.stop().map_or(Ok(()), write)
    }
}

/// The shortest solution or the best one known, as far as a hint gives it away.
pub(super) fn shown_moves(outcome: Option<&Outcome>, hint: Option<usize>) -> &[Move] {
    let moves = outcome.and_then(Outcome::best).map_or(&[][..], Solution::moves);
    &moves[..hint.unwrap_or(usize::MAX).min(moves.len())]
}

pub(super) fn notation(moves: &[Move]) -> String {
    moves.iter().copied().collect::<Solution>().to_string()
}

/// The robots that move, in the puzzle's order.
pub(super) fn movers(puzzle: &Puzzle, solution: &Solution) -> Vec<String> {
    let names = puzzle.robots().iter().map(|robot| robot.name);
    let moves = |&name: &char| solution.moves().iter().any(|step| step.robot == name);
    names.filter(moves).map(String::from).collect()
}
