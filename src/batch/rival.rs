//! The row for another program's answer. Only one that the checker finds right counts as solved.

use std::path::Path;

use super::program::Program;
use crate::answer::{Answer, Status};
use crate::check::{Checker, Verdict};
use crate::{Error, Limits};

/// Runs the program once, and fills in a copy of the `blank` row.
pub(super) fn answer(
    program: &Program,
    input: &Path,
    checker: &mut Checker,
    blank: &Answer,
    limits: &Limits,
) -> Result<Answer, Error> {
    let mut finished = program.run(input, limits)?;
    let mut row = blank.clone();
    row.seconds = Some(finished.time);
    // These would be ours, and say nothing of the program.
    row.parse_seconds = None;
    row.threads = None;
    let exit = match finished.status {
        Ok(exit) => exit,
        Err(stop) => {
            row.stop(stop);
            return Ok(row);
        }
    };
    let judgement = checker.judge(&mut finished.output);
    match judgement.verdict {
        Verdict::Correct | Verdict::Misprinted => {
            row.status = checker.proven_status();
            row.cost = judgement.shortest.filter(|_| row.status == Status::Solved);
            if judgement.verdict == Verdict::Misprinted {
                row.remark(&judgement.message);
            }
        }
        _ if !exit.success() => {
            row.fail_with(format!("the program ended with {exit}: {}", finished.last_error()?));
        }
        verdict => row.fail_with(format!("its answer is {verdict}: {}", judgement.message)),
    }
    Ok(row)
}
