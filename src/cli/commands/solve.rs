//! `gridspin solve`.

use std::path::PathBuf;

use clap::Args;

use super::run::{Results, ScriptRunner};
use crate::cli::error::Failure;
use crate::cli::options::RunOptions;
use crate::cli::script::ScriptText;
use crate::cli::terminal::console::Console;

pub const EXAMPLES: &str = "\
Examples:
  gridspin solve 17406 input.txt             # Print the answer
  gridspin solve 17406 input.txt --trace     # Show how it comes about
  gridspin solve 17406 --strict < input.txt  # Refuse values outside their ranges";

#[derive(Debug, Args)]
pub struct Solve {
    /// The name of a built-in problem, or the path of a script that reads
    pub problem: PathBuf,
    /// The input [default: standard input]
    #[arg(conflicts_with = "input")]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub options: RunOptions,
}

pub fn command(solve: Solve, console: &mut Console) -> Result<(), Failure> {
    let Solve { problem, file, mut options } = solve;
    options.inputs.input = file.or(options.inputs.input);
    ScriptRunner::with(&options, console, |runner, console| {
        let script = ScriptText::of_problem(&problem, &mut runner.stdin, console)?
            .compile_problem(&options.inputs.defines, console)?;
        runner.run(&script, &options, Results::IfAllIsWell, console)
    })
}
