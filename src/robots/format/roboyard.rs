//! Roboyard levels: tokens such as `board:12,14`, `h3,4`, `rr1,7` and `target_blue8,7`.
//!
//! Its shared text, its links and its saves are the same tokens, with others around them.

use super::import::{Entry, assemble, colour};
use crate::Direction::{North, West};
use crate::error::Checked;
use crate::robots::{Cell, Puzzle};
use crate::text::{Source, lines, quote, whole_number};

const DEFAULT_SIDE: u64 = 14;
const LINK: &str = "roboyard://open?data=";
/// What a level is called, and how it was solved.
const REMARKS: [&str; 3] = ["name:", "num_moves:", "solution:"];
const NAMES: [&str; 5] = ["board:", "h", "v", "robot_red", "target_red"];

fn tokens(line: &str) -> impl Iterator<Item = &str> {
    let data = line.split('#').next().unwrap_or_default();
    let is_padding = |c: char| c.is_whitespace() || c == '"' || c == ',';
    let tokens = data.split(';').map(move |token| token.trim_matches(is_padding));
    tokens.filter(|it| !it.is_empty()).map(|token| {
        // Shared text has no `;` between an empty solution and the size.
        let solution = without_prefix(token, "solution:").map(str::to_ascii_lowercase);
        let size = solution.and_then(|it| Some(it.len() - it.find("board:")?));
        &token[token.len() - size.unwrap_or(token.len())..]
    })
}

/// A save's width or height.
fn side(token: &str, name: &str) -> Option<u64> {
    whole_number(without_prefix(token, name)?.trim())
}

fn is_remark(token: &str) -> bool {
    REMARKS.iter().any(|name| without_prefix(token, name).is_some())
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
    let first = tokens(line).find(|token| !is_remark(token)).unwrap_or_default();
    if without_prefix(first, LINK).is_some()
        || line.contains(';') && side(first, "width:").is_some()
    {
        return true;
    }
    let Some((name, _)) = split(first) else { return false };
    name.eq_ignore_ascii_case("board:") || entry(Source(line), name).is_ok()
}

pub(super) fn parse(source: Source) -> Checked<Puzzle> {
    let Some(data) = lines(source.0).find_map(|line| without_prefix(line.trim(), LINK)) else {
        return parse_tokens(source);
    };
    let data = data.split('&').next().unwrap_or(data);
    parse_tokens(Source(&percent_encoding::percent_decode_str(data).decode_utf8_lossy()))
}

fn parse_tokens(source: Source) -> Checked<Puzzle> {
    let is_title = |line: &&str| !line.contains(';') && tokens(line).all(|it| split(it).is_none());
    let (mut size, mut sides, mut entries) = (None, [None; 2], Vec::new());
    for token in lines(source.0).skip_while(is_title).flat_map(tokens) {
        let stated = ["width:", "height:"].map(|name| side(token, name));
        // A save's rows of numbers only repeat its tokens.
        let is_row = sides != [None; 2]
            && token.split(',').all(|it| it.split(':').all(|it| it.trim().parse::<i32>().is_ok()));
        sides = [stated[0].or(sides[0]), stated[1].or(sides[1])];
        if is_remark(token) || is_row || stated != [None; 2] {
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
    let (width, height, text) = size.unwrap_or((
        sides[0].unwrap_or(DEFAULT_SIDE),
        sides[1].unwrap_or(DEFAULT_SIDE),
        source.0,
    ));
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
