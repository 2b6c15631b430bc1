//! A solution as a plan for the planning competition's domain.

use std::io::{self, Write};

use crate::robots::format::pddl_facts::name;
use crate::robots::{Cell, Move, Puzzle, Replay, Solution};

pub(super) fn write(puzzle: &Puzzle, solution: &Solution, out: &mut dyn Write) -> io::Result<()> {
    let mut game = Replay::without_turning_rule(puzzle);
    for &step in solution.moves() {
        let [start, end] = game.play(step).map_err(io::Error::other)?[..] else {
            return Err(io::Error::other("a move meets a barrier, and the PDDL domain has none"));
        };
        writeln!(out, "(go {} {})", robot(puzzle, step), step.direction)?;
        for action in actions_after_go(puzzle, step, [start, end]) {
            writeln!(out, "{action}")?;
        }
    }
    writeln!(out, "; cost = {}", solution.moves().len())
}

/// A step for each cell of a straight slide, and then its stop.
pub(crate) fn actions_after_go(
    puzzle: &Puzzle,
    step: Move,
    [mut cell, end]: [Cell; 2],
) -> Vec<String> {
    let (robot, way) = (robot(puzzle, step), step.direction);
    let mut actions = Vec::new();
    while cell != end {
        actions.push(format!("(step {robot} {} {} {way})", name(cell), name(cell.toward(way))));
        cell = cell.toward(way);
    }
    actions.push(match puzzle.has_wall(end, way) {
        true => format!("(stop-at-barrier {robot} {} {way})", name(end)),
        false => stop_at_robot(puzzle, step, end),
    });
    actions
}

pub(crate) fn stop_at_robot(puzzle: &Puzzle, step: Move, end: Cell) -> String {
    let (robot, way) = (robot(puzzle, step), step.direction);
    format!("(stop-at-robot {robot} {} {} {way})", name(end), name(end.toward(way)))
}

fn robot(puzzle: &Puzzle, step: Move) -> String {
    format!("robot-{}", puzzle.plan_number(step.robot))
}
