//! The comment in which the page saves what the formats have no entry for, such as
//! `# page: turn=1&moves=RS+GE` or `# page: brick=7&adobe=0.5`. It is part of the puzzle or the maze.

use percent_encoding::percent_decode_str;

use super::Source;
use crate::error::Checked;

pub(crate) const PAGE_LINE: &str = "# page:";

/// The values of the fields that have these `names`, if the line is that comment. Any other field is
/// a fault, since it might have changed the answer.
pub(crate) fn page_fields<const N: usize>(
    source: Source,
    line: &str,
    names: [&str; N],
) -> Checked<Option<[Option<String>; N]>> {
    // A note such as `# page: 12` has no field.
    let Some(fields) = line.trim().strip_prefix(PAGE_LINE).filter(|it| it.contains('=')) else {
        return Ok(None);
    };
    let mut values = [const { None }; N];
    for field in fields.trim().split('&') {
        let (name, value) = field.split_once('=').unwrap_or((field, ""));
        let index = names.iter().position(|&known| known == name);
        let index = index.ok_or_else(|| source.unknown(name, "field", &names))?;
        values[index] =
            Some(percent_decode_str(&value.replace('+', " ")).decode_utf8_lossy().into());
    }
    Ok(Some(values))
}
