//! A program that is ready to run, and one run of it.

use std::ffi::OsString;
use std::fs::{self, File, FileTimes};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant, SystemTime};

use miette::Diagnostic;
use tempfile::TempDir;
use thiserror::Error;

use super::capture::{Capture, Keep};
use super::job::Job;
use super::process::Process;
use crate::base::diagnostic::{Error, printable};
use crate::base::monitor::Monitor;
use crate::formats::read_file;
use crate::judge::{Ending, Limits, Run, Runner};

/// Where programs look for their input on their authors' machines, and where some put their output.
const INPUT_FILE: &str = "input.txt";
const OUTPUT_FILE: &str = "output.txt";
const KEPT_ERRORS: usize = 8 << 10;
const TICK: Duration = Duration::from_millis(5);
/// How long the pipes get to close, once the program's processes have ended.
const LINGER: Duration = Duration::from_millis(500);

/// Settings that only slow a program, or that colour what it prints.
const DROPPED_SETTINGS: [&str; 11] = [
    "FORCE_COLOR",
    "MALLOC_CHECK_",
    "MALLOC_PERTURB_",
    "NODE_V8_COVERAGE",
    "PYTHONDEVMODE",
    "PYTHONMALLOC",
    "PYTHONPROFILEIMPORTTIME",
    "PYTHONTRACEMALLOC",
    "PYTHONUNBUFFERED",
    "PYTHONVERBOSE",
    "RUST_BACKTRACE",
];

#[derive(Debug, Error, Diagnostic)]
pub enum LaunchError {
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

/// A user's program, as opposed to a script.
pub struct Executable {
    /// The program, and then its arguments.
    pub command: Vec<OsString>,
    /// `None` for a command of the user's, which runs as it would in their shell.
    pub build: Option<Build>,
    pub memory_mib: Option<u64>,
    pub monitor: Monitor,
}

/// What was made of a source file. Each run of it is confined to a new folder.
pub struct Build {
    pub folder: TempDir,
    /// The source's name in that folder, and as the user knows it.
    pub file: String,
    pub shown: String,
    /// Whether each run gets a copy of the source, which may look for its input beside itself.
    pub is_interpreted: bool,
    /// Whether each run waits for an interpreter or a virtual machine to start.
    pub starts_slowly: bool,
}

impl Runner for Executable {
    fn run(&self, input: &[u8], limits: Limits) -> Result<Run, Error> {
        self.run_unless(input, limits, &|| false)
    }

    /// An interpreter says which file is missing, but C says nothing. Its file names are among the
    /// strings of its binary.
    fn missing_file(&self) -> Option<String> {
        const LONGEST_BINARY: u64 = 16 << 20;
        let binary = read_file(self.command[0].as_ref(), LONGEST_BINARY, &self.monitor)
            .ok()
            .filter(|_| self.command.len() == 1)?;
        let is_there = |name: &str| match &self.build {
            Some(_) if Path::new(name).is_relative() => {
                Path::new(name.trim_start_matches("./")) == INPUT_FILE
            }
            _ => Path::new(name).exists(),
        };
        let is_input = |name: &&str| {
            [".txt", ".in", ".inp"].iter().any(|end| name.ends_with(end)) && !name.contains("out")
        };
        let names =
            binary.split(|&byte| byte == 0).filter_map(|text| str::from_utf8(text).ok()).filter(is_input);
        names.filter(|name| !name.contains(char::is_control)).find(|name| !is_there(name)).map(str::to_owned)
    }
}

impl Executable {
    /// [`Runner::run`], cut short once it `is_needless`.
    pub fn run_unless(
        &self,
        input: &[u8],
        limits: Limits,
        is_needless: &dyn Fn() -> bool,
    ) -> Result<Run, Error> {
        loop {
            // Ctrl-C does not reach the program, so this process must live to end it and remove its folder.
            let run =
                self.monitor.signal().with_cleanup(|| self.run_in_new_folder(input, limits, is_needless));
            self.monitor.check().map_err(Error::new)?;
            if let Some(run) = run.map_err(Error::new)? {
                return Ok(run);
            }
        }
    }

