//! Moves, and their notation: `AN AE BS`.

use std::fmt;
use std::str::FromStr;

use crate::text::{Source, Words, quote};
use crate::{Direction, Error, Fault};

/// One slide of one robot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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

impl FromStr for Move {
    type Err = Error;

    /// Reads a robot's letter and a direction, such as `AN`, in any letter case.
    fn from_str(text: &str) -> Result<Self, Error> {
        Ok(read_move(text.trim()).ok_or_else(|| no_move(text))?)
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

    /// The number of moves.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether it has no moves.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The moves, in order.
    pub fn iter(&self) -> std::slice::Iter<'_, Move> {
        self.0.iter()
    }
}

impl IntoIterator for Solution {
    type Item = Move;
    type IntoIter = std::vec::IntoIter<Move>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<'a> IntoIterator for &'a Solution {
    type Item = &'a Move;
    type IntoIter = std::slice::Iter<'a, Move>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl Extend<Move> for Solution {
    fn extend<I: IntoIterator<Item = Move>>(&mut self, moves: I) {
        self.0.extend(moves);
    }
}

impl From<Vec<Move>> for Solution {
    fn from(moves: Vec<Move>) -> Self {
        Self(moves)
    }
}

impl AsRef<[Move]> for Solution {
    fn as_ref(&self) -> &[Move] {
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
        let read =
            |word| read_move(word).ok_or_else(|| Source(text).locate(word, no_move(word)).into());
        Words::new(text).map(read).collect()
    }
}

fn read_move(word: &str) -> Option<Move> {
    let robot = word.chars().next().filter(char::is_ascii_alphabetic)?.to_ascii_uppercase();
    Some(Move { robot, direction: Direction::from_word(&word[1..])? })
}

fn no_move(word: &str) -> Box<Fault> {
    Fault::new(format!("{} is not a move", quote(word)))
        .help("write a robot's letter and N, S, E or W, as in `AN BE`")
}
