//! `serde` support. A type that has a notation is that text, and an answer is a map of its columns.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{self, Visitor};
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::Number;
use crate::answer::{Answer, ColumnType, Question, Status};
use crate::maze::{Cost, Maze, Query, Spot};
use crate::robots::{Deal, Puzzle, Solution};

macro_rules! as_text {
    ($($type:ty),*) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
            }
        }
    )*};
}

as_text!(Puzzle, Deal, Solution, Maze, Query, Cost, Spot, Question, Status, Number);

/// Numbers are numbers where that loses no digit, and otherwise text.
impl Serialize for Answer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(Self::COLUMNS.len()))?;
        self.try_for_each_cell(|name, holds, cell| {
            let exact = cell.parse().ok().filter(|number: &f64| number.to_string() == cell);
            match (holds, cell.parse::<u64>(), exact) {
                _ if cell.is_empty() => map.serialize_entry(name, &None::<&str>),
                (ColumnType::Whole | ColumnType::Exact, Ok(whole), _) => {
                    map.serialize_entry(name, &whole)
                }
                (ColumnType::Exact | ColumnType::Seconds, _, Some(real)) => {
                    map.serialize_entry(name, &real)
                }
                _ => map.serialize_entry(name, cell),
            }
        })?;
        map.end()
    }
}

impl<'de> Deserialize<'de> for Answer {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut answer = Self::default();
        for (column, Cell(text)) in BTreeMap::<String, Cell>::deserialize(deserializer)? {
            answer.set_cell(&column, &text).map_err(de::Error::custom)?;
        }
        if answer.cost == Some(0.into()) && answer.robots.is_some() {
            answer.solution = Some(Solution::default());
        }
        Ok(answer)
    }
}

/// Any value as text. A list or a map, such as the command's JSON has besides, is empty.
struct Cell(String);

impl<'de> Deserialize<'de> for Cell {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self(String::new()))
    }
}

impl<'de> Visitor<'de> for Cell {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("text, a number that is not negative, or nothing")
    }

    fn visit_str<E>(self, text: &str) -> Result<Self, E> {
        Ok(Self(text.into()))
    }

    fn visit_u64<E>(self, whole: u64) -> Result<Self, E> {
        Ok(Self(whole.to_string()))
    }

    fn visit_f64<E>(self, real: f64) -> Result<Self, E> {
        // Past this a float has lost digits, and the exponent says so.
        Ok(Self(if real < 1e15 { real.to_string() } else { format!("{real:e}") }))
    }

    fn visit_unit<E>(self) -> Result<Self, E> {
        Ok(self)
    }

    fn visit_none<E>(self) -> Result<Self, E> {
        Ok(self)
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, items: A) -> Result<Self, A::Error> {
        de::IgnoredAny.visit_seq(items).map(|_| self)
    }

    fn visit_map<A: de::MapAccess<'de>>(self, entries: A) -> Result<Self, A::Error> {
        de::IgnoredAny.visit_map(entries).map(|_| self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Limits;
    use crate::answer::PuzzleQuestion;

    #[test]
    fn puzzles_and_answers_come_back_as_they_were() {
        let puzzle: Puzzle = "3 3  robot A 1 1  goal A 3 3".parse().unwrap();
        let mut answer = PuzzleQuestion::default().ask(&puzzle, &Limits::new()).unwrap().answer;
        answer.solutions = "9".repeat(50).parse().ok();
        let text = serde_json::to_string(&(&puzzle, &answer)).unwrap();
        assert!(text.contains(r#""cost":2,"#), "{text}");
        assert_eq!(serde_json::from_str::<(Puzzle, Answer)>(&text).unwrap(), (puzzle, answer));
    }
}
