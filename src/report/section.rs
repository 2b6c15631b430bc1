//! The part of a Markdown file that lies between two markers.

use pulldown_cmark::{Event, Parser};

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
    let body = text.trim_start_matches('\u{feff}');
    let mut found = None;
    // Only the lines of an HTML block come as these events, so what stands in code is passed over.
    for (event, range) in Parser::new(body).into_offset_iter() {
        if !matches!(&event, Event::Html(line) if line.trim() == wanted) {
            continue;
        }
        let at = text.len() - body.len() + range.start;
        let start = text[..at].rfind('\n').map_or(0, |end| end + 1);
        let line = text[start..].split_inclusive('\n').next().unwrap_or(wanted);
        // A table cannot follow a marker that stands in a quotation, or after a list's bullet.
        let stands_alone = line.trim_start_matches('\u{feff}').trim() == wanted;
        if stands_alone && found.replace(start..start + line.len()).is_some() {
            let number = text[..start].lines().count() + 1;
            let twice = Fault::new(format!("line {number}: {} is there twice", quote(wanted)));
            return Err(twice.help("give each table a name of its own, for --section").into());
        }
    }
    let missing = || {
        let fault = Fault::new(format!(
            "it has no line {} outside its code, so it was left as it is",
            quote(wanted)
        ));
        fault.help("put the two markers where the table is to go, each on a line of its own").into()
    };
    found.ok_or_else(missing)
}
