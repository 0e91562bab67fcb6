//! What the judge finds, as plain data.

use std::time::Duration;

use super::runner::{Ending, Run, Usage};
use crate::problem::Reach;

pub struct Verdict {
    pub outcome: VerdictKind,
    pub tally: TestTally,
}

pub enum VerdictKind {
    Accepted,
    /// With the compiler's words.
    CompileError(String),
    Rejected(Box<Counterexample>),
}

/// Sums up the runs on the tests, up to and with one that failed.
#[derive(Clone, Debug, Default)]
pub struct TestTally {
    pub passed: usize,
    /// Of the runs that passed.
    pub slowest: Duration,
    pub reach: Reach,
    /// The most of each that any one run took.
    pub usage: Option<Usage>,
    pub left_children: bool,
}

/// An input, its right answer, and what the program did with it.
#[derive(Clone)]
pub struct Attempt {
    pub input: Vec<u8>,
    pub answer: Vec<u8>,
    pub run: Run,
}

pub struct Counterexample {
    /// Of the test that failed.
    pub origin: String,
    /// After shrinking.
    pub attempt: Attempt,
    pub shrinking: Shrinking,
    pub cause: Option<LikelyCause>,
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

#[derive(Clone, Debug)]
pub struct LikelyCause {
    pub mistake: CauseKind,
    /// What follows "likely cause: ".
    pub sentence: String,
}

/// Of several that fit, the first is named.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum CauseKind {
    ExtraOutput,
    Punctuation,
    NoMoves,
    GivenOrder,
    ReorderedMoves,
    WrongDirection,
    WrongMove,
    LostCells,
    NoInput,
}

impl CauseKind {
    /// Scripts read these, so they never change.
    pub fn name(self) -> &'static str {
        match self {
            Self::ExtraOutput => "extra-output",
            Self::Punctuation => "punctuation",
            Self::NoMoves => "no-moves",
            Self::GivenOrder => "given-order",
            Self::ReorderedMoves => "reordered-moves",
            Self::WrongDirection => "wrong-direction",
            Self::WrongMove => "wrong-move",
            Self::LostCells => "lost-cells",
            Self::NoInput => "no-input",
        }
    }

    pub(super) fn told(self, sentence: impl Into<String>) -> LikelyCause {
        LikelyCause { mistake: self, sentence: sentence.into() }
    }
}

impl Verdict {
    pub fn compile_error(words: String) -> Self {
        Self { outcome: VerdictKind::CompileError(words), tally: TestTally::default() }
    }

    /// Scripts read these, so they never change.
    pub fn name(&self) -> &'static str {
        match &self.outcome {
            VerdictKind::Accepted => "accepted",
            VerdictKind::CompileError(_) => "compile error",
            VerdictKind::Rejected(found) => match found.attempt.run.ending {
                Ending::Finished | Ending::OutputLimit => "wrong answer",
                Ending::TimeLimit => "time limit",
                Ending::MemoryLimit { .. } => "memory limit",
                Ending::Crash(_) => "runtime error",
            },
        }
    }

    pub fn is_accepted(&self) -> bool {
        matches!(self.outcome, VerdictKind::Accepted)
    }

    pub fn counterexample(&self) -> Option<&Counterexample> {
        if let VerdictKind::Rejected(found) = &self.outcome { Some(found) } else { None }
    }

    pub fn cause(&self) -> Option<&LikelyCause> {
        self.counterexample()?.cause.as_ref()
    }
}

impl TestTally {
    pub(super) fn add(&mut self, reach: &Reach, run: &Run, is_right: bool) {
        if is_right {
            self.passed += 1;
            self.reach.add(reach);
            self.slowest = self.slowest.max(run.time);
        }
        if let Some(Usage { cpu, memory }) = run.usage {
            let most = self.usage.unwrap_or_default();
            self.usage = Some(Usage { cpu: most.cpu.max(cpu), memory: most.memory.max(memory) });
        }
        self.left_children |= run.left_children;
    }
}
