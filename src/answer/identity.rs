//! What makes two answers the same row, and the one rule that merges them.

use std::path::{MAIN_SEPARATOR, PathBuf};
use std::sync::LazyLock;

use super::origin::path_in_cell;
use super::{Answer, Mode, Number, Question, Status};

/// The `solver` of this program's rows.
pub(crate) const OWN_NAME: &str = "ricochet";

/// What the release that wrote a row may have got wrong.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "batch", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Doubts {
    /// The question does not say whether a deal had its barriers.
    pub barriers: bool,
    /// A `# page:` line, a missing goal, and the turning rule among barriers.
    pub rules: bool,
    /// The cells and the ends of a maze that is a drawing or a picture.
    pub drawing: bool,
}

/// The file, however its path was spelt, the whole question, and the solver.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key {
    pub(crate) file: Box<str>,
    pub(crate) question: Box<str>,
    /// Empty for whichever solver.
    pub(crate) solver: Box<str>,
}

impl Key {
    /// The key of a question about a file, whose path starts from the current folder.
    pub fn new(file: &str, question: &Question) -> Self {
        Self { file: file_key(file), question: question.to_string().into(), solver: Box::default() }
    }

    /// The same without the file's folder, to match a table that was made somewhere else.
    #[must_use]
    pub fn by_name(self) -> Self {
        Self { file: self.file.rsplit(['/', '\\']).next().unwrap_or_default().into(), ..self }
    }
}

/// One spelling for all the ways to write a path: `./a//b`, `c/../a/b`, or in full.
pub(crate) fn file_key(cell: &str) -> Box<str> {
    static HERE: LazyLock<PathBuf> = LazyLock::new(|| std::env::current_dir().unwrap_or_default());
    let path = path_clean::clean(HERE.join(path_in_cell(cell)));
    path.strip_prefix(&*HERE).unwrap_or(&path).to_string_lossy().replace(MAIN_SEPARATOR, "/").into()
}

/// The file name of a command's program.
pub(crate) fn program_name(command: &str) -> &str {
    let command = command.trim_start();
    let path = match command.strip_prefix(['"', '\'']) {
        Some(quoted) => quoted.split(['"', '\'']).next(),
        None => command.split_whitespace().next(),
    };
    path.and_then(|path| path.rsplit(['/', '\\']).next()).unwrap_or(command)
}

impl Answer {
    /// What rows are matched by. A solver that has been given a name is the same whatever its command.
    pub(crate) fn key(&self) -> Key {
        let is_named = self.query.program().is_some_and(|it| *self.solver != *program_name(it));
        let question = if is_named { self.query.without_program() } else { &self.query };
        Key { solver: self.solver.clone(), ..Key::new(&self.file, question) }
    }

    /// Whether a summary has one row for the two. It has a row for each number of threads that has been
    /// timed one at a time.
    pub(crate) fn is_same_row(&self, other: &Self) -> bool {
        let is_timed = [self.mode, other.mode].contains(&Some(Mode::OneAtATime));
        let threads = self.threads.zip(other.threads).filter(|_| is_timed);
        threads.is_none_or(|(own, other)| own == other) && self.key() == other.key()
    }

    /// Whether the two are known to be about different versions of their file.
    pub fn has_other_input(&self, other: &Self) -> bool {
        self.input_hash.zip(other.input_hash).is_some_and(|(own, other)| own != other)
    }

    /// Merges this with a `later` answer of the same [`Key`].
    ///
    /// If the input or the program has changed, the later one stands. Otherwise the more settled one does, with the
    /// tighter of each bound. Of two proofs that agree, the first stands, with its time. The user's own
    /// cells of both are kept.
    #[must_use]
    pub fn merge(mut self, mut later: Self) -> Self {
        self.user_cells.merge(std::mem::take(&mut later.user_cells));
        let user_cells = std::mem::take(&mut self.user_cells);
        Self { user_cells, ..self.more_settled(later) }
    }

    fn more_settled(self, later: Self) -> Self {
        let has_changed = self.has_other_input(&later)
            || self.program_hash != later.program_hash
            || self.query.program() != later.query.program();
        if has_changed || self.is_damaged() && later.status != Status::Error {
            return later;
        }
        let rank = |status| if status == Status::MemoryLimit { Status::TimeLimit } else { status };
        let stands = match (self.status.is_proven(), later.status.is_proven()) {
            (true, true) => {
                self.status <= later.status && !self.claim().contradicts(&later.claim())
            }
            // A program's verdict stays until another run of it has ended.
            _ if matches!(later.status, Status::Interrupted | Status::Skipped) => {
                self.status < later.status || self.status == Status::Error && self.seconds.is_some()
            }
            _ => rank(self.status) < rank(later.status),
        };
        let (mut kept, other) = if stands { (self, later) } else { (later, self) };
        let is_trusted = other.doubts == Doubts::default() || other.doubts == kept.doubts;
        if kept.status.stop().is_some() && other.status != Status::Error && is_trusted {
            kept.tighten(other);
        }
        kept
    }

    fn tighten(&mut self, other: Self) {
        let amount = |bound: &Option<Number>| bound.as_ref().and_then(Number::millionths);
        if amount(&other.lower_bound) > amount(&self.lower_bound) {
            self.lower_bound = other.lower_bound;
        }
        let own = amount(&self.upper_bound).unwrap_or(u128::MAX);
        if amount(&other.upper_bound).is_some_and(|upper| upper < own) {
            (self.upper_bound, self.solution) = (other.upper_bound, other.solution);
        }
        self.solutions = self.solutions.take().or(other.solutions);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn answer(cells: &str) -> Answer {
        let mut answer = Answer::default();
        let pairs = cells.split(' ').filter_map(|cell| cell.split_once('='));
        pairs.for_each(|(column, text)| answer.set_cell(column, text).unwrap());
        answer
    }

    #[test]
    fn the_more_settled_answer_stands_and_bounds_only_tighten() {
        let solved = answer("status=solved cost=2 solution=AS input_hash=a:1");
        let early = answer("status=time_limit lower_bound=1 upper_bound=3 solution=AN");
        let late = answer("status=memory_limit lower_bound=2 upper_bound=9 solution=AE");
        for other in [&early, &late, &answer("status=error")] {
            assert_eq!(solved.clone().merge(other.clone()), solved);
            assert_eq!(other.clone().merge(solved.clone()), solved);
        }
        let merged = answer("status=memory_limit lower_bound=2 upper_bound=3 solution=AN");
        assert_eq!(early.merge(late), merged);
        let edited = answer("status=time_limit lower_bound=1 input_hash=a:2");
        assert_eq!(solved.merge(edited.clone()), edited);
    }
}
