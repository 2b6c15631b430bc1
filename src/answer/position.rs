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

    /// The position on a board that has a wall wherever the maze has one of any kind.
    #[cfg(feature = "cli")]
    pub(crate) fn set_up_in_maze(&self, maze: &crate::maze::Maze) -> Result<Puzzle, Error> {
        use crate::{Direction, Fault, maze::Wall, robots::Cell};

        if self.edits.robots.is_empty() {
            let fault = Fault::new("a maze becomes a puzzle only with a robot");
            return Err(fault.help("give one, as in `--robot A=1,1 --goal A=3,3`").into());
        }
        let number = |cell: Cell| (cell.row - 1) * maze.cols() + cell.col - 1;
        let mut board = Puzzle::new(maze.rows(), maze.cols())?;
        for cell in board.cells() {
            for side in [Direction::South, Direction::East] {
                if maze.wall(number(cell), side) != Wall::None {
                    board.add_wall(cell, side)?;
                }
            }
        }
        let position = self.set_up(board)?;
        let robots = position.robots().iter().map(|robot| robot.cell);
        let mut pieces = robots.chain(position.goals().iter().map(|goal| goal.cell));
        match pieces.find(|&cell| maze.is_solid(number(cell))) {
            Some(cell) => Err(Fault::new(format!("the maze is solid at {cell}"))
                .help("a puzzle's rows and columns count from 1")
                .into()),
            None => Ok(position),
        }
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
