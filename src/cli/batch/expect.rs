//! `--expect`: checks rows against known answers.
//!
//! Each side claims a range for the cost, in which "unsolvable" is infinity. Ranges that do not
//! meet contradict each other, so even a row that gave up can be shown to be wrong.

use std::collections::HashMap;
use std::fmt;
use std::path::Path;

use anyhow::{Context, Result};

use crate::cli::exit::Exit;
use crate::cli::summary::{self, Key, Row, Status, file_key};
use crate::cli::units::{count, printable};

const INFINITY: u128 = u128::MAX;
/// Options that leave the shortest length as it is.
const IMMATERIAL: [&str; 5] = ["max_moves", "all_solutions", "limit", "count", "visualize"];

#[derive(Default)]
pub struct Expected {
    by_path: HashMap<Key, Claim>,
    /// `None` where files of one name disagree.
    by_name: HashMap<Key, Option<Claim>>,
    /// A table of answers has no queries, and speaks for every row of a file.
    has_queries: bool,
}

#[derive(Clone, PartialEq)]
struct Claim {
    /// In millionths.
    least: u128,
    most: u128,
    solutions: Option<Box<str>>,
    words: String,
}

impl Expected {
    pub fn read(path: &Path) -> Result<Self> {
        let (mut expected, mut answers) = (Self::default(), Vec::new());
        summary::records(path, |header, record, _| {
            let cell = |name| {
                Some(record.get(header.iter().position(|it| it == name)?).unwrap_or("").trim())
            };
            expected.has_queries = cell("status").is_some();
            if !expected.has_queries {
                let moves = cell("moves")
                    .or(cell("cost"))
                    .context("expected a `moves` column, or a summary")?;
                answers.push(answer(cell("file").unwrap_or_default(), moves, cell("solutions"))?);
            }
            Ok(())
        })?;
        for row in if expected.has_queries { summary::read(path)? } else { answers } {
            let (claim, [by_path, by_name]) = (Claim::of(&row), expected.keys(&row));
            let named = expected.by_name.entry(by_name).or_insert_with(|| Some(claim.clone()));
            named.take_if(|known| *known != claim);
            expected.by_path.insert(by_path, claim);
        }
        Ok(expected)
    }

    /// Names each contradiction on standard error.
    pub fn judge(&self, rows: &[&Row]) -> Verdict {
        let mut verdict = Verdict::default();
        for row in rows {
            let (found, [by_path, by_name]) = (Claim::of(row), self.keys(row));
            match self.by_path.get(&by_path).or_else(|| self.by_name.get(&by_name)?.as_ref()) {
                None => verdict.unlisted += 1,
                Some(known) if known.contradicts(&found) => {
                    note!("wrong answer: {}: expected {known}, found {found}", row.label());
                    verdict.contradicted += 1;
                }
                Some(known)
                    if (known.least, known.most) == (found.least, found.most)
                        && row.status.is_proven() =>
                {
                    verdict.confirmed += 1;
                }
                Some(_) => verdict.undecided += 1,
            }
        }
        verdict
    }

    fn keys(&self, row: &Row) -> [Key; 2] {
        let matters =
            |word: &&str| self.has_queries && !IMMATERIAL.iter().any(|it| word.starts_with(it));
        let query = row.query.split_whitespace().filter(matters).collect::<Vec<_>>().join(" ");
        let name = row.file.rsplit(['/', '\\']).next().unwrap_or_default();
        [file_key(&row.file), name.into()].map(|file| (file, query.as_str().into()))
    }
}

fn answer(file: &str, moves: &str, solutions: Option<&str>) -> Result<Row> {
    let (status, cost) = match moves.to_lowercase().as_str() {
        "none" => (Status::Unsolvable, None),
        "unknown" | "" => (Status::Interrupted, None),
        _ => {
            let misread =
                || format!("expected a number, `none` or `unknown`, not `{}`", printable(moves));
            (Status::Solved, Row::text(summary::decimal(moves).with_context(misread)?))
        }
    };
    let solutions = solutions.and_then(summary::decimal).map(Into::into);
    Ok(Row { file: file.into(), status, cost, solutions, ..Row::default() })
}

impl Claim {
    fn of(row: &Row) -> Self {
        let amount = |cell: &Option<Box<str>>| {
            let text = row.cost.as_deref().or(cell.as_deref())?;
            let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
            format!("{whole}{fraction:0<6.6}").parse().ok()
        };
        let floor = if row.status == Status::Unsolvable { INFINITY } else { 0 };
        Self {
            least: amount(&row.lower_bound).unwrap_or(floor),
            most: amount(&row.upper_bound).unwrap_or(INFINITY),
            solutions: row.solutions.clone().filter(|_| !row.is_rounded()),
            words: row.answer(),
        }
    }

    fn contradicts(&self, other: &Self) -> bool {
        let counts = self.solutions.as_ref().zip(other.solutions.as_ref());
        self.least > other.most || other.least > self.most || counts.is_some_and(|(a, b)| a != b)
    }
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.words)?;
        self.solutions.iter().try_for_each(|count| write!(f, " with {count} solutions"))
    }
}

#[derive(Default)]
pub struct Verdict {
    confirmed: u64,
    contradicted: u64,
    undecided: u64,
    unlisted: u64,
}

impl Verdict {
    pub fn exit(&self) -> Exit {
        if self.contradicted > 0 { Exit::Failed } else { Exit::Answered }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (confirmed, contradicted) = (count(self.confirmed), count(self.contradicted));
        write!(f, "expected answers: {confirmed} confirmed, {contradicted} contradicted")?;
        let others = [(self.undecided, "open on one side"), (self.unlisted, "not listed")];
        let mut others = others.into_iter().filter(|&(number, _)| number > 0);
        others.try_for_each(|(number, words)| write!(f, ", {} {words}", count(number)))
    }
}
