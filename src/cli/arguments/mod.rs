//! The command line.

mod examples;
mod problems;
mod shared;
mod values;

use std::path::PathBuf;

use clap::{Args, ColorChoice, Parser, Subcommand};
use clap_complete::Shell;

pub use self::problems::{Generate, Judge, ProblemChoice, SizeName, Solve};
pub use self::shared::{Defines, Given, RunOptions, ScriptChoice};

/// Moves the cells of a grid: rotate, flip, turn, quad, and the best order of moves
#[derive(Debug, Parser)]
#[command(name = "gridspin", version, after_help = examples::OVERVIEW)]
#[command(override_usage = "gridspin [OPTIONS] [FILE]\n       gridspin <COMMAND> ...")]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,

    #[command(flatten)]
    pub run: Run,

    /// When to use colour
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    pub color: ColorChoice,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Run a script
    #[command(after_help = examples::RUN)]
    Run(Run),
    /// Start the REPL
    #[command(after_help = examples::REPL)]
    Repl(Repl),
    /// Report every syntax and name error in scripts, and run nothing
    #[command(after_help = examples::CHECK)]
    Check(Check),
    /// Say what a script's moves amount to
    #[command(after_help = examples::EXPLAIN)]
    Explain(Explain),
    /// List the built-in problems, or print the script of one
    #[command(after_help = examples::PROBLEMS)]
    Problems {
        /// The number of a built-in problem
        problem: Option<PathBuf>,
    },
    /// Print the right answer to a problem's input
    #[command(after_help = examples::SOLVE)]
    Solve(Solve),
    /// Print a valid input for a problem, or write a set of tests
    #[command(after_help = examples::GEN)]
    Gen(Generate),
    /// Run a program on a problem's inputs, and shrink the first one that it gets wrong
    #[command(after_help = examples::JUDGE)]
    Judge(Judge),
    /// Print completions for a shell
    #[command(after_help = examples::COMPLETIONS)]
    Completions {
        /// The shell to print them for
        shell: Shell,
    },
}

#[derive(Debug, Default, PartialEq, Args)]
pub struct Run {
    #[command(flatten)]
    pub script: ScriptChoice,
    #[command(flatten)]
    pub options: RunOptions,
}

#[derive(Debug, Args)]
pub struct Repl {
    /// A script to run first
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub options: RunOptions,
}

#[derive(Debug, Args)]
pub struct Check {
    /// The scripts; `-` is standard input
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub defines: Defines,
}

#[derive(Debug, Args)]
pub struct Explain {
    #[command(flatten)]
    pub script: ScriptChoice,
    #[command(flatten)]
    pub given: Given,
}
