//! What the characters of a drawn maze mean, where that is not the usual.

use std::fmt;
use std::str::FromStr;

use super::grid::Mark;
use crate::Error;
use crate::error::Fault;
use crate::text::{quote, without_prefix};

const MOST_SYMBOLS: usize = 16;
const HELP: &str = "write a list such as `solid=%,start=P,goal=.` or `solid=0,open=1`";

/// What a character stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Meaning {
    Solid,
    Open,
    Start,
    Goal,
}

impl Meaning {
    /// `S` or `A`, and `E`, `G` or `B`.
    pub fn of_letter(letter: char) -> Option<Self> {
        match letter.to_ascii_uppercase() {
            'S' | 'A' => Some(Self::Start),
            'E' | 'G' | 'B' => Some(Self::Goal),
            _ => None,
        }
    }

    pub(super) fn mark(self) -> Option<Mark> {
        match self {
            Self::Solid => Some(Mark::Solid),
            Self::Open => None,
            Self::Start => Some(Mark::Start),
            Self::Goal => Some(Mark::End),
        }
    }
}

/// The first four are the names that are written.
const NAMES: [(&str, Meaning); 6] = [
    ("solid=", Meaning::Solid),
    ("open=", Meaning::Open),
    ("start=", Meaning::Start),
    ("goal=", Meaning::Goal),
    ("wall=", Meaning::Solid),
    ("end=", Meaning::Goal),
];

/// The meanings of up to 16 characters. Any other keeps its usual one.
///
/// ```
/// use ricochet::maze::Legend;
/// use ricochet::{Input, Limits};
///
/// let legend: Legend = "solid=%*,start=P".parse()?;
/// let maze = Input::open_with_legend("P.%\n*.G\n".as_bytes(), legend)?.maze(&Limits::new())?;
/// assert_eq!((maze.start_mark(), maze.is_solid(3)), (Some(0), true));
/// # Ok::<(), ricochet::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Legend {
    /// Sorted, so that two spellings of a legend are one question. The unused places come first.
    symbols: [char; MOST_SYMBOLS],
    meanings: [Option<Meaning>; MOST_SYMBOLS],
}

impl Legend {
    /// Whether it names no character.
    pub fn is_empty(&self) -> bool {
        self.entries().next().is_none()
    }

    /// A letter that is named in one case only has that meaning in both.
    pub(crate) fn meaning(&self, symbol: char) -> Option<Meaning> {
        let exact = self.entries().find(|entry| entry.0 == symbol);
        let like = || self.entries().find(|entry| entry.0.eq_ignore_ascii_case(&symbol));
        exact.or_else(like).map(|(_, meaning)| meaning)
    }

    /// Whether its solid or open cells are written with something other than digits.
    pub(crate) fn has_blocks(&self) -> bool {
        let is_cell = |meaning| matches!(meaning, Meaning::Solid | Meaning::Open);
        self.entries().any(|(symbol, meaning)| is_cell(meaning) && !symbol.is_ascii_digit())
    }

    fn entries(&self) -> impl Iterator<Item = (char, Meaning)> {
        self.symbols.iter().zip(&self.meanings).filter_map(|(&symbol, &it)| Some((symbol, it?)))
    }

    fn add(&mut self, symbol: char, meaning: Meaning) -> Result<(), Box<Fault>> {
        let known = self.entries().find(|entry| entry.0 == symbol).map(|entry| entry.1);
        match known {
            Some(known) if known == meaning => return Ok(()),
            Some(_) => {
                return Err(Fault::new(format!("{} has two meanings", quote(&symbol.to_string()))));
            }
            None if symbol.is_control() => {
                return Err(Fault::new("a control character is no cell"));
            }
            None if self.meanings[0].is_some() => {
                return Err(Fault::new(format!("a legend has up to {MOST_SYMBOLS} characters")));
            }
            None => {}
        }
        let place = self.symbols.partition_point(|&known| known < symbol) - 1;
        self.symbols[..=place].rotate_left(1);
        self.meanings[..=place].rotate_left(1);
        self.symbols[place] = symbol;
        self.meanings[place] = Some(meaning);
        Ok(())
    }
}

/// The meaning whose name opens `text`, and what follows the name.
fn named(text: &str) -> Option<(Meaning, &str)> {
    NAMES
        .iter()
        .find_map(|&(name, meaning)| Some((meaning, without_prefix(text.trim_start(), name)?)))
}

impl FromStr for Legend {
    type Err = Error;

    /// A comma is a character like any other, unless a name follows it.
    fn from_str(text: &str) -> Result<Self, Error> {
        let misread = |part: &str| Fault::new(format!("{} is no legend", quote(part))).help(HELP);
        let mut legend = Self::default();
        let mut rest = Some(text);
        while let Some(part) = rest {
            let (meaning, after) = named(part).ok_or_else(|| misread(part))?;
            let is_end = |&at: &usize| {
                at > 0
                    && after[at + 1..].contains('=')
                    && after[at + 1..].trim_start().starts_with(char::is_alphabetic)
            };
            let end = after.match_indices(',').map(|(at, _)| at).find(is_end);
            let symbols = &after[..end.unwrap_or(after.len())];
            if symbols.is_empty() || symbols.starts_with(',') && named(&symbols[1..]).is_some() {
                return Err(misread(part).into());
            }
            symbols.chars().try_for_each(|symbol| legend.add(symbol, meaning))?;
            rest = end.map(|end| &after[end + 1..]);
        }
        Ok(legend)
    }
}

impl fmt::Display for Legend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut separator = "";
        for &(name, meaning) in &NAMES[..4] {
            let own = || self.entries().filter(|entry| entry.1 == meaning).map(|entry| entry.0);
            // A comma goes last, where it cannot be taken for the end of the list.
            let symbols: String =
                own().filter(|&it| it != ',').chain(own().filter(|&it| it == ',')).collect();
            if !symbols.is_empty() {
                write!(f, "{separator}{name}{symbols}")?;
                separator = ",";
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_legend_has_one_spelling_and_reads_back() {
        let legend: Legend = "Goal=x, wall=*%,,open= =".parse().unwrap();
        assert_eq!(legend.to_string(), "solid=%*,,open= =,goal=x");
        assert_eq!(legend.to_string().parse::<Legend>().unwrap(), legend);
        for wrong in ["", "solid", "solid=", "solid=,open=1", "solid=1,open=1", "solid=1,opne=0"] {
            assert!(wrong.parse::<Legend>().is_err(), "{wrong}");
        }
    }
}
