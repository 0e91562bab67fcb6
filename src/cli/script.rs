//! Finds a script's text and parses it.

use std::io;
use std::path::{Path, PathBuf};

use super::error::{CommandError, Failure};
use super::options::{Defines, ProblemChoice, ScriptChoice};
use super::terminal::console::Console;
use super::terminal::stdin::{Reader, STANDARD_INPUT, StandardInput, is_standard_input};
use super::unused_options;
use crate::base::diagnostic::{Error, abridged, counted};
use crate::base::monitor::Monitor;
use crate::base::text::decode;
use crate::formats::{read_file, unreadable};
use crate::problem::{Solver, built_in, built_ins};
use crate::runtime::State;
use crate::syntax::ast::Program;
use crate::syntax::{self, Names, Source};

/// A script's text, and where its paths start.
pub struct ScriptText {
    pub source: Source,
    pub folder: PathBuf,
}

/// A script that is ready to run.
pub struct Parsed {
    pub source: Source,
    pub folder: PathBuf,
    pub program: Program,
    pub names: Names,
    /// What a run starts from: the values of the `-D` names.
    pub start: State,
}

impl Parsed {
    /// The script of a problem that is to be generated from or judged on.
    pub fn problem(choice: &ProblemChoice, console: &mut Console) -> Result<Self, Failure> {
        let script = ScriptText::of_problem(&choice.problem, &mut StandardInput::default(), console)?
            .parse_problem(&choice.defines, console)?;
        unused_options::defines(&choice.defines, &script.names, console);
        Ok(script)
    }

    pub fn solver<'a>(&'a self, monitor: &'a Monitor) -> Solver<'a> {
        let Self { source, program, start, folder, .. } = self;
        Solver { source, program, start, folder, monitor }
    }
}

impl ScriptText {
    /// The text of `-e`, or the file, or standard input.
    pub fn chosen(
        choice: &ScriptChoice,
        stdin: &mut StandardInput,
        console: &Console,
    ) -> Result<Self, Error> {
        if choice.lines.is_empty() {
            return Self::read(choice.file.as_deref().unwrap_or(Path::new("-")), stdin, console);
        }
        Ok(Self { source: Source::new("-e", choice.lines.join("\n")), folder: PathBuf::new() })
    }

    pub fn read(path: &Path, stdin: &mut StandardInput, console: &Console) -> Result<Self, Error> {
        let limit = Source::MAX_LENGTH as u64;
        let (name, bytes) = if is_standard_input(path) {
            stdin.claim(Reader::Script)?;
            (STANDARD_INPUT.to_owned(), StandardInput::read_all(console, limit))
        } else {
            (path.to_string_lossy().into_owned(), read_file(path, limit, console.monitor()))
        };
        console.monitor().check().map_err(Error::new)?;
        let bytes = bytes.map_err(|cause| match cause.kind() {
            io::ErrorKind::FileTooLarge => Error::new(CommandError::TooLong { path: abridged(&name) }),
            _ => unreadable(name.as_ref(), cause),
        })?;
        let text = decode(&name, bytes)?.text;
        Ok(Self {
            source: Source::new(name, text),
            folder: path.parent().map(Path::to_owned).unwrap_or_default(),
        })
    }

    /// The built-in problem with this number, or else the script at this path.
    pub fn of_problem(problem: &Path, stdin: &mut StandardInput, console: &Console) -> Result<Self, Error> {
        let name = problem.to_string_lossy();
        match built_in(&name) {
            Some(found) => {
                Ok(Self { source: Source::new(format!("{name}.spin"), found.script), folder: PathBuf::new() })
            }
            None if name.bytes().all(|byte| byte.is_ascii_digit()) && !problem.is_file() => {
                let known = built_ins().map(|problem| problem.number).collect::<Vec<_>>().join(", ");
                Err(Error::new(CommandError::UnknownProblem { number: abridged(&name), known }))
            }
            None => Self::read(problem, stdin, console),
        }
    }

    /// Parses it. Of several errors only the first is shown, since `check` is there for the rest.
    pub fn parse(self, defines: &Defines, console: &mut Console) -> Result<Parsed, Failure> {
        let (mut names, start) = defines.prelude();
        match syntax::parse(&self.source, 0, &mut names, console.monitor()) {
            Ok(program) => Ok(Parsed { source: self.source, folder: self.folder, program, names, start }),
            Err(mistakes) => {
                console.monitor().check()?;
                let others = mistakes.count() - 1;
                console.report(&mistakes.first(&self.source));
                if others > 0 {
                    console.note(format!("`gridspin check` shows {}", counted(others, "more error")));
                }
                Err(Failure::Reported)
            }
        }
    }

    /// [`Self::parse`] for a script that must read an input.
    pub fn parse_problem(self, defines: &Defines, console: &mut Console) -> Result<Parsed, Failure> {
        let parsed = self.parse(defines, console)?;
        match parsed.program.holds.read {
            Some(_) => Ok(parsed),
            None => Err(CommandError::NotAProblem { path: abridged(&parsed.source.name) }.into()),
        }
    }
}
