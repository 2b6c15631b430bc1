//! Paths as a table shows them: without the folders that all of them share, in a natural order.

use std::cmp::Ordering;

const SEPARATORS: [char; 2] = ['/', '\\'];

/// The folder that all the paths so far lie in, with its last separator.
#[derive(Clone, Debug, Default)]
pub(super) struct Prefix {
    shared: Option<String>,
    /// Whether a file lies right in that folder.
    has_own_file: bool,
}

impl Prefix {
    pub fn add(&mut self, path: &str) {
        let own = folder_of(path);
        let shared = self.shared.get_or_insert_with(|| own.into());
        while !own.starts_with(&**shared) {
            shared.truncate(parent_of(shared).len());
            self.has_own_file = false;
        }
        self.has_own_file |= own == shared;
    }

    pub fn file<'a>(&self, path: &'a str) -> &'a str {
        &path[self.shared().len()..]
    }

    /// The path's folder. The shared one keeps its name if it has files of its own.
    pub fn folder<'a>(&self, path: &'a str) -> &'a str {
        let cut = if self.has_own_file { parent_of(self.shared()) } else { self.shared() };
        let folder = folder_of(path)[cut.len()..].trim_end_matches(SEPARATORS);
        if folder.is_empty() { "." } else { folder.strip_prefix("./").unwrap_or(folder) }
    }

    fn shared(&self) -> &str {
        self.shared.as_deref().unwrap_or_default()
    }
}

fn folder_of(path: &str) -> &str {
    &path[..path.rfind(SEPARATORS).map_or(0, |at| at + 1)]
}

/// Of a folder with its last separator.
fn parent_of(folder: &str) -> &str {
    folder_of(&folder[..folder.len().saturating_sub(1)])
}

/// An order in which `8x8` comes before `16x16`, and `0.02` before `0.1`.
pub(super) fn natural(a: &str, b: &str) -> Ordering {
    fn parts(text: &str) -> impl Iterator<Item = (usize, &[u8])> {
        let runs = text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
        let mut is_fraction = false;
        runs.map(move |run| {
            // A longer whole number is a greater one. Decimals are compared digit by digit.
            let rank = match run[0].is_ascii_digit() {
                true if is_fraction => 0,
                true => run.len(),
                false => usize::MAX,
            };
            is_fraction = run == b".";
            (rank, run)
        })
    }
    parts(a).cmp(parts(b))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_sort_by_value() {
        let sorted = ["0.005", "0.02", "0.15", "0.2", "2", "8×8", "16×16", "none"];
        assert!(sorted.is_sorted_by(|a, b| natural(a, b).is_lt()));
    }

    #[test]
    fn only_whole_folders_are_cut() {
        let mut prefix = Prefix::default();
        ["/a/boards/x", "/a/board/y"].into_iter().for_each(|path| prefix.add(path));
        assert_eq!(
            [prefix.file("/a/boards/x"), prefix.folder("/a/board/y")],
            ["boards/x", "board"]
        );
        prefix.add("/a/z");
        assert_eq!([prefix.folder("/a/z"), prefix.folder("/a/board/y")], ["a", "a/board"]);
    }
}
