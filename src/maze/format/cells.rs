//! Mazes with a character for each cell: blocks of `#`, and matrices of 0 and 1.

use crate::Error;
use crate::limits::Budget;
use crate::maze::Maze;
use crate::maze::grid::Mark;
use crate::maze::shape::Shape;
use crate::text::{Source, Words, lines, quote, whole_number};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Cells {
    Blocks,
    Matrix,
}

impl Cells {
    /// A row's cells, each as its text.
    fn of(self, line: &str) -> impl Iterator<Item = &str> {
        let is_blocks = self == Self::Blocks;
        let data = if is_blocks { line.trim_end() } else { line.split('#').next().unwrap_or(line) };
        let is_gap = move |c: char| !is_blocks && (c.is_whitespace() || ",;\"[]{}".contains(c));
        // NumPy writes `1.000000000000000000e+00`.
        let pieces = move |word| {
            let is_real = !is_blocks && str::contains(word, '.');
            str::split_inclusive(word, move |_| !is_real)
        };
        data.split(is_gap).flat_map(pieces)
    }

    /// `None` if this is no cell.
    fn meaning(self, cell: &str) -> Option<Option<Mark>> {
        match (self, cell) {
            (Self::Blocks, "#" | "█") | (Self::Matrix, "1") => Some(Some(Mark::Solid)),
            (Self::Blocks, " " | ".") | (Self::Matrix, "0") => Some(None),
            (Self::Matrix, _) if cell.parse() == Ok(1.0) => Some(Some(Mark::Solid)),
            (Self::Matrix, _) if cell.parse() == Ok(0.0) => Some(None),
            _ => Mark::of_letter(cell.parse().ok()?).map(Some),
        }
    }

    fn is_row(self, line: &str) -> bool {
        self.of(line).next().is_some() && self.of(line).all(|cell| self.meaning(cell).is_some())
    }

    /// Whether the text has such rows below its title, and hardly anything else.
    pub fn resembles(self, text: &str) -> bool {
        let filled = lines(text).filter(|line| self.of(line).next().is_some());
        let (rows, others): (Vec<_>, Vec<_>) =
            filled.skip_while(|it| !self.is_row(it)).partition(|it| self.is_row(it));
        let has = |mark| {
            rows.iter().flat_map(|row| self.of(row)).any(|it| self.meaning(it) == Some(mark))
        };
        let cells = rows.iter().flat_map(|row| self.of(row)).take(3).count();
        let is_maze = match self {
            Self::Blocks => {
                has(None) && has(Some(Mark::Solid)) && rows.len() > 1
                    || has(Some(Mark::Start)) && has(Some(Mark::End))
            }
            Self::Matrix => cells > 2 && !is_size(&rows),
        };
        is_maze && rows.len() > others.len()
    }

    pub fn parse(self, source: Source, budget: &Budget) -> Result<Maze, Error> {
        let is_filled = |line: &&str| self.of(line).next().is_some();
        let mut rows: Vec<_> = lines(source.0).skip_while(|line| !self.is_row(line)).collect();
        rows.truncate(rows.iter().rposition(is_filled).map_or(0, |last| last + 1));
        // An empty line is an open row that has lost its spaces, unless a border says otherwise.
        if self == Self::Matrix
            || rows.iter().copied().filter(is_filled).all(|row| row.starts_with(['#', '█']))
        {
            rows.retain(is_filled);
        }
        let (first, mut widths) =
            (rows.first().unwrap_or(&source.0), rows.iter().map(|row| self.of(row).count()));
        let cols = if self == Self::Blocks { widths.max() } else { widths.next() }.unwrap_or(0);
        let shape =
            Shape::new(rows.len() as u64, cols as u64).map_err(|it| source.locate(first, it))?;
        let mut maze = Maze::closed(shape, budget)?;
        for (row, line) in rows.into_iter().enumerate() {
            budget.check_at(row)?;
            let width = self.of(line).count();
            if self == Self::Matrix && width != cols {
                return Err(source
                    .fault(line, format!("this row has {width} cells, and the first has {cols}"))
                    .into());
            }
            for (number, cell) in ((row * cols) as u32..).zip(self.of(line)) {
                let mark = self.meaning(cell).ok_or_else(|| {
                    let forms = ["`#` is solid, and a space or `.` open", "1 is solid, and 0 open"]
                        [self as usize];
                    source
                        .fault(cell, format!("{} is no cell", quote(cell)))
                        .help(format!("{forms}; `S` is the start, and `E` or `G` a goal"))
                })?;
                mark.iter()
                    .try_for_each(|&mark| maze.mark(number, mark))
                    .map_err(|it| source.locate_error(cell, it))?;
            }
        }
        maze.join_cells();
        Ok(maze)
    }
}

/// Two numbers alone, even such as `10 10`, are the size of a list of walls that has no entries.
fn is_size(rows: &[&str]) -> bool {
    let side = |word: &str| whole_number(word).filter(|_| !word.starts_with('0'));
    let sides: Vec<_> = rows.iter().flat_map(|row| Words::new(row)).take(3).map(side).collect();
    matches!(sides[..], [Some(rows), Some(cols)] if Shape::new(rows, cols).is_ok())
}
