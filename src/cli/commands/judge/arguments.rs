//! The command line of `judge`, and the programs that it names.

use std::ffi::OsString;
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{Args, ValueHint};
use miette::Diagnostic;
use thiserror::Error;

use super::results::ReportFormat;
use crate::base::diagnostic::{Error, abridged, counted};
use crate::cli::folders::files_below;
use crate::cli::options::{self, ProblemChoice};
use crate::cli::runner::source_file::{EXTENSIONS, SourceFile, language_of};
use crate::cli::terminal::console::Console;
use crate::formats::unreadable;

pub const EXAMPLES: &str = "\
Examples:
  gridspin judge 17406 main.c                        # Run generated cases
  gridspin judge 17406 week3/ --report week3.csv     # Judge a folder of programs
  gridspin judge 17406 --save small.in -- ./a.out    # Keep the case that a command fails
  gridspin judge 17406 --input input.txt -- ./a.out  # Run an input of your own";

#[derive(Debug, Args)]
pub struct Judge {
    #[command(flatten)]
    pub problem: ProblemChoice,

    /// Source files in C, C++, Java, Python, JavaScript or Rust, and folders of them
    #[arg(value_name = "SOURCE", value_parser = source_or_folder(), required_unless_present = "command", conflicts_with = "command")]
    pub sources: Vec<PathBuf>,

    /// The same seed gives the same cases
    #[arg(long, value_name = "S", value_parser = options::seed, default_value_t = 0, conflicts_with = "input")]
    pub seed: u64,

    /// How many cases to run [default: up to 3000; 300 for Java, JavaScript and a command]
    #[arg(long, value_name = "N", value_parser = options::count, conflicts_with = "input")]
    pub cases: Option<NonZeroUsize>,

    /// How long a program may take on one case [default: 3; Java files 6; Python and JavaScript files 9]
    #[arg(long, value_name = "SECONDS", value_parser = options::seconds)]
    pub time_limit: Option<Duration>,

    /// How much memory a program may use [default: 1024; a command has no limit]
    #[arg(long, value_name = "MIB", value_parser = mebibytes)]
    pub memory_limit: Option<NonZeroU64>,

    /// How many cases to run at once [default: every core; 1 for a command]
    #[arg(long, value_name = "N", value_parser = options::count)]
    pub jobs: Option<NonZeroUsize>,

    /// Run this input, or the .in files of this folder, instead of generated cases
    #[arg(long, value_name = "FILE")]
    pub input: Option<PathBuf>,

    /// Take the answers from this program, not from the script
    #[arg(long, value_name = "SOURCE", value_hint = ValueHint::FilePath, value_parser = SourceFile::parser())]
    pub reference: Option<SourceFile>,

    /// Write the failing input to this file
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub save: Option<PathBuf>,

    /// Write each program's result to this .json or .csv file
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, value_parser = report_file())]
    pub report: Option<(PathBuf, ReportFormat)>,

    /// A program and its arguments, in place of source files; no shell reads them
    #[arg(last = true, value_name = "COMMAND")]
    pub command: Vec<OsString>,
}

#[derive(Debug, Error, Diagnostic)]
enum ProgramsError {
    #[error("`{0}` holds no source files")]
    #[diagnostic(
        code(gridspin::judge::no_sources),
        help("their names end in {EXTENSIONS}; inputs go after `--input`")
    )]
    NoSources(String),

    #[error("`{second}` is only an argument of `{first}`, and is not judged")]
    #[diagnostic(
        code(gridspin::judge::only_an_argument),
        severity(Warning),
        help("to judge several programs, name their source files, with no `--`")
    )]
    OnlyAnArgument { first: String, second: String },
}

impl Judge {
    /// Whether the results are a table, with a row for each program.
    pub fn is_for_several(&self) -> bool {
        self.sources.len() > 1 || self.sources.iter().any(|path| path.is_dir())
    }

    pub fn source_files(&self, console: &mut Console) -> Result<Vec<SourceFile>, Error> {
        const MOST_NAMED: usize = 5;
        let (mut found, mut others) = (Vec::new(), Vec::new());
        for path in &self.sources {
            let is_folder = path.metadata().map_err(|cause| unreadable(path, cause))?.is_dir();
            let before = found.len();
            for path in if is_folder { files_below(path)? } else { vec![path.clone()] } {
                match language_of(&path) {
                    Some(language) => found.push(SourceFile { path, language }),
                    None => others.push(format!("`{}`", abridged(&path.to_string_lossy()))),
                }
            }
            if found.len() == before {
                return Err(Error::new(ProgramsError::NoSources(abridged(&path.to_string_lossy()))));
            }
        }
        if !others.is_empty() {
            let more = if others.len() > MOST_NAMED { ", ..." } else { "" };
            let (count, named) =
                (counted(others.len(), "file"), others[..others.len().min(MOST_NAMED)].join(", "));
            console.note(format!("left out {count} in no language that `judge` knows: {named}{more}"));
        }
        Ok(found)
    }

    /// For `-- ./a ./b` and `-- python3 a.py b.py`, as a shell's `*` makes them.
    pub fn warn_of_second_program(&self, console: &mut Console) {
        let are_alike = |first: &Path, second: &Path| {
            let are_programs =
                language_of(first).is_some() || (is_executable(first) && is_executable(second));
            let kind =
                |path: &Path| (path.parent().map(Path::to_owned), path.extension().map(ToOwned::to_owned));
            are_programs && first.is_file() && second.is_file() && kind(first) == kind(second)
        };
        if let Some(pair) = self.command.windows(2).find(|pair| are_alike(pair[0].as_ref(), pair[1].as_ref()))
        {
            let [first, second] = [0, 1].map(|at| abridged(&pair[at].to_string_lossy()));
            console.report(&Error::new(ProgramsError::OnlyAnArgument { first, second }));
        }
    }
}

#[cfg(unix)]
fn is_executable(path: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    path.metadata().is_ok_and(|it| it.permissions().mode() & 0o111 != 0)
}

#[cfg(windows)]
fn is_executable(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("exe"))
}

fn source_or_folder() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| match language_of(&path) {
        None if !path.is_dir() => Err(format!(
            "it is no folder, and no {EXTENSIONS} file; a command comes last, after `--`: `gridspin judge 17406 -- ./a.out`"
        )),
        _ => Ok(path),
    })
}

fn report_file() -> impl TypedValueParser<Value = (PathBuf, ReportFormat)> {
    PathBufValueParser::new().try_map(|path| match ReportFormat::of(&path) {
        None => Err("its name must end in .json or .csv"),
        // Judging a class takes minutes, which must not end in a report with nowhere to go.
        Some(_) if path.parent().is_some_and(|folder| !Path::new(".").join(folder).is_dir()) => {
            Err("its folder does not exist")
        }
        Some(format) => Ok((path, format)),
    })
}

fn mebibytes(text: &str) -> Result<NonZeroU64, &'static str> {
    text.parse()
        .ok()
        .filter(|mib: &NonZeroU64| mib.get() <= 1 << 20)
        .ok_or("give a whole number of MiB, from 1 to 1048576")
}
