//! Mazes with a character for each cell: blocks of `#`, and matrices of 0 and 1.
//!
//! Each line is a row. Blocks stand side by side, or all have a gap between them. Spaces that open every row
//! are a margin, unless they could only be open cells. A matrix may have any separators and brackets.

use super::rows::{block_step, blocks, entries, from_list, inner_lists, without_margin};
use super::title::{self, has_word, is_underline};
use crate::error::Checked;
use crate::limits::Budget;
use crate::maze::legend::Meaning;
use crate::maze::shape::Shape;
use crate::maze::{Legend, Maze};
use crate::text::{Source, Words, lines, quote, whole_number, without_comment};
use crate::{Error, Fault};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Cells {
    Blocks,
    Matrix,
}

/// A kind of cells, with the user's legend.
#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    pub kind: Cells,
    pub legend: &'a Legend,
}

/// The rows of a maze, and the lines above them.
struct Layout<'a> {
    above: Vec<&'a str>,
    rows: Vec<&'a str>,
    /// How many characters apart the blocks are.
    step: usize,
    cols: usize,
}

impl Reader<'_> {
    /// Whether the text has such rows below its title, and hardly anything else.
    pub fn resembles(self, text: &str) -> bool {
        let filled = lines(text).map(|line| self.data(line)).filter(|line| self.is_filled(line));
        let below_title = filled.skip_while(|line| !self.is_row(line));
        let (rows, others): (Vec<_>, Vec<_>) = below_title.partition(|line| self.is_row(line));
        let cells = || rows.iter().flat_map(|row| self.cells(row, 1));
        let has = |meaning| cells().any(|cell| self.meaning(cell) == Some(meaning));
        let is_maze = match self.kind {
            Cells::Blocks => {
                let has_open_symbol = cells().any(|cell| self.is_open_symbol(cell));
                (has_open_symbol || has(Meaning::Open) && has(Meaning::Solid)) && rows.len() > 1
                    || has(Meaning::Start) && has(Meaning::Goal)
            }
            Cells::Matrix => {
                let has_digit =
                    cells().any(|cell| cell.starts_with(|it: char| it.is_ascii_digit()));
                has_digit && cells().nth(2).is_some() && !is_size(&rows)
            }
        };
        is_maze && rows.len() > others.len()
    }

    pub fn parse(self, source: Source, budget: &Budget) -> Result<Maze, Error> {
        let _rows = budget.charge(2 * lines(source.0).count() * size_of::<&str>())?;
        let Layout { above, rows, step, cols } = self.layout(source)?;
        let size = [rows.len() as u64, cols as u64];
        let first = rows.first().unwrap_or(&source.0);
        let shape = Shape::new(size[0], size[1]).map_err(|fault| source.locate(first, fault))?;
        let mut maze = Maze::closed(shape, budget)?;
        let mut lettered = Lettered::default();
        for (row, line) in rows.into_iter().enumerate() {
            budget.check()?;
            let mut width = 0;
            for cell in self.cells(line, step) {
                let meaning = self.meaning(cell).ok_or_else(|| self.unknown(source, cell))?;
                if let Some(mark) = meaning.mark().filter(|_| width < cols) {
                    let number = (row * cols + width) as u32;
                    maze.mark(number, mark).map_err(|error| source.locate_error(cell, error))?;
                    lettered.note(cell, self.legend);
                }
                width += 1;
            }
            if self.kind == Cells::Matrix && width != cols {
                let message = format!("this row has {width} cells, and the first has {cols}");
                return Err(source.fault(line, message).into());
            }
        }
        lettered.check(source)?;
        title::check_above(source, &above, size)?;
        maze.finish_map();
        Ok(maze)
    }

    /// The fault of a text that is in no format, if it is a grid of characters even so.
    pub fn fault_of_grid(self, source: Source) -> Option<Box<Fault>> {
        const MOST_SYMBOLS: usize = 6;
        let filled = lines(source.0).map(str::trim_end).filter(|line| !line.is_empty());
        let is_above = |line: &&str| self.is_title(line) || title::numbers(line).is_some();
        let rows: Vec<_> = filled.skip_while(is_above).take(64).collect();
        let mut symbols = foldhash::HashSet::default();
        symbols.extend(rows.iter().flat_map(|row| row.chars()));
        let width = rows.first()?.chars().count();
        // A row that ends in a gap has lost its spaces.
        let full_rows = rows.iter().filter(|it| it.chars().count() == width).count();
        let is_grid = rows.len() > 1 && width > 2 && 4 * full_rows > 3 * rows.len();
        let mut cells = rows.iter().flat_map(|row| blocks(row, 1));
        let stranger =
            cells.find(|cell| self.meaning(cell).is_none() && !matches!(*cell, "0" | "1" | ","))?;
        (is_grid && symbols.len() <= MOST_SYMBOLS).then(|| self.unknown(source, stranger))
    }

    fn layout(self, source: Source<'_>) -> Checked<Layout<'_>> {
        let mut all: Vec<_> = lines(source.0).map(|line| self.data(line)).collect();
        let is_above = |line: &&str| {
            let is_numbers = title::numbers(line).is_some() && !self.is_row(line);
            !self.is_filled(line)
                || self.is_title(line)
                || is_underline(line) && !self.is_row(line)
                || is_numbers
        };
        let mut top = all.iter().take_while(|line| is_above(line)).count();
        let notes = all.split_off(top + self.before_notes(&all[top..]));
        title::check_below(source, &notes)?;
        let mut end =
            all.iter().rposition(|line| self.is_filled(line)).map_or(0, |it| it + 1).max(top);
        let mut layout = match self.kind {
            Cells::Blocks => {
                // A row of open cells is told from an empty line by its length.
                let width = all[top..end].iter().map(|row| row.chars().count()).max();
                let is_open_row =
                    |line: &str| Some(line.len()) == width && line.bytes().all(|it| it == b' ');
                top -= all[..top].iter().rev().take_while(|line| is_open_row(line)).count();
                end += all[end..].iter().take_while(|line| is_open_row(line)).count();
                self.block_rows(source, &all[top..end])?
            }
            Cells::Matrix => {
                top += usize::from(self.is_size_of(&all[top..end]));
                self.matrix_rows(source, &all, top)?
            }
        };
        layout.above = all[..top].iter().copied().filter(|line| !line.trim().is_empty()).collect();
        self.check_no_row_is_lost(source, &layout)?;
        Ok(layout)
    }

    /// How many lines come before the notes, which are words below an empty line.
    fn before_notes(self, lines: &[&str]) -> usize {
        let opens_as_row = |line: &str| {
            self.cells(line.trim(), 1).next().and_then(|it| self.meaning(it))
                == Some(Meaning::Solid)
        };
        let is_note = |line: &&str| line.is_empty() || self.is_title(line) && !opens_as_row(line);
        let rows = lines.iter().rposition(|line| !is_note(line)).map_or(0, |last| last + 1);
        (rows..lines.len()).find(|&at| lines[at].is_empty()).unwrap_or(lines.len())
    }

    fn block_rows<'a>(self, source: Source, lines: &[&'a str]) -> Checked<Layout<'a>> {
        let mut cells = lines.iter().flat_map(|row| blocks(row, 1));
        let has_open_symbol = cells.any(|cell| self.is_open_symbol(cell));
        let is_bordered = |row: &&str| {
            blocks(row, 1).next().and_then(|it| self.meaning(it)) == Some(Meaning::Solid)
        };
        let mut rows = without_margin(lines);
        let has_frame = rows.first().into_iter().chain(rows.last()).all(is_bordered);
        let is_spaced = block_step(source, &rows, false).is_ok_and(|step| step == 2);
        if !(has_open_symbol || has_frame || is_spaced) {
            rows = lines.to_vec();
        }
        // An empty line is an open row that has lost its spaces, unless a border says otherwise.
        if rows.iter().filter(|row| self.is_filled(row)).all(is_bordered) {
            rows.retain(|row| self.is_filled(row));
        }
        let step = block_step(source, &rows, has_open_symbol)?;
        let cols = rows.iter().map(|row| blocks(row, step).count()).max().unwrap_or(0);
        Ok(Layout { above: Vec::new(), rows, step, cols })
    }

    /// The first row is on the line `top`, and brackets may open above it.
    fn matrix_rows<'a>(
        self,
        source: Source<'a>,
        lines: &[&'a str],
        top: usize,
    ) -> Checked<Layout<'a>> {
        let opening = lines[..top].iter().rev().take_while(|line| !self.is_filled(line)).count();
        let end = lines.last().map_or(0, |line| source.offset(line) + line.len());
        let start = lines.get(top - opening).map_or(end, |line| source.offset(line));
        let rows = match inner_lists(source, &source.0[start..end])? {
            Some(rows) => rows,
            None => lines[top..].to_vec(),
        };
        let cols = rows.first().map_or(0, |row| entries(row).count());
        let mut layout = Layout { above: Vec::new(), rows, step: 1, cols };
        if let Some(row) = layout.rows.iter().find(|row| is_hidden_row(row, cols)) {
            return Err(self.unknown(source, &row.trim_start()[..1]));
        }
        layout.rows.retain(|row| self.is_filled(row));
        Ok(layout)
    }

    /// Whether the first line is the size of the matrix below it, though it could be a row: `10 10`.
    fn is_size_of(self, lines: &[&str]) -> bool {
        let mut widths = lines.iter().map(|line| entries(line).count()).filter(|&width| width > 0);
        let (first, second) = (widths.next(), widths.next());
        let size = [widths.count() + 1, second.unwrap_or(0)].map(|side| side as u64);
        let numbers = lines.first().and_then(|line| title::numbers(line)).unwrap_or_default();
        let has_rows_below = second.is_some() && first != second;
        has_rows_below
            && (1..=2).contains(&numbers.len())
            && numbers.iter().all(|it| size.contains(it))
    }

    /// The line right above the first row must not be a row with a slip in it, or with a remark.
    fn check_no_row_is_lost(self, source: Source, layout: &Layout) -> Checked<()> {
        let Some(&line) = layout.above.last() else { return Ok(()) };
        if self.kind == Cells::Matrix && is_hidden_row(line, layout.cols) {
            return Err(self.unknown(source, &line.trim_start()[..1]));
        }
        let cells: Vec<_> = self.cells(line, layout.step).collect();
        let mut strangers =
            cells.iter().enumerate().filter(|(_, cell)| self.meaning(cell).is_none());
        let Some((place, stranger)) = strangers.next() else { return Ok(()) };
        let is_size = title::numbers(line)
            .is_some_and(|it| it == [layout.rows.len() as u64, layout.cols as u64]);
        let has_slip = cells.len() == layout.cols && strangers.next().is_none() && !is_size;
        let has_remark = place >= layout.cols.max(3) && !line.starts_with("  ");
        if has_slip || has_remark { Err(self.unknown(source, stranger)) } else { Ok(()) }
    }

    fn cells(self, row: &str, step: usize) -> Box<dyn Iterator<Item = &str> + '_> {
        match self.kind {
            Cells::Blocks => Box::new(blocks(row, step)),
            Cells::Matrix => Box::new(entries(row)),
        }
    }

    fn data(self, line: &str) -> &str {
        if self.kind == Cells::Matrix { from_list(line) } else { line }
    }

    fn is_filled(self, line: &str) -> bool {
        self.cells(line, 1).next().is_some()
    }

    fn is_row(self, line: &str) -> bool {
        let line = if self.kind == Cells::Blocks { line.trim_start() } else { line };
        let is_row = |step| self.cells(line, step).all(|cell| self.meaning(cell).is_some());
        let is_gap = |gap: &str| matches!(gap, "," | ";" | "\t");
        let has_gaps =
            || self.kind == Cells::Blocks && blocks(line, 1).skip(1).step_by(2).all(is_gap);
        self.is_filled(line) && (is_row(1) || has_gaps() && is_row(2))
    }

    /// Whether it is an open cell that can be seen.
    fn is_open_symbol(self, cell: &str) -> bool {
        cell != " " && self.meaning(cell) == Some(Meaning::Open)
    }

    fn is_title(self, line: &str) -> bool {
        let data = if self.kind == Cells::Matrix { without_comment(line) } else { line };
        has_word(data, |letter| self.meaning(letter.encode_utf8(&mut [0; 4])).is_some())
    }

    /// `None` if this is no cell.
    fn meaning(self, cell: &str) -> Option<Meaning> {
        let symbol = match cell.parse::<char>() {
            Ok(symbol) => symbol,
            Err(_) => {
                let number =
                    cell.parse::<f64>().ok().filter(|it| it.fract() == 0.0 && *it >= 0.0)?;
                char::from_digit(number as u32, 10)?
            }
        };
        // Naming one digit settles the other.
        let named = ['0', '1'].map(|digit| self.legend.meaning(digit));
        let are_swapped = named[0] == Some(Meaning::Solid) || named[1] == Some(Meaning::Open);
        self.legend.meaning(symbol).or(match (self.kind, symbol.to_ascii_uppercase()) {
            (Cells::Matrix, '0') if are_swapped => Some(Meaning::Solid),
            (Cells::Matrix, '1') if are_swapped => Some(Meaning::Open),
            (Cells::Blocks, '#' | '█') | (Cells::Matrix, '1') => Some(Meaning::Solid),
            (Cells::Blocks, ' ' | '.') | (Cells::Matrix, '0') => Some(Meaning::Open),
            (_, letter) => Meaning::of_letter(letter),
        })
    }

    fn unknown(self, source: Source, cell: &str) -> Box<Fault> {
        let usual = match self.kind {
            Cells::Blocks => "`#` is solid, and a space or `.` open",
            Cells::Matrix => "1 is solid, and 0 open",
        };
        let symbol = cell.chars().next().filter(|it| !it.is_control()).unwrap_or('%');
        source.fault(cell, format!("{} is no cell", quote(cell))).help(format!(
            "{usual}; `S` or `A` is the start, and `E`, `G` or `B` a goal. \
             Say what it means with --legend 'solid={symbol}', 'open={symbol}', 'start={symbol}' or 'goal={symbol}'"
        ))
    }
}

