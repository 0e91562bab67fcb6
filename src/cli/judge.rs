//! `gridspin judge`.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueHint};

use super::arguments::seconds;
use super::console::Console;
use super::error::{Failure, is_closed_pipe};
use super::generate::{ProblemChoice, solver, write_file};
use super::watch::{Stakes, Watch, catch_interrupts};
use crate::judge::{Cases, Program, input_files, judge, report};
use crate::problem::Schedule;

#[derive(Debug, Args)]
pub struct Judge {
    #[command(flatten)]
    problem: ProblemChoice,

    /// The same seed gives the same cases
    #[arg(long, value_name = "S", default_value_t = 0, conflicts_with = "input")]
    seed: u64,

    /// How many cases to run
    #[arg(long, value_name = "N", default_value = "200", conflicts_with = "input")]
    cases: NonZeroUsize,

    /// How long the program may take on one case
    #[arg(long, value_name = "SECONDS", default_value = "3", value_parser = seconds)]
    time_limit: Duration,

    /// Run this input, or the .in files of this folder, instead of generated cases
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,

    /// Write the failing input to this file
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    save: Option<PathBuf>,

    /// The program and its arguments; no shell reads them
    #[arg(last = true, required = true, value_name = "COMMAND")]
    command: Vec<OsString>,
}

pub fn command(options: &Judge, console: &mut Console) -> Result<(), Failure> {
    catch_interrupts(console, Stakes::Process);
    let _watch = Watch::start(console, None, Stakes::Process);
    let (script, monitor) = (options.problem.parse(console)?, console.monitor().clone());
    catch_termination();
    let solver = solver(&script, &monitor);
    let cases = match &options.input {
        Some(path) => Cases::Files(input_files(path)?),
        None => Cases::Generated(Schedule { seed: options.seed, cases: options.cases.get() }),
    };
    let (name, arguments) = options.command.split_first().expect("clap requires a command");
    let verdict = judge(solver, Program { name, arguments, time_limit: options.time_limit }, &cases)?;

    let text = report(&verdict, &cases, options.time_limit, solver, console.output_canvas())?;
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

/// Treats `kill` and a closed terminal like Ctrl-C. They would not reach the program, which has a
/// process group of its own, and a stuck one would run for ever.
#[cfg(unix)]
fn catch_termination() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    use signal_hook::iterator::Signals;
    use signal_hook::low_level::raise;

    // Without these handlers, the signals still end this process.
    let Ok(mut signals) = Signals::new([SIGTERM, SIGHUP]) else { return };
    let _ = std::thread::Builder::new().spawn(move || signals.forever().try_for_each(|_| raise(SIGINT)));
}

/// Windows ends the program's job with this process, however that ends.
#[cfg(windows)]
fn catch_termination() {}
