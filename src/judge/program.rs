//! Runs the user's program once.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Seek, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use super::capture::{Capture, Keep};
use super::compare::first_difference;
use super::error::JudgeError;
use super::group::Group;
use crate::base::diagnostic::Error;
use crate::base::monitor::Monitor;

/// Output may be four times as long as the right answer, and this many bytes more.
const SPARE_OUTPUT: usize = 1 << 20;
const KEPT_ERRORS: usize = 8 << 10;
/// How long the pipes get to close, once the program's group has ended.
const LINGER: Duration = Duration::from_millis(500);

#[derive(Clone, Copy)]
pub struct Program<'a> {
    pub name: &'a OsString,
    pub arguments: &'a [OsString],
    /// For each run, by the clock on the wall.
    pub time_limit: Duration,
}

/// How a run went wrong. Shrinking keeps it the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    WrongAnswer,
    /// It was stopped for printing far more than the answer.
    Flood,
    TimeLimit,
    Crash(ExitStatus),
}

/// What a program did with one input.
pub struct Run {
    /// `None` if it was right.
    pub fault: Option<Fault>,
    pub output: Vec<u8>,
    /// The end of its standard error.
    pub errors: Vec<u8>,
    pub time: Duration,
    pub read_nothing: bool,
    /// Whether it exited while processes that it started were still running.
    pub left_children: bool,
}

impl Program<'_> {
    pub fn run(&self, input: &[u8], answer: &[u8], monitor: &Monitor) -> Result<Run, Error> {
        monitor.check().map_err(Error::new)?;
        // Ctrl-C may not reach the program's group, so this process must live to end it.
        let run = monitor.with_cleanup(|| self.supervise(input, answer, monitor));
        monitor.check().map_err(Error::new)?;
        run.map_err(Error::new)
    }

    fn supervise(&self, input: &[u8], answer: &[u8], monitor: &Monitor) -> Result<Run, JudgeError> {
        let file = file_of(input).map_err(JudgeError::CannotRun)?;
        let mut command = Command::new(self.name);
        command.args(self.arguments).stdout(Stdio::piped()).stderr(Stdio::piped());
        command.stdin(file.try_clone().map_err(JudgeError::CannotRun)?);
        let group =
            Group::spawn(command).map_err(|cause| JudgeError::cannot_start(self.name.as_ref(), cause))?;
        self.follow(group, file, answer, monitor).map_err(JudgeError::CannotRun)
    }

    fn follow(&self, mut group: Group, mut input: File, answer: &[u8], monitor: &Monitor) -> io::Result<Run> {
        let (started, most_output) = (Instant::now(), 4 * answer.len() + SPARE_OUTPUT);
        let (output, errors) = group.take_pipes().ok_or(io::ErrorKind::BrokenPipe)?;
        let output = Capture::start(output, Keep::First(most_output))?;
        let errors = Capture::start(errors, Keep::Last(KEPT_ERRORS))?;
        let (status, time) = loop {
            let (time, status) = (started.elapsed(), group.leader_status()?);
            let must_stop =
                time > self.time_limit || output.length() > most_output || monitor.check().is_err();
            if status.is_some() || must_stop {
                break (status, time);
            }
            thread::sleep((time / 16).clamp(Duration::from_micros(100), Duration::from_millis(5)));
        };
        let left_children = group.end() && status.is_some();
        let deadline = Instant::now() + LINGER;
        let (output, errors) = (output.finish(deadline), errors.finish(deadline));
        let fault = match status {
            _ if output.len() > most_output => Some(Fault::Flood),
            None => Some(Fault::TimeLimit),
            Some(status) if !status.success() => Some(Fault::Crash(status)),
            Some(_) => first_difference(answer, &output).map(|_| Fault::WrongAnswer),
        };
        // The program's standard input shares its position with this handle.
        let read_nothing = input.stream_position()? == 0;
        Ok(Run { fault, output, errors, time, read_nothing, left_children })
    }
}

/// A file with no name. Unlike a pipe it cannot block, however little the program reads, and it
/// suits programs that measure or map their standard input.
fn file_of(input: &[u8]) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    file.write_all(input)?;
    file.rewind()?;
    Ok(file)
}
