//! The board as this program and the course print it.
//!
//! The `+` marks of the top border give the columns, so cells may be of any width and height. In a
//! cell, a capital is a robot, a small letter its goal, `?` a goal for any, and `/R` a barrier.
//! The compact board has underscores for its top border and its floors.

use crate::Direction::{East, South};
use crate::error::Checked;
use crate::robots::{Cell, Lean, Puzzle};
use crate::text::{Source, lines, quote};

/// A line of a drawing from its left border on, without the row's number.
pub(crate) fn drawn_part(line: &str) -> Option<&str> {
    let part = line.trim_start_matches(|c: char| c.is_ascii_digit() || c.is_whitespace());
    part.starts_with(['+', '|']).then(|| part.trim_end())
}

pub(crate) fn is_border(part: &str) -> bool {
    let is_dashes = |stretch: &str| stretch.len() > 1 && stretch.bytes().all(|byte| byte == b'-');
    part.len() > 2
        && part.starts_with('+')
        && part.ends_with('+')
        && part[1..part.len() - 1].split('+').all(is_dashes)
}

fn is_compact_border(line: &str) -> bool {
    line.trim().len() % 4 == 3 && line.trim().bytes().all(|byte| byte == b'_')
}

/// A maze is drawn much alike, but with one line to a row, and without the rows' numbers.
pub(super) fn resembles(text: &str) -> bool {
    let filled = lines(text).filter(|line| !line.trim().is_empty());
    let mut below = filled
        .skip_while(|it| !drawn_part(it).is_some_and(is_border) && !is_compact_border(it))
        .skip(1);
    let is_row = |line: &str| drawn_part(line).is_some_and(|part| part.starts_with('|'));
    let first = below.next().filter(|line| is_row(line));
    first.is_some_and(|first| {
        first.trim_start().starts_with('1') || below.next().is_some_and(is_row)
    })
}

fn parse_compact(source: Source, top: &str) -> Checked<Puzzle> {
    let filled =
        lines(&source.0[source.offset(top)..]).skip(1).filter(|line| !line.trim().is_empty());
    let (rows, cols): (Vec<_>, _) =
        (filled.map_while(drawn_part).collect(), top.trim().len() / 4 + 1);
    let mut puzzle =
        Puzzle::empty(rows.len() as u64, cols as u64).map_err(|it| source.locate(top, it))?;
    let mut marks = Vec::new();
    for (row, &part) in (1..).zip(&rows) {
        check_width(source, part, 4 * cols + 1)?;
        for (col, start) in (1..).zip((1..part.len()).step_by(4)) {
            let (cell, text) = (Cell::new(row, col), &part[start..start + 4]);
            let walls = [(South, &text[2..3] == "_"), (East, &text[3..] == "|")];
            walls
                .into_iter()
                .filter(|it| it.1)
                .for_each(|(side, _)| puzzle.board_mut().add_wall(cell, side));
            if row as usize == rows.len() && !walls[0].1 {
                return Err(source
                    .fault(part, "the board is cut off")
                    .help("its last row has a floor"));
            }
            add_mark(source, &mut marks, cell, text[..2].trim_matches(['_', '.']))?;
        }
    }
    place(source, &mut puzzle, &marks).map(|()| puzzle)
}

fn add_mark<'a>(
    source: Source,
    marks: &mut Vec<(Cell, &'a str)>,
    cell: Cell,
    text: &'a str,
) -> Checked<()> {
    const MOST_MARKS: usize = 1 << 16;
    if marks.len() == MOST_MARKS {
        return Err(
            source.fault(text, format!("the limit for a drawing is {MOST_MARKS} marked cells"))
        );
    }
    if !text.trim().is_empty() {
        marks.push((cell, text));
    }
    Ok(())
}

fn check_width(source: Source, part: &str, width: usize) -> Checked<()> {
    if part.len() == width && part.is_ascii() {
        return Ok(());
    }
    let fault = source.fault(part, "this line is not as wide as the board's top border");
    Err(fault.help("paste the board with its spaces, and without wrapping its lines"))
}

