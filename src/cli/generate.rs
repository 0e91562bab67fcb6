//! `gridspin gen`.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::{fs, io};

use clap::{Args, ValueEnum, ValueHint};
use miette::Diagnostic;
use thiserror::Error;

use super::arguments::Defines;
use super::console::Console;
use super::error::Failure;
use super::script::{Parsed, ScriptText};
use super::supplies::StandardInput;
use super::watch::{Stakes, Watch, catch_interrupts};
use crate::diagnostic::{Error, counted, printable};
use crate::formats;
use crate::monitor::Monitor;
use crate::problem::{Generator, Recipe, Schedule, Size, Solver};

const USUAL_COUNT: usize = 20;

#[derive(Debug, Args)]
pub struct Generate {
    #[command(flatten)]
    problem: ProblemChoice,

    /// The same seed gives the same inputs
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,

    /// How large an input is [default: small; with --out, mixed]
    #[arg(long, ignore_case = true)]
    size: Option<SizeName>,

    /// How many tests to write [default: 20]
    #[arg(long, value_name = "N", requires = "out")]
    count: Option<NonZeroUsize>,

    /// Write 1.in, 1.out, 2.in, ... to this folder
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    out: Option<PathBuf>,
}

#[derive(Debug, Args)]
pub struct ProblemChoice {
    /// The number of a built-in problem, or the path of a script that reads
    problem: PathBuf,
    #[command(flatten)]
    defines: Defines,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum SizeName {
    Tiny,
    Small,
    Max,
}

#[derive(Debug, Error, Diagnostic)]
#[error("cannot make the folder `{path}`: {cause}")]
#[diagnostic(code(gridspin::file::unwritable))]
struct NoFolder {
    path: String,
    cause: io::Error,
}

pub fn command(options: &Generate, console: &mut Console) -> Result<(), Failure> {
    catch_interrupts(console, Stakes::Process);
    let _watch = Watch::start(console, None, Stakes::Process);
    let (script, monitor) = (options.problem.parse(console)?, console.monitor().clone());
    let generator = Generator::new(solver(&script, &monitor))?;
    let size = options.size.map(|name| match name {
        SizeName::Tiny => Size::TINY,
        SizeName::Small => Size::SMALL,
        SizeName::Max => Size::Max,
    });
    let Some(folder) = &options.out else {
        let case = generator.generate(Recipe::new(options.seed, size.unwrap_or(Size::SMALL)))?;
        return Ok(console.say(&String::from_utf8_lossy(&case.input))?);
    };

    let shown = printable(&folder.to_string_lossy()).into_owned();
    fs::create_dir_all(folder).map_err(|cause| Error::new(NoFolder { path: shown.clone(), cause }))?;
    let cases = options.count.map_or(USUAL_COUNT, NonZeroUsize::get);
    for (recipe, number) in (Schedule { seed: options.seed, cases }).recipes().zip(1_usize..) {
        monitor.headline(format!("test {number} of {cases}"));
        let case = generator.generate(size.map_or(recipe, |size| Recipe::new(recipe.seed, size)))?;
        write_file(&folder.join(format!("{number}.in")), &case.input, &monitor)?;
        write_file(&folder.join(format!("{number}.out")), &case.answer, &monitor)?;
    }
    console.note(format!("wrote {} to {shown}", counted(cases, "test")));
    Ok(())
}

impl ProblemChoice {
    pub fn parse(&self, console: &mut Console) -> Result<Parsed, Failure> {
        let script = ScriptText::of_problem(&self.problem, &mut StandardInput::default(), console)?
            .parse_problem(&self.defines, console)?;
        for (name, _) in self.defines.names.iter().filter(|(name, _)| !script.names.is_used(name)) {
            let (option, reason) = (format!("-D {name}"), "the script never uses that value");
            console.warn_idle(option, reason);
        }
        Ok(script)
    }
}

pub fn solver<'a>(script: &'a Parsed, monitor: &'a Monitor) -> Solver<'a> {
    let Parsed { source, program, start, folder, .. } = script;
    Solver { source, program, start, folder, monitor }
}

pub fn write_file(path: &Path, bytes: &[u8], monitor: &Monitor) -> Result<(), Error> {
    // A stop must not leave the file's draft behind.
    monitor.with_last_words(|| formats::write_file(path, bytes))
}
