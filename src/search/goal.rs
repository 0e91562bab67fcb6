//! What a search is asked, and what it answers.

use miette::Diagnostic;
use thiserror::Error;

use crate::base::monitor::Stop;
use crate::grid::{Extreme, Lines, NotAnInteger};

/// What a search is after: the lowest line sum that any order can make, or the highest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Goal {
    pub extreme: Extreme,
    pub lines: Lines,
}

/// An order and the extreme line sum that it leaves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pub value: i128,
    /// Items count from 0, and `order[0]` is applied first.
    pub order: Vec<usize>,
}

/// How a search ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// The lexicographically first optimal order or, after a stop, the best one met so far.
    pub best: Solution,
    /// How many states were examined. With several threads it varies from run to run.
    pub nodes: u64,
    pub stopped: Option<Stop>,
}
/// Why a search has not even one order to show.
#[derive(Debug, Error, Diagnostic)]
pub enum SearchError {
    #[error(transparent)]
    #[diagnostic(transparent)]
    Text(#[from] NotAnInteger),

    #[error(transparent)]
    #[diagnostic(transparent)]
    Stopped(#[from] Stop),
}
