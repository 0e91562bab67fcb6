//! `gridspin judge`.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueHint};

use crate::cli::error::{Failure, is_closed_pipe};
use crate::cli::inputs;
use crate::cli::options::{self, ProblemChoice};
use crate::cli::runner::CommandRunner;
use crate::cli::runner::input_files::{input_files, read_input};
use crate::cli::script;
use crate::cli::terminal::console::Console;
use crate::cli::terminal::stdin::Reader;
use crate::cli::terminal::watch::{StopScope, Watch, catch_interrupts, catch_termination};
use crate::formats::write_file;
use crate::judge::{Trial, report};
use crate::problem::Schedule;
use crate::problem::Solver;

pub const EXAMPLES: &str = "\
Examples:
  gridspin judge 17406 -- ./a.out                    # Run 200 generated cases
  gridspin judge 17406 --save small.in -- ./a.out    # Keep the one that fails
  gridspin judge 17406 --input input.txt -- ./a.out  # Run an input of your own";

#[derive(Debug, Args)]
pub struct Judge {
    #[command(flatten)]
    pub problem: ProblemChoice,

    /// The same seed gives the same cases
    #[arg(long, value_name = "S", value_parser = options::seed, default_value_t = 0, conflicts_with = "input")]
    pub seed: u64,

    /// How many cases to run
    #[arg(long, value_name = "N", value_parser = options::count, default_value = "200", conflicts_with = "input")]
    pub cases: NonZeroUsize,

    /// How long the program may take on one case
    #[arg(long, value_name = "SECONDS", default_value = "3", value_parser = options::seconds)]
    pub time_limit: Duration,

    /// Run this input, or the .in files of this folder, instead of generated cases
    #[arg(long, value_name = "FILE")]
    pub input: Option<PathBuf>,

    /// Write the failing input to this file
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub save: Option<PathBuf>,

    /// The program and its arguments; no shell reads them
    #[arg(last = true, required = true, value_name = "COMMAND")]
    pub command: Vec<OsString>,
}

pub fn command(options: &Judge, console: &mut Console) -> Result<(), Failure> {
    catch_interrupts(console, StopScope::Process);
    let _watch = Watch::start(console, None, StopScope::Process);
    let (script, monitor) = (script::problem(&options.problem, console)?, console.monitor().clone());
    catch_termination();
    if let Some(path) = &options.save {
        inputs::protect(
            path,
            "the failing input",
            [(Reader::Script, Some(options.problem.problem.as_path()))],
        )?;
    }
    let (name, arguments) = options.command.split_first().expect("clap requires a command");
    let runner = CommandRunner { name, arguments, monitor: &monitor };
    let trial = Trial { solver: Solver::new(&script), runner: &runner, time_limit: options.time_limit };
    let verdict = match &options.input {
        Some(path) => trial.on_inputs(input_files(path)?.iter().map(|path| read_input(path))),
        None => trial.on_schedule(Schedule { seed: options.seed, cases: options.cases.get() }),
    };
    if let Some(place) = monitor.take_status().filter(|_| monitor.check().is_err()) {
        console.note(format!("there is no verdict; it got as far as {place}"));
    }
    let verdict = verdict?;

    let text = report(&verdict, trial, console.output_canvas())?;
    let said = console.say(&text);
    let Some(input) = verdict.failing_input() else { return Ok(said?) };
    if let Some(path) = &options.save {
        write_file(path, input, &monitor)?;
    }
    match said {
        // The exit status is the verdict, whether or not anybody read the report to its end.
        Err(error) if !is_closed_pipe(&error) => Err(error.into()),
        _ => Err(Failure::Reported),
    }
}
