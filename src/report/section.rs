//! The part of a Markdown file that lies between two markers.

use crate::text::quote;
use crate::{Error, Fault};

/// The text with `content` in place of all that lies between the lines `<!-- NAME -->` and
/// `<!-- /NAME -->`. It is an error unless each is there once, in that order, outside code blocks.
pub fn replace_section(text: &str, name: &str, content: &str) -> Result<String, Error> {
    let [opening, closing] = [format!("<!-- {name} -->"), format!("<!-- /{name} -->")];
    let first = marker(text, &opening)?;
    let last = marker(text, &closing)?;
    if last.start < first.end {
        return Err(
            Fault::new(format!("{} comes before {}", quote(&closing), quote(&opening))).into()
        );
    }
    let line_end = if text[first.clone()].ends_with("\r\n") { "\r\n" } else { "\n" };
    Ok([&text[..first.end], &content.replace('\n', line_end), &text[last.start..]].concat())
}

/// Where the line is that holds only `wanted`, with its line end.
fn marker(text: &str, wanted: &str) -> Result<std::ops::Range<usize>, Error> {
    let mut found = None;
    let mut start = 0;
    let mut is_code = false;
    for (number, line) in (1..).zip(text.split_inclusive('\n')) {
        let words = line.trim_start_matches('\u{feff}').trim();
        is_code ^= words.starts_with("```") || words.starts_with("~~~");
        let is_marker = words == wanted && !is_code && !line.starts_with("    ");
        if is_marker && found.replace(start..start + line.len()).is_some() {
            let twice = Fault::new(format!("line {number}: {} is there twice", quote(wanted)));
            return Err(twice.help("give each table a name of its own, for --section").into());
        }
        start += line.len();
    }
    let missing = || {
        let fault =
            Fault::new(format!("it has no line {}, so it was left as it is", quote(wanted)));
        fault.help("put the two markers where the table is to go, each on a line of its own").into()
    };
    found.ok_or_else(missing)
}
