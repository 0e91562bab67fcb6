//! What the judge asks of whatever runs a program.

use std::time::Duration;

use crate::base::diagnostic::Error;

pub trait Runner {
    /// Runs the program afresh on `input`. An error is a fault of ours, or a stop, and ends the judging.
    fn run(&self, input: &[u8], limits: Limits) -> Result<Run, Error>;
}

/// A run is stopped when it passes either.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub time: Duration,
    /// In bytes.
    pub output: usize,
}

/// What a program did with one input.
#[derive(Clone, Debug, Default)]
pub struct Run {
    pub ending: Ending,
    pub output: Vec<u8>,
    /// The end of its standard error.
    pub errors: Vec<u8>,
    pub time: Duration,
    pub read_nothing: bool,
    /// Whether it exited while processes that it started were still running.
    pub left_children: bool,
}

/// How a run ended. Shrinking keeps it the same.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Ending {
    #[default]
    Finished,
    OutputLimit,
    TimeLimit,
    /// The text follows "the program ended with".
    Crash(String),
}
