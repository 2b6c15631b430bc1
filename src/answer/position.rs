//! From a puzzle as it was read to the position that a question is about.

use std::borrow::Cow;

use super::PuzzleQuestion;
use crate::Error;
use crate::robots::{Edits, Puzzle};

impl PuzzleQuestion {
    /// The position that the question is about: the puzzle with the barriers of its tiles if those
    /// are asked for, and then with the edits.
    ///
    /// [`ask`](Self::ask) does this too. It is for those who want the position without an answer.
    pub fn set_up(&self, mut puzzle: Puzzle) -> Result<Puzzle, Error> {
        if self.barriers {
            puzzle.add_printed_barriers()?;
        }
        self.edits.apply_by_rule(puzzle, self.must_turn)
    }

    /// What the asker may not expect of the barriers of this position.
    pub fn remark_on_barriers(&self, position: &Puzzle) -> Option<&'static str> {
        if self.barriers && position.tile_digits().is_none() {
            Some("there are no barriers to add: this board is not made of printed tiles")
        } else if position.board.barriers.is_empty() && position.has_printed_barriers() {
            Some(
                "the barriers that are printed on these tiles are left out; `--barriers` adds them",
            )
        } else {
            None
        }
    }

    /// The same as `set_up`, for a puzzle that may have been set up already. Only the moves would
    /// do harm a second time, so a puzzle remembers the last that were played on it.
    pub(crate) fn position<'a>(&self, puzzle: &'a Puzzle) -> Result<Cow<'a, Puzzle>, Error> {
        let Self { barriers, must_turn, .. } = *self;
        let Edits { after, played, .. } = &self.edits;
        let is_set_up = !after.moves().is_empty() && puzzle.last_played.0 == *after
            || !played.moves().is_empty() && puzzle.round == *played;
        let edits = match is_set_up {
            true => Edits { goals: self.edits.goals.clone(), ..Edits::default() },
            false => self.edits.clone(),
        };
        if !barriers && edits == Edits::default() {
            return Ok(Cow::Borrowed(puzzle));
        }
        Self { barriers, must_turn, edits, ..Self::default() }
            .set_up(puzzle.clone())
            .map(Cow::Owned)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Limits;

    #[test]
    fn asking_sets_the_puzzle_up_once() {
        let puzzle: Puzzle = "3 3  robot A 1 1  goal A 1 1".parse().unwrap();
        let mut question = PuzzleQuestion::default();
        question.edits.robots.push("A=2,1".parse().unwrap());
        question.edits.after = "AE AS".parse().unwrap();
        question.edits.goals.push("A=1,3".parse().unwrap());
        for given in [puzzle.clone(), question.set_up(puzzle).unwrap()] {
            let answer = question.ask(&given, &Limits::new()).unwrap().answer;
            assert_eq!(answer.solution.unwrap().to_string(), "AN");
        }
    }
}
