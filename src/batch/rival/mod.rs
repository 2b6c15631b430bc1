//! The row for another program's answer. It is solved only if the program ends well, and the checker finds
//! all that it says of the answer right.

mod command;
mod family;
mod identity;
mod program;
mod watchdog;

use std::io::{self, Seek};

use crate::answer::{Answer, Status};
use crate::check::{Checker, Verdict};
pub(super) use command::Values;
pub(super) use program::{Finished, Program};

/// Fills in the `row` of a run. The output can be read again afterwards.
pub(super) fn fill_in(
    row: &mut Answer,
    program: &Program,
    finished: &mut Finished,
    checker: &mut Checker,
) -> io::Result<()> {
    row.seconds = Some(finished.time);
    row.cpu_seconds = finished.processor_time;
    row.peak_bytes = finished.peak_bytes;
    row.program_hash = Some(program.identity.hash());
    // It would be ours, and say nothing of the program.
    row.parse_seconds = None;
    match finished.status {
        Err(stop) => row.stop(stop),
        Ok(exit) if !program.ends_normally(exit) => {
            let message = format!("the program ended with {exit}: {}", finished.last_error()?);
            row.fail_with(message.trim_end_matches([':', ' ']));
        }
        Ok(_) => judge(checker, &mut finished.output, row),
    }
    finished.output.rewind()
}

fn judge(checker: &mut Checker, output: impl std::io::Read, row: &mut Answer) {
    let judgement = checker.judge(output);
    row.verdict = Some(judgement.verdict.to_string().into());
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
        (verdict, _) => {
            let reason = judgement.message.trim_start_matches("rejected: ");
            row.fail_with(format!("its answer is {verdict}: {reason}"));
        }
    }
}
