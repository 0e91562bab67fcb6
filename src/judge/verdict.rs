//! What the judge finds.

use std::time::Duration;

use super::program::{Fault, Run};

pub enum Verdict {
    Accepted(Passed),
    Rejected(Box<Counterexample>),
}

/// The cases that a program got right.
#[derive(Clone, Copy, Debug, Default)]
pub struct Passed {
    pub cases: usize,
    pub slowest: Duration,
    pub left_children: bool,
}

pub struct Counterexample {
    /// Which case failed: "case 7 of 200 (seed 0)", or a file's name.
    pub origin: String,
    pub input: Vec<u8>,
    pub answer: Vec<u8>,
    pub fault: Fault,
    /// The program's run on this very input.
    pub run: Run,
    pub shrinking: Shrinking,
}

/// How the input shown relates to the one that failed first.
#[derive(Clone, Copy, Debug)]
pub enum Shrinking {
    /// Both counts are of numbers.
    Done { from: usize, to: usize, is_finished: bool },
    /// A smaller input would only show where the program stops being too slow.
    TooSlow { count: usize },
    /// Without ranges there is no telling which smaller inputs are valid.
    NoRanges,
}

impl Verdict {
    pub fn failing_input(&self) -> Option<&[u8]> {
        match self {
            Self::Accepted(_) => None,
            Self::Rejected(counterexample) => Some(&counterexample.input),
        }
    }
}

impl Passed {
    pub fn add(&mut self, run: &Run) {
        self.cases += 1;
        self.slowest = self.slowest.max(run.time);
        self.left_children |= run.left_children;
    }
}
