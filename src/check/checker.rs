//! Reads an output within the limits, and has it judged.

use std::io::{self, Read};
use std::path::Path;

use super::json::Printed;
use super::maze::{MazeCheck, exact_text};
use super::puzzle::PuzzleCheck;
use super::solutions::Solutions;
use super::strict::{course_text, first_difference};
use super::transcript::Transcript;
use super::truth::Truth;
use super::uncoloured::Uncoloured;
use super::{Judgement, Verdict};
use crate::answer::{MazeQuestion, MazeResponse, PuzzleQuestion, file_cell};
use crate::limits::{Budget, Charge};
use crate::maze::{Maze, Router};
use crate::robots::{Puzzle, Replay, Solution};
use crate::{Error, Limits, open, text};

/// What is made of a line takes up to so many times its size, with the line itself. A maze's path becomes a
/// list of cells and then a route, while moves are played as they are read.
const PUZZLE_LINE_GROWTH: usize = 2;
const MAZE_LINE_GROWTH: usize = 16;
/// What an item of a JSON list takes once it is read.
const BYTES_PER_JSON_ITEM: usize = 48;

/// Judges any number of outputs against one question, which it answers only once.
///
/// The time limit is for the search, and again for each output, unless it has been started.
pub struct Checker<'a> {
    subject: Subject<'a>,
    is_strict: bool,
    limits: Limits,
}

impl std::fmt::Debug for Checker<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Checker").field("is_strict", &self.is_strict).finish_non_exhaustive()
    }
}

enum Subject<'a> {
    Puzzle(Box<Truth>),
    Maze(&'a Maze, Box<MazeResponse>),
}

