//! Tables and lists in Markdown, in which users' text stays text.

use std::io::{self, Write};

use crate::units::printable;

/// A list shows no more than this many lines.
const MOST_LINES: usize = 50;

pub struct Table {
    /// Each column's title. The first `text_columns` are aligned left, and the others right.
    pub titles: Vec<&'static str>,
    pub text_columns: usize,
    pub lines: Vec<Vec<String>>,
    pub totals: Vec<Vec<String>>,
}

impl Table {
    /// A column with nothing in it is left out.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let is_used = |&column: &usize| self.lines.iter().any(|line| !line[column].is_empty());
        let columns: Vec<_> = (0..self.titles.len()).filter(is_used).collect();
        let mut write = |cell: &dyn Fn(usize) -> String| {
            let cells: Vec<_> = columns.iter().map(|&column| cell(column)).collect();
            writeln!(out, "| {} |", cells.join(" | "))
        };
        write(&|column| self.titles[column].into())?;
        write(&|column| if column < self.text_columns { "---" } else { "--:" }.into())?;
        self.lines.iter().try_for_each(|line| write(&|column| escape(&line[column])))?;
        let bold = |cell: &str| if cell.is_empty() { String::new() } else { format!("**{cell}**") };
        self.totals.iter().try_for_each(|total| write(&|column| bold(&total[column])))
    }
}

pub fn write_list(title: &str, lines: &[String], out: &mut dyn Write) -> io::Result<()> {
    if !lines.is_empty() {
        writeln!(out, "\n**{title}** ({}):\n", lines.len())?;
    }
    lines.iter().take(MOST_LINES).try_for_each(|line| writeln!(out, "- {}", escape(line)))?;
    match lines.len().saturating_sub(MOST_LINES) {
        0 => Ok(()),
        more => writeln!(out, "- and {more} more"),
    }
}

pub fn escape(text: &str) -> String {
    let (text, mut escaped) = (printable(text), String::new());
    for (at, symbol) in text.char_indices() {
        // An underscore inside a word is no emphasis.
        let is_inner = || {
            text[..at].ends_with(char::is_alphanumeric)
                && text[at + 1..].starts_with(char::is_alphanumeric)
        };
        match symbol {
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '&' => escaped.push_str("&amp;"),
            '_' if is_inner() => escaped.push(symbol),
            '\\' | '|' | '`' | '*' | '_' | '[' | ']' | '~' | '$' => escaped.extend(['\\', symbol]),
            '#' if at == 0 => escaped.push_str("\\#"),
            _ => escaped.push(symbol),
        }
    }
    escaped
}
