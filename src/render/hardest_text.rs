//! The distances of every start, as text.

use std::io::{self, Write};

use crate::robots::{Hardest, Robot};
use crate::units::{count, counted};

pub(super) fn write(hardest: &Hardest, out: &mut dyn Write) -> io::Result<()> {
    let most =
        hardest.starts_by_moves.len().checked_sub(1).map(|most| counted(most as u64, "move"));
    match (hardest.stop, most) {
        (Some(stop), None) => return writeln!(out, "gave up: {stop}"),
        (Some(stop), Some(most)) => {
            writeln!(out, "gave up: {stop}\nlower bound: some start needs {most}")
        }
        (None, Some(most)) => writeln!(out, "hardest start: {most}"),
        (None, None) => writeln!(out, "no solutions from any start"),
    }?;
    writeln!(out, "\nmoves {:>12}", "starts")?;
    for (moves, &starts) in hardest.starts_by_moves.iter().enumerate() {
        writeln!(out, "{moves:>5} {:>12}", count(starts))?;
    }
    hardest
        .unsolvable_starts
        .iter()
        .try_for_each(|&it| writeln!(out, " none {:>12}", count(it)))?;
    if !hardest.starts.is_empty() {
        writeln!(out, "\nsome of the hardest:")?;
    }
    hardest.starts.iter().try_for_each(|start| {
        let cells: Vec<_> = start.robots().iter().map(Robot::to_string).collect();
        let id = start.to_deal().map(|deal| format!("{deal}  ")).unwrap_or_default();
        writeln!(out, "{id}{}", cells.join(" "))
    })
}
