//! Facts of the ASP competition: `dim(1).`, `barrier(2,1,east).`, `pos(red,1,1).`, `target(…).`

use super::import::{Entry, assemble, colour};
use crate::Direction;
use crate::error::Checked;
use crate::robots::{Cell, Puzzle};
use crate::text::{Source, Words, lines, quote};

const FACTS: [&str; 5] = ["dim", "barrier", "pos", "target", "length"];
const FORMS: [&str; 5] =
    ["dim(16).", "barrier(2,1,east).", "pos(red,1,1).", "target(red,9,6).", "length(12)."];

fn without_comment(line: &str) -> &str {
    line.split(['%', '#']).next().unwrap_or_default()
}

fn is_padding(c: char) -> bool {
    c.is_whitespace() || matches!(c, '.' | ',' | ';' | '"')
}

fn fact(name: &str) -> Option<usize> {
    FACTS.iter().position(|fact| name.trim_matches(is_padding).eq_ignore_ascii_case(fact))
}

pub(super) fn resembles(line: &str) -> bool {
    let data = without_comment(line);
    data.split_once('(').and_then(|(name, _)| fact(name)).is_some() && data.contains(").")
}

pub(super) fn parse(source: Source) -> Checked<Puzzle> {
    let is_title =
        |line: &&str| !line.contains(").") && fact(line.split('(').next().unwrap_or("")).is_none();
    let data = lines(source.0).map(without_comment).skip_while(is_title);
    let texts =
        data.flat_map(|line| line.split_inclusive(')')).map(|it| it.trim_matches(is_padding));
    let (mut side, mut entries) = ((0, &source.0[..0]), Vec::new());
    for text in texts.filter(|text| !text.is_empty()) {
        let (name, arguments) = text.split_once('(').unwrap_or((text, ""));
        let kind = fact(name).ok_or_else(|| source.unknown(name, "fact", &FACTS))?;
        let malformed = || {
            let fault = source.fault(text, format!("{} is cut off or malformed", quote(text)));
            fault.help(format!("write it like `{}`", FORMS[kind]))
        };
        let arguments = arguments.strip_suffix(')').ok_or_else(malformed)?;
        let words: Vec<_> = arguments.split(',').flat_map(Words::new).collect();
        let cell = |x, y| -> Checked<Cell> {
            Ok(Cell::clamped(source.number(y, "the row")?, source.number(x, "the column")?))
        };
        let (entry, cell) = match (FACTS[kind], &words[..]) {
            ("length", [_]) => continue,
            ("dim", [range]) => {
                let last = range.rsplit("..").next().unwrap_or(range);
                side = side.max((source.number(last, "the side")?, text));
                continue;
            }
            ("barrier", [x, y, way]) => {
                let unknown =
                    || source.unknown(way, "direction", &["north", "south", "east", "west"]);
                (Entry::Wall(Direction::from_word(way).ok_or_else(unknown)?), cell(x, y)?)
            }
            ("pos", [name, x, y]) => (Entry::Robot(colour(source, name)?), cell(x, y)?),
            ("target", [name, x, y]) => (Entry::Goal(Some(colour(source, name)?)), cell(x, y)?),
            _ => return Err(malformed()),
        };
        entries.push((entry, cell, text));
    }
    let (side, text) = side;
    if side == 0 {
        return Err(source.fault(text, "no `dim` fact gives the size").help("add `dim(1..16).`"));
    }
    let puzzle = Puzzle::empty(side, side).map_err(|fault| source.locate(text, fault))?;
    assemble(source, puzzle, entries)
}
