//! `gridspin gen`.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::{fs, io};

use clap::{Args, ValueEnum, ValueHint};
use miette::Diagnostic;
use thiserror::Error;

use super::test_maker::TestMaker;
use crate::base::diagnostic::{Error, counted, printable};
use crate::cli::error::Failure;
use crate::cli::folders::entries;
use crate::cli::guard::FileRole;
use crate::cli::options::{self, ProblemChoice};
use crate::cli::script;
use crate::cli::terminal::console::Console;
use crate::cli::terminal::watch::{StopScope, Watch, catch_interrupts};
use crate::problem::{Generator, Recipe, Size, Solver, TestCase, UnseenInputs};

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

    /// Replace tests in that folder that have other contents
    #[arg(long, requires = "out")]
    pub force: bool,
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
    let maker = TestMaker::new(&generator, cases, &monitor);
    let tests = || -> Box<dyn Iterator<Item = Result<TestCase, Error>>> {
        let Some(size) = size else { return Box::new(maker.chosen(options.seed)) };
        let (mut unseen, recipes) = (UnseenInputs::new(&generator), Recipe::growing(options.seed, cases));
        Box::new(recipes.take(cases).map(move |recipe| unseen.test(Recipe { size, ..recipe })))
    };
    // A refusal must not leave half a set, so the tests that would replace files are claimed first. Chosen
    // ones are in memory already, and are kept. Those of one size may not fit, and are drawn again.
    let number_of = |path: &PathBuf| path.file_stem()?.to_str()?.parse::<usize>().ok();
    let last_taken = entries(folder)?.iter().filter_map(number_of).filter(|&number| number <= cases).max();
    let (mut claimed, mut rest) = (Vec::new(), tests());
    maker.take_each(rest.by_ref().take(last_taken.unwrap_or(0)), |number, case| {
        for (path, contents) in test_files(folder, number, &case) {
            console.guard().claim_test(&path, contents, options.force)?;
        }
        claimed.extend(size.is_none().then_some(Ok(case)));
        Ok(())
    })?;
    let all = claimed.into_iter().chain(if size.is_none() { rest } else { tests() });
    let reach = maker.take_each(all, |number, case| {
        for (path, contents) in test_files(folder, number, &case) {
            console.write_file(&path, FileRole::Test, contents)?;
        }
        Ok(())
    })?;
    maker.report(&reach, &shown, console);
    let older = (cases + 1..).take_while(|number| folder.join(format!("{number}.in")).exists()).count();
    if older > 0 {
        console.note(format!("{shown} also holds {} from before", counted(older, "test")));
    }
    Ok(())
}

/// The files of one test, with their contents. An `.ans` counts if it is there, or it would be left stale.
fn test_files<'a>(folder: &Path, number: usize, case: &'a TestCase) -> Vec<(PathBuf, &'a [u8])> {
    let path = |extension: &str| folder.join(format!("{number}.{extension}"));
    let mut files = vec![(path("in"), &case.input[..]), (path("out"), &case.answer)];
    files.extend(path("ans").is_file().then(|| (path("ans"), &case.answer[..])));
    files
}
