//! The part of a Markdown file that lies between two markers.

use std::ops::Range;

use pulldown_cmark::{Event, Parser, Tag};

use crate::text::quote;
use crate::{Error, Fault};

/// What lies inside these elements is shown as it is written, or not at all.
const VERBATIM: [&str; 5] = ["pre", "code", "script", "style", "textarea"];

/// A line that holds only a marker.
struct Marker {
    /// With its line end.
    line: Range<usize>,
    /// Whether it continues an HTML block, such as `<details>`. That runs to the next blank line.
    is_in_html: bool,
}

/// The text with `content` in place of all that lies between the lines `<!-- NAME -->` and
/// `<!-- /NAME -->`. It is an error unless each is there once, in that order, outside code.
pub fn replace_section(text: &str, name: &str, content: &str) -> Result<String, Error> {
    let [opening, closing] = [format!("<!-- {name} -->"), format!("<!-- /{name} -->")];
    let first = marker(text, &opening)?;
    let last = marker(text, &closing)?.line;
    if last.start < first.line.end {
        return Err(
            Fault::new(format!("{} comes before {}", quote(&closing), quote(&opening))).into()
        );
    }
    let first_line = text[first.line.clone()].trim_start_matches('\u{feff}');
    let line_end = if first_line.ends_with("\r\n") { "\r\n" } else { "\n" };
    // In a list, the table is indented as its marker is. After a blank line in HTML, that would make it code.
    let indent =
        if first.is_in_html { "" } else { &first_line[..first_line.find('<').unwrap_or(0)] };
    let lines = first.is_in_html.then_some("").into_iter().chain(content.lines());
    let lines: String =
        lines.map(|line| format!("{}{line_end}", format!("{indent}{line}").trim_end())).collect();
    Ok([&text[..first.line.end], &lines, indent, text[last.start..].trim_start()].concat())
}

fn marker(text: &str, wanted: &str) -> Result<Marker, Error> {
    let body = text.trim_start_matches('\u{feff}');
    let (mut found, mut is_first_of_block, mut verbatim) = (None, false, Verbatim::default());
    // Only HTML comes as these events, so what stands in Markdown's own code is passed over.
    for (event, range) in Parser::new(body).into_offset_iter() {
        let html = match event {
            Event::Html(html) | Event::InlineHtml(html) => html,
            Event::Text(_) => continue,
            other => {
                is_first_of_block = other == Event::Start(Tag::HtmlBlock);
                continue;
            }
        };
        let is_in_html = !std::mem::take(&mut is_first_of_block);
        if html.trim() != wanted || verbatim.closing.is_some() {
            verbatim.pass(&html.to_lowercase());
            continue;
        }
        let at = text.len() - body.len() + range.start;
        let start = text[..at].rfind('\n').map_or(0, |end| end + 1);
        let line = text[start..].split_inclusive('\n').next().unwrap_or(wanted);
        // A table cannot follow a marker that stands in a quotation, or after a list's bullet.
        let stands_alone = line.trim_start_matches('\u{feff}').trim() == wanted;
        let marker = Marker { line: start..start + line.len(), is_in_html };
        if stands_alone && found.replace(marker).is_some() {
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

/// Follows HTML into a comment or a [`VERBATIM`] element, and out again.
#[derive(Default)]
struct Verbatim {
    /// What ends the one that is open.
    closing: Option<String>,
}

impl Verbatim {
    fn pass(&mut self, html: &str) {
        for (at, _) in html.match_indices(['<', '-']) {
            let rest = &html[at..];
            let name = rest[1..].split(|it: char| !it.is_alphanumeric()).next().unwrap_or_default();
            self.closing = match self.closing.take() {
                Some(closing) => Some(closing).filter(|closing| !rest.starts_with(closing)),
                None if rest.starts_with("<!--") => Some("-->".into()),
                None => {
                    (rest.starts_with('<') && VERBATIM.contains(&name)).then(|| format!("</{name}"))
                }
            };
        }
    }
}
