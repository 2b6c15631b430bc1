//! Roboyard levels: tokens such as `board:12,14`, `h3,4`, `rr1,7` and `target_blue8,7`.

use super::import::{Entry, assemble, colour};
use crate::Direction::{North, West};
use crate::error::Checked;
use crate::robots::{Cell, Puzzle};
use crate::text::{Source, lines, quote, whole_number};

const DEFAULT_SIDE: u64 = 14;
const NAMES: [&str; 5] = ["board:", "h", "v", "robot_red", "target_red"];

fn tokens(line: &str) -> impl Iterator<Item = &str> {
    let data = line.split('#').next().unwrap_or_default();
    let is_padding = |c: char| c.is_whitespace() || c == '"' || c == ',';
    data.split(';').map(move |token| token.trim_matches(is_padding)).filter(|it| !it.is_empty())
}

/// A token's name, and its two numbers.
fn split(token: &str) -> Option<(&str, [u64; 2])> {
    let (name, numbers) = token.split_at(token.find(|c: char| c.is_ascii_digit())?);
    let (x, y) = numbers.split_once(',')?;
    let is_padding = |c: char| c.is_whitespace() || c == '"';
    let number = |word: &str| whole_number(word.trim_matches(is_padding));
    Some((name.trim_end(), [number(x)?, number(y)?]))
}

pub(super) fn resembles(line: &str) -> bool {
    let Some((name, _)) = tokens(line).next().and_then(split) else { return false };
    name.eq_ignore_ascii_case("board:") || entry(Source(line), name).is_ok()
}

pub(super) fn parse(source: Source) -> Checked<Puzzle> {
    let is_title = |line: &&str| !line.contains(';') && tokens(line).all(|it| split(it).is_none());
    let (mut size, mut entries) = (None, Vec::new());
    for token in lines(source.0).skip_while(is_title).flat_map(tokens) {
        if ["solution:", "num_moves:"].iter().any(|it| without_prefix(token, it).is_some()) {
            continue;
        }
        let Some((name, [x, y])) = split(token) else {
            let fault = source.fault(token, format!("{} is not a Roboyard token", quote(token)));
            return Err(fault.help("write a name and two numbers, such as `h3,4;` or `rr1,7;`"));
        };
        if !name.eq_ignore_ascii_case("board:") {
            let cell = Cell::clamped(y.saturating_add(1), x.saturating_add(1));
            entries.push((entry(source, name)?, cell, token));
        } else if size.replace((x, y, token)).is_some_and(|(w, h, _)| (w, h) != (x, y)) {
            return Err(source.fault(token, "the board is given two sizes").help("keep one"));
        }
    }
    let (width, height, text) = size.unwrap_or((DEFAULT_SIDE, DEFAULT_SIDE, source.0));
    let puzzle = Puzzle::empty(height, width).map_err(|fault| source.locate(text, fault))?;
    // The far borders are written as walls of the cells beyond them.
    let is_border = |cell: Cell| {
        let is_beyond = cell.row > puzzle.rows() || cell.col > puzzle.cols();
        is_beyond && cell.row <= puzzle.rows() + 1 && cell.col <= puzzle.cols() + 1
    };
    entries.retain(|(entry, cell, _)| !(matches!(entry, Entry::Wall(_)) && is_border(*cell)));
    assemble(source, puzzle, entries)
}

fn entry(source: Source, name: &str) -> Checked<Entry> {
    let is_one_of =
        |word: &str, known: [&str; 2]| known.iter().any(|it| word.eq_ignore_ascii_case(it));
    let after = |long: &str| {
        let short = without_prefix(name, &long[..1]).filter(|rest| rest.len() == 1);
        without_prefix(name, long).or(short)
    };
    if is_one_of(name, ["h", "mh"]) {
        Ok(Entry::Wall(North))
    } else if is_one_of(name, ["v", "mv"]) {
        Ok(Entry::Wall(West))
    } else if let Some(word) = after("robot_") {
        colour(source, word).map(Entry::Robot)
    } else if let Some(word) = after("target_") {
        let owner = (!is_one_of(word, ["m", "multi"])).then(|| colour(source, word));
        owner.transpose().map(Entry::Goal)
    } else {
        Err(source.unknown(name, "token", &NAMES))
    }
}

fn without_prefix<'a>(word: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = word.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}