    /// `None` if the run does not count.
    fn run_in_new_folder(
        &self,
        input: &[u8],
        limits: Limits,
        is_needless: &dyn Fn() -> bool,
    ) -> Result<Option<Run>, LaunchError> {
        let folder = scratch_folder()?;
        let (folder, build) = (folder.path(), self.build.as_ref());
        let input = InputFile::new(folder.join(INPUT_FILE), input).map_err(LaunchError::CannotRun)?;
        if let Some(Build { folder: home, file, is_interpreted: true, .. }) = build {
            fs::copy(home.path().join(file), folder.join(file)).map_err(LaunchError::CannotRun)?;
        }
        let job = Job {
            command: self.command.clone(),
            input: input.path.clone(),
            time_limit: limits.time,
            memory_mib: self.memory_mib,
            is_confined: build.is_some(),
        };
        let must_stop = || is_needless() || self.monitor.check().is_err();
        let kept = (limits.output, Keep::Last(KEPT_ERRORS));
        let Some(mut run) = execute(&job, build.map(|_| folder), kept, &must_stop)? else { return Ok(None) };
        run.read_nothing = input.is_unread();
        if let Some(build) = build {
            run.errors = build.with_users_name(&run.errors, folder).into_bytes();
            let written = folder.join(OUTPUT_FILE);
            if run.output.is_empty() && written.symlink_metadata().is_ok_and(|it| it.is_file()) {
                match read_file(&written, limits.output as u64, &self.monitor) {
                    Err(cause) if cause.kind() == io::ErrorKind::FileTooLarge => {
                        run.ending = Ending::OutputLimit
                    }
                    output => run.output = output.unwrap_or_default(),
                }
            }
        }
        Ok(Some(run))
    }
}

impl Build {
    /// A tool's `words` about the copy of the source in `folder`, as they would be about the user's file.
    pub fn with_users_name(&self, words: &[u8], folder: &Path) -> String {
        let copies = [folder, self.folder.path()].map(|folder| folder.join(&self.file));
        let words = String::from_utf8_lossy(words).into_owned();
        copies.iter().fold(words, |words, copy| words.replace(&*copy.to_string_lossy(), &self.shown))
    }
}

pub fn scratch_folder() -> Result<TempDir, LaunchError> {
    let parent = std::path::absolute(std::env::temp_dir());
    parent.and_then(|parent| TempDir::with_prefix_in("gridspin-", parent)).map_err(LaunchError::CannotRun)
}

/// Runs `job`: in `folder`, set up as on an online judge, or else where and as gridspin runs.
/// It keeps that many bytes of output, and that much of standard error.
///
/// It gives `None` if the judge was suspended meanwhile, since the time then says nothing.
pub fn execute(
    job: &Job,
    folder: Option<&Path>,
    (most_output, kept_errors): (usize, Keep),
    must_stop: &dyn Fn() -> bool,
) -> Result<Option<Run>, LaunchError> {
    let prepare = |command: &mut Command| {
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        if let Some(folder) = folder {
            command
                .current_dir(folder)
                .env("TMPDIR", folder)
                .envs([("ONLINE_JUDGE", "1"), ("PYTHONUTF8", "1")]);
            // Java takes the encoding of class names from the locale.
            command.env("LC_ALL", "C.UTF-8");
            DROPPED_SETTINGS.iter().fold(command, Command::env_remove);
        }
    };
    let cannot_start = |cause| cannot_start(job.command[0].as_ref(), cause);
    let mut process = Process::start(job, prepare).map_err(cannot_start)?;
    let (output, errors) =
        process.take_pipes().ok_or(LaunchError::CannotRun(io::ErrorKind::BrokenPipe.into()))?;
    let output = Capture::start(output, Keep::First(most_output)).map_err(LaunchError::CannotRun)?;
    let errors = Capture::start(errors, kept_errors).map_err(LaunchError::CannotRun)?;
    let exit = loop {
        match process.wait(TICK).map_err(cannot_start)? {
            Some(exit) => break exit,
            None if output.length() > most_output || must_stop() => process.stop(),
            None => {}
        }
    };
    let deadline = Instant::now() + LINGER;
    let (output, errors) = (output.finish(deadline), errors.finish(deadline));
    let ending = if output.len() > most_output { Ending::OutputLimit } else { job.ending(&exit, &errors) };
    let (time, usage, left_children) = (exit.time, exit.usage, exit.left_children);
    Ok((!process.was_held_up()).then_some(Run {
        ending,
        output,
        errors,
        time,
        usage,
        read_nothing: false,
        left_children,
    }))
}

/// Unlike a pipe, a file cannot block however little the program reads, and it suits programs that
/// measure, map or reopen their standard input.
struct InputFile {
    path: PathBuf,
    file: File,
}

impl InputFile {
    /// The time of its last use starts long ago, so that a read by any name moves it.
    const UNREAD: SystemTime = SystemTime::UNIX_EPOCH;

    fn new(path: PathBuf, input: &[u8]) -> io::Result<Self> {
        let mut file = File::create(&path)?;
        file.write_all(input)?;
        let _ = file.set_times(FileTimes::new().set_accessed(Self::UNREAD));
        Ok(Self { file: File::open(&path)?, path })
    }

    /// Some file systems never move that time, which a read of our own then shows.
    fn is_unread(&self) -> bool {
        let looks_unread =
            || self.file.metadata().and_then(|it| it.accessed()).is_ok_and(|time| time == Self::UNREAD);
        looks_unread() && (&self.file).read_exact(&mut [0]).is_ok() && !looks_unread()
    }
}

fn cannot_start(program: &Path, cause: io::Error) -> LaunchError {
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
    LaunchError::CannotStart { program: name, cause, help }
}
