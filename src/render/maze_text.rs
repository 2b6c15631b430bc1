//! A maze in the terminal, in plain ASCII.

use std::io::{self, Write};

use crate::Direction::{East, South};
use crate::maze::{Maze, Wall};

use super::Scene;
use crate::{Error, Fault};

const MAX_ROWS: u32 = 1000;
const MAX_COLS: u32 = 200;

impl Scene<'_> {
    /// Fails if the maze is too large for [`write_text`](Self::write_text).
    pub fn check_text(maze: &Maze) -> Result<(), Error> {
        let (rows, cols) = (maze.rows(), maze.cols());
        if rows <= MAX_ROWS && cols <= MAX_COLS {
            return Ok(());
        }
        Err(Fault::new(format!(
            "a maze of {rows} by {cols} is too large to draw in a terminal, where the limit is {MAX_ROWS} by {MAX_COLS}"
        ))
        .help("draw a picture of it, such as maze.png")
        .into())
    }

    /// Draws the maze and the path in plain ASCII.
    pub fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let (rows, cols) = (self.maze.rows(), self.maze.cols());
        writeln!(out, "+{}", "---+".repeat(cols as usize))?;
        for row in 0..rows {
            let (mut middle, mut floor) = (String::from("|"), String::from("+"));
            for cell in row * cols..(row + 1) * cols {
                middle.extend([inside(self, cell), symbols(self.side(cell, East))[0]]);
                floor.extend([symbols(self.side(cell, South))[1], "+"]);
            }
            writeln!(out, "{middle}\n{floor}")?;
        }
        writeln!(out, "| --- carbon fibre   # ### brick   : ... adobe")?;
        if self.query.is_some() {
            writeln!(out, "S start   E end   * path   X #X# .X. wall broken")?;
        }
        Ok(())
    }
}

fn inside(scene: &Scene, cell: u32) -> &'static str {
    match (scene.start == Some(cell), scene.ends.contains(&cell)) {
        (true, true) => "S E",
        (true, false) => " S ",
        (false, true) => " E ",
        _ if scene.is_on_path(cell) => " * ",
        _ if scene.maze.is_solid(cell) => "@@@",
        _ => "   ",
    }
}

/// A wall standing, and lying.
fn symbols(side: (Wall, bool)) -> [&'static str; 2] {
    match side {
        (Wall::None, false) => [" ", "   "],
        (Wall::None, true) => ["*", " * "],
        (Wall::Brick, false) => ["#", "###"],
        (Wall::Brick, true) => ["X", "#X#"],
        (Wall::Adobe, false) => [":", "..."],
        (Wall::Adobe, true) => ["X", ".X."],
        (Wall::Carbon, _) => ["|", "---"],
    }
}
