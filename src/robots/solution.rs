//! Moves, and their notation: `AN AE BS`.

use std::fmt;
use std::str::FromStr;

use crate::text::{Source, Words, quote};
use crate::{Direction, Error};

/// One slide of one robot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// The robot's letter.
    pub robot: char,
    /// The way in which it sets off.
    pub direction: Direction,
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.robot, self.direction.letter())
    }
}

/// A sequence of moves, written as `AN AE BS` and read in any letter case.
///
/// ```
/// let solution: ricochet::robots::Solution = "gS, gE, bN".parse()?;
/// assert_eq!(solution.to_string(), "GS GE BN");
/// # Ok::<(), ricochet::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Solution(Vec<Move>);

impl Solution {
    /// The moves, in order.
    pub fn moves(&self) -> &[Move] {
        &self.0
    }
}

impl FromIterator<Move> for Solution {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Self {
        Self(moves.into_iter().collect())
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let gaps = std::iter::once("").chain(std::iter::repeat(" "));
        gaps.zip(&self.0).try_for_each(|(gap, step)| write!(f, "{gap}{step}"))
    }
}

impl FromStr for Solution {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let read = |word: &str| {
            read_move(word).ok_or_else(|| {
                let fault = Source(text).fault(word, format!("{} is not a move", quote(word)));
                fault.help("write a robot's letter and N, S, E or W, as in `AN BE`").into()
            })
        };
        Words::new(text).map(read).collect()
    }
}

fn read_move(word: &str) -> Option<Move> {
    let robot = word.chars().next().filter(char::is_ascii_alphabetic)?.to_ascii_uppercase();
    Some(Move { robot, direction: Direction::from_word(&word[1..])? })
}
