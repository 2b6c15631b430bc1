//! A program's command, with the placeholders that each row fills in.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::Path;

use crate::answer::{Mapped, MazeQuestion, PuzzleQuestion};
use crate::maze::Maze;
use crate::{Error, Fault};

const FILE: &str = "{}";
const FLAGS: &str = "{flags}";
const QUERY: [&str; 4] = ["{brick}", "{adobe}", "{start}", "{end}"];

pub struct Template {
    pub words: Vec<String>,
}

/// The words for each placeholder that a row has a value for.
pub struct Values(HashMap<&'static str, Vec<OsString>>);

impl Template {
    pub fn parse(command: &str, reads_stdin: bool) -> Result<Self, Error> {
        let words = split_words(command, cfg!(windows)).ok_or_else(|| {
            Error::Usage("the command to run has a quote that is not closed".into())
        })?;
        let template = Self { words };
        if template.words.is_empty() || !reads_stdin && !template.has(FILE) {
            let hint = "the command to run needs {} for the input, as in 'python3 bfs.py {}' or \
                 './maze {} {brick} {adobe} {start} {end}', or --stdin";
            return Err(Error::Usage(hint.into()));
        }
        Ok(template)
    }

    pub fn takes_query(&self) -> bool {
        QUERY.iter().any(|placeholder| self.has(placeholder))
    }

    /// The parts of a maze's query that it is not told.
    pub fn untold(&self) -> String {
        Vec::from_iter(QUERY.into_iter().filter(|placeholder| !self.has(placeholder))).join(" ")
    }

    pub fn takes_flags(&self) -> bool {
        self.has(FLAGS)
    }

    /// The arguments. A placeholder that is a whole word may become any number of them.
    pub fn fill(&self, Values(values): &Values) -> Result<Vec<OsString>, Error> {
        if let Some(lacking) = QUERY.iter().find(|it| self.has(it) && !values.contains_key(*it)) {
            let why = match values.contains_key(QUERY[0]) {
                true => "the maze has several ends; choose one with --end",
                false => "this is no maze",
            };
            return Err(Fault::new(format!("the command has {lacking}, but {why}")).into());
        }
        let mut arguments = Vec::new();
        for word in &self.words[1..] {
            if let Some(words) = values.get(&**word) {
                arguments.extend(words.iter().cloned());
                continue;
            }
            let mut argument = OsString::new();
            for part in word.split_inclusive('}') {
                let (text, name) = part.split_at(part.rfind('{').unwrap_or(0));
                argument.push(text);
                argument.push(values.get(name).map_or(name.into(), |it| it.join(" ".as_ref())));
            }
            arguments.push(argument);
        }
        Ok(arguments)
    }

    fn has(&self, placeholder: &str) -> bool {
        self.words.iter().skip(1).any(|word| word.contains(placeholder))
    }
}

impl Values {
    pub fn of_puzzle(input: &Path, asked: &PuzzleQuestion) -> Self {
        let mut flags = Vec::new();
        flags.extend(asked.max_moves.map(|cap| format!("-max_moves {cap}")));
        flags.extend(asked.all_solutions.then(|| "-all_solutions".into()));
        flags.extend(asked.visualize.map(|mapped| match mapped {
            Mapped::Each => "-visualize".into(),
            Mapped::Robot(robot) => format!("-visualize {robot}"),
            Mapped::Any => "-visualize_accessibility".into(),
        }));
        // The course has no words for the rest, so they are this program's flags.
        let rest = PuzzleQuestion {
            max_moves: None,
            all_solutions: false,
            visualize: None,
            ..asked.clone()
        };
        let rest = rest.to_string();
        flags.extend(rest.split_whitespace().map(|word| format!("--{}", word.replace('_', "-"))));
        Self::new(input, &flags.join(" "))
    }

    pub fn of_maze(input: &Path, maze: &Maze, asked: &MazeQuestion) -> Result<Self, Error> {
        let flags = [(asked.all_solutions, "-all_solutions"), (asked.count, "--count")];
        let flags: Vec<_> = flags.iter().filter(|it| it.0).map(|it| it.1).collect();
        let (mut values, query) = (Self::new(input, &flags.join(" ")), asked.query);
        let (start, ends) = query.cells(maze)?;
        let words = [query.brick.to_string(), query.adobe.to_string(), start.to_string()];
        let words = words.into_iter().chain((ends.len() == 1).then(|| ends[0].to_string()));
        values.0.extend(QUERY.into_iter().zip(words.map(|word| vec![word.into()])));
        Ok(values)
    }

    fn new(input: &Path, flags: &str) -> Self {
        // A name must not pass for a flag.
        let is_like_flag = input.as_os_str().as_encoded_bytes().starts_with(b"-");
        let input = if is_like_flag { Path::new(".").join(input) } else { input.into() };
        let flags = flags.split_whitespace().map(OsString::from).collect();
        Self([(FILE, vec![input.into()]), (FLAGS, flags)].into())
    }
}

/// Splits as a Unix shell would, except that on Windows a backslash is part of a path and escapes nothing.
fn split_words(command: &str, keeps_backslashes: bool) -> Option<Vec<String>> {
    /// No argument can hold it.
    const STAND_IN: &str = "\0";
    if !keeps_backslashes {
        return shlex::split(command);
    }
    let words = shlex::split(&command.replace('\\', STAND_IN))?;
    Some(words.iter().map(|word| word.replace(STAND_IN, "\\")).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_of_windows_keeps_its_backslashes() {
        let words = split_words(r#"C:\tools\x.exe "D:\my files\" '\\host\a' {}"#, true).unwrap();
        assert_eq!(words, [r"C:\tools\x.exe", r"D:\my files\", r"\\host\a", "{}"]);
        assert_eq!(split_words(r"my\ solver {}", false).unwrap(), ["my solver", "{}"]);
    }
}
