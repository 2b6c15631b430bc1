//! Runs another program on an input, and times its whole process.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use crate::{Error, Limits, Stop};

const PLACEHOLDER: &str = "{}";
/// Its output waits in a temporary file, so a program that never stops printing has to be ended.
const MOST_OUTPUT_BYTES: u64 = 4 << 30;
const TIME_BETWEEN_CHECKS: Duration = Duration::from_millis(5);

pub(super) struct Program {
    words: Vec<String>,
}

pub(super) struct Finished {
    pub time: Duration,
    /// How it ended, or the limit that ended it.
    pub status: Result<ExitStatus, Stop>,
    pub output: File,
    errors: File,
}

impl Program {
    pub fn parse(command: &str) -> Result<Self, Error> {
        let words = split_words(command, cfg!(windows)).ok_or_else(|| {
            Error::Usage("the command to run has a quote that is not closed".into())
        })?;
        if !words.iter().skip(1).any(|word| word.contains(PLACEHOLDER)) {
            let hint = "the command to run needs {} for the input, as in 'python3 bfs.py {}'";
            return Err(Error::Usage(hint.into()));
        }
        Ok(Self { words })
    }

    /// Waits for it to end, or for a limit. None of its children outlives the call.
    pub fn run(&self, input: &Path, limits: &Limits) -> io::Result<Finished> {
        let mut output = tempfile::tempfile()?;
        let errors = tempfile::tempfile()?;
        let mut command = Command::new(&self.words[0]);
        command.args(self.words[1..].iter().map(|word| with_input(word, input)));
        command.stdin(Stdio::null()).stdout(output.try_clone()?).stderr(errors.try_clone()?);
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);

        let limits = limits.start();
        let started = Instant::now();
        let cannot_run = |error| io::Error::other(format!("cannot run {}: {error}", self.words[0]));
        let child = command.spawn().map_err(cannot_run)?;
        let (status, ended) = wait(child, || {
            if output.metadata()?.len() + errors.metadata()?.len() > MOST_OUTPUT_BYTES {
                return Err(io::Error::other("the program printed over 4 GiB"));
            }
            Ok(limits.check().err())
        })?;
        output.rewind()?;
        Ok(Finished { time: ended - started, status, output, errors })
    }
}

impl Finished {
    /// The last line of its standard error, which mostly says why it failed.
    pub fn last_error(&mut self) -> io::Result<String> {
        const TAIL_BYTES: u64 = 400;
        let length = self.errors.metadata()?.len();
        self.errors.seek(SeekFrom::Start(length.saturating_sub(TAIL_BYTES)))?;
        let mut tail = Vec::new();
        self.errors.read_to_end(&mut tail)?;
        Ok(String::from_utf8_lossy(&tail).trim_end().lines().last().unwrap_or_default().into())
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

/// A thread of its own waits for the child, so that the time is exact however seldom the limits are checked.
fn wait(
    mut child: Child,
    reason_to_stop: impl Fn() -> io::Result<Option<Stop>>,
) -> io::Result<(Result<ExitStatus, Stop>, Instant)> {
    let id = child.id();
    let (sender, receiver) = mpsc::channel();
    std::thread::scope(|scope| {
        scope.spawn(move || sender.send((child.wait(), Instant::now())));
        let ending = loop {
            if let Ok((status, ended)) = receiver.recv_timeout(TIME_BETWEEN_CHECKS) {
                break status.map(|status| (Ok(status), ended));
            }
            if let Some(stop) = reason_to_stop().transpose() {
                break stop.map(|stop| (Err(stop), Instant::now()));
            }
        };
        // On Windows the children of a process that has ended cannot be found, and its number may be
        // another's by now.
        if cfg!(unix) || !matches!(ending, Ok((Ok(_), _))) {
            kill_with_children(id);
        }
        ending
    })
}

#[cfg(unix)]
fn kill_with_children(id: u32) {
    use rustix::process::{Pid, Signal, kill_process_group};

    // It fails if they have all ended.
    _ = Pid::from_raw(id as i32).map(|group| kill_process_group(group, Signal::KILL));
}

#[cfg(not(unix))]
fn kill_with_children(id: u32) {
    _ = Command::new("taskkill").args(["/F", "/T", "/PID", &id.to_string()]).output();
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
