//! The input of a run, and how far the script has come in it.

use rustc_hash::FxHashSet;

use super::input::{Boundary, Input};
use crate::base::source::Span;
use crate::vm::Origin;

pub struct ScriptInput<'a> {
    pub answers: &'a mut dyn Input,
    /// What `answers` says of itself, which is asked too often for a call each time.
    pub is_recorded: bool,
    pub is_generated: bool,
    /// Of the move code that is being carried out.
    pub origin_of_code: Option<Origin>,
    /// Whether that move has a label.
    pub has_labels: bool,
    /// The last `read` that ran.
    pub last_read: Option<Span>,
    /// The `read`s that have had their one warning.
    pub warned: FxHashSet<Span>,
}

impl<'a> ScriptInput<'a> {
    pub fn new(answers: &'a mut dyn Input) -> Self {
        let (is_recorded, is_generated) = (answers.recording().is_some(), answers.generating().is_some());
        let warned = FxHashSet::default();
        Self {
            answers,
            is_recorded,
            is_generated,
            origin_of_code: None,
            has_labels: false,
            last_read: None,
            warned,
        }
    }

    /// The origin of the answer that `read` has just had.
    #[inline]
    pub fn last_answer(&self, read: Span) -> Origin {
        Origin { read, mark: self.answers.mark() }
    }

    /// The latest answers that a condition hangs on, besides those behind its variables. If it `looks`
    /// at cells, they may have been moved by anything read so far.
    pub fn behind_condition(&self, looks: bool) -> Option<Origin> {
        match self.origin_of_code {
            Some(code) => Some(code).filter(|_| looks || self.has_labels),
            None => self.last_read.filter(|_| looks).map(|read| self.last_answer(read)),
        }
    }

    #[inline]
    pub fn reach(&mut self, boundary: Boundary) {
        if self.is_recorded
            && let Some(record) = self.answers.recording()
        {
            record.reach(boundary);
        }
    }
}
