//! Drawings of `_` and `|`, as most generators print them.
//!
//! The first line is the top wall, and each further line is a row of cells. Counted from 0, its even places
//! are the walls between the cells, and an `_` in an odd place is the wall below that cell.

use super::rows::without_margin;
use super::title::{self, has_word};
use crate::Direction::{self, East, North, South, West};
use crate::Error;
use crate::limits::Budget;
use crate::maze::shape::Shape;
use crate::maze::{Maze, Wall};
use crate::text::{Source, lines, quote};

fn is_top(line: &str) -> bool {
    line.contains('_') && line.chars().all(|symbol| "_ .".contains(symbol))
}

/// The lines above the drawing, and those from its top on.
fn split(text: &str) -> (Vec<&str>, Vec<&str>) {
    let mut above: Vec<_> = lines(text).map(str::trim_end).filter(|it| !it.is_empty()).collect();
    let drawn = above.split_off(above.iter().position(|it| is_top(it)).unwrap_or(above.len()));
    (above, drawn)
}

/// A printed robot board looks much alike. But its rows have numbers, or have robots and are wider than
/// its top.
pub(super) fn resembles(text: &str) -> bool {
    let (above, drawn) = split(text);
    let [top, rows @ ..] = &drawn[..] else { return false };
    let is_of_board = |row: &&str| {
        row.contains(char::is_numeric)
            || row.contains(char::is_alphabetic) && row.trim().len() > top.trim().len()
    };
    above.iter().all(|line| has_word(line, |_| false) || title::numbers(line).is_some())
        && rows.first().is_some_and(|row| row.contains('|'))
        && !rows.iter().filter(|row| row.contains('|')).any(is_of_board)
}

pub(super) fn parse(source: Source, budget: &Budget) -> Result<Maze, Error> {
    let _rows = budget.charge(2 * lines(source.0).count() * size_of::<&str>())?;
    let (above, drawn) = split(source.0);
    let drawn = without_margin(&drawn);
    for line in &drawn {
        let allowed = |place: usize| if place.is_multiple_of(2) { "|_ ." } else { "_ " };
        if let Some((at, symbol)) = line.char_indices().find(|it| !allowed(it.0).contains(it.1)) {
            let symbol = &line[at..at + symbol.len_utf8()];
            let message = format!("{} does not fit into a maze of `_` and `|`", quote(symbol));
            let help = "each cell is one character wide, and is `_` if a wall is below it. \
                        Give the ends with --start and --end";
            return Err(source.fault(symbol, message).help(help).into());
        }
    }
    let size = [drawn.len() - 1, drawn.iter().map(|line| line.len() / 2).max().unwrap_or(0)];
    let size = size.map(|side| side as u64);
    let shape = Shape::new(size[0], size[1]).map_err(|fault| source.locate(drawn[0], fault))?;
    title::check_above(source, &above, size)?;
    let (mut maze, mut gaps) = (Maze::closed(shape, budget)?, Vec::new());
    for cell in 0..shape.cells() {
        budget.check_at(cell as usize)?;
        let (line, place) =
            ((cell / shape.cols) as usize + 1, 2 * (cell % shape.cols) as usize + 1);
        for side in Direction::ALL {
            let (line, place, wall) = match side {
                North => (line - 1, place, b'_'),
                South => (line, place, b'_'),
                East => (line, place + 1, b'|'),
                West => (line, place - 1, b'|'),
            };
            match drawn[line].as_bytes().get(place) {
                Some(&symbol) if symbol == wall => {}
                _ if shape.has_neighbour(cell, side) => maze.put(cell, side, Wall::None),
                _ => gaps.push(cell),
            }
        }
    }
    maze.finish_drawing("cells with walls between them", gaps);
    Ok(maze)
}
