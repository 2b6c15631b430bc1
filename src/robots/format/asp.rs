//! Facts of the ASP competition: `dim(1).`, `barrier(2,1,east).`, `pos(red,1,1).`, `target(…).`
//!
//! clingo's example also has `barrier(2,1,1,0).`, `initial_pos`, and the printed targets.

use super::clingo::Facts;
use super::import::{Entries, Entry, assemble, colour};
use crate::error::Checked;
use crate::limits::{Budget, ChargedList};
use crate::robots::{Cell, Puzzle, Shape};
use crate::text::{Source, Words, lines, quote, whole_number};
use crate::{Direction, Error};

const FACTS: [&str; 8] =
    ["dim", "barrier", "pos", "target", "length", "initial_pos", "available_target", "robot"];
const FORMS: [&str; 8] = [
    "dim(16).",
    "barrier(2,1,east).",
    "pos(red,1,1).",
    "target(red,9,6).",
    "length(12).",
    "initial_pos(red,1,1).",
    "available_target(red,moon,5,2).",
    "robot(red;green).",
];

fn is_padding(c: char) -> bool {
    c.is_whitespace() || matches!(c, '.' | ',' | ';' | '"')
}

fn fact(name: &str) -> Option<usize> {
    FACTS.iter().position(|fact| name.trim_matches(is_padding).eq_ignore_ascii_case(fact))
}

/// Whether a name is so close to that of a fact that places something that it must be meant as one.
/// `robot` places nothing, and programs have `robots` of their own.
fn is_typo(name: &str) -> bool {
    FACTS.iter().filter(|&&fact| fact != "robot").any(|fact| {
        let allowed = (fact.len() / 4).max(usize::from(*fact == "pos"));
        name.len().abs_diff(fact.len()) <= allowed && strsim::osa_distance(fact, name) <= allowed
    })
}

/// Whether an unknown fact lacks its closing bracket, and so runs on into one that is known.
fn has_fact_inside(text: &str) -> bool {
    text.contains(['.', '\n'])
        && text
            .split('(')
            .skip(1)
            .any(|it| fact(it.rsplit(is_padding).next().unwrap_or(it)).is_some())
}

pub(super) fn resembles(line: &str) -> bool {
    let after_comment = line.rsplit("*%").next().unwrap_or(line);
    let data = after_comment.split(['%', '#']).next().unwrap_or_default();
    data.split_once('(').and_then(|(name, _)| fact(name)).is_some() && data.contains(").")
}

pub(super) fn parse(source: Source, budget: &Budget) -> Result<Puzzle, Error> {
    let _copy = budget.charge(source.0.len())?;
    let Facts { text, constants, has_rules, .. } = Facts::of(source, budget)?;
    let source = Source(&text);
    let number = |word: &str, what: &str| {
        let value = constants.get(word).and_then(|value| whole_number(value));
        value.map_or_else(|| source.number(word, what), Ok)
    };
    let cell = |x, y| Checked::Ok(Cell::clamped(number(y, "the row")?, number(x, "the column")?));
    let is_title =
        |line: &&str| !line.contains(").") && fact(line.split('(').next().unwrap_or("")).is_none();
    let first = lines(source.0).find(|line| !is_title(line)).unwrap_or(source.0);
    let texts =
        source.0[source.offset(first)..].split_inclusive(')').map(|it| it.trim_matches(is_padding));
    // Each `dim` fact's first and last number.
    let mut dims = ChargedList::new(budget);
    let mut entries = Entries::new(budget);
    for (turn, text) in texts.filter(|text| !text.is_empty()).enumerate() {
        budget.check_at(turn)?;
        let (name, arguments) = text.split_once('(').unwrap_or((text, ""));
        let kind = match fact(name) {
            Some(kind) => kind,
            None if has_rules && !is_typo(name) && !has_fact_inside(text) => continue,
            None => return Err(source.unknown(name, "fact", &FACTS).into()),
        };
        let malformed = || {
            let fault = source.fault(text, format!("{} is cut off or malformed", quote(text)));
            fault.help(format!("write it like `{}`", FORMS[kind]))
        };
        let arguments = arguments.strip_suffix(')').ok_or_else(malformed)?;
        // Without commas, semicolons are a spreadsheet's, and no pool.
        let is_pool = arguments.contains(',') || FACTS[kind] == "dim";
        for tuple in arguments.split(|c| c == ';' && is_pool) {
            let words: Vec<_> = tuple.split([',', ';']).flat_map(Words::new).take(8).collect();
            // A constant may stand for a number, which `number` looks up, but for no colour or direction.
            let is_renamed =
                |word: &&&str| constants.get(**word).is_some_and(|it| whole_number(it).is_none());
            if let Some(word) = words.iter().find(is_renamed) {
                return Err(source
                    .fault(word, "only a constant that is a whole number is read")
                    .into());
            }
            let (entry, cell) = match (FACTS[kind], &words[..]) {
                ("length", [_]) | ("robot", _) => continue,
                ("dim", _) if words.len() == 1 || tuple.contains("..") => {
                    let (first, last) = tuple.split_once("..").unwrap_or((tuple, tuple));
                    let [first, last] =
                        [first, last].map(|it| number(it.trim_matches(is_padding), "the side"));
                    dims.push((first?, last?, text))?;
                    continue;
                }
                ("barrier", [x, y, way]) => {
                    let unknown =
                        || source.unknown(way, "direction", &["north", "south", "east", "west"]);
                    (Entry::Wall(Direction::from_word(way).ok_or_else(unknown)?), cell(x, y)?)
                }
                ("barrier", [x, y, dx, dy]) => {
                    let way = [["0", "-1"], ["0", "1"], ["1", "0"], ["-1", "0"]]
                        .iter()
                        .position(|it| *it == [*dx, *dy]);
                    (Entry::Wall(Direction::ALL[way.ok_or_else(malformed)?]), cell(x, y)?)
                }
                ("pos" | "initial_pos", [name, x, y]) => {
                    (Entry::Robot(colour(source, name)?), cell(x, y)?)
                }
                ("target", [name, x, y]) => (Entry::Goal(Some(colour(source, name)?)), cell(x, y)?),
                ("available_target", [name, symbol, x, y]) => {
                    let shape = symbol.parse().unwrap_or(Shape::Other);
                    (Entry::Target(colour(source, name)?, shape), cell(x, y)?)
                }
                _ => return Err(malformed().into()),
            };
            entries.push((entry, cell, text))?;
        }
    }
    let (side, text) = side_of(source, &mut dims.items)?;
    let puzzle = Puzzle::empty(side, side).map_err(|fault| source.locate(text, fault))?;
    Ok(assemble(source, puzzle, &entries.items)?)
}

/// The side of the board, and the fact that gives it. The `dims` must be all the numbers from 1 to that, or
/// the side alone.
fn side_of<'a>(source: Source<'a>, dims: &mut [(u64, u64, &'a str)]) -> Checked<(u64, &'a str)> {
    let is_side_alone = matches!(dims, [(first, last, _)] if first == last);
    let mut side = (0u64, &source.0[..0]);
    dims.sort_unstable();
    for &(first, last, text) in &*dims {
        if first == 0 || first > side.0.saturating_add(1) && !is_side_alone {
            let fault = source.fault(text, "the `dim` facts must count from 1, without a gap");
            return Err(fault.help("write them like `dim(1..16).`"));
        }
        side = side.max((last, text));
    }
    match side {
        (0, text) => {
            Err(source.fault(text, "no `dim` fact gives the size").help("add `dim(1..16).`"))
        }
        side => Ok(side),
    }
}
