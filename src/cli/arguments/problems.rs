//! The arguments of `solve`, `gen` and `judge`.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueEnum, ValueHint};

use super::shared::{Defines, RunOptions};
use super::values;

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

#[derive(Debug, Args)]
pub struct Generate {
    #[command(flatten)]
    pub problem: ProblemChoice,

    /// The same seed gives the same inputs
    #[arg(long, value_name = "S", value_parser = values::seed, default_value_t = 0)]
    pub seed: u64,

    /// How large an input is [default: small; with --out, mixed]
    #[arg(long, ignore_case = true)]
    pub size: Option<SizeName>,

    /// How many tests to write [default: 20]
    #[arg(long, value_name = "N", value_parser = values::count, requires = "out")]
    pub count: Option<NonZeroUsize>,

    /// Write 1.in, 1.out, 2.in, ... to this folder
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub out: Option<PathBuf>,
}

#[derive(Debug, Args)]
pub struct ProblemChoice {
    /// The number of a built-in problem, or the path of a script that reads
    pub problem: PathBuf,
    #[command(flatten)]
    pub defines: Defines,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum SizeName {
    Tiny,
    Small,
    Max,
}

#[derive(Debug, Args)]
pub struct Judge {
    #[command(flatten)]
    pub problem: ProblemChoice,

    /// The same seed gives the same cases
    #[arg(long, value_name = "S", value_parser = values::seed, default_value_t = 0, conflicts_with = "input")]
    pub seed: u64,

    /// How many cases to run
    #[arg(long, value_name = "N", value_parser = values::count, default_value = "200", conflicts_with = "input")]
    pub cases: NonZeroUsize,

    /// How long the program may take on one case
    #[arg(long, value_name = "SECONDS", default_value = "3", value_parser = values::seconds)]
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
