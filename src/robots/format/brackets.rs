//! Lists in brackets, as PDDL has them, with `;` for a comment.
//!
//! An item is a slice of the text: a word, or a whole inner list. Inner lists are passed over by
//! counting brackets, so neither a long list nor a deep one takes any stack or memory.

use crate::text::split_line;

/// The items of one list.
pub(super) struct Items<'a>(&'a str);

impl<'a> Items<'a> {
    /// The items of the list that opens `text`. A word has none.
    pub fn of(text: &'a str) -> Self {
        Self(skip_blank(text).strip_prefix('(').unwrap_or(&text[..0]))
    }

    /// The first thing in `text` that is no comment.
    pub fn first_of(text: &'a str) -> Option<&'a str> {
        Some(split_line(skip_blank(text)).0).filter(|line| !line.is_empty())
    }

    /// Once there are no more items: the text after the list, or `None` if it is never closed.
    pub fn after_list(self) -> Option<&'a str> {
        self.0.strip_prefix(')')
    }
}

impl<'a> Iterator for Items<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        self.0 = skip_blank(self.0);
        let len = if self.0.starts_with('(') {
            list_len(self.0)?
        } else {
            self.0.find(|c| is_blank(c) || matches!(c, '(' | ')' | ';')).unwrap_or(self.0.len())
        };
        let (item, rest) = self.0.split_at(len);
        self.0 = rest;
        (len > 0).then_some(item)
    }
}

/// The first item of a list.
pub(super) fn head(list: &str) -> Option<&str> {
    Items::of(list).next()
}

/// `\x1a` ends old DOS files.
fn is_blank(symbol: char) -> bool {
    symbol.is_whitespace() || symbol == '\x1a'
}

fn skip_blank(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(is_blank);
        if !text.starts_with(';') {
            return text;
        }
        text = split_line(text).1;
    }
}

/// The length of the list that opens `text`, if it is closed.
fn list_len(text: &str) -> Option<usize> {
    let (mut depth, mut is_comment) = (0usize, false);
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            b'\n' | b'\r' => is_comment = false,
            _ if is_comment => {}
            b';' => is_comment = true,
            b'(' => depth += 1,
            b')' if depth == 1 => return Some(at + 1),
            b')' => depth -= 1,
            _ => {}
        }
    }
    None
}
