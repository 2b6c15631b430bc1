//! A solution as a plan for the planning competition's domain.

use std::io::{self, Write};

use crate::robots::{Cell, Puzzle, Replay, Solution};

pub(super) fn write(puzzle: &Puzzle, solution: &Solution, out: &mut dyn Write) -> io::Result<()> {
    let name = |cell: Cell| format!("cell-{}-{}", cell.col, cell.row);
    let mut game = Replay::new(puzzle, false).map_err(io::Error::other)?;
    for &step in solution.moves() {
        let [mut cell, end] = game.play(step).map_err(io::Error::other)?[..] else {
            return Err(io::Error::other("a move meets a barrier, and the PDDL domain has none"));
        };
        let robot = format!("robot-{}", puzzle.plan_number(step.robot));
        let way = step.direction;
        writeln!(out, "(go {robot} {way})")?;
        while cell != end {
            writeln!(out, "(step {robot} {} {} {way})", name(cell), name(cell.toward(way)))?;
            cell = cell.toward(way);
        }
        match puzzle.has_wall(end, way) {
            true => writeln!(out, "(stop-at-barrier {robot} {} {way})", name(end))?,
            false => writeln!(
                out,
                "(stop-at-robot {robot} {} {} {way})",
                name(end),
                name(end.toward(way))
            )?,
        }
    }
    writeln!(out, "; cost = {}", solution.moves().len())
}
