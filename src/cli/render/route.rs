//! Prints the answer to a maze query.

use std::io::{self, Write};

use ricochet::maze::{Breach, Outcome, Route, Wall};
use serde::Serialize;
use serde::ser::SerializeMap;

use super::printer::Lazy;
use crate::cli::summary::{self, Row};

pub fn write_text(outcome: &Outcome, out: &mut dyn Write) -> io::Result<()> {
    match outcome {
        Outcome::Solved(Route { cost, path, broken, .. }) => {
            write!(out, "lowest cost: {cost}\npath:")?;
            path.iter().try_for_each(|cell| write!(out, " {cell}"))?;
            let brick = broken.iter().filter(|breach| breach.wall == Wall::Brick).count();
            writeln!(
                out,
                "\nwalls broken: {} ({brick} brick, {} adobe)",
                broken.len(),
                broken.len() - brick
            )?;
            broken.iter().try_for_each(|it| writeln!(out, "  {} -> {} {}", it.from, it.to, it.wall))
        }
        Outcome::GaveUp { stop, lower_bound, .. } => {
            writeln!(out, "gave up: {stop}\nlower bound: a path costs at least {lower_bound}")
        }
        _ => writeln!(out, "no path"),
    }
}

pub fn write_json(route: Option<&Route>, row: &mut Row, out: &mut dyn Write) -> io::Result<()> {
    #[derive(Serialize)]
    struct Broken {
        from: u32,
        to: u32,
        wall: &'static str,
    }
    let broken = |it: &Breach| Broken { from: it.from, to: it.to, wall: it.wall.name() };
    summary::write_json(out, row, |object, _| {
        object.serialize_entry("path", &route.map_or(&[][..], |route| &route.path))?;
        object.serialize_entry(
            "broken",
            &Lazy(|| route.iter().flat_map(|route| &route.broken).map(broken)),
        )
    })
}
