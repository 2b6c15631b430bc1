//! The lines around a drawn maze. Each must be a title, or be named in an error: a row that is taken
//! for a title would give a wrong cost in silence.

use crate::error::Checked;
use crate::text::{Source, whole_number, without_comment};

/// Words that state where the path runs, if numbers follow them.
const ENDS: [&str; 5] = ["start", "end", "goal", "exit", "finish"];

/// Whether a line has a word in it. A row may have letters too, but they are `is_cell`.
pub(super) fn has_word(line: &str, is_cell: impl Fn(char) -> bool) -> bool {
    line.split(|c: char| !c.is_alphabetic()).any(|word| {
        let mut strangers = word.chars().filter(|&letter| !is_cell(letter));
        let first = strangers.next();
        let is_one_letter = word.chars().all(|letter| Some(letter) == first);
        let is_long = word.chars().count() > 2;
        first.is_some() && !is_one_letter && (is_long || strangers.next().is_some())
    })
}

/// A title may be underlined.
pub(super) fn is_underline(line: &str) -> bool {
    let line = line.trim();
    line.len() > 1 && ['=', '-'].iter().any(|&stroke| line.chars().all(|it| it == stroke))
}

/// The numbers of a line that has nothing else, such as `3 4` or `3x4`.
pub(super) fn numbers(line: &str) -> Option<Vec<u64>> {
    let is_gap = |c: char| c.is_whitespace() || ",;\"()[]xX×".contains(c);
    let data = without_comment(line);
    let words = data.split(is_gap).filter(|word| !word.is_empty());
    let number = |word: &str| whole_number(word).filter(|_| word == "0" || !word.starts_with('0'));
    words.map(number).collect::<Option<Vec<_>>>().filter(|numbers| !numbers.is_empty())
}

/// Checks the lines above a maze of this size, each of which has a word, is an underline or has only
/// numbers. Programs differ in the order and the base of such numbers, so only the size is known.
pub(super) fn check_above(source: Source, lines: &[&str], [rows, cols]: [u64; 2]) -> Checked<()> {
    let mut has_size = false;
    for &line in lines {
        let Some(numbers) = numbers(line) else {
            if states_an_end(line) {
                return Err(unknown_numbers(source, line));
            }
            continue;
        };
        match numbers[..] {
            _ if has_size => return Err(unknown_numbers(source, line)),
            [a, b] if [a, b] == [rows, cols] || [b, a] == [rows, cols] => has_size = true,
            [side] if [side; 2] == [rows, cols] => has_size = true,
            [_] | [_, _] => {
                let message =
                    format!("this is not the size of the grid below it, which is {rows} by {cols}");
                return Err(source.fault(line, message).help("correct the line, or take it out"));
            }
            _ => return Err(unknown_numbers(source, line)),
        }
    }
    Ok(())
}

/// Checks the notes below a maze.
pub(super) fn check_below(source: Source, lines: &[&str]) -> Checked<()> {
    lines
        .iter()
        .find(|line| states_an_end(line))
        .map_or(Ok(()), |it| Err(unknown_numbers(source, it)))
}

fn states_an_end(line: &str) -> bool {
    let line = line.trim_start().to_lowercase();
    let Some(rest) = ENDS.iter().find_map(|word| line.strip_prefix(word)) else { return false };
    numbers(rest.trim_start_matches([' ', ':', '='])).is_some_and(|numbers| numbers.len() > 1)
}

fn unknown_numbers(source: Source, line: &str) -> Box<crate::Fault> {
    source
        .fault(line, "these numbers beside the grid could mean several things")
        .help("take the line out, and mark the ends with `S` and `E`, or give --start and --end")
}