/// Reads the first board in the text.
pub(crate) fn parse(source: Source) -> Checked<Puzzle> {
    let mut above = lines(source.0).take_while(|line| !drawn_part(line).is_some_and(is_border));
    if let Some(top) =
        above.find(|line| is_compact_border(line)).filter(|_| !source.0.contains("-+"))
    {
        return parse_compact(source, top);
    }
    let filled = lines(source.0).filter(|line| !line.trim().is_empty());
    let mut parts =
        filled.skip_while(|line| !drawn_part(line).is_some_and(is_border)).map_while(drawn_part);
    let top = parts.next().ok_or_else(|| source.fault(source.0, "no board found"))?;
    let posts: Vec<usize> = top.match_indices('+').map(|(at, _)| at).collect();
    let mut parts: Vec<&str> = parts.collect();
    // Two borders in a row are the bottom of this board and the top of the next.
    let second_board = parts.windows(2).position(|pair| pair.iter().all(|it| it.starts_with('+')));
    parts.truncate(second_board.map_or(usize::MAX, |bottom| bottom + 1));
    let last = parts.last().unwrap_or(&top);
    if !is_border(last) || parts.is_empty() {
        return Err(source
            .fault(last, "the board is cut off")
            .help("it ends with a line like its first"));
    }
    let rows = parts.iter().filter(|part| part.starts_with('+')).count();
    let empty = Puzzle::empty(rows as u64, posts.len() as u64 - 1);
    let (mut puzzle, mut marks, mut row) =
        (empty.map_err(|it| source.locate(top, it))?, Vec::new(), 1);
    for part in parts {
        let is_floor = part.starts_with('+');
        check_width(source, part, top.len())?;
        for (col, ends) in (1..).zip(posts.windows(2)) {
            let (cell, inside, edge) =
                (Cell::new(row, col), &part[ends[0] + 1..ends[1]], &part[ends[1]..=ends[1]]);
            match (is_floor, edge) {
                (true, "+" | " " | "-" | "|") if inside.trim().is_empty() => {}
                (true, "+" | " " | "-" | "|") if inside.bytes().all(|it| it == b'-') => {
                    puzzle.board_mut().add_wall(cell, South)
                }
                (false, "|") => puzzle.board_mut().add_wall(cell, East),
                (false, " ") => {}
                _ => {
                    return Err(source
                        .fault(&part[ends[0] + 1..=ends[1]], "this is neither a wall nor a gap"));
                }
            }
            if !is_floor {
                add_mark(source, &mut marks, cell, inside)?;
            }
        }
        row += u32::from(is_floor);
    }
    place(source, &mut puzzle, &marks).map(|()| puzzle)
}

fn place(source: Source, puzzle: &mut Puzzle, marks: &[(Cell, &str)]) -> Checked<()> {
    let mut pieces = Vec::new();
    for &(cell, text) in marks {
        let mut symbols = text.chars().filter(|symbol| *symbol != ' ');
        while let Some(symbol) = symbols.next() {
            let lean =
                [Lean::Slash, Lean::Backslash].into_iter().find(|lean| lean.symbol() == symbol);
            match lean {
                Some(lean) => puzzle
                    .place_barrier(symbols.next().unwrap_or(' '), cell, lean)
                    .map_err(|it| source.locate(text, it))?,
                None => pieces.push((symbol == '?', symbol, cell, text)),
            }
        }
    }
    // Capitals sort first, so each goal finds its robot.
    pieces.sort_by_key(|a| (a.0, a.1));
    for (_, symbol, cell, text) in pieces {
        let placed = match symbol {
            'A'..='Z' => puzzle.place_robot(symbol, cell),
            'a'..='z' => puzzle.place_goal(Some(symbol), cell),
            '?' => puzzle.place_goal(None, cell),
            _ => {
                return Err(source
                    .fault(text, format!("{} is no robot, goal or barrier", quote(text.trim()))));
            }
        };
        placed.map_err(|fault| source.locate(text, fault))?;
    }
    Ok(())
}
