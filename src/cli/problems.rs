//! `gridspin problems` and `gridspin solve`, and the script behind `gen` and `judge`.

use std::path::Path;

use super::arguments::{ProblemChoice, Solve};
use super::console::Console;
use super::error::Failure;
use super::idle;
use super::run::{Results, Runner};
use super::script::{Parsed, ScriptText};
use super::stdin::StandardInput;
use crate::base::diagnostic::printable;
use crate::problem::built_ins;

pub fn list(problem: Option<&Path>, console: &mut Console) -> Result<(), Failure> {
    let text: String = match problem {
        Some(problem) => {
            let script = ScriptText::of_problem(problem, &mut StandardInput::default(), console)?.source.text;
            script.lines().map(|line| format!("{}\n", printable(&line.replace('\t', "  ")))).collect()
        }
        None => built_ins().map(|problem| format!("{}  {}\n", problem.number, problem.title())).collect(),
    };
    Ok(console.say(&text)?)
}

pub fn solve(solve: Solve, console: &mut Console) -> Result<(), Failure> {
    let Solve { problem, file, mut options } = solve;
    options.given.input = file.or(options.given.input);
    let mut runner = Runner::start(&options, console);
    let script = ScriptText::of_problem(&problem, &mut runner.stdin, console)?
        .parse_problem(&options.given.defines, console)?;
    runner.run(&script, &options, Results::IfAllIsWell, console)
}

pub fn parse(choice: &ProblemChoice, console: &mut Console) -> Result<Parsed, Failure> {
    let script = ScriptText::of_problem(&choice.problem, &mut StandardInput::default(), console)?
        .parse_problem(&choice.defines, console)?;
    idle::names(&choice.defines, &script.names, console);
    Ok(script)
}
