//! A file of queries: one to a line, below any titles or a header that names the columns.

use std::io::Read;

use crate::Error;
use crate::error::Checked;
use crate::maze::{Cost, Query, Spot, query};
use crate::text::{self, Line, Source, Words, without_comment};

/// What a header may call the cost of brick, that of adobe, the start and the end.
const NAMES: [&[&str]; 4] =
    [&["brick"], &["adobe"], &["start", "from", "source"], &["end", "to", "goal", "target"]];
/// Words that a header may have beside those.
const FILLERS: [&str; 6] = ["cost", "costs", "cell", "wall", "weight", "node"];

impl Query {
    /// Reads a file of queries, one to a line. A bad one spoils its own line only.
    pub(crate) fn read_each(
        reader: impl Read,
        mut take: impl FnMut(Line<Self>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (mut places, mut has_begun) = ([0, 1, 2, 3], false);
        text::read_lines(reader, |number, line| {
            if Words::new(line).next().is_none() {
                return Ok(());
            } else if !has_begun && is_title(line) {
                places = header(line).map_err(|fault| fault.below(number - 1))?.unwrap_or(places);
                return Ok(());
            }
            has_begun = true;
            take(Line::read(number, line, |source| query::parse(source, places)))
        })
    }
}

/// A first line that is no query, and not even a mistyped one.
fn is_title(line: &str) -> bool {
    let is_value = |word: &&str| {
        Cost::read(word.trim_start_matches('-'), false).is_ok()
            || Cost::read(word.trim_start_matches('-'), true).is_ok()
            || Spot::read(word).is_ok()
    };
    let words: Vec<_> = Words::new(line).collect();
    let values = words.iter().copied().filter(is_value).count();
    // Whatever stands between them, even a character that was lost in decoding.
    let pieces = line.split(|c: char| !c.is_ascii_alphanumeric()).filter(|it| !it.is_empty());
    let has_query = pieces.take_while(is_value).count() >= 4
        || words.windows(4).any(|four| four.iter().all(is_value));
    !has_query
        && (2 * values < words.len() || words.len() < 4 && !words.first().is_some_and(is_value))
}

/// The columns of the four values, if the title names them.
fn header(line: &str) -> Checked<Option<[usize; 4]>> {
    let lower = without_comment(line).to_lowercase();
    let words = lower.split(|c: char| !c.is_alphanumeric());
    let words = words.filter(|word| !word.is_empty() && !FILLERS.contains(word));
    let is_name = |word: &str, name: &&str| {
        word.strip_prefix(name).is_some_and(|rest| rest.is_empty() || FILLERS.contains(&rest))
    };
    let value = |word| NAMES.iter().position(|names| names.iter().any(|it| is_name(word, it)));
    let named: Vec<_> = words.map(value).collect();
    let places: Vec<_> =
        (0..4).filter_map(|it| named.iter().position(|&n| n == Some(it))).collect();
    let is_in_order =
        named.iter().zip(0..).all(|(value, place)| value.is_none_or(|it| it == place));
    match places[..] {
        _ if named.len() != 4 || is_in_order => Ok(None),
        [brick, adobe, start, end] => Ok(Some([brick, adobe, start, end])),
        [_, _, ..] if line.contains([',', ';', '\t']) => Err(Source(line)
            .fault(line, "the header changes the order of the columns, but does not name all four")
            .help("call them brick, adobe, start and end")),
        _ => Ok(None),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read_all(text: &[u8]) -> Result<Vec<Line<Query>>, Error> {
        let mut lines = Vec::new();
        Query::read_each(text, |line| {
            lines.push(line);
            Ok(())
        })?;
        Ok(lines)
    }

    fn read(bytes: &[u8]) -> Vec<String> {
        let lines = read_all(bytes).unwrap().into_iter();
        lines.map(|line| line.item.map_or_else(|it| it.to_string(), |it| it.to_string())).collect()
    }

    #[test]
    fn a_first_line_is_read_or_refused_but_never_dropped() {
        assert_eq!(read("“5” “2” “0” “2”\n5 2 0 1".as_bytes()), ["5 2 0 2", "5 2 0 1"]);
        assert!(read(b"5 2 0 2 to the top right corner\n5 2 0 1")[0].contains("before a note"));
        assert!(read(b"5\xa02\xa00\xa02\r\n5 2 0 1")[0].contains("UTF-8"));
        assert_eq!(read(b"Queries of 2026-12-26\r\rfor maze 3\r5 2 0 1"), ["5 2 0 1"]);
    }

    #[test]
    fn a_header_orders_the_columns() {
        assert_eq!(read(b"start,end,brick,adobe\n0,2,5,3"), ["5 3 0 2"]);
        assert_eq!(read(b"From;To;Adobe cost;Brick cost\n0;2;5;3"), ["3 5 0 2"]);
        assert!(read_all(&b"start,end,b,a\n0,2,5,3"[..]).is_err());
    }

    #[test]
    fn a_point_beside_semicolons_may_mark_thousands() {
        assert!(read(b"1.000;9;0;2")[0].contains("ambiguous"));
        assert_eq!(read(b"1.5;0.125;0;2\n1,250;9;0;2"), ["1.5 0.125 0 2", "1.25 9 0 2"]);
    }
}