/// What an output turns out to be.
enum Output<'t> {
    Line(usize, &'t str),
    Json(Printed<'t>),
}

impl<'a> Checker<'a> {
    /// A checker of answers to a question about a puzzle, which it [sets up](PuzzleQuestion::set_up).
    pub fn puzzle(
        puzzle: &Puzzle,
        question: PuzzleQuestion,
        limits: &Limits,
    ) -> Result<Self, Error> {
        let puzzle = question.set_up(puzzle.clone())?;
        if question.prints_solutions() {
            puzzle.check_has_goal()?;
        }
        puzzle.check_turning_rule(question.must_turn || puzzle.must_turn)?;
        let subject = Subject::Puzzle(Truth::new(puzzle, question, limits).into());
        Ok(Self { subject, is_strict: false, limits: limits.clone() })
    }

    /// A checker of answers to a question about a maze. Diagonal steps are an error.
    pub fn maze(maze: &'a Maze, question: MazeQuestion, limits: &Limits) -> Result<Self, Error> {
        if question.diagonal {
            return Err(Error::Usage("paths with diagonal steps are not checked".into()));
        }
        let subject = Subject::Maze(maze, question.ask(&mut Router::new(maze), limits)?.into());
        Ok(Self { subject, is_strict: false, limits: limits.clone() })
    }

    /// Wants the text that this program prints, byte for byte, for any shortest solution.
    #[must_use]
    pub fn strict(self, is_strict: bool) -> Self {
        Self { is_strict, ..self }
    }

    /// What a right answer says, once one has been judged.
    #[cfg(feature = "batch")]
    pub(crate) fn proven_status(&self) -> crate::answer::Status {
        use crate::answer::Status;

        match &self.subject {
            Subject::Maze(_, truth) => truth.answer.status,
            Subject::Puzzle(truth)
                if truth.shortest().is_some() || !truth.question.prints_solutions() =>
            {
                Status::Solved
            }
            Subject::Puzzle(truth) if truth.question.max_moves.is_some() => Status::OverMaxMoves,
            Subject::Puzzle(..) => Status::Unsolvable,
        }
    }

    /// Judges a list of moves.
    pub fn judge_solution(&mut self, solution: &Solution) -> Judgement {
        self.judge(serde_json::json!({ "solution": solution.to_string() }).to_string().as_bytes())
    }

    /// Judges a file, or with `-` standard input.
    pub fn judge_file(&mut self, path: &Path) -> Judgement {
        match open(path) {
            Ok(output) => Judgement { file: file_cell(path), ..self.judge(output) },
            Err(error) => unreadable(path, error),
        }
    }

    /// Judges every file under a folder but the hidden ones and the `skipped`, in the order of their
    /// names. If the work is cancelled, the rest are unchecked.
    #[cfg(feature = "batch")]
    pub fn judge_folder(&mut self, folder: &Path, skipped: &[&Path]) -> Vec<Judgement> {
        let is_shown = |it: &walkdir::DirEntry| {
            it.depth() == 0 || !it.file_name().as_encoded_bytes().starts_with(b".")
        };
        let walk = walkdir::WalkDir::new(folder).follow_links(true).sort_by_file_name();
        let is_skipped = |path: &Path| {
            skipped
                .iter()
                .any(|it| it.is_file() && same_file::is_same_file(it, path).unwrap_or(false))
        };
        let judge = |found: Result<walkdir::DirEntry, walkdir::Error>| match found {
            Err(error) => Some(unreadable(error.path().unwrap_or(folder), error.to_string())),
            Ok(found) if found.file_type().is_dir() => None,
            // Opening a named pipe could block for ever.
            Ok(found) if !found.file_type().is_file() => {
                Some(unreadable(found.path(), "this is not a regular file"))
            }
            Ok(found) => (!is_skipped(found.path())).then(|| self.judge_file(found.path())),
        };
        walk.into_iter().filter_entry(is_shown).filter_map(judge).collect()
    }

    /// Judges an output of any length, as it is read.
    pub fn judge(&mut self, output: impl Read) -> Judgement {
        let mut judgement = Judgement::default();
        match self.try_judge(output, &mut judgement) {
            Ok(()) => {}
            Err(Error::Stopped(stop)) => {
                judgement.is_valid = false;
                judgement.give_up(stop, format!("not read to its end: {stop}"));
            }
            Err(error) => judgement.sum_up(Verdict::Unreadable, error.to_string()),
        }
        judgement
    }

    fn try_judge(&mut self, output: impl Read, judgement: &mut Judgement) -> Result<(), Error> {
        let mut output = Uncoloured::new(text::decoded(output));
        let budget = &Budget::start(&self.limits);
        budget.check()?;
        let held = self.is_strict.then(|| hold(&mut output, 3, budget)).transpose()?;
        let bytes = held.as_ref().map_or(&[][..], |(bytes, _)| bytes);
        let (output, mut expected) = (bytes.chain(output), Vec::new());
        match &mut self.subject {
            Subject::Puzzle(truth) => {
                let puzzle = &truth.puzzle.clone();
                let asked = truth.question.mapped_robots(puzzle);
                let start = Replay::new(puzzle, truth.question.must_turn)?;
                let solutions = Solutions::new(start, self.is_strict, budget);
                let mut check = PuzzleCheck::new(truth, judgement, solutions, budget);
                let mut listener = |statement| check.take(statement);
                let mut transcript = Transcript::new(
                    puzzle,
                    &mut listener,
                    asked.first().copied().filter(|_| asked.len() == 1),
                    budget,
                );
                read(output, PUZZLE_LINE_GROWTH, budget, |part| match part {
                    Output::Line(number, line) => transcript.line(number, line),
                    Output::Json(printed) => printed.tell(&mut |it| {
                        budget.check().map_err(Error::from).and(transcript.pass_on(it))
                    }),
                })?;
                transcript.finish()?;
                check.conclude()?;
                if let Some(solutions) =
                    check.solutions.kept.take().filter(|_| judgement.verdict == Verdict::Correct)
                {
                    course_text(truth, solutions, &mut expected)?;
                }
            }
            Subject::Maze(maze, truth) => {
                let mut check = MazeCheck::new(maze, truth, judgement, budget);
                read(output, MAZE_LINE_GROWTH, budget, |part| match part {
                    Output::Line(_, line) => check.line(line),
                    Output::Json(printed) => check.json(printed),
                })?;
                let route = check.conclude()?;
                if truth.all.is_some() {
                    return Ok(());
                }
                exact_text(route.as_ref(), truth, &mut expected)?;
            }
        }
        if self.is_strict && judgement.verdict == Verdict::Correct {
            let difference = first_difference(bytes, &expected);
            difference
                .inspect(|it| judgement.sum_up(Verdict::Misprinted, format!("misprinted: {it}")));
        }
        Ok(())
    }
}

fn unreadable(path: &Path, why: impl ToString) -> Judgement {
    let mut judgement = Judgement { file: file_cell(path), ..Judgement::default() };
    judgement.note(Verdict::Unreadable, why);
    judgement
}

fn read(
    mut output: impl Read,
    line_growth: usize,
    budget: &Budget,
    mut take: impl FnMut(Output) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut head = Vec::new();
    output.by_ref().take(256).read_to_end(&mut head)?;
    let mut whole = head.chain(output);
    if head.trim_ascii_start().starts_with(b"{") {
        let (bytes, mut charge) = hold(&mut whole, 2, budget)?;
        charge.grow(BYTES_PER_JSON_ITEM * memchr::memchr_iter(b',', &bytes).count())?;
        return take(Output::Json(Printed::parse(&text::as_str(&bytes))?));
    }
    let (mut charge, mut longest) = (budget.no_charge(), 0);
    text::read_lines(whole, |number, line| {
        longest = line.len().max(longest);
        charge.resize(line_growth * longest)?;
        // A long line takes as long as many short ones.
        if line.len() > 1024 { budget.check() } else { budget.check_at(number) }?;
        take(Output::Line(number, line))
    })
}

/// Reads all that there is, and charges for what will be made of it: so many `times` its size.
fn hold(reader: &mut impl Read, times: usize, budget: &Budget) -> Result<(Vec<u8>, Charge), Error> {
    const STEP: u64 = 1 << 18;
    let (mut bytes, mut charge) = (Vec::new(), budget.no_charge());
    while io::copy(&mut reader.by_ref().take(STEP), &mut bytes)? > 0 {
        budget.check()?;
        charge.resize(times * bytes.len())?;
    }
    Ok((bytes, charge))
}
