//! Roboyard levels: tokens such as `board:12,14`, `h3,4`, `rr1,7` and `target_blue8,7`.
//!
//! Its shared text, its links and its saves are the same tokens, with others around them.

use super::import::{Entries, Entry, assemble, colour};
use crate::Direction::{North, West};
use crate::Error;
use crate::error::Checked;
use crate::limits::Budget;
use crate::robots::{Cell, Puzzle};
use crate::text::{Source, lines, quote, whole_number, without_comment, without_prefix};

/// The side of a level that states none, and that of shared text.
const DEFAULT_SIDE: u64 = 14;
const SHARED_SIDE: u64 = 16;
/// How the app's links begin. A link is only decoded: nothing is fetched.
const LINKS: [&str; 3] = ["roboyard://", "https://roboyard.", "http://roboyard."];
/// What a level is called, and how it was solved.
const REMARKS: [&str; 3] = ["name:", "num_moves:", "solution:"];
const NAMES: [&str; 5] = ["board:", "h", "v", "robot_red", "target_red"];

fn tokens(line: &str) -> impl Iterator<Item = &str> {
    let data = without_comment(line);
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
    if link_data(line).is_some() || line.contains(';') && side(first, "width:").is_some() {
        return true;
    }
    let Some((name, _)) = split(first) else { return false };
    name.eq_ignore_ascii_case("board:") || entry(Source(line), name).is_ok()
}

/// The value of a link's `data`, still encoded.
fn link_data(line: &str) -> Option<&str> {
    let link = line.trim().trim_matches(['"', '<', '>']);
    let (_, query) =
        LINKS.iter().find_map(|opening| without_prefix(link, opening))?.split_once('?')?;
    query.split('&').find_map(|pair| without_prefix(pair, "data="))
}

pub(super) fn parse(source: Source, budget: &Budget) -> Result<Puzzle, Error> {
    let Some(data) = lines(source.0).find_map(link_data) else {
        let is_shared =
            lines(source.0).flat_map(tokens).any(|it| without_prefix(it, "name:").is_some());
        return parse_tokens(source, if is_shared { SHARED_SIDE } else { DEFAULT_SIDE }, budget);
    };
    let _copies = budget.charge(2 * data.len())?;
    let spaced = data.replace('+', " ");
    let decoded = percent_encoding::percent_decode_str(&spaced).decode_utf8_lossy();
    // The site's play button puts its `&name=…` inside the value, after the last token.
    let last_token = decoded.rfind(';').unwrap_or(0);
    let end = decoded[last_token..].find('&').map_or(decoded.len(), |at| last_token + at);
    parse_tokens(Source(&decoded[..end]), SHARED_SIDE, budget)
}

fn parse_tokens(source: Source, default_side: u64, budget: &Budget) -> Result<Puzzle, Error> {
    let is_title = |line: &&str| !line.contains(';') && tokens(line).all(|it| split(it).is_none());
    let mut size = None;
    let mut sides = [None; 2];
    let mut entries = Entries::new(budget);
    for (turn, token) in lines(source.0).skip_while(is_title).flat_map(tokens).enumerate() {
        budget.check_at(turn)?;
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
            return Err(fault
                .help("write a name and two numbers, such as `h3,4;` or `rr1,7;`")
                .into());
        };
        if !name.eq_ignore_ascii_case("board:") {
            let cell = Cell::clamped(y.saturating_add(1), x.saturating_add(1));
            entries.push((entry(source, name)?, cell, token))?;
        } else if size.replace((x, y, token)).is_some_and(|(w, h, _)| (w, h) != (x, y)) {
            return Err(source
                .fault(token, "the board is given two sizes")
                .help("keep one")
                .into());
        }
    }
    let (width, height, text) = size.unwrap_or((
        sides[0].unwrap_or(default_side),
        sides[1].unwrap_or(default_side),
        source.0,
    ));
    let puzzle = Puzzle::empty(height, width).map_err(|fault| source.locate(text, fault))?;
    // The far borders are written as walls of the cells beyond them.
    let is_border = |cell: Cell| {
        let is_beyond = cell.row > puzzle.rows() || cell.col > puzzle.cols();
        is_beyond && cell.row <= puzzle.rows() + 1 && cell.col <= puzzle.cols() + 1
    };
    entries.items.retain(|(entry, cell, _)| !(matches!(entry, Entry::Wall(_)) && is_border(*cell)));
    Ok(assemble(source, puzzle, &entries.items)?)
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
