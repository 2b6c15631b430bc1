//! A board as text, in the course's layout.

use std::collections::HashMap;
use std::io::{self, Write};

use super::compact_board;
use super::marks::{goal_symbol, margin, paint};
use crate::Direction::{East, South};
use crate::robots::{Cell, Puzzle, Robot};

/// A way to draw a board as text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Layout {
    /// The course's: four lines to a row, and the board again after each move.
    #[default]
    #[cfg_attr(feature = "cli", value(help = "Four lines to a row, and again after each move"))]
    Course,
    /// One line to a row, and the board once.
    #[cfg_attr(feature = "cli", value(help = "One line to a row, and once"))]
    Compact,
}

impl Layout {
    /// The columns of text that the board takes.
    pub fn width(self, puzzle: &Puzzle) -> usize {
        let cell = if self == Self::Course { 5 } else { 4 };
        margin(puzzle) + 1 + cell * puzzle.cols() as usize
    }

    /// Writes the board with the robots on the given cells.
    pub fn write(
        self,
        puzzle: &Puzzle,
        robots: &[Robot],
        has_colour: bool,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        match self {
            Self::Course => write_board(puzzle, robots, has_colour, out),
            Self::Compact => compact_board::write(puzzle, robots, &[], has_colour, out),
        }
    }
}

/// Writes the board in the course's layout, with the robots on the given cells.
///
/// A barrier shows its lean and its robot's letter, above the middle of its cell.
pub fn write_board(
    puzzle: &Puzzle,
    robots: &[Robot],
    has_colour: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    let margin = margin(puzzle);
    let paint = |symbol, robot: Option<char>| paint(symbol, robot.filter(|_| has_colour));
    let mut marks: HashMap<u32, HashMap<u32, [String; 2]>> = HashMap::new();
    let mut mark = |cell: Cell, place: usize, text| {
        marks
            .entry(cell.row)
            .or_default()
            .entry(cell.col)
            .or_insert_with(|| [" ".into(), " ".into()])[place] = text;
    };
    robots.iter().for_each(|robot| mark(robot.cell, 0, paint(robot.name, Some(robot.name))));
    for goal in puzzle.goals() {
        mark(goal.cell, 1, paint(goal_symbol(goal), goal.robot));
    }

    write!(out, "{:1$}", "", margin - 1)?;
    (1..=puzzle.cols()).try_for_each(|col| write!(out, "{:>5}", col % 100_000))?;
    writeln!(out, "\n{:margin$}+{}", "", "----+".repeat(puzzle.cols() as usize))?;
    let mut lines = [const { String::new() }; 4];
    for row in 1..=puzzle.rows() {
        let [top, middle, bottom, floor] = &mut lines;
        let marks = marks.get(&row);
        for col in 1..=puzzle.cols() {
            let cell = Cell::new(row, col);
            let side = if puzzle.has_wall(cell, East) { "|" } else { " " };
            match puzzle.barrier(cell) {
                Some(it) => top.extend([
                    " ",
                    &paint(it.lean.symbol(), Some(it.robot)),
                    &paint(it.robot, Some(it.robot)),
                    " ",
                    side,
                ]),
                None => top.extend(["    ", side]),
            }
            match marks.and_then(|marks| marks.get(&col)) {
                Some([robot, goal]) => middle.extend([" ", robot, goal, " ", side]),
                None => middle.extend(["    ", side]),
            }
            bottom.extend(["    ", side]);
            floor.push_str(if puzzle.has_wall(cell, South) { "----+" } else { "    +" });
        }
        writeln!(
            out,
            "{0:margin$}|{top}\n{row:>margin$}|{middle}\n{0:margin$}|{bottom}\n{0:margin$}+{floor}",
            ""
        )?;
        lines.iter_mut().for_each(String::clear);
    }
    Ok(())
}
