//! Why a search took as long as it did.

use std::io::{self, Write};

use crate::answer::PuzzleResponse;
use crate::robots::{Event, EventKind};
use crate::units::{count, moves, three_digits, time};

impl PuzzleResponse {
    /// Each round and each table of the search, and what follows from them, as `--explain` prints it.
    pub fn explanation(&self) -> String {
        let mut text = Vec::new();
        _ = write_explanation(self, &mut text);
        String::from_utf8_lossy(&text).into()
    }
}

fn write_explanation(response: &PuzzleResponse, out: &mut dyn Write) -> io::Result<()> {
    let history = &response.history;
    if history.events().is_empty() {
        return writeln!(out, "There was no search for a shortest solution to explain.");
    }
    writeln!(out, "{:>9}  {:<18}  {:<14}  {:>13}  what", "time", "method", "bounds", "states")?;
    for event in history.events() {
        let Event { method, lower_bound, upper_bound, .. } = *event;
        let bounds = match upper_bound {
            Some(upper) => format!("{lower_bound} to {upper}"),
            None => format!("at least {lower_bound}"),
        };
        let (time, states) = (time(event.time), count(event.states));
        writeln!(out, "{time:>9}  {method:<18}  {bounds:<14}  {states:>13}  {}", what(event))?;
    }
    writeln!(out, "\nResult: {}, after {}.", response.answer.words(), time(history.time))?;
    if let Some(growth) = history.growth() {
        writeln!(
            out,
            "Each move of the lower bound has taken {} times as long as the one before.",
            three_digits(growth)
        )?;
    }
    let memory = match response.answer.was_short_of_memory(history) {
        true => "more would help",
        false => "there was enough",
    };
    writeln!(out, "Memory: {memory}.")?;
    let seconds = response.answer.seconds.filter(|seconds| !seconds.is_zero());
    if let Some((spent, seconds)) = response.answer.cpu_seconds.zip(seconds) {
        writeln!(out, "Cores: {:.1} were busy on average.", spent.div_duration_f64(seconds))?;
    }
    Ok(())
}

fn what(event: &Event) -> String {
    match event.kind {
        EventKind::Round => format!("no solution has fewer than {}", moves(event.lower_bound)),
        EventKind::Solution => "found a solution".into(),
        EventKind::Table(name) => format!("built: {name}"),
        EventKind::RuledOut(reason) => format!("ruled out: {reason}"),
        EventKind::Memory(step) => format!("memory is short: {step}"),
    }
}
