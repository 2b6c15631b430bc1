//! The library's errors in the page's own words. The page has no flags, and shows no Markdown.

use ricochet::{Error, Kind, Stop};

pub fn of_error(error: &Error) -> String {
    if let Error::Stopped(Stop::Memory) = error.cause() {
        return "this is too large for the page; the command takes more".into();
    }
    if let Error::Invalid(fault) = error.cause()
        && fault.holds() == Some(Kind::GameIds)
    {
        return "the page opens one game ID at a time; paste only the one that you want".into();
    }
    quoted(&without_flags(&error.to_string()))
}

/// Cuts the advice off at the clause that names a flag.
fn without_flags(text: &str) -> String {
    let is_flag = |&at: &usize| text[at + 2..].starts_with(char::is_lowercase);
    let Some(flag) = text.match_indices("--").map(|(at, _)| at).find(is_flag) else {
        return text.into();
    };
    let Some(end) =
        ["; ", ". ", ", or ", " ("].iter().filter_map(|gap| text[..flag].rfind(gap)).max()
    else {
        return text.into();
    };
    let kept = &text[..end];
    let is_open = kept.matches('(').count() > kept.matches(')').count();
    format!("{kept}{}", if is_open { ")" } else { "" })
}

fn quoted(text: &str) -> String {
    let mut marks = ['“', '”'].into_iter().cycle();
    text.chars()
        .filter_map(|symbol| if symbol == '`' { marks.next() } else { Some(symbol) })
        .collect()
}
