//! Why a search took as long as it did, and what it would take to go on.

use std::io::{self, Write};

use crate::answer::PuzzleResponse;
use crate::robots::{Event, EventKind, History};
use crate::units::{count, rough_time, three_digits, time};

/// Writes each round and each table of the search, and what follows from them.
pub fn write_explanation(response: &PuzzleResponse, out: &mut dyn Write) -> io::Result<()> {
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
    write_forecast(response, out)?;
    writeln!(out, "Memory: {}.", response.answer.need_of_memory(history))?;
    write_threads(history, out)
}

fn what(event: &Event) -> String {
    match event.kind {
        EventKind::Round => format!("no solution has fewer than {} moves", event.lower_bound),
        EventKind::Solution => "found a solution".into(),
        EventKind::Table(name) => format!("built: {name}"),
        EventKind::RuledOut(reason) => format!("ruled out: {reason}"),
        EventKind::Memory(step) => format!("memory is short: {step}"),
    }
}

fn write_forecast(response: &PuzzleResponse, out: &mut dyn Write) -> io::Result<()> {
    let Some(forecast) = response.history.forecast() else {
        return writeln!(out, "There were too few rounds to tell what each further move costs.");
    };
    writeln!(out, "Each further move takes {} times as long.", three_digits(forecast.growth))?;
    if response.answer.status.stop().is_none() {
        return Ok(());
    }
    writeln!(
        out,
        "Expect the next move of the lower bound at about {} from the start.",
        rough_time(forecast.next_move)
    )?;
    match forecast.proof {
        Some(proof) => writeln!(
            out,
            "Expect a proof within about {}, or sooner if there is a shorter solution.",
            rough_time(proof)
        ),
        None => {
            writeln!(out, "No solution is known, so there is no telling when a proof would come.")
        }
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
