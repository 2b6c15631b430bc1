//! The row for another program's answer. It is solved only if the program ends well, and the checker finds
//! all that it says of the answer right.

mod family;
mod program;

use std::path::Path;

use crate::answer::{Answer, Status};
use crate::check::{Checker, Verdict};
use crate::{Error, Limits};
pub(super) use program::Program;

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
    row.cpu_seconds = Some(finished.usage.processor_time).filter(|time| !time.is_zero());
    row.peak_bytes = Some(finished.usage.peak_bytes).filter(|&bytes| bytes > 0);
    // These would be ours, and say nothing of the program.
    row.parse_seconds = None;
    row.threads = None;
    row.keep_going = false;
    match finished.status {
        Err(stop) => row.stop(stop),
        Ok(exit) if !exit.success() => {
            let message = format!("the program ended with {exit}: {}", finished.last_error()?);
            row.fail_with(message.trim_end_matches([':', ' ']));
        }
        Ok(_) => judge(checker, &mut finished.output, &mut row),
    }
    Ok(row)
}

fn judge(checker: &mut Checker, output: impl std::io::Read, row: &mut Answer) {
    let judgement = checker.judge(output);
    match (judgement.verdict, judgement.stop) {
        (Verdict::Correct | Verdict::Misprinted, _) if !judgement.states_false_number => {
            row.status = checker.proven_status();
            row.cost = judgement.shortest.filter(|_| row.status == Status::Solved);
            if judgement.verdict == Verdict::Misprinted {
                row.remark(&judgement.message);
            }
        }
        (Verdict::Unchecked, Some(stop)) => {
            row.stop(stop);
            row.upper_bound = judgement.moves.filter(|_| judgement.is_valid);
            row.remark(&format!("its answer could not be judged: {}", judgement.message));
        }
        (Verdict::Longer, _) => {
            row.fail_with(format!("its answer is valid, but {}", judgement.message));
            (row.lower_bound, row.upper_bound) = (judgement.shortest, judgement.moves);
        }
        (verdict, _) => row.fail_with(format!("its answer is {verdict}: {}", judgement.message)),
    }
}
