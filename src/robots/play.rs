//! Playing a puzzle one move at a time, and telling positions apart.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::fast::FixedState;

use super::puzzle::Round;
use super::{Move, Puzzle, Replay};
use crate::{Direction, Error, Fault};

impl Puzzle {
    /// The moves that can be made now: for each robot in turn, north, south, east and west.
    pub fn legal_moves(&self) -> Vec<Move> {
        let Ok(game) = Replay::new(self, false) else { return Vec::new() };
        let moves_of = |robot: char| Direction::ALL.map(|direction| Move { robot, direction });
        let moves = self.robots.iter().flat_map(|robot| moves_of(robot.name));
        moves.filter(|&step| game.allows(step)).collect()
    }

    /// The position after one move. It shares its board with this one, so its cost does not grow with the
    /// board. It is an error, which says why, if the move is not legal.
    ///
    /// ```
    /// let puzzle: ricochet::robots::Puzzle = "3 3  robot A 1 1  goal A 3 3".parse()?;
    /// assert_eq!(puzzle.legal_moves().len(), 2);
    /// assert!(puzzle.step("AS".parse()?)?.step("AE".parse()?)?.is_solved());
    /// assert!(puzzle.step("AN".parse()?).is_err());
    /// # Ok::<(), ricochet::Error>(())
    /// ```
    pub fn step(&self, step: Move) -> Result<Self, Error> {
        let mut game = Replay::new(self, false)?;
        game.play(step).map_err(|why| Fault::new(format!("the move {step} is illegal: {why}")))?;
        let mut next = self.clone();
        if self.must_turn {
            next.play_in_round(&[step].into_iter().collect(), true)?;
        } else {
            next.robots.copy_from_slice(game.robots());
            next.round = Round::default();
        }
        Ok(next)
    }

    /// Whether every goal has its robot. A puzzle without a goal is never solved.
    pub fn is_solved(&self) -> bool {
        !self.goals.is_empty()
            && Replay::new(self, false).is_ok_and(|game| game.open_goal().is_none())
    }
}

/// Puzzles are equal if they are the same position, in whatever order their robots and goals were placed.
impl PartialEq for Puzzle {
    fn eq(&self, other: &Self) -> bool {
        let Self { board, robots, goals, listed_targets, must_turn, round } = self;
        is_permutation(robots, &other.robots)
            && is_permutation(goals, &other.goals)
            && (must_turn, round, listed_targets)
                == (&other.must_turn, &other.round, &other.listed_targets)
            && *board == other.board
    }
}

impl Eq for Puzzle {}

/// The walls are left out, so that hashing takes no longer on a large board.
impl Hash for Puzzle {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.rows(), self.cols(), unordered_hash(&self.robots), unordered_hash(&self.goals))
            .hash(state);
    }
}

fn is_permutation<T: PartialEq>(a: &[T], b: &[T]) -> bool {
    let times = |items: &[T], item: &T| items.iter().filter(|&it| it == item).count();
    a == b || a.len() == b.len() && a.iter().all(|item| times(a, item) == times(b, item))
}

fn unordered_hash(items: &[impl Hash]) -> u64 {
    items.iter().map(|item| FixedState::default().hash_one(item)).fold(0, u64::wrapping_add)
}
