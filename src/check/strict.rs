//! Holds a right answer against the exact text that this program would print for it.

use std::io::{self, Write};

use super::truth::Truth;
use crate::Limits;
use crate::answer::{Answer, PuzzleResponse};
use crate::render::{Printer, write_board, write_list};
use crate::robots::{Outcome, Solution};
use crate::units::printable;

/// A line is shown from a little before the first difference, for this many bytes.
const SHOWN_BYTES: usize = 100;

/// The course's text for these solutions, in their order.
pub(super) fn course_text(
    truth: &mut Truth,
    solutions: Vec<Solution>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (puzzle, question) = (&truth.puzzle.clone(), truth.question.clone());
    if question.count
        && !question.all_solutions
        && let (Some(length), Ok(count)) = (truth.shortest(), truth.count())
    {
        return writeln!(out, "{count} different {length} move solutions");
    }
    let outcome = match solutions.first() {
        Some(first) if question.all_solutions => {
            write_board(puzzle, puzzle.robots(), false, out)?;
            let count = truth.count().map_err(io::Error::other)?;
            write_list(count, first.moves().len(), solutions.into_iter(), out)?;
            None
        }
        Some(first) => Some(Outcome::Solved { solution: first.clone(), all: None }),
        None => Some(Outcome::Unsolvable),
    };
    let robots = question.mapped_robots(puzzle).into_iter();
    let maps = robots.filter_map(|robot| Some((robot, truth.map(robot).ok()?.clone()))).collect();
    let response =
        PuzzleResponse { outcome, maps, ..PuzzleResponse::new(question, Answer::default()) };
    Printer::default().puzzle(puzzle, &response, &Limits::new(), out).map(drop)
}

/// The first line that differs, as it is and as it should be.
pub(super) fn first_difference(found: &[u8], expected: &[u8]) -> Option<String> {
    let at = found.iter().zip(expected).take_while(|(a, b)| a == b).count();
    let start = found[..at].iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
    let start = start.max(at.saturating_sub(SHOWN_BYTES / 2));
    let show = |text: &[u8]| match text[start..].split_inclusive(|&byte| byte == b'\n').next() {
        None => "the end of the output".into(),
        Some(line) => {
            let shown = String::from_utf8_lossy(&line[..line.len().min(SHOWN_BYTES)]);
            let ending = if line.ends_with(b"\n") { "" } else { " with no line end" };
            format!(
                "`{}`{ending}",
                printable(&shown.trim_end_matches('\n').replace('\r', "\\r").replace('\t', "\\t"))
            )
        }
    };
    let line = 1 + memchr::memchr_iter(b'\n', &found[..at]).count();
    (found != expected)
        .then(|| format!("line {line} differs: expected {}, found {}", show(expected), show(found)))
}
