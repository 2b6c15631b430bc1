//! Runs another program on an input, and times its whole process.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use super::family::Family;
use crate::answer::{Fingerprint, Fingerprinted};
use crate::hardware::{Usage, wait_for};
use crate::limits::Budget;
use crate::{Error, Limits, Stop};

const PLACEHOLDER: &str = "{}";
/// Its output waits in a temporary file, so a program that never stops printing has to be ended.
const MOST_OUTPUT_BYTES: u64 = 4 << 30;
/// The first checks come sooner, so that a quick program's memory is seen too.
const FIRST_CHECK: Duration = Duration::from_micros(250);
const TIME_BETWEEN_CHECKS: Duration = Duration::from_millis(10);

pub struct Program {
    words: Vec<String>,
    reads_stdin: bool,
    /// Of every file that the command names.
    pub fingerprint: Fingerprint,
}

pub struct Finished {
    pub time: Duration,
    /// How it ended, or the limit that ended it.
    pub status: Result<ExitStatus, Stop>,
    pub usage: Usage,
    pub output: File,
    errors: File,
}

impl Program {
    pub fn parse(command: &str, reads_stdin: bool) -> Result<Self, Error> {
        let words = split_words(command, cfg!(windows)).ok_or_else(|| {
            Error::Usage("the command to run has a quote that is not closed".into())
        })?;
        if words.is_empty()
            || !reads_stdin && !words[1..].iter().any(|word| word.contains(PLACEHOLDER))
        {
            let hint =
                "the command to run needs {} for the input, as in 'python3 bfs.py {}', or --stdin";
            return Err(Error::Usage(hint.into()));
        }
        let mut hasher = Fingerprinted::new(io::sink());
        for mut file in named_files(&words).filter_map(|path| File::open(path).ok()) {
            io::copy(&mut file, &mut hasher)?;
        }
        Ok(Self { words, reads_stdin, fingerprint: hasher.fingerprint() })
    }

    /// Waits for it to end, or for a limit. None of its children outlives the call.
    pub fn run(&self, input: &Path, limits: &Limits) -> io::Result<Finished> {
        let mut output = tempfile::tempfile()?;
        let errors = tempfile::tempfile()?;
        let mut command = Command::new(&self.words[0]);
        command.args(self.words[1..].iter().map(|word| with_input(word, input)));
        command.stdin(if self.reads_stdin { File::open(input)?.into() } else { Stdio::null() });
        command.stdout(output.try_clone()?).stderr(errors.try_clone()?);

        let mut family = Family::new();
        let budget = Budget::start(limits);
        let mut charge = budget.no_charge();
        let mut peak_bytes = 0;
        let started = Instant::now();
        let cannot_run = |error| io::Error::other(format!("cannot run {}: {error}", self.words[0]));
        let child = family.spawn(&mut command).map_err(cannot_run)?;
        let (status, ended, mut usage) = wait(child, &mut family, |bytes| {
            if output.metadata()?.len() + errors.metadata()?.len() > MOST_OUTPUT_BYTES {
                return Err(io::Error::other("the program printed over 4 GiB"));
            }
            peak_bytes = bytes.max(peak_bytes);
            Ok(budget.check().and_then(|()| charge.resize(bytes as usize)).err())
        })?;
        usage.peak_bytes = usage.peak_bytes.max(peak_bytes);
        usage.processor_time = usage.processor_time.max(family.processor_time());
        // It may have passed the limit between two checks.
        let is_too_large = limits.stated_memory().is_some_and(|limit| usage.peak_bytes > limit);
        let status = if is_too_large { Err(Stop::Memory) } else { status };
        output.rewind()?;
        Ok(Finished { time: ended - started, status, usage, output, errors })
    }
}

impl Finished {
    /// The last line of its standard error that is no line of a stack trace. It mostly says why it failed.
    pub fn last_error(&mut self) -> io::Result<String> {
        const TAIL_BYTES: u64 = 4096;
        const MOST_CHARACTERS: usize = 400;
        let length = self.errors.metadata()?.len();
        self.errors.seek(SeekFrom::Start(length.saturating_sub(TAIL_BYTES)))?;
        let mut tail = Vec::new();
        self.errors.read_to_end(&mut tail)?;
        let tail = String::from_utf8_lossy(&tail);
        let last = tail.lines().rfind(|line| line.starts_with(|it: char| !it.is_whitespace()));
        Ok(last.unwrap_or(tail.trim()).chars().take(MOST_CHARACTERS).collect())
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

fn with_input(word: &str, input: &Path) -> OsString {
    let mut argument = OsString::new();
    for (index, part) in word.split(PLACEHOLDER).enumerate() {
        if index > 0 {
            // A name must not pass for a flag.
            let is_like_flag = input.as_os_str().as_encoded_bytes().starts_with(b"-");
            argument.push(if is_like_flag { "./" } else { "" });
            argument.push(input);
        }
        argument.push(part);
    }
    argument
}

/// The program, and each script or other file that is named among its words. A word may be a shell's whole
/// command, or a flag with its value.
fn named_files(words: &[String]) -> impl Iterator<Item = PathBuf> {
    let parts =
        words.iter().flat_map(|word| word.split([' ', '=', ';', '"', '\'']).chain([&**word]));
    parts.filter_map(|part| match Path::new(part).is_file() {
        true => Some(part.into()),
        false => which::which(part).ok(),
    })
}

/// A thread of its own waits for the child, so that the time is exact however seldom the limits are checked.
/// `reason_to_stop` is given the bytes that the family holds.
fn wait(
    mut child: Child,
    family: &mut Family,
    mut reason_to_stop: impl FnMut(u64) -> io::Result<Option<Stop>>,
) -> io::Result<(Result<ExitStatus, Stop>, Instant, Usage)> {
    let (sender, receiver) = mpsc::channel();
    std::thread::scope(|scope| {
        scope.spawn(move || sender.send((wait_for(&mut child), Instant::now())));
        let mut pause = FIRST_CHECK;
        let stop = loop {
            if let Ok((waited, ended)) = receiver.recv_timeout(pause) {
                family.kill(false);
                return waited.map(|(status, usage)| (Ok(status), ended, usage));
            }
            if let Some(stop) = reason_to_stop(family.measure()).transpose() {
                break stop;
            }
            pause = TIME_BETWEEN_CHECKS.min(2 * pause);
        };
        let ended = Instant::now();
        family.kill(true);
        let (_, usage) = receiver.recv().map_err(io::Error::other)?.0?;
        Ok((Err(stop?), ended, usage))
    })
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
