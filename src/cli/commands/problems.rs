//! `gridspin problems`.

use std::path::PathBuf;

use clap::Args;

use crate::base::diagnostic::printable;
use crate::cli::error::Failure;
use crate::cli::script::ScriptText;
use crate::cli::terminal::console::Console;
use crate::cli::terminal::stdin::StandardInput;
use crate::problem::built_ins;

pub const EXAMPLES: &str = "\
Examples:
  gridspin problems                    # List them
  gridspin problems 17406 > mine.spin  # Copy one, to change it";

#[derive(Debug, Args)]
pub struct Problems {
    /// The number of a built-in problem
    pub problem: Option<PathBuf>,
}

pub fn command(options: &Problems, console: &mut Console) -> Result<(), Failure> {
    let text: String = match &options.problem {
        Some(problem) => {
            let script = ScriptText::of_problem(problem, &mut StandardInput::default(), console)?.source.text;
            script.lines().map(|line| format!("{}\n", printable(&line.replace('\t', "  ")))).collect()
        }
        None => built_ins().map(|problem| format!("{}  {}\n", problem.name, problem.title())).collect(),
    };
    Ok(console.say(&text)?)
}
