//! The opening that puzzles and mazes share: an optional title, then rows and columns.

use super::{Source, Words, lines, split_line, whole_number};
use crate::error::Checked;

pub(crate) struct Size<'a> {
    pub rows: u64,
    pub cols: u64,
    /// The two numbers as typed.
    pub text: &'a str,
    /// All that follows them.
    pub rest: &'a str,
}

const HELP: &str = "begin with the rows and columns, such as `16 16`";

pub(crate) fn find_size<'a>(
    source: Source<'a>,
    is_entry: impl Fn(Words<'a>) -> bool,
) -> Checked<Size<'a>> {
    size_if_any(source, is_entry)?.ok_or_else(|| source.fault(source.0, "no size found").help(HELP))
}

/// Finds the size: the first two numbers that open a line. What stands above is a title, unless
/// `is_entry` recognises it, for an entry must never be dropped unnoticed.
pub(crate) fn size_if_any<'a>(
    source: Source<'a>,
    is_entry: impl Fn(Words<'a>) -> bool,
) -> Checked<Option<Size<'a>>> {
    let mut misspelt = None;
    for line in lines(source.0) {
        let Some(first) = Words::new(line).next() else { continue };
        if is_entry(Words::new(line)) {
            return Err(match misspelt {
                Some(size) => source.fault(size, "the size must be two numbers and nothing else"),
                None => source.fault(first, "this entry comes before the size"),
            }
            .help(HELP));
        }
        let numbers = line.split(|c: char| !c.is_ascii_digit()).filter(|it| !it.is_empty());
        misspelt = (numbers.count() == 2).then(|| line.trim()).or(misspelt);
        let mut words = Words::new(&source.0[source.offset(line)..]).skip(1);
        // Entries open with no number or with two, so one more than that is a title, such as a year.
        let numbers_after = words.clone().take(5).take_while(|word| is_numeric(word)).count();
        let next_line =
            words.clone().next().map(|word| split_line(&source.0[source.offset(word)..]).0);
        let is_above_size = || next_line.is_some_and(|next| Words::new(next).count() == 2);
        if Words::new(line).count() == 1 && [2, 4].contains(&numbers_after) && is_above_size() {
            continue;
        }
        let Some(second) = words.next().filter(|&word| is_numeric(first) && is_numeric(word))
        else {
            continue;
        };
        return Ok(Some(Size {
            rows: source.number(first, "the number of rows")?,
            cols: source.number(second, "the number of columns")?,
            text: source.span(first, second),
            rest: &source.0[source.offset(second) + second.len()..],
        }));
    }
    Ok(None)
}

pub(crate) fn is_size_line(line: &str) -> bool {
    Words::new(line).take(2).filter(|word| is_numeric(word)).count() == 2
}

fn is_numeric(word: &str) -> bool {
    let unsigned = word.strip_prefix(['-', '+']).unwrap_or(word);
    unsigned.splitn(2, ['.', ',']).all(|part| whole_number(part).is_some())
}
