//! Why a search took as long as it did.

use std::io::{self, Write};

use crate::answer::PuzzleResponse;
use crate::robots::{Event, EventKind, History};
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
    write_threads(history, out)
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

fn write_threads(history: &History, out: &mut dyn Write) -> io::Result<()> {
    /// A speed-up of less than this on 16 cores is not worth the machine.
    const WORTHWHILE: f64 = 2.0;
    let speed_ups: Vec<_> = history.projected_speed_ups().collect();
    let verdict =
        if speed_ups[1].1 >= WORTHWHILE { "more would help" } else { "more would hardly help" };
    let passes = &history.passes;
    let each = passes.work.checked_div(passes.count as u32).unwrap_or_default();
    let projected: Vec<_> =
        speed_ups.iter().map(|(cores, it)| format!("{it:.1} on {cores}")).collect();
    writeln!(
        out,
        "Threads: {verdict}. {:.1}% of the work is for one thread alone, and the rest came in {} passes of {}.\n\
         Projected speed-up over one core, at best: {}.",
        100.0 * history.serial_share(),
        count(passes.count),
        time(each),
        projected.join(", "),
    )
}
