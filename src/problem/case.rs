//! What one run of the generator makes.

use super::record::Record;
use crate::vm::OpCoverage;

/// A valid input, and its right answer.
#[derive(Clone, Debug)]
pub struct Case {
    pub input: Vec<u8>,
    pub answer: Vec<u8>,
    pub(super) record: Record,
    pub(super) work: Work,
}

/// What the script did with an input.
#[derive(Clone, Debug, Default)]
pub struct Work {
    pub steps: u64,
    pub plain_steps: u64,
    pub search_steps: u64,
    /// Empty, unless ops were followed.
    pub ops: Vec<OpCoverage>,
}

impl Case {
    /// How many numbers the input holds. A character of a grid counts as one.
    pub fn count(&self) -> usize {
        self.record.count()
    }
}
