//! Runs another program on an input, and times its whole process.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use wait4::{ResUse, Wait4};

use super::command::Template;
use super::family::{Family, linux_bytes};
use super::identity::Identity;
use super::watchdog::Watchdog;
use crate::batch::Batch;
use crate::limits::Budget;
use crate::{Error, Limits, Stop};

/// Its output waits in a temporary file, so a program that never stops printing has to be ended.
const MOST_OUTPUT_BYTES: u64 = 4 << 30;
/// The first checks come sooner, so that a quick program is held to the memory limit too.
const FIRST_CHECK: Duration = Duration::from_micros(250);
const TIME_BETWEEN_CHECKS: Duration = Duration::from_millis(10);
/// In a shorter run, the checks see too little of the memory to call that its peak.
const LEAST_WATCHED: Duration = Duration::from_millis(100);
/// A program follows its batch into a pause and out of it a tenth of a second late. That would spoil the
/// time of a run that is shorter than this, so such a run is made again.
const LEAST_PAUSED: Duration = Duration::from_secs(5);

pub struct Program {
    pub command: Box<str>,
    pub template: Template,
    pub identity: Identity,
    reads_stdin: bool,
    ok_exit: Vec<i32>,
    watchdog: Watchdog,
}

pub struct Finished {
    pub time: Duration,
    /// How it ended, or the limit that ended it.
    pub status: Result<ExitStatus, Stop>,
    /// These two are known only where the system tells.
    pub processor_time: Option<Duration>,
    pub peak_bytes: Option<u64>,
    pub output: File,
    errors: File,
}

impl Program {
    pub fn new(command: &str, batch: &Batch) -> Result<Self, Error> {
        let template = Template::parse(command, batch.stdin)?;
        Ok(Self {
            command: command.into(),
            identity: Identity::of(&template.words),
            template,
            reads_stdin: batch.stdin,
            ok_exit: batch.ok_exit.clone(),
            watchdog: Watchdog::new(),
        })
    }

    pub fn ends_normally(&self, exit: ExitStatus) -> bool {
        exit.success() || exit.code().is_some_and(|code| self.ok_exit.contains(&code))
    }

    /// Waits for it to end, or for a limit. None of its children outlives the call.
    pub fn run(
        &self,
        arguments: &[OsString],
        input: &Path,
        limits: &Limits,
    ) -> io::Result<Finished> {
        let paused = limits.time_paused();
        let finished = self.run_once(arguments, input, limits)?;
        match limits.time_paused() > paused && finished.time < LEAST_PAUSED {
            true => self.run_once(arguments, input, limits),
            false => Ok(finished),
        }
    }

    fn run_once(
        &self,
        arguments: &[OsString],
        input: &Path,
        limits: &Limits,
    ) -> io::Result<Finished> {
        let mut output = tempfile::tempfile()?;
        let errors = tempfile::tempfile()?;
        let name = &self.template.words[0];
        let mut command = Command::new(name);
        command.args(arguments).stdout(output.try_clone()?).stderr(errors.try_clone()?);
        command.stdin(if self.reads_stdin { File::open(input)?.into() } else { Stdio::null() });

        let mut family = Family::new(&self.watchdog);
        let budget = Budget::start(limits);
        let mut charge = budget.no_charge();
        let started = limits.now();
        let cannot_run = |error| io::Error::other(format!("cannot run {name}: {error}"));
        let child = family.spawn(&mut command).map_err(cannot_run)?;
        let (stop, ended, used) = wait(child, &mut family, limits, |bytes| {
            if output.metadata()?.len() + errors.metadata()?.len() > MOST_OUTPUT_BYTES {
                return Err(io::Error::other("the program printed over 4 GiB"));
            }
            Ok(budget.check().and_then(|()| charge.resize(bytes as usize)).err())
        })?;
        let time = ended.saturating_duration_since(started);

        // Linux starts a child's peak at its parent's, so only a higher one is the child's own.
        let own_peak = linux_bytes("self", "status", "VmHWM:").unwrap_or(0);
        let counted = Some(used.rusage.maxrss).filter(|&bytes| bytes > own_peak);
        let peak_bytes = family.peak_bytes.max(counted.unwrap_or(0));
        let is_measured = counted.is_some() || time >= LEAST_WATCHED || stop == Some(Stop::Memory);
        // It may have passed the limit between two checks.
        let is_too_large = limits.stated_memory().is_some_and(|limit| peak_bytes > limit);
        let processor_time = family.processor_time().max(used.rusage.utime + used.rusage.stime);
        output.rewind()?;
        Ok(Finished {
            time,
            status: is_too_large.then_some(Stop::Memory).or(stop).map_or(Ok(used.status), Err),
            processor_time: Some(processor_time).filter(|time| !time.is_zero()),
            peak_bytes: Some(peak_bytes).filter(|&bytes| is_measured && bytes > 0),
            output,
            errors,
        })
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
        let tail = String::from_utf8_lossy(&tail).replace('\0', "");
        let last = tail.lines().rfind(|line| line.starts_with(|it: char| !it.is_whitespace()));
        Ok(last.unwrap_or(tail.trim()).chars().take(MOST_CHARACTERS).collect())
    }
}

/// A thread of its own waits for the child, so that the time is exact however seldom the limits are checked.
/// `reason_to_stop` is given the bytes that the family holds.
fn wait(
    child: Child,
    family: &mut Family,
    limits: &Limits,
    mut reason_to_stop: impl FnMut(u64) -> io::Result<Option<Stop>>,
) -> io::Result<(Option<Stop>, Instant, ResUse)> {
    let (sender, receiver) = mpsc::channel();
    std::thread::scope(|scope| {
        scope.spawn(move || sender.send((child.wait4(), limits.now())));
        let mut pause = FIRST_CHECK;
        let stop = loop {
            if let Ok((used, ended)) = receiver.recv_timeout(pause) {
                family.kill(false);
                return Ok((None, ended, used?));
            }
            if let Some(stop) = reason_to_stop(family.measure()).transpose() {
                break stop;
            }
            pause = TIME_BETWEEN_CHECKS.min(2 * pause);
        };
        let ended = limits.now();
        family.kill(true);
        let used = receiver.recv().map_err(io::Error::other)?.0?;
        Ok((Some(stop?), ended, used))
    })
}
