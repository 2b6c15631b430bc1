//! `ricochet batch`: whole folders.

mod arguments;
mod progress;
mod rows;

use std::collections::BTreeMap;
use std::io::{self, IsTerminal, Write};

use crate::batch::{Batch, Event, Tally};
use crate::units::{counted, printable, time};

use super::exit::{Exit, unless_closed};
use arguments::Format;
pub use arguments::{ABOUT, Arguments};
use progress::Screen;
use rows::Rows;

const MOST_NAMED: usize = 10;

pub fn run(arguments: &Arguments, out: &mut dyn Write) -> anyhow::Result<Exit> {
    let batch = arguments.batch();
    let is_read_by_eye = io::stdout().is_terminal() && arguments.batch.csv.is_none();
    let usual = if is_read_by_eye { Format::Table } else { Format::Csv };
    let format = arguments.format.or(batch.csv.is_none().then_some(usual));
    let (mut screen, mut rows) =
        (Screen::new(arguments.progress, advice(arguments)), Rows::new(format, out));
    let (mut written, mut contradictions) = (Ok(()), Vec::new());
    let tally = batch.run(&arguments.limits.limits(), |event| match event {
        Event::Progress(now) => screen.show(now),
        Event::Failed(answer) => screen.show_error(answer),
        Event::Row(answer) if written.is_ok() => {
            screen.clear();
            written = rows.push(answer);
        }
        Event::Contradicted(answer, expected) => {
            let (label, found) = (answer.label(), answer.claim());
            contradictions
                .push(format!("wrong answer: {label}: expected {expected}, found {found}"));
        }
        _ => {}
    });
    screen.clear();
    let tally = tally?;
    unless_closed(written.and(rows.finish()))?;
    let closing = closing_lines(&tally, &batch, contradictions).join("\n");
    if format.is_some() || tally.is_streamed {
        note!("{closing}");
    } else {
        unless_closed(writeln!(out, "{closing}"))?;
    }
    Ok(exit(&tally))
}

/// What to say of a row that runs for long, unless a time limit will end it.
fn advice(arguments: &Arguments) -> Option<&'static str> {
    (!arguments.limits.has_time_limit()).then_some(match arguments.batch.csv {
        Some(_) => "Ctrl-C stops the run and keeps every row, with its bounds; --resume goes on from there. \
                    To give up on each row after a while, add --time-limit 60s.",
        None => "Ctrl-C stops the run and prints every row, with its bounds. \
                 To give up on each row after a while, add --time-limit 60s.",
    })
}

fn closing_lines(tally: &Tally, batch: &Batch, contradictions: Vec<String>) -> Vec<String> {
    let is_timed = batch.is_one_at_a_time() || batch.repeat.is_some() || !batch.programs.is_empty();
    let mut lines =
        vec![format!("{} in {}: {tally}", counted(tally.rows(), "row"), time(tally.elapsed))];
    let slowest = tally.slowest.iter().filter(|_| tally.rows() > 1);
    lines.extend(slowest.map(|(longest, label)| format!("slowest: {label}, {}", time(*longest))));
    let unlike_published = match batch.maze_question.diagonal {
        true => "with another length than the scenario's",
        false => {
            "with another length than the scenario's, which may allow diagonal steps; see --diagonal"
        }
    };
    // After Ctrl-C, they include those that this run has not reached.
    let carried = if tally.is_interrupted { "earlier row" } else { "other row" };
    let counts = [
        (tally.unlike_published, "row", unlike_published),
        (tally.kept, "row", "kept from the earlier run"),
        (
            tally.kept_on_other_threads * batch.threads.len().min(1) as u64,
            "kept row",
            "had other threads; to time these too, add --one-at-a-time",
        ),
        (tally.carried, carried, "left in the summary"),
        (tally.stale, "other row", "about a file that has changed since; --prune drops those"),
        (tally.pruned, "row", "of inputs that are gone or have changed dropped from the summary"),
        (tally.damaged, "damaged line", "left out of the summary"),
        (tally.unread, "input", "could not be read now; the earlier rows stay"),
        (tally.unprinted, "answer", "could not be printed within the limits; the rows stay"),
        (tally.unfinished, "row", "not finished or not reached; --resume goes on from here"),
    ];
    let counts = counts.into_iter().filter(|&(number, ..)| number > 0);
    lines.extend(counts.map(|(number, noun, words)| format!("{} {words}", counted(number, noun))));
    lines.extend(
        tally
            .published_lengths()
            .filter(|_| tally.unlike_published == 0)
            .map(|it| it.to_lowercase()),
    );
    let mut skipped = BTreeMap::<&str, Vec<_>>::new();
    let strays = tally.strays.iter().map(|file| (file, "as neither puzzle nor maze"));
    for (file, why) in tally.skipped_files.iter().map(|it| (it.0, &it.1[..])).chain(strays) {
        skipped.entry(why).or_default().push(file);
    }
    for (why, files) in skipped {
        let named: Vec<_> = files.iter().take(MOST_NAMED).map(|file| printable(file)).collect();
        let more = if files.len() > MOST_NAMED { ", …" } else { "" };
        let files = counted(files.len() as u64, "file");
        lines.push(format!("{files} skipped {why}: {}{more}", named.join(", ")));
    }
    if let Some(backup) = &tally.backup {
        lines.push(format!("the summary that was there is kept as {}", backup.display()));
    }
    lines.extend(
        tally.busy_machine().filter(|_| is_timed).map(|warning| format!("note: {warning}")),
    );
    let cores = crate::Limits::new().thread_count();
    if batch.threads.len() > 1 && batch.threads.iter().any(|&threads| threads > cores) {
        lines.push(format!(
            "note: no more than {cores} threads were timed, as there are no more cores"
        ));
    }
    lines.extend(contradictions);
    if let Some(agreement) = tally.expected {
        lines.push(format!("expected answers: {agreement}"));
        if agreement.matches_nothing() {
            lines
                .push("error: no row is among the expected answers, so nothing was checked".into());
        }
    }
    lines
}

fn exit(tally: &Tally) -> Exit {
    let is_unexpected =
        tally.expected.is_some_and(|it| it.contradicted > 0 || it.matches_nothing());
    let others = [
        (tally.is_interrupted, Exit::Interrupted),
        (is_unexpected || tally.unread > 0, Exit::Failed),
        (tally.unprinted + tally.unfinished > 0, Exit::Limit),
    ];
    let others = others.into_iter().filter_map(|(applies, exit)| applies.then_some(exit));
    tally.statuses.keys().map(|&status| status.into()).chain(others).max().unwrap_or_default()
}
