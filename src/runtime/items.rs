//! How the block of a search or of `read moves` divides into numbered items.

use super::Progression;
use super::interpreter::Interpreter;
use crate::base::diagnostic::Error;
use crate::syntax::ast::{Action, For, Repeat, Statement};
use crate::syntax::{Slot, Span};

/// The items that one statement gives.
#[derive(Clone, Copy)]
pub enum Items<'a> {
    One(&'a Statement),
    Repeat(&'a Repeat, u64, Span),
    For(&'a For, Progression, Span),
}

impl Items<'_> {
    pub fn count(self) -> u128 {
        match self {
            Self::One(_) => 1,
            Self::Repeat(_, count, _) => count.into(),
            Self::For(_, numbers, _) => numbers.count(),
        }
    }

    /// The names that their count depends on.
    pub fn names(self) -> Vec<Slot> {
        match self {
            Self::One(_) => Vec::new(),
            Self::Repeat(repeat, ..) => repeat.count.names().collect(),
            Self::For(each, ..) => each.range.first.names().chain(each.range.last.names()).collect(),
        }
    }
}

impl Interpreter<'_> {
    /// The items of `statement`. One that gives none is run, once and now.
    pub fn items_of<'s>(&mut self, statement: &'s Statement) -> Result<Option<Items<'s>>, Error> {
        let span = statement.span;
        Ok(Some(match &statement.action {
            Action::Let(..) | Action::Read(_) | Action::Require(_) => {
                return self.statements(std::slice::from_ref(statement)).map(|()| None);
            }
            Action::Repeat(repeat) => Items::Repeat(repeat, self.count(&repeat.count, "repeat", span)?, span),
            Action::For(each) => Items::For(each, self.progression(&each.range, span)?, span),
            _ => Items::One(statement),
        }))
    }

    /// Runs the one of `items` at `index`, which counts from 0.
    pub fn run_item(&mut self, items: Items<'_>, index: u64) -> Result<(), Error> {
        match items {
            Items::One(statement) => self.statements(std::slice::from_ref(statement)),
            Items::Repeat(repeat, count, span) => self.repeat_pass(repeat, index, count, span),
            Items::For(each, numbers, span) => self.for_pass(each, numbers.at(index), span),
        }
    }
}
