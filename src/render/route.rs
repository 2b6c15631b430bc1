//! The response to a maze as text.

use std::io::{self, Write};

use crate::answer::MazeResponse;
use crate::maze::{Outcome, Route, Wall};

pub(super) fn write_text(response: &MazeResponse, out: &mut dyn Write) -> io::Result<()> {
    match &response.outcome {
        Outcome::Solved(route) => write_route(route, out),
        Outcome::GaveUp { stop, lower_bound } => {
            writeln!(out, "gave up: {stop}\nlower bound: a path costs at least {lower_bound}")
        }
        Outcome::Unsolvable => writeln!(out, "no path"),
    }
}

pub(crate) fn write_route(
    Route { cost, path, broken }: &Route,
    out: &mut dyn Write,
) -> io::Result<()> {
    write!(out, "lowest cost: {cost}\npath:")?;
    path.iter().try_for_each(|cell| write!(out, " {cell}"))?;
    let (walls, brick) = (broken.len(), broken.iter().filter(|it| it.wall == Wall::Brick).count());
    writeln!(out, "\nwalls broken: {walls} ({brick} brick, {} adobe)", walls - brick)?;
    broken.iter().try_for_each(|it| writeln!(out, "  {} -> {} {}", it.from, it.to, it.wall))
}
