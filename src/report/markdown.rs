//! Tables and lists in Markdown, in which users' text stays text.

use std::collections::HashSet;

use super::paths::natural;
use crate::Error;
use crate::text::quote;
use crate::units::{count, printable};

/// A list shows no more than this many lines.
const MOST_LINES: usize = 50;
/// The summary's names for some of the columns, which may be given in their place.
const OTHER_NAMES: [(&str, &str); 5] = [
    ("file", "input"),
    ("cost", "answer"),
    ("moves", "answer"),
    ("status", "answer"),
    ("seconds", "time"),
];

#[derive(Default)]
pub struct Table {
    /// Each column's title. The first `text_columns` are aligned left, and the others right.
    pub titles: Vec<String>,
    pub text_columns: usize,
    /// In a grid, `time` stands for all the columns from this one on.
    pub first_time_column: Option<usize>,
    pub lines: Vec<Vec<String>>,
    pub totals: Vec<Vec<String>>,
    /// The line and the column of each cell that is to stand out.
    pub best: HashSet<(usize, usize)>,
}

impl Table {
    /// Writes the `wanted` columns, or if there are none, each that has something in it.
    pub fn write(&self, wanted: &[String], text: &mut String) -> Result<(), Error> {
        let mut columns = Vec::new();
        for name in wanted {
            columns.extend(self.columns(name)?);
        }
        if columns.is_empty() {
            let is_used = |&column: &usize| self.lines.iter().any(|line| !line[column].is_empty());
            columns.extend((0..self.titles.len()).filter(is_used));
        }
        let mut write = |cell: &dyn Fn(usize) -> String| {
            let cells: Vec<_> = columns.iter().map(|&column| cell(column)).collect();
            *text += &format!("| {} |\n", cells.join(" | "));
        };
        write(&|column| escape(&self.titles[column]));
        write(&|column| if column < self.text_columns { "---" } else { "--:" }.into());
        let bold = |cell: &str| if cell.is_empty() { String::new() } else { format!("**{cell}**") };
        for (number, line) in self.lines.iter().enumerate() {
            write(&|column| match self.best.contains(&(number, column)) {
                true => bold(&escape(&line[column])),
                false => escape(&line[column]),
            });
        }
        for total in &self.totals {
            write(&|column| bold(&escape(&total[column])));
        }
        Ok(())
    }

    fn columns(&self, name: &str) -> Result<std::ops::Range<usize>, Error> {
        let bare =
            |text: &str| text.trim().to_lowercase().replace([' ', '_'], "-").replace('\'', "");
        let names: Vec<_> = self.titles.iter().map(|title| bare(title)).collect();
        let given = bare(name);
        let other = OTHER_NAMES.iter().find(|other| other.0 == given).map(|other| other.1);
        let named = |wanted: &str| {
            // A grid's first title names both keys, and one of threads has that word after its number.
            let is_wanted =
                |name: &String| name == wanted || name.split('-').next() == Some(wanted);
            let times =
                self.first_time_column.filter(|_| wanted == "time").map(|it| it..names.len());
            let exact = names.iter().position(|name| name == wanted);
            let place = exact
                .or(names.iter().position(is_wanted).filter(|_| self.first_time_column.is_some()));
            place.map(|place| place..place + 1).or(times)
        };
        named(&given).or_else(|| named(other?)).ok_or_else(|| {
            Error::Usage(format!(
                "this table has no column {}; it has {}",
                quote(name),
                names.join(", ")
            ))
        })
    }
}

/// The first lines of a list in their natural order, and the number of them all.
#[derive(Debug, Default)]
pub struct List {
    pub first: Vec<String>,
    pub count: u64,
}

impl List {
    pub fn push(&mut self, line: String) {
        self.count += 1;
        let place = self.first.partition_point(|known| natural(known, &line).is_le());
        self.first.insert(place, line);
        self.first.truncate(MOST_LINES);
    }

    pub fn write(&self, title: &str, text: &mut String) {
        if self.count > 0 {
            *text += &format!("\n**{title}** ({}):\n\n", count(self.count));
        }
        for line in &self.first {
            *text += &format!("- {}\n", escape(line));
        }
        if self.count > MOST_LINES as u64 {
            *text += &format!("- and {} more\n", count(self.count - MOST_LINES as u64));
        }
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
