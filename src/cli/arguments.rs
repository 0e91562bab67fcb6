//! The command line.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PathBufValueParser, PossibleValuesParser, TypedValueParser};
use clap::{Args, ColorChoice, Parser, Subcommand, ValueHint};
use clap_complete::Shell;

use super::examples;
use super::generate::Generate;
use super::judge::Judge;
use crate::formats::{Format, Header, ReadOptions};
use crate::syntax::is_name;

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

#[derive(Debug, Args)]
pub struct Solve {
    /// The number of a built-in problem, or the path of a script that reads
    pub problem: PathBuf,
    /// The input [default: standard input]
    #[arg(conflicts_with = "input")]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub options: RunOptions,
}

#[derive(Debug, Default, PartialEq, Args)]
pub struct ScriptChoice {
    /// The script; `-` is standard input
    pub file: Option<PathBuf>,

    /// Run this text; each -e is one more line
    #[arg(
        short = 'e',
        long = "eval",
        value_name = "TEXT",
        conflicts_with = "file",
        allow_hyphen_values = true
    )]
    pub lines: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Args)]
pub struct Defines {
    /// Define a name; of two with the same name, the last counts
    #[arg(short = 'D', long = "define", value_name = "NAME=NUMBER", value_parser = definition)]
    pub names: Vec<(String, i64)>,
}

/// What a script is given to work on.
#[derive(Clone, Debug, Default, PartialEq, Args)]
pub struct Given {
    /// The starting grid; `-` is standard input
    #[arg(short, long, value_name = "FILE")]
    pub grid: Option<PathBuf>,

    /// How to read the starting grid [default: by its extension, then its content]
    #[arg(long, value_name = "FORMAT", value_parser = format(), ignore_case = true)]
    pub grid_format: Option<Format>,

    /// Whether a grid file's first line is a header
    #[arg(long, value_parser = header(), ignore_case = true, value_name = "yes|no", hide_possible_values = true)]
    pub header: Option<Header>,

    /// What `read` reads [default: standard input]
    #[arg(long, value_name = "FILE")]
    pub input: Option<PathBuf>,

    /// Make a value outside its range an error
    #[arg(long)]
    pub strict: bool,

    #[command(flatten)]
    pub defines: Defines,

    /// Threads for searches [default: every core]
    #[arg(long, value_name = "N", value_parser = threads)]
    pub threads: Option<NonZeroUsize>,

    /// Stop after this long; a search reports its best order so far
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,
}

#[derive(Clone, Debug, Default, PartialEq, Args)]
pub struct RunOptions {
    #[command(flatten)]
    pub given: Given,

    /// How to print grids
    #[arg(long, value_parser = format(), ignore_case = true)]
    pub format: Option<Format>,

    /// Show each move and the grid after it, on standard error
    #[arg(long)]
    pub trace: bool,

    /// Write a page that animates the run
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, value_parser = page_path())]
    pub html: Option<PathBuf>,

    /// Use the plain reference evaluator; the output is the same
    #[arg(long)]
    pub eager: bool,

    /// Report moves, rebuilds, search nodes and time, on standard error
    #[arg(long)]
    pub stats: bool,
}

impl Given {
    pub fn read_options(&self) -> ReadOptions {
        ReadOptions { format: self.grid_format, header: self.header }
    }
}

fn format() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(Format::ALL.map(Format::name))
        .try_map(|name| Format::named(&name).ok_or("it is not a format"))
}

fn page_path() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new()
        .try_map(|path| if path.as_os_str() == "-" { Err("a page needs a file") } else { Ok(path) })
}

fn threads(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().map_err(|_| "give a number of threads, at least 1")
}

fn header() -> impl TypedValueParser<Value = Header> {
    PossibleValuesParser::new(["yes", "no"])
        .map(|word| if word.eq_ignore_ascii_case("yes") { Header::Yes } else { Header::No })
}

fn definition(text: &str) -> Result<(String, i64), &'static str> {
    let (name, number) = text.split_once('=').ok_or("write it as `n=5`")?;
    if !is_name(name.trim()) {
        return Err("a name is a word that is not reserved");
    }
    let number = number.trim().replace('_', "").parse().map_err(|_| "the value must be a 64-bit integer")?;
    Ok((name.trim().to_owned(), number))
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    const A_YEAR: f64 = 365.0 * 24.0 * 3600.0;
    let seconds = text
        .parse::<f64>()
        .ok()
        .filter(|seconds| *seconds > 0.0)
        .ok_or("give a positive number of seconds")?;
    Ok(Duration::from_secs_f64(seconds.min(A_YEAR)))
}
