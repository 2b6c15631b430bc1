//! A scratch folder in which to run the command, and what it printed.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::time::{Duration, Instant};

/// Six moves, in 24 ways.
pub const PUZZLE: &str = include_str!("../../puzzles/course/puzzle1.txt");
/// From cell 0 to cell 2, through brick or the long way round through adobe.
pub const MAZE: &str = include_str!("../../mazes/tiny.txt");

pub type Row = BTreeMap<String, String>;

pub struct Sandbox(tempfile::TempDir);

impl Sandbox {
    /// It holds `puzzle.txt` and `maze.txt`.
    pub fn new() -> Self {
        let sandbox = Self(tempfile::tempdir().unwrap());
        sandbox.write("puzzle.txt", PUZZLE).write("maze.txt", MAZE);
        sandbox
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    /// Copies files of `tests/cases` in.
    pub fn with(self, names: &str) -> Self {
        for name in names.split(' ') {
            self.write(name, fs::read(project("tests/cases").join(name)).unwrap());
        }
        self
    }

    /// Writes a puzzle that no search will finish.
    pub fn write_hopeless(&self, name: &str) -> &Self {
        self.write(name, self.ok("generate puzzle --rows 40 --cols 40 --robots 12 --goals 8"))
    }

    #[cfg(unix)]
    pub fn pipe_named(&self, name: &str) -> &Self {
        assert!(Command::new("mkfifo").arg(self.path(name)).status().unwrap().success());
        self
    }

    pub fn read(&self, name: impl AsRef<Path>) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn rows(&self, name: &str) -> Vec<Row> {
        rows(&self.read(name))
    }

    /// The arguments are split at spaces, and a leading `~` stands for the project's folder.
    pub fn command(&self, arguments: &str) -> Command {
        let expanded = |word: &str| word.strip_prefix("~/").map_or(word.into(), project);
        let mut command = Command::new(binary());
        command.args(arguments.split_whitespace().map(expanded)).current_dir(self.0.path());
        command.env_remove("CLICOLOR_FORCE");
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn spawn(&self, arguments: &str) -> Child {
        self.command(arguments).spawn().unwrap()
    }

    pub fn run(&self, arguments: &str) -> Printed {
        self.spawn(arguments).into()
    }

    /// Runs with a file on standard input.
    pub fn pipe(&self, name: &str, arguments: &str) -> Printed {
        let file = fs::File::open(self.path(name)).unwrap();
        self.command(arguments).stdin(file).spawn().unwrap().into()
    }

    /// The standard output of a run that succeeds.
    #[track_caller]
    pub fn ok(&self, arguments: &str) -> String {
        self.run(arguments).exits(0).out
    }

    #[track_caller]
    pub fn json(&self, arguments: &str) -> serde_json::Value {
        serde_json::from_str(&self.ok(&format!("{arguments} --format json"))).unwrap()
    }

    /// Waits until a file that another process is writing has so many lines.
    pub fn await_lines(&self, name: &str, lines: usize) {
        let (started, text) = (Instant::now(), || fs::read(self.path(name)).unwrap_or_default());
        while text().iter().filter(|&&byte| byte == b'\n').count() < lines {
            assert!(started.elapsed() < Duration::from_secs(120), "{name} stopped growing");
            std::thread::sleep(Duration::from_millis(1));
        }
    }
}

/// The command, or the launcher that `RICOCHET` names, which runs it under an emulator.
pub fn binary() -> String {
    std::env::var("RICOCHET").unwrap_or(env!("CARGO_BIN_EXE_ricochet").into())
}

pub fn project(name: &str) -> PathBuf {
    // Cargo starts a test there. Under Wine, the folder that it was built in has another name.
    std::env::current_dir().unwrap().join(name)
}

pub fn rows(summary: &str) -> Vec<Row> {
    csv::Reader::from_reader(summary.as_bytes()).deserialize().map(Result::unwrap).collect()
}

/// Some cells of each row, joined by `|`.
pub fn cells(rows: &[Row], columns: &str) -> Vec<String> {
    let line = |row: &Row| columns.split(' ').map(|it| &*row[it]).collect::<Vec<_>>().join("|");
    rows.iter().map(line).collect()
}

#[derive(Debug)]
pub struct Printed {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl From<Child> for Printed {
    fn from(child: Child) -> Self {
        let Output { status, stdout, stderr } = child.wait_with_output().unwrap();
        let [out, err] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(!err.contains("panicked"), "{err}");
        Self { code: status.code(), out, err }
    }
}

impl Printed {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{}{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub fn prints(self, words: &str) -> Self {
        assert!(self.out.contains(words), "no `{words}` in:\n{}", self.out);
        self
    }

    #[track_caller]
    pub fn warns(self, words: &str) -> Self {
        assert!(self.err.contains(words), "no `{words}` in:\n{}", self.err);
        self
    }
}
