//! Text as people save it: decoding, lines, words, the size line, and faults that point at a word.

mod page_line;
mod size;
mod words;

use std::borrow::Cow;
use std::io::{BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::Error;
use crate::error::{Checked, Fault, Place};
pub(crate) use page_line::{PAGE_LINE, page_fields};
pub(crate) use size::{find_size, is_size_line, size_if_any};
pub(crate) use words::{Words, whole_number, without_comment};

/// Turns UTF-16 with a byte-order mark into UTF-8, drops the mark, and passes all else through.
pub(crate) fn decoded<R: Read>(reader: R) -> impl Read + use<R> {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(reader)
}

/// Bytes that are not UTF-8 are replaced: only comments and titles may hold them.
pub(crate) fn as_str(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed)
}

/// Passes each line of a text of any length to `take`, with its number.
pub(crate) fn read_lines(
    reader: impl Read,
    mut take: impl FnMut(usize, &str) -> Result<(), Error>,
) -> Result<(), Error> {
    const MAX_LINE_BYTES: usize = 16 << 20;
    let (mut reader, mut bytes, mut number) = (BufReader::new(decoded(reader)), Vec::new(), 0);
    let mut is_after_return = false;
    loop {
        let buffer = reader.fill_buf()?;
        let (end, is_last) = (memchr::memchr2(b'\n', b'\r', buffer), buffer.is_empty());
        bytes.extend(&buffer[..end.unwrap_or(buffer.len())]);
        let (ending, len) = (end.map(|end| buffer[end]), end.map_or(buffer.len(), |end| end + 1));
        reader.consume(len);
        let is_half_an_ending = is_after_return && ending == Some(b'\n') && bytes.is_empty();
        is_after_return = ending == Some(b'\r');
        if ending.is_some() && !is_half_an_ending || is_last || bytes.len() > MAX_LINE_BYTES {
            let line = as_str(&bytes);
            Source(&line).check_is_text().map_err(|fault| fault.below(number))?;
            if bytes.len() > MAX_LINE_BYTES {
                let fault =
                    Source(&line).fault(&line, "the line is longer than the limit of 16 MiB");
                return Err(fault.below(number).into());
            }
            number += 1;
            take(number, &line)?;
            bytes.clear();
        }
        if is_last {
            return Ok(());
        }
    }
}

/// Whether a spreadsheet would run this text, rather than show it.
pub(crate) fn is_formula(text: &str) -> bool {
    text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r'])
}

/// One line of a list, such as a query or a game ID, and what was read from it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Line<T> {
    /// The line's number, from 1.
    pub number: usize,
    /// What the line says, or why it could not be read.
    pub item: Result<T, Box<Fault>>,
}

impl<T> Line<T> {
    pub(crate) fn read(number: usize, line: &str, read: impl Fn(Source) -> Checked<T>) -> Self {
        Self { number, item: read(Source(line)).map_err(|fault| fault.below(number - 1)) }
    }
}

/// Splits off the first line, which may end in `\n`, `\r\n` or `\r`.
pub(crate) fn split_line(text: &str) -> (&str, &str) {
    match memchr::memchr2(b'\n', b'\r', text.as_bytes()) {
        Some(end) if text[end..].starts_with("\r\n") => (&text[..end], &text[end + 2..]),
        Some(end) => (&text[..end], &text[end + 1..]),
        None => (text, ""),
    }
}

pub(crate) fn lines(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let (line, rest) = (!text.is_empty()).then(|| split_line(text))?;
        text = rest;
        Some(line)
    })
}

/// A text that can say where any slice of it lies, so that words need not carry their positions.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a>(pub &'a str);

impl<'a> Source<'a> {
    /// How much of a long line is kept on each side of the mark, and of the mark itself.
    const CONTEXT: usize = 60;

    /// The byte at which `part`, a slice of this text, begins.
    pub fn offset(self, part: &str) -> usize {
        part.as_ptr().addr().wrapping_sub(self.0.as_ptr().addr()).min(self.0.len())
    }

    pub fn fault(self, word: &str, message: impl Into<String>) -> Box<Fault> {
        self.locate(word, Fault::new(message))
    }

    /// Points `fault` at `word`, a slice of this text.
    pub fn locate(self, word: &str, mut fault: Box<Fault>) -> Box<Fault> {
        let start = self.offset(word);
        let line_start = self.0[..start].rfind(['\n', '\r']).map_or(0, |end| end + 1);
        let line = split_line(&self.0[line_start..]).0;
        let start = start - line_start;
        let end = line.floor_char_boundary(start + word.len().min(Self::CONTEXT));
        let from = line.floor_char_boundary(start.saturating_sub(Self::CONTEXT));
        let to = line.floor_char_boundary(end + Self::CONTEXT);
        fault.place = Some(Place {
            line: lines(&self.0[..line_start]).count() + 1,
            text: line[from..to].into(),
            span: start - from..end - from,
        });
        fault
    }

    /// The same for an error, if it is a fault.
    pub fn locate_error(self, word: &str, error: Error) -> Error {
        if let Error::Invalid(fault) = error { self.locate(word, fault).into() } else { error }
    }

    /// The stretch of this text from the start of one word to the end of a later one.
    pub fn span(self, first: &'a str, last: &str) -> &'a str {
        self.0.get(self.offset(first)..self.offset(last) + last.len()).unwrap_or(first)
    }

    pub fn check_is_text(self) -> Checked<()> {
        self.0.find('\0').map_or(Ok(()), |nul| {
            Err(self
                .fault(&self.0[nul..=nul], "this is a binary file, not text")
                .help("save it as plain text: UTF-8, or UTF-16 with a byte-order mark"))
        })
    }

    /// Reads a whole number that stands for `what`.
    pub fn number(self, word: &str, what: &str) -> Checked<u64> {
        whole_number(word).ok_or_else(|| {
            self.fault(word, format!("expected {what}, a whole number, but found {}", quote(word)))
        })
    }

    /// The fault of a word that is none of the `known` ones, with the nearest as the mend.
    pub fn unknown(self, word: &str, what: &str, known: &[&str]) -> Box<Fault> {
        let typed: String = word.chars().take(Self::CONTEXT).collect::<String>().to_lowercase();
        let likeness = |known: &str| strsim::jaro_winkler(&typed, known);
        let nearest = known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
        let help = match nearest.filter(|nearest| likeness(nearest) > 0.75) {
            Some(nearest) => format!("did you mean `{nearest}`?"),
            None => format!("expected one of `{}`", known.join("`, `")),
        };
        self.fault(word, format!("unknown {what} {}", quote(word))).help(help)
    }
}

/// A user's word as it appears in a message: short, and without control characters.
pub(crate) fn quote(word: &str) -> String {
    let shown = &word[..word.floor_char_boundary(32)];
    let more = if shown.len() < word.len() { "…" } else { "" };
    format!("`{}{more}`", shown.replace(char::is_control, "\u{fffd}"))
}

/// The rest of a word that opens with `prefix`, in any letter case.
pub(crate) fn without_prefix<'a>(word: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = word.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}
