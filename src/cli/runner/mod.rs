//! Runs a user's program for the judge, as a process.

mod capture;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod group;
pub mod input_files;

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use miette::Diagnostic;
use thiserror::Error;

use self::capture::{Capture, Keep};
use self::group::Group;
use crate::base::diagnostic::{Error, printable};
use crate::base::monitor::Monitor;
use crate::judge::{Ending, Limits, Run, Runner};

const KEPT_ERRORS: usize = 8 << 10;
/// How long the pipes get to close, once the program's group has ended.
const LINGER: Duration = Duration::from_millis(500);

#[derive(Debug, Error, Diagnostic)]
enum RunError {
    #[error("cannot start `{program}`: {cause}")]
    #[diagnostic(code(gridspin::judge::cannot_start), help("{help}"))]
    CannotStart { program: String, cause: io::Error, help: String },

    #[error("cannot run the program: {0}")]
    #[diagnostic(
        code(gridspin::judge::cannot_run),
        help("its input goes through a file in the temporary folder")
    )]
    CannotRun(io::Error),
}

/// Starts a command for each input, and times it by the clock on the wall.
pub struct CommandRunner<'a> {
    pub name: &'a OsString,
    pub arguments: &'a [OsString],
    pub monitor: &'a Monitor,
}

impl Runner for CommandRunner<'_> {
    fn run(&self, input: &[u8], limits: Limits) -> Result<Run, Error> {
        self.monitor.check().map_err(Error::new)?;
        // Ctrl-C may not reach the program's group, so this process must live to end it.
        let run = self.monitor.with_cleanup(|| self.supervise(input, limits));
        self.monitor.check().map_err(Error::new)?;
        run.map_err(Error::new)
    }
}

impl CommandRunner<'_> {
    fn supervise(&self, input: &[u8], limits: Limits) -> Result<Run, RunError> {
        let file = file_of(input).map_err(RunError::CannotRun)?;
        let mut command = Command::new(self.name);
        command.args(self.arguments).stdout(Stdio::piped()).stderr(Stdio::piped());
        command.stdin(file.try_clone().map_err(RunError::CannotRun)?);
        let group = Group::spawn(command).map_err(|cause| cannot_start(self.name.as_ref(), cause))?;
        self.follow(group, file, limits).map_err(RunError::CannotRun)
    }

    fn follow(&self, mut group: Group, mut input: File, limits: Limits) -> io::Result<Run> {
        let started = Instant::now();
        let (output, errors) = group.take_pipes().ok_or(io::ErrorKind::BrokenPipe)?;
        let output = Capture::start(output, Keep::First(limits.output))?;
        let errors = Capture::start(errors, Keep::Last(KEPT_ERRORS))?;
        let (status, time) = loop {
            let (time, status) = (started.elapsed(), group.leader_status()?);
            let must_stop =
                time > limits.time || output.length() > limits.output || self.monitor.check().is_err();
            if status.is_some() || must_stop {
                break (status, time);
            }
            thread::sleep((time / 16).clamp(Duration::from_micros(100), Duration::from_millis(5)));
        };
        let left_children = group.end() && status.is_some();
        let deadline = Instant::now() + LINGER;
        let (output, errors) = (output.finish(deadline), errors.finish(deadline));
        let ending = match status {
            _ if output.len() > limits.output => Ending::OutputLimit,
            None => Ending::TimeLimit,
            Some(status) if !status.success() => Ending::Crash(status.to_string().replace(':', "")),
            Some(_) => Ending::Finished,
        };
        // The program's standard input shares its position with this handle.
        let read_nothing = input.stream_position()? == 0;
        Ok(Run { ending, output, errors, time, read_nothing, left_children })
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

fn cannot_start(program: &Path, cause: io::Error) -> RunError {
    let name = printable(&program.to_string_lossy()).into_owned();
    let help = match program.extension().and_then(|extension| extension.to_str()) {
            _ if !program.is_file() => "the command runs with no shell: write `-- ./a.out` or `-- python3 main.py`, without quotes around it".to_owned(),
            Some("py") => format!("write `-- python3 {name}`"),
            Some("js") => format!("write `-- node {name}`"),
            Some("java") => "compile it with `javac`, and write `-- java Main`".to_owned(),
            Some("c" | "cc" | "cpp" | "go" | "kt" | "rs") => "compile it first, and name the result: `-- ./a.out`".to_owned(),
            _ if program.components().count() == 1 => format!("a file in this folder is `./{name}`"),
            _ => "make it executable, or put its interpreter before it".to_owned(),
        };
    RunError::CannotStart { program: name, cause, help }
}
