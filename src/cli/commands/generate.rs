//! `gridspin gen`.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::{fs, io};

use clap::{Args, ValueEnum, ValueHint};
use miette::Diagnostic;
use thiserror::Error;

use crate::base::diagnostic::{Error, counted, printable};
use crate::cli::error::Failure;
use crate::cli::options::{self, ProblemChoice};
use crate::cli::script;
use crate::cli::terminal::console::Console;
use crate::cli::terminal::watch::{StopScope, Watch, catch_interrupts};
use crate::formats::write_file;
use crate::problem::Solver;
use crate::problem::{Generator, Recipe, Schedule, Size};

pub const EXAMPLES: &str = "\
Examples:
  gridspin gen 17406 --size tiny --seed 2    # Print one input
  gridspin gen 17406 --count 10 --out cases  # Write ten, with their answers";

#[derive(Debug, Args)]
pub struct Generate {
    #[command(flatten)]
    pub problem: ProblemChoice,

    /// The same seed gives the same inputs
    #[arg(long, value_name = "S", value_parser = options::seed, default_value_t = 0)]
    pub seed: u64,

    /// How large an input is [default: small; with --out, mixed]
    #[arg(long, ignore_case = true)]
    pub size: Option<SizeName>,

    /// How many tests to write [default: 20]
    #[arg(long, value_name = "N", value_parser = options::count, requires = "out")]
    pub count: Option<NonZeroUsize>,

    /// Write 1.in, 1.out, 2.in, ... to this folder
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub out: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum SizeName {
    Tiny,
    Small,
    Max,
}

const USUAL_COUNT: usize = 20;

#[derive(Debug, Error, Diagnostic)]
#[error("cannot make the folder `{path}`: {cause}")]
#[diagnostic(code(gridspin::file::unwritable))]
struct NoFolder {
    path: String,
    cause: io::Error,
}

pub fn command(options: &Generate, console: &mut Console) -> Result<(), Failure> {
    catch_interrupts(console, StopScope::Process);
    let _watch = Watch::start(console, None, StopScope::Process);
    let (script, monitor) = (script::problem(&options.problem, console)?, console.monitor().clone());
    let generator = Generator::new(Solver::new(&script))?;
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
    let schedule = Schedule { seed: options.seed, cases };
    let recipes = schedule.recipes().map(|recipe| Recipe { size: size.unwrap_or(recipe.size), ..recipe });
    for (case, number) in generator.cases_of(recipes).zip(1_usize..) {
        monitor.headline(format!("test {number} of {cases}"));
        let case = case?;
        write_file(&folder.join(format!("{number}.in")), &case.input, &monitor)?;
        write_file(&folder.join(format!("{number}.out")), &case.answer, &monitor)?;
    }
    console.note(format!("wrote {} to {shown}", counted(cases, "test")));
    let older = (cases + 1..).take_while(|number| folder.join(format!("{number}.in")).exists()).count();
    if older > 0 {
        console.note(format!("{shown} also holds {} from before", counted(older, "test")));
    }
    Ok(())
}
