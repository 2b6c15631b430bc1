//! Drawings with posts and walls, as micromouse contests keep them and as this program draws them.
//!
//! The posts of the top line give the columns. Lines of cells and lines of posts take turns.

use std::collections::HashMap;

use crate::Direction::{self, East, South};
use crate::Error;
use crate::limits::Budget;
use crate::maze::grid::Mark;
use crate::maze::shape::Shape;
use crate::maze::{Maze, Wall};
use crate::text::{Source, lines, quote, whole_number};

const POSTS: [char; 3] = ['+', 'o', 'O'];

fn is_floor(line: &str) -> bool {
    let line = line.trim();
    line.len() > 2
        && line.starts_with(POSTS)
        && line.ends_with(POSTS)
        && line.chars().all(|c| POSTS.contains(&c) || "- #.X*".contains(c))
}

pub(super) fn resembles(text: &str) -> bool {
    let mut from_top =
        lines(text).filter(|it| !it.trim().is_empty()).skip_while(|it| !is_floor(it));
    from_top.next().is_some_and(|top| top.contains('-')) && from_top.take(2).any(is_floor)
}

pub(super) fn parse(source: Source, budget: &Budget) -> Result<Maze, Error> {
    let mut filled =
        lines(source.0).filter(|it| !it.trim().is_empty()).skip_while(|it| !is_floor(it));
    let top = filled.next().unwrap_or(source.0);
    let posts: Vec<_> = top.match_indices(POSTS).map(|(at, _)| at).collect();
    let (mut rows, mut middle) = (Vec::new(), None);
    for line in filled.by_ref() {
        if is_floor(line) {
            rows.push([middle.take().unwrap_or(&line[..0]), line]);
        } else if let Some(other) = middle.replace(line) {
            middle = Some(other);
            break;
        }
    }
    // A legend or an answer may follow, but no more of the drawing.
    let is_cells = |line: &&str| line.trim().starts_with('|') && line.trim().ends_with('|');
    if let Some(line) = middle.filter(is_cells).or_else(|| filled.find(|line| is_floor(line))) {
        return Err(source
            .fault(line, "the drawing breaks off here")
            .help("lines of cells and lines of posts take turns")
            .into());
    }
    let shape = Shape::new(rows.len() as u64, posts.len().saturating_sub(1) as u64);
    let shape = shape.map_err(|fault| source.locate(top, fault))?;
    let (mut maze, broken) = (Maze::closed(shape, budget)?, broken_walls(source.0));
    for (row, [middle, floor]) in (0..).zip(rows) {
        budget.check_at(row as usize)?;
        let width = top.trim_end().len();
        if let Some(line) =
            [middle, floor].into_iter().find(|it| it.trim_end().len() > width || !it.is_ascii())
        {
            return Err(source
                .fault(line, "this line does not fit under the drawing's top line")
                .into());
        }
        for (cell, ends) in (row * shape.cols..).zip(posts.windows(2)) {
            let (inside, edge) =
                (part(middle, ends[0] + 1, ends[1]), part(middle, ends[1], ends[1] + 1));
            for symbol in inside.chars().filter(|symbol| !" *.".contains(*symbol)) {
                let mark = Mark::of_letter(symbol).or((symbol == '@').then_some(Mark::Solid));
                let mark = mark.ok_or_else(|| {
                    source
                        .fault(inside, format!("{} is no mark", quote(inside.trim())))
                        .help("`S` is the start, and `E` or `G` a goal")
                })?;
                maze.mark(cell, mark).map_err(|error| source.locate_error(inside, error))?;
            }
            for (side, text) in [(East, edge), (South, part(floor, ends[0] + 1, ends[1]))] {
                let wall = wall(text, side).or_else(|| {
                    broken.get(&[cell, shape.toward(cell, side)]).copied().filter(|_| text == "X")
                });
                let wall =
                    wall.ok_or_else(|| source.fault(text, "this is neither a wall nor a gap"))?;
                if shape.has_neighbour(cell, side) {
                    maze.put(cell, side, wall);
                }
            }
            // A solid cell is closed, whatever is drawn around it.
            for side in Direction::ALL {
                if maze.is_solid(cell) && shape.has_neighbour(cell, side) {
                    maze.put(cell, side, Wall::Carbon);
                }
            }
        }
    }
    Ok(maze)
}

/// A line may have lost its trailing spaces.
fn part(line: &str, from: usize, to: usize) -> &str {
    &line[from.min(line.len())..to.min(line.len())]
}

fn wall(text: &str, side: Direction) -> Option<Wall> {
    let is_all = |symbols: &str| text.chars().all(|symbol| symbols.contains(symbol));
    let kinds = match side {
        East => [(" *", Wall::None), ("|", Wall::Carbon), ("#", Wall::Brick), (":", Wall::Adobe)],
        _ => [(" *", Wall::None), ("-", Wall::Carbon), ("#X", Wall::Brick), (".X", Wall::Adobe)],
    };
    kinds.into_iter().find(|kind| is_all(kind.0)).map(|kind| kind.1)
}

/// An `X` between two cells does not say what was broken, but a line such as `4 -> 5 adobe` does.
fn broken_walls(text: &str) -> HashMap<[u32; 2], Wall> {
    let read = |line: &str| {
        let [from, "->", to, name] = line.split_whitespace().take(5).collect::<Vec<_>>()[..] else {
            return None;
        };
        let (from, to) = (whole_number(from)? as u32, whole_number(to)? as u32);
        Some(([from.min(to), from.max(to)], Wall::LISTED.into_iter().find(|it| it.name() == name)?))
    };
    lines(text).filter_map(read).collect()
}
