//! Drawings with posts and walls, as micromouse contests keep them and as this program draws them.
//!
//! The posts of the top line give the columns. Lines of cells and lines of posts take turns.

use std::collections::HashMap;

use super::title::{self, has_word, is_underline};
use crate::Direction::{self, East, North, South, West};
use crate::Error;
use crate::error::Checked;
use crate::limits::Budget;
use crate::maze::legend::Meaning;
use crate::maze::shape::Shape;
use crate::maze::{Legend, Maze, Wall};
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

pub(super) fn parse(source: Source, legend: &Legend, budget: &Budget) -> Result<Maze, Error> {
    let _rows = budget.charge(lines(source.0).count() * size_of::<&str>())?;
    let is_filled = |line: &&str| !line.trim().is_empty();
    let above: Vec<_> = lines(source.0).filter(is_filled).take_while(|it| !is_floor(it)).collect();
    let mut filled = lines(source.0).filter(is_filled).skip(above.len());
    let top = filled.next().unwrap_or(source.0);
    let posts: Vec<_> = top.match_indices(POSTS).map(|(at, _)| at).collect();
    let mut rows = Vec::new();
    let mut below = Vec::new();
    for line in filled {
        match below[..] {
            [] if is_floor(line) => rows.push([&line[..0], line]),
            [middle] if is_floor(line) => {
                rows.push([middle, line]);
                below.clear();
            }
            _ => below.push(line),
        }
    }
    // A title may stand above the drawing and a legend or an answer below it, but no more of it.
    let is_words = |line: &&str| {
        has_word(line, |_| false) && !is_cells(line)
            || is_underline(line)
            || line.trim_start().starts_with('#')
    };
    let stray_above = above.iter().find(|line| !is_words(line) && title::numbers(line).is_none());
    if let Some(line) = stray_above.or_else(|| below.iter().find(|line| !is_words(line))) {
        return Err(source
            .fault(line, "the drawing breaks off here")
            .help("lines of cells and lines of posts take turns")
            .into());
    }
    if let Some(line) = above
        .last()
        .filter(|it| it.trim_end().len() == top.trim_end().len() && it.ends_with(['|', '+']))
    {
        return Err(source.fault(line, "the drawing's top is damaged").into());
    }
    check_posts(source, top, &posts, &rows)?;
    let shape = Shape::new(rows.len() as u64, posts.len().saturating_sub(1) as u64);
    let shape = shape.map_err(|fault| source.locate(top, fault))?;
    title::check_above(source, &above, [shape.rows, shape.cols].map(u64::from))?;
    let (mut maze, broken) = (Maze::closed(shape, budget)?, broken_walls(source.0));
    let mut gaps = Vec::new();
    for (row, [middle, floor]) in (0..).zip(rows) {
        budget.check_at(row as usize)?;
        let width = top.trim_end().len();
        if let Some(line) = [middle, floor].into_iter().find(|it| it.trim_end().len() > width) {
            return Err(source
                .fault(line, "this line does not fit under the drawing's top line")
                .into());
        }
        for (cell, ends) in (row * shape.cols..).zip(posts.windows(2)) {
            let (inside, edge) =
                (part(middle, ends[0] + 1, ends[1]), part(middle, ends[1], ends[1] + 1));
            for symbol in inside.chars() {
                let usual = match symbol {
                    ' ' | '*' | '.' => Some(Meaning::Open),
                    '@' => Some(Meaning::Solid),
                    letter => Meaning::of_letter(letter),
                };
                let meaning = legend.meaning(symbol).or(usual).ok_or_else(|| {
                    source.fault(inside, format!("{} is no mark", quote(inside.trim()))).help(
                        "`S` or `A` is the start, and `E`, `G` or `B` a goal; --legend gives other meanings",
                    )
                })?;
                if let Some(mark) = meaning.mark() {
                    maze.mark(cell, mark).map_err(|error| source.locate_error(inside, error))?;
                }
            }
            for (side, text) in [(East, edge), (South, part(floor, ends[0] + 1, ends[1]))] {
                let wall = wall(text, side).or_else(|| {
                    broken.get(&[cell, shape.toward(cell, side)]).copied().filter(|_| text == "X")
                });
                let wall =
                    wall.ok_or_else(|| source.fault(text, "this is neither a wall nor a gap"))?;
                if shape.has_neighbour(cell, side) {
                    maze.put(cell, side, wall);
                } else if wall == Wall::None {
                    gaps.push(cell);
                }
            }
            for (side, text) in [
                (North, part(top, ends[0] + 1, ends[1])),
                (West, part(middle, ends[0], ends[0] + 1)),
            ] {
                gaps.extend(
                    (!shape.has_neighbour(cell, side) && text.trim().is_empty()).then_some(cell),
                );
            }
            // A solid cell is closed, whatever is drawn around it.
            for side in Direction::ALL {
                if maze.is_solid(cell) && shape.has_neighbour(cell, side) {
                    maze.put(cell, side, Wall::Carbon);
                }
            }
        }
    }
    maze.finish_drawing("cells with walls between them", gaps);
    Ok(maze)
}

fn is_cells(line: &str) -> bool {
    line.trim().starts_with('|') && line.trim().ends_with('|')
}

/// Checks what lies in no cell and on no wall: the margin, the left border and the posts.
fn check_posts(source: Source, top: &str, posts: &[usize], rows: &[[&str; 2]]) -> Checked<()> {
    let misplaced = |text| source.fault(text, "this does not fit under the drawing's top line");
    for &[middle, floor] in rows {
        if let Some(line) = [middle, floor].into_iter().find(|line| !line.is_ascii()) {
            return Err(misplaced(line));
        }
        let mut margins = [middle, floor].into_iter().map(|line| part(line, 0, posts[0]));
        if let Some(margin) = margins.find(|margin| !margin.trim().is_empty()) {
            return Err(misplaced(margin));
        }
        let border = part(middle, posts[0], posts[0] + 1);
        if wall(border, East).is_none() {
            return Err(source.fault(border, "this is neither a wall nor a gap"));
        }
    }
    for &post in posts {
        let under = || rows.iter().map(|[_, floor]| part(floor, post, post + 1));
        if let Some(odd) =
            under().find(|it| !it.starts_with(POSTS) && !matches!(*it, "-" | " " | ""))
        {
            return Err(source.fault(odd, "a post belongs here"));
        } else if !under().any(|it| it.starts_with(POSTS)) && !is_evenly_spaced(posts) {
            return Err(source.fault(&top[post..=post], "this post has none below it"));
        }
    }
    Ok(())
}

fn is_evenly_spaced(posts: &[usize]) -> bool {
    posts.windows(3).all(|it| it[1] - it[0] == it[2] - it[1])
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
