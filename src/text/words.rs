//! Splits text into words, whatever separates them: spaces, tabs, commas, semicolons or quotes.
//!
//! A comma between two digits is a decimal comma where something else plainly does the separating:
//! inside quotes, or on a line with tabs or semicolons between its words. `#` starts a comment.

use super::split_line;

#[derive(Clone)]
pub(crate) struct Words<'a> {
    /// What is left of the current line.
    line: &'a str,
    later_lines: &'a str,
    /// Found out at the first comma of a line that needs it.
    decimal_commas: Option<bool>,
    whole_line: &'a str,
}

impl<'a> Words<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { line: &text[..0], later_lines: text, decimal_commas: None, whole_line: "" }
    }

    pub fn peek(&self) -> Option<&'a str> {
        self.clone().next()
    }

    fn next_on_line(&mut self) -> Option<&'a str> {
        let line = self.line;
        let start = line.find(|c| !is_separator(c))?;
        let quoted = line[..start].ends_with('"');
        let bytes = line.as_bytes();
        let digit_at = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_digit);
        let mut end = start;
        loop {
            end += line[end..].find(|c| c == '#' || is_separator(c)).unwrap_or(line.len() - end);
            let inner_comma = end > start && line[end..].starts_with(',');
            if !(inner_comma && digit_at(end - 1) && digit_at(end + 1)) {
                break;
            }
            let after = line[end + 1..].trim_start_matches(|c: char| c.is_ascii_digit());
            if !(quoted && after.starts_with('"') || self.has_decimal_commas()) {
                break;
            }
            end += 1;
        }
        self.line = &line[end..];
        (end > start).then(|| &line[start..end])
    }

    fn has_decimal_commas(&mut self) -> bool {
        *self.decimal_commas.get_or_insert_with(|| {
            let data = without_comment(self.whole_line);
            data.trim_matches(is_separator).contains([';', '\t'])
        })
    }
}

impl<'a> Iterator for Words<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        loop {
            if let Some(word) = self.next_on_line() {
                return Some(word);
            }
            if self.later_lines.is_empty() {
                return None;
            }
            (self.line, self.later_lines) = split_line(self.later_lines);
            (self.whole_line, self.decimal_commas) = (self.line, None);
        }
    }
}

pub(crate) fn without_comment(line: &str) -> &str {
    line.split('#').next().unwrap_or(line)
}

/// `\x1a` ends old DOS files, and a byte-order mark stays behind where files were joined.
#[inline]
fn is_separator(c: char) -> bool {
    // Nearly every character is a letter or a digit, and none of that range but this one separates.
    if ('-'..='z').contains(&c) {
        return c == ';';
    }
    matches!(c, ',' | ';' | '"' | '“' | '”' | '„' | '\x1a' | '\u{feff}') || c.is_whitespace()
}

/// Reads digits, with the `.0` that spreadsheets add. A number too large for `u64` saturates.
pub(crate) fn whole_number(word: &str) -> Option<u64> {
    let digits = word.bytes().take_while(u8::is_ascii_digit).count();
    let (whole, rest) = word.as_bytes().split_at(digits);
    let is_whole = match rest {
        [] => true,
        [b'.' | b',', zeros @ ..] => zeros.len() != 3 && zeros.iter().all(|&zero| zero == b'0'),
        _ => false,
    };
    let add = |sum: u64, digit: &u8| sum.saturating_mul(10).saturating_add((digit - b'0').into());
    (digits > 0 && is_whole).then(|| whole.iter().fold(0, add))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(text: &str) -> Vec<&str> {
        Words::new(text).collect()
    }

    #[test]
    fn a_comma_is_decimal_only_where_something_else_separates() {
        assert_eq!(words("wall,2,3,5"), ["wall", "2", "3", "5"]);
        assert_eq!(words("wall;2;3,5"), ["wall", "2", "3,5"]);
        assert_eq!(words("wall\t2\t3,5"), ["wall", "2", "3,5"]);
        assert_eq!(words("\"wall\",\"2\",\"3,5\""), ["wall", "2", "3,5"]);
        assert_eq!(words("\t2,3;  # a; b"), ["2", "3"]);
    }

    #[test]
    fn comments_and_every_line_end_are_passed_over() {
        assert_eq!(words("a#b\rc # d\r\n\n e"), ["a", "c", "e"]);
    }

    #[test]
    fn three_zeros_may_be_thousands_so_they_are_no_fraction() {
        assert_eq!(whole_number("12.0"), Some(12));
        assert_eq!(whole_number("12,000"), None);
    }
}
