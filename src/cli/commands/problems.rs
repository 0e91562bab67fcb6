//! `gridspin problems`.

use std::path::PathBuf;

use clap::Args;

use crate::base::diagnostic::printable;
use crate::cli::error::Failure;
use crate::cli::script::ScriptText;
use crate::cli::terminal::console::Console;
use crate::cli::terminal::stdin::StandardInput;
use crate::problem::{BuiltIn, built_ins};

pub const EXAMPLES: &str = "\
Examples:
  gridspin problems                    # List them
  gridspin problems 17406 > mine.spin  # Copy one, to change it";

#[derive(Debug, Args)]
pub struct Problems {
    /// The name of a built-in problem
    pub problem: Option<PathBuf>,
}

pub fn command(options: &Problems, console: &mut Console) -> Result<(), Failure> {
    let text: String = match &options.problem {
        Some(problem) => {
            let script =
                ScriptText::of_problem(problem, &mut StandardInput::new(console), console)?.source.text;
            script.lines().map(|line| format!("{}\n", printable(&line.replace('\t', "  ")))).collect()
        }
        None => list(),
    };
    Ok(console.say(&text)?)
}

/// Each judge, and under it a line for each of its problems.
fn list() -> String {
    let problems: Vec<BuiltIn> = built_ins().collect();
    let group = |problems: &[BuiltIn]| {
        let width = problems.iter().map(|problem| problem.name.len()).max().unwrap_or(0);
        let lines =
            problems.iter().map(|problem| format!("  {:width$}  {}\n", problem.name, problem.title()));
        format!("{}\n{}", problems[0].judge(), lines.collect::<String>())
    };
    problems.chunk_by(|one, next| one.judge() == next.judge()).map(group).collect::<Vec<_>>().join("\n")
}
