//! Drawings with walls but no posts: box-drawing characters, or only `-` and `|`.
//!
//! Lines of walls and lines of cells take turns, as in `posts`. So the posts are put in, and that reads it.

use crate::Error;
use crate::limits::{Budget, Charge};
use crate::text::{Source, lines};

const LYING: &str = "-─━═";
const STANDING: &str = "|│┃║";

/// A corner, a junction or the end of a wall.
fn is_joint(symbol: char) -> bool {
    ('─'..='╿').contains(&symbol) && !LYING.contains(symbol) && !STANDING.contains(symbol)
}

fn is_floor(line: &str) -> bool {
    line.chars().all(|it| it == ' ' || LYING.contains(it) || STANDING.contains(it) || is_joint(it))
}

/// The numbers of the top line and of the bottom one, from 0.
fn span(lines: &[&str]) -> Option<[usize; 2]> {
    let is_wall = |line: &&str| is_floor(line) && line.contains(|it| LYING.contains(it));
    let has_sides = |line: &str| line.contains(|it| STANDING.contains(it) || is_joint(it));
    let top = lines.windows(2).position(|pair| is_wall(&pair[0]) && has_sides(pair[1]))?;
    Some([top, lines.iter().rposition(is_wall)?]).filter(|[top, bottom]| top < bottom)
}

pub(super) fn resembles(text: &str) -> bool {
    let lines: Vec<_> = lines(text).collect();
    span(&lines).is_some_and(|[top, _]| lines.get(top + 2).is_some_and(|line| is_floor(line)))
}

/// The same text with posts, line for line.
pub(super) fn with_posts(source: Source, budget: &Budget) -> Result<(String, Charge), Error> {
    let lines: Vec<_> = lines(source.0).collect();
    let Some([top, bottom]) = span(&lines) else {
        return Ok((source.0.into(), budget.no_charge()));
    };
    let mut posts = std::collections::BTreeSet::new();
    for (turn, line) in lines[top..=bottom].iter().enumerate() {
        if turn % 2 == 1 && line.contains(is_joint) || turn % 2 == 0 && !is_floor(line) {
            let help = "lines of walls and lines of cells take turns";
            return Err(source.fault(line, "this line is out of turn").help(help).into());
        }
        let symbols: Vec<_> = line.chars().collect();
        let is_lying = |at: usize| symbols.get(at).is_some_and(|&it| LYING.contains(it));
        let is_post = |&at: &usize| match symbols[at] {
            ' ' => at > 0 && is_lying(at - 1) && is_lying(at + 1),
            symbol => STANDING.contains(symbol) || is_joint(symbol),
        };
        posts.extend((0..symbols.len()).filter(is_post));
    }
    let (first, last) = (*posts.first().unwrap_or(&0), *posts.last().unwrap_or(&0));
    let step = posts.iter().fold(0, |step, post| num_integer::gcd(step, post - first));
    if step < 2 {
        return Err(source
            .fault(lines[top], "the walls below this line are not evenly spaced")
            .into());
    }
    let charge =
        budget.charge(source.0.len().saturating_add((bottom - top).saturating_mul(last)))?;
    let mut text = String::new();
    for (number, line) in lines.iter().enumerate() {
        let is_drawn = (top..=bottom).contains(&number);
        let has_posts = is_drawn && (number - top) % 2 == 0;
        let width = if has_posts { last + 1 } else { 0 };
        let plain = |(at, symbol): (usize, char)| match symbol {
            _ if has_posts && (first..=last).contains(&at) && (at - first) % step == 0 => '+',
            _ if is_drawn && LYING.contains(symbol) => '-',
            _ if is_drawn && STANDING.contains(symbol) => '|',
            _ => symbol,
        };
        let padding = std::iter::repeat_n(' ', width.saturating_sub(line.chars().count()));
        text.extend(line.chars().chain(padding).enumerate().map(plain).chain(['\n']));
    }
    Ok((text, charge))
}
