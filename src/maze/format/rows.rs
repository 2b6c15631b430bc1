//! Splits the text of a maze into rows, and a row into cells.

use crate::error::Checked;
use crate::text::{Source, lines, without_comment};

const OPENING: [char; 3] = ['[', '(', '{'];
const CLOSING: [char; 3] = [']', ')', '}'];
/// What may stand between the blocks of a row.
const GAPS: [char; 4] = [' ', ',', ';', '\t'];

/// The cells of a matrix's row, each as its text. `#` starts a comment.
pub(super) fn entries(row: &str) -> impl Iterator<Item = &str> {
    let is_gap = |c: char| c.is_whitespace() || ",;\"'[]{}()\x1a".contains(c);
    let words = lines(row).flat_map(move |line| without_comment(line).split(is_gap));
    words.flat_map(|word| {
        // NumPy writes `1.000000000000000000e+00`. Any other word has a cell for each character.
        let is_real = word.contains('.');
        word.split_inclusive(move |_| !is_real)
    })
}

/// The cells of a row of blocks, which are `step` characters apart.
pub(super) fn blocks(row: &str, step: usize) -> impl Iterator<Item = &str> {
    row.trim_end().split_inclusive(|_| true).step_by(step)
}

/// The rows without the spaces and tabs that open them all.
pub(super) fn without_margin<'a>(rows: &[&'a str]) -> Vec<&'a str> {
    let indent = |row: &&str| row.find(|symbol| !matches!(symbol, ' ' | '\t'));
    let margin = rows.iter().filter_map(indent).min().unwrap_or(0);
    rows.iter().map(|row| &row[margin.min(row.len())..]).collect()
}

/// The line without what stands before a list, such as `maze = ` or `np.array`.
pub(super) fn from_list(line: &str) -> &str {
    let is_name = |c: char| c.is_alphabetic() || " \t=._:\"".contains(c);
    let rest = line.trim_start_matches(is_name);
    let is_list =
        rest.starts_with(OPENING) && entries(rest).all(|it| !it.contains(char::is_alphabetic));
    let name = &line[..line.len() - rest.len()];
    if is_list && (name.contains(['=', ':']) || !name.ends_with(' ')) { rest } else { line }
}

/// The innermost lists of a nested list, on however many lines. `None` if there are fewer than two,
/// and so the lines are the rows.
pub(super) fn inner_lists<'a>(source: Source, text: &'a str) -> Checked<Option<Vec<&'a str>>> {
    let mut rows = Vec::new();
    // Where each open bracket is, and whether the last one has no list inside it so far.
    let mut open: Vec<usize> = Vec::new();
    let mut is_innermost = false;
    let mut outside = Vec::new();
    let mut last_end = 0;
    for line in lines(text) {
        let line_start = Source(text).offset(line);
        for (at, symbol) in
            without_comment(line).char_indices().map(|(at, it)| (line_start + at, it))
        {
            if OPENING.contains(&symbol) {
                open.push(at);
                is_innermost = true;
            } else if let Some(kind) = CLOSING.iter().position(|&closing| closing == symbol) {
                let Some(start) = open.pop().filter(|&it| text[it..].starts_with(OPENING[kind]))
                else {
                    return Err(
                        source.fault(&text[at..=at], "this bracket closes none that is open")
                    );
                };
                if std::mem::take(&mut is_innermost) {
                    rows.push(&text[start..=at]);
                    outside.extend(entries(&text[last_end..start]).next());
                    last_end = at;
                }
            }
        }
        let comment = &line[without_comment(line).len()..];
        if !open.is_empty() && hides_cells(comment) {
            return Err(source
                .fault(&comment[..1], "this `#` hides cells of the list")
                .help("remove it, or put a space after it to make the rest a comment"));
        }
    }
    outside.extend(entries(&text[last_end..]).next());
    match (open.last(), outside.first()) {
        (Some(&start), _) => {
            Err(source.fault(&text[start..=start], "this bracket is never closed"))
        }
        (_, Some(stray)) if !rows.is_empty() => {
            Err(source.fault(stray, "this is in no row of the list"))
        }
        _ => Ok((rows.len() > 1).then_some(rows)),
    }
}

/// How far apart the cells of these rows of blocks are: 2 if there is a gap after each, or else 1.
pub(super) fn block_step(source: Source, rows: &[&str], has_open_symbol: bool) -> Checked<usize> {
    /// With fewer gaps than this, one that is filled says nothing.
    const LEAST_GAPS: usize = 4;
    let gaps = || rows.iter().flat_map(|row| blocks(row, 1).skip(1).step_by(2));
    let width = rows.iter().map(|row| blocks(row, 2).count()).max().unwrap_or(0);
    let drawn = rows.iter().flat_map(|row| blocks(row, 2)).filter(|&cell| cell != " ").count();
    // `S #` could as well be three cells, and where nearly all is blank the gaps say nothing.
    if rows.len() < 2
        || width < 2
        || width == 2 && !has_open_symbol
        || 8 * drawn < rows.len() * width
    {
        return Ok(1);
    }
    let mut filled = gaps().filter(|gap| !gap.starts_with(GAPS));
    match (filled.next(), filled.next()) {
        (None, _) => Ok(2),
        (Some(only), None) if gaps().count() >= LEAST_GAPS => Err(source
            .fault(only, "this stands where every other row has a gap between its cells")
            .help("put a space between all the cells, or write the open cells as `.`")),
        _ => Ok(1),
    }
}

/// Whether a comment may be a slip, since cells of a list follow right on its `#`.
fn hides_cells(comment: &str) -> bool {
    comment.strip_prefix('#').is_some_and(|rest| {
        let is_digits = entries(rest).all(|cell| cell.starts_with(|c: char| c.is_ascii_digit()));
        is_digits && rest.contains(CLOSING) && !rest.starts_with(' ')
    })
}
