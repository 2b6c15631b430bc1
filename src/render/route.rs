//! The response to a maze as text.

use std::io::{self, Write};

use super::listing::Listing;
use crate::answer::MazeResponse;
use crate::maze::{Outcome, Route, Wall};

pub(super) fn write_text(
    response: &MazeResponse,
    listing: &Listing,
    out: &mut dyn Write,
) -> io::Result<()> {
    match &response.outcome {
        Outcome::Solved(route) => {
            let Some(all) = &response.all else { return write_route(route, out) };
            writeln!(out, "{} different paths of cost {}", all.count(), route.cost)?;
            if response.question.all_solutions {
                listing.of(all.paths()).try_for_each(|path| write_path(&path, out))?;
            }
            listing.write_stop(out)
        }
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
    writeln!(out, "lowest cost: {cost}")?;
    write_path(path, out)?;
    let (walls, brick) = (broken.len(), broken.iter().filter(|it| it.wall == Wall::Brick).count());
    writeln!(out, "walls broken: {walls} ({brick} brick, {} adobe)", walls - brick)?;
    broken.iter().try_for_each(|it| writeln!(out, "  {} -> {} {}", it.from, it.to, it.wall))
}

fn write_path(path: &[u32], out: &mut dyn Write) -> io::Result<()> {
    write!(out, "path:")?;
    path.iter().try_for_each(|cell| write!(out, " {cell}"))?;
    writeln!(out)
}