/// Whether each `#` is a cell among zeros, in rows of one length, and so opens no comment of a matrix.
pub(super) fn are_zeros_and_hashes(text: &str) -> bool {
    let is_letter = |it| Meaning::of_letter(it).is_some();
    let is_title = |line: &str| has_word(line, is_letter) && !line.contains('#');
    let is_size = |line: &str| title::numbers(line).is_some_and(|it| !it.contains(&0));
    let filled = lines(text).map(str::trim).filter(|line| !line.is_empty() && !is_title(line));
    let (mut width, mut has_zero, mut has_hash) = (None, false, false);
    let is_row = |row: &str| {
        has_zero |= row.contains('0');
        has_hash |= row.contains('#');
        *width.get_or_insert(row.len()) == row.len()
            && row.chars().all(|it| "0# ,".contains(it) || is_letter(it))
    };
    filled.skip_while(|line| is_size(line)).all(is_row) && has_zero && has_hash
}

/// `B` is a goal only beside an `A`. Alone, it may as well be a box or a brick.
#[derive(Default)]
struct Lettered<'a> {
    has_a: bool,
    first_b: Option<&'a str>,
}

impl<'a> Lettered<'a> {
    fn note(&mut self, cell: &'a str, legend: &Legend) {
        match cell {
            "A" | "a" => self.has_a = true,
            "B" | "b" if legend.meaning('B').is_none() => _ = self.first_b.get_or_insert(cell),
            _ => {}
        }
    }

    fn check(&self, source: Source) -> Checked<()> {
        match self.first_b.filter(|_| !self.has_a) {
            Some(cell) => Err(source
                .fault(cell, "`B` is a goal only where `A` is the start")
                .help("say what it means, such as --legend goal=B")),
            None => Ok(()),
        }
    }
}

/// Whether a comment is a matrix's row with `#` in place of its first cell.
fn is_hidden_row(line: &str, cols: usize) -> bool {
    let Some(rest) = line.trim_start().strip_prefix('#') else { return false };
    let is_number = |cell: &str| cell.trim_start_matches('.').starts_with(['0', '1']);
    let count = entries(rest).count();
    count > 0
        && entries(rest).all(is_number)
        && (count + 1 == cols || count == cols && rest.starts_with('.'))
}

/// Two numbers alone, even such as `10 10`, are the size of a list of walls that has no entries.
fn is_size(rows: &[&str]) -> bool {
    let side = |word: &str| whole_number(word).filter(|_| !word.starts_with('0'));
    let sides: Vec<_> = rows.iter().flat_map(|row| Words::new(row)).take(3).map(side).collect();
    matches!(sides[..], [Some(rows), Some(cols)] if Shape::new(rows, cols).is_ok())
}
