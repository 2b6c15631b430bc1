//! DriftingDroids game IDs: `TTTT+NC+PP..PP+GG`, for the tiles, the number of robots, the goal's
//! colour, the robots' cells and the goal's cell. A cell is its row, then its column.

use std::fmt;
use std::str::FromStr;

use crate::error::Checked;
use crate::robots::Deal;
use crate::robots::target::colour_index;
use crate::text::{self, Line, Source, Words, quote, without_comment};
use crate::{Error, Kind};

const ANY: u8 = 0xf;
const HELP: &str = "a game ID looks like `0765+42+2E21BD0F+93`";

/// Whether the line opens with what is meant as an ID, even a damaged one.
pub(super) fn resembles(line: &str) -> bool {
    let first = Words::new(line).next().unwrap_or_default();
    let opens =
        |(tiles, _): (&str, &str)| tiles.len() == 4 && tiles.bytes().all(|b| b.is_ascii_hexdigit());
    first.split_once('+').is_some_and(opens)
        || first.split('+').filter(|it| !it.is_empty()).count() == 4
}

/// The line's ID, if it has nothing else, and spaces stand for its plus signs, as after a URL.
fn spaced(line: &str) -> Option<&str> {
    let id = without_comment(line).trim();
    let lengths: Vec<_> = id.split(' ').take(5).map(str::len).collect();
    let is_hex = |byte: u8| byte == b' ' || byte.is_ascii_hexdigit();
    (matches!(lengths[..], [4, 2, 2..=10, 2]) && id.bytes().all(is_hex)).then_some(id)
}

/// Whether the text has such IDs and nothing else. Above anything else, they could be a title.
pub(crate) fn are_all_spaced(text: &str) -> bool {
    let mut filled = text::lines(text).filter(|line| Words::new(line).next().is_some()).peekable();
    filled.peek().is_some() && filled.all(|line| spaced(line).is_some())
}

/// Reads each line that has words, from the first that is no title on.
pub(crate) fn parse_lines(text: &str) -> Vec<Line<Deal>> {
    let filled = (1..).zip(text::lines(text)).filter(|(_, line)| Words::new(line).next().is_some());
    let may_have_title = !are_all_spaced(text);
    let listed = filled.skip_while(|(_, line)| may_have_title && !resembles(line));
    listed.map(|(number, line)| Line::read(number, line, parse)).collect()
}

pub(super) fn parse_single(source: Source) -> Checked<Deal> {
    let mut deals = parse_lines(source.0).into_iter();
    let first = deals.next().map_or_else(|| parse(source), |line| line.item)?;
    let Some(second) = deals.next() else { return Ok(first) };
    let line = text::lines(source.0).nth(second.number - 1).unwrap_or_default();
    Err(source.fault(line, "the file holds more than one game ID").holding(Kind::GameIds))
}

/// Reads the line's first word, or its [`spaced`] ID. Other columns may follow it, but not a second ID.
fn parse(source: Source) -> Checked<Deal> {
    let mut words = Words::new(source.0);
    let first = words.next().unwrap_or(source.0);
    let id = spaced(source.0).unwrap_or(first);
    if let Some(second) = words.find(|word| resembles(word)) {
        return Err(source.fault(second, "two game IDs share a line").help("give each its own"));
    }
    let malformed = || source.fault(id, format!("{} is not a game ID", quote(id))).help(HELP);
    let digits = |part: &str| part.chars().map(|c| Some(c.to_digit(16)? as u8)).collect();
    let parts: Vec<Vec<u8>> =
        id.split(['+', ' ']).map(digits).collect::<Option<_>>().ok_or_else(malformed)?;
    let parts: Vec<&[u8]> = parts.iter().map(Vec::as_slice).collect();
    let [&[nw, ne, se, sw], &[count, owner], cells, &[row, col]] = parts[..] else {
        return Err(malformed());
    };
    if cells.len() != 2 * usize::from(count) {
        let message = format!(
            "the ID announces {count} robots, but has {} digits for their cells",
            cells.len()
        );
        return Err(source.fault(id, message).help(HELP));
    }
    let robots: Vec<u8> = cells.chunks(2).map(|cell| cell[0] << 4 | cell[1]).collect();
    let owner = (owner != ANY).then_some(owner.into());
    Deal::new([nw, ne, se, sw], &robots, owner, row << 4 | col)
        .map_err(|fault| source.locate(id, fault))
}

impl FromStr for Deal {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Ok(parse_single(Source(text))?)
    }
}

impl fmt::Display for Deal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.tiles.iter().try_for_each(|tile| write!(f, "{tile:X}"))?;
        let owner = colour_index(self.owner);
        write!(f, "+{}{:X}+", self.robots.len(), owner.unwrap_or(ANY.into()))?;
        self.robots.iter().try_for_each(|cell| write!(f, "{cell:02X}"))?;
        write!(f, "+{:02X}", self.goal)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maze::Maze;
    use crate::robots::Puzzle;

    #[test]
    fn spaces_may_stand_for_the_plus_signs() {
        let deal: Deal = "0765+42+2E21BD0F+93".parse().unwrap();
        assert_eq!("0765 42 2E21BD0F 93".parse::<Deal>().unwrap(), deal);
        assert_eq!("0765 42 2E21BD0F 93\r\n".parse::<Puzzle>().unwrap(), deal.puzzle());
    }

    #[test]
    fn a_title_or_a_matrix_is_not_taken_for_an_id_with_spaces() {
        assert_eq!("A765 42 2E21BD0F 93\n3 3 robot A 1 1".parse::<Puzzle>().unwrap().rows(), 3);
        assert_eq!(parse_lines("A765 42 2E21BD0F 93\n0765+42+2E21BD0F+93").len(), 1);
        assert_eq!("0000 11 00 11".parse::<Maze>().unwrap().cols(), 10);
    }
}
