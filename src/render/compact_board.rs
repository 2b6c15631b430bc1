//! A board with one line to a row. A cell is two places for marks, its floor, and its east side.

use std::collections::HashMap;
use std::io::{self, Write};

use super::marks::{goal_symbol, margin, paint};
use crate::Direction::{East, South};
use crate::robots::{Cell, Puzzle, Robot, Target, Tile};

/// Each of the `targets` is shown by its number.
pub(super) fn write(
    puzzle: &Puzzle,
    robots: &[Robot],
    targets: &[Target],
    has_colour: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (margin, mut marks) = (margin(puzzle), HashMap::<Cell, [Option<String>; 2]>::new());
    let mut mark = |cell, place: usize, symbol, robot: Option<char>| {
        marks.entry(cell).or_default()[place] = Some(paint(symbol, robot.filter(|_| has_colour)));
    };
    robots.iter().for_each(|robot| mark(robot.cell, 0, robot.name, Some(robot.name)));
    puzzle.goals().iter().for_each(|goal| mark(goal.cell, 1, goal_symbol(goal), goal.robot));
    ('1'..).zip(targets).for_each(|(number, target)| mark(target.cell, 1, number, target.robot));
    for (&cell, barrier) in &puzzle.board.barriers {
        mark(cell, 0, barrier.lean.symbol(), Some(barrier.robot));
        mark(cell, 1, barrier.robot, Some(barrier.robot));
    }
    write!(out, "{:1$}", "", margin - 1)?;
    (1..=puzzle.cols()).try_for_each(|col| write!(out, "{:>4}", col % 1000))?;
    writeln!(out, "\n{:margin$} {}", "", "_".repeat(4 * puzzle.cols() as usize - 1))?;
    for row in 1..=puzzle.rows() {
        let mut line = format!("{row:>margin$}|");
        for cell in (1..=puzzle.cols()).map(|col| Cell::new(row, col)) {
            let has_floor = puzzle.has_wall(cell, South);
            let (floor, middle) = if has_floor { ("_", "_") } else { (" ", ".") };
            let side = match puzzle.has_wall(cell, East) {
                true => "|",
                false if has_floor && puzzle.has_wall(cell.toward(East), South) => "_",
                false => " ",
            };
            let [first, second] = marks.remove(&cell).unwrap_or_default();
            let second = second.as_deref().unwrap_or(if first.is_some() { floor } else { middle });
            line.extend([first.as_deref().unwrap_or(floor), second, floor, side]);
        }
        writeln!(out, "{line}")?;
    }
    Ok(())
}

/// Writes the printed tiles, each with its digit and its targets.
pub fn write_tiles(has_colour: bool, out: &mut dyn Write) -> io::Result<()> {
    for Tile { digit, name, board, targets } in Tile::all() {
        let mut drawing = Vec::new();
        write(&board, &[], &targets, has_colour, &mut drawing)?;
        let legend = (1..)
            .zip(&targets)
            .map(|(number, it)| format!("   {number} {it} at {},{}", it.cell.row, it.cell.col));
        let mut legend = std::iter::repeat_n(String::new(), 2).chain(legend);
        writeln!(out, "tile {digit} ({name})")?;
        for line in String::from_utf8_lossy(&drawing).lines() {
            writeln!(out, "{line}{}", legend.next().unwrap_or_default())?;
        }
        writeln!(out)?;
    }
    Ok(())
}
