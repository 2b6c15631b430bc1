//! Patterns such as `puzzles\*.txt`, which the shells of Windows leave to the program.

use std::path::{Path, PathBuf};

/// Whether it has a wildcard, and is no file's own name.
pub fn is_pattern(path: &Path) -> bool {
    path.to_str().is_some_and(|text| text.contains(['*', '?'])) && !path.exists()
}

/// The paths with the matches in place of each pattern. One without a match stays, to be reported
/// as missing.
pub fn expanded(paths: &[PathBuf]) -> Vec<PathBuf> {
    let options = glob::MatchOptions {
        case_sensitive: !cfg!(windows),
        require_literal_separator: true,
        require_literal_leading_dot: true,
    };
    let mut expanded = Vec::new();
    for path in paths {
        let before = expanded.len();
        if is_pattern(path)
            && let Ok(matches) = glob::glob_with(&path.to_string_lossy(), options)
        {
            // A folder that cannot be read stays too.
            expanded.extend(matches.map(|it| it.unwrap_or_else(|error| error.path().into())));
        }
        if expanded.len() == before {
            expanded.push(path.clone());
        }
    }
    expanded
}
