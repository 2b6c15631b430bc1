//! Checks on a file that is to be written, made before the work starts.

use std::fs::{self, OpenOptions};
use std::path::Path;

use super::exit::{Usage, cannot};

/// Which of the `known` endings the picture's name has.
pub fn check_ending<'a>(path: &Path, known: &[&'a str]) -> Result<&'a str, Usage> {
    let ending = path.extension().unwrap_or_default();
    let found = known.iter().copied().find(|known| ending.eq_ignore_ascii_case(known));
    found.ok_or_else(|| {
        Usage(format!("the picture {} must end in .{}", path.display(), known.join(" or .")))
    })
}

/// Finds out before the work whether its result can be written, and leaves no trace.
pub fn probe(path: &Path) -> anyhow::Result<()> {
    let was_there = path.symlink_metadata().is_ok();
    OpenOptions::new().append(true).create(true).open(path).map_err(cannot("write", path))?;
    Ok(if was_there { Ok(()) } else { fs::remove_file(path) }?)
}
