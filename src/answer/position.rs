//! From a puzzle as it was read to the position that a question is about. Every front end comes here.

use super::PuzzleQuestion;
use crate::Error;
use crate::robots::Puzzle;

impl PuzzleQuestion {
    /// The position that the question is about: the puzzle with the barriers of its tiles if those
    /// are asked for, and then with the edits.
    ///
    /// [`ask`](Self::ask) does this itself, so give that the puzzle as it was read. This is for those
    /// who want the position without an answer.
    pub fn set_up(&self, mut puzzle: Puzzle) -> Result<Puzzle, Error> {
        if self.barriers {
            puzzle.add_printed_barriers()?;
        }
        self.edits.apply_by_rule(puzzle, self.must_turn)
    }

    /// What the asker may not expect of the barriers of this position.
    pub(crate) fn remark_on_barriers(&self, position: &Puzzle) -> Option<&'static str> {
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
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Limits;

    #[test]
    fn the_edits_are_made_whatever_was_played_before() {
        let mut puzzle: Puzzle = "3 3  robot A 1 1  goal A 1 1".parse().unwrap();
        let mut question = PuzzleQuestion::default();
        question.edits.robots.push("A=2,1".parse().unwrap());
        question.edits.after = "AE".parse().unwrap();
        question.edits.goals.push("A=3,3".parse().unwrap());
        puzzle.play(&question.edits.after).unwrap();
        let answer = question.ask(&puzzle, &Limits::new()).unwrap().answer;
        assert_eq!(answer.solution.unwrap().to_string(), "AS");
    }
}
