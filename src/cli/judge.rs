//! `gridspin judge`.

use super::arguments::Judge;
use super::console::Console;
use super::error::{Failure, is_closed_pipe};
use super::stdin::Reader;
use super::watch::{Stakes, Watch, catch_interrupts, catch_termination};
use super::{problems, supplies};
use crate::formats::write_file;
use crate::judge::{Cases, Program, input_files, judge, report};
use crate::problem::Schedule;

pub fn command(options: &Judge, console: &mut Console) -> Result<(), Failure> {
    catch_interrupts(console, Stakes::Process);
    let _watch = Watch::start(console, None, Stakes::Process);
    let (script, monitor) = (problems::parse(&options.problem, console)?, console.monitor().clone());
    catch_termination();
    if let Some(path) = &options.save {
        supplies::protect(
            path,
            "the failing input",
            [(Reader::Script, Some(options.problem.problem.as_path()))],
        )?;
    }
    let solver = script.solver(&monitor);
    let cases = match &options.input {
        Some(path) => Cases::Files(input_files(path)?),
        None => Cases::Generated(Schedule { seed: options.seed, cases: options.cases.get() }),
    };
    let (name, arguments) = options.command.split_first().expect("clap requires a command");
    let verdict = judge(solver, Program { name, arguments, time_limit: options.time_limit }, &cases);
    if let Some(place) = monitor.take_status().filter(|_| monitor.check().is_err()) {
        console.note(format!("there is no verdict; it got as far as {place}"));
    }
    let verdict = verdict?;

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
