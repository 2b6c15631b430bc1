//! Those who answer each question of a run: this program's search, on each number of threads that is to be
//! timed, or else each of the other programs.

use std::path::PathBuf;

use super::Batch;
use super::rival::Program;
use crate::answer::{Answer, Mode, OWN_NAME, Question, program_name};
use crate::text::is_formula;
use crate::{Error, Limits};

pub(super) struct Entrant {
    /// Its place among the run's entrants.
    pub number: usize,
    pub name: Box<str>,
    pub program: Option<Program>,
    pub limits: Limits,
    /// Where its answers go within the folder of solutions.
    pub folder: PathBuf,
    mode: Mode,
}

impl Entrant {
    pub fn all(batch: &Batch, limits: &Limits) -> Result<Vec<Self>, Error> {
        let mode = if batch.is_one_at_a_time() { Mode::OneAtATime } else { Mode::SideBySide };
        let mut all: Vec<Self> = Vec::new();
        let mut add = |name: &str, program: Option<Program>, folder, limits: Limits| {
            if name.is_empty() || name != name.trim() || is_formula(name) {
                return Err(Error::Usage(
                    "a solver's name must begin with a letter or a digit, and not end in a space"
                        .into(),
                ));
            }
            let new = Self { number: all.len(), name: name.into(), program, limits, folder, mode };
            let row = |entrant: &Self| entrant.blank(Question::default());
            // Two numbers of threads are alike if the machine has no more cores than either.
            match all.iter().any(|known| row(known).is_same_row(&row(&new))) {
                true if new.program.is_some() => {
                    return Err(Error::Usage(format!(
                        "two programs are both {name}; give each a --name"
                    )));
                }
                true => {}
                false => all.push(new),
            }
            Ok(())
        };
        let own_name = batch.solver.as_deref().unwrap_or(OWN_NAME);
        match (&batch.programs[..], &batch.threads[..]) {
            ([], [] | [_]) => add(own_name, None, PathBuf::new(), limits.clone())?,
            ([], counts) => counts.iter().try_for_each(|&count| {
                add(own_name, None, PathBuf::new(), limits.clone().threads(count))
            })?,
            (programs, [] | [_]) => programs.iter().try_for_each(|(command, name)| {
                let program = Some(Program::new(command, batch)?);
                let folder = folder_named(name.as_deref().unwrap_or(command));
                add(
                    name.as_deref().unwrap_or(program_name(command)),
                    program,
                    folder,
                    limits.clone(),
                )
            })?,
            _ => {
                let why =
                    "a list of threads is for this program's search; for another, repeat --run";
                return Err(Error::Usage(why.into()));
            }
        }
        Ok(all)
    }

    /// Its row for a question that it has yet to answer.
    pub fn blank(&self, question: Question) -> Answer {
        let mut row = Answer::new(question, &self.limits);
        self.sign(&mut row);
        row
    }

    /// Notes on a row who has answered it, and how.
    pub fn sign(&self, row: &mut Answer) {
        row.mode = Some(self.mode);
        row.solver.clone_from(&self.name);
        if let Some(program) = &self.program {
            row.query =
                Question::Run(row.query.without_program().clone().into(), program.command.clone());
            row.program_hash = Some(program.identity.hash());
            // These would be ours, and say nothing of the program.
            (row.threads, row.keep_going) = (None, false);
        }
    }

    /// Whether an earlier row is by it.
    pub fn has_signed(&self, row: &Answer) -> bool {
        let is_named = |program: &Program| *self.name != *program_name(&program.command);
        let command = self.program.as_ref().map(|program| &*program.command);
        row.solver == self.name
            && (row.query.program() == command
                || row.input_hash.is_none()
                || self.program.as_ref().is_some_and(is_named))
    }
}

/// `python3 bfs.py {}` becomes `python3_bfs.py`.
fn folder_named(name: &str) -> PathBuf {
    const MOST_CHARACTERS: usize = 60;
    let words = name.split(|it: char| !it.is_alphanumeric() && !".-+".contains(it));
    let words: Vec<_> = words.filter(|word| word.contains(char::is_alphanumeric)).collect();
    let joined = words.join("_");
    joined
        .chars()
        .skip(joined.chars().count().saturating_sub(MOST_CHARACTERS))
        .collect::<String>()
        .into()
}
