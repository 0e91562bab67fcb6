//! The input of a run, and which part of it each number came from, so that an error can point there.

use rustc_hash::FxHashSet;

use super::input::Input;
use crate::base::source::Span;
use crate::input::Mark;
use crate::ir::{Effects, Expr, Slot};

/// Some answers to one `read`.
#[derive(Clone, Copy, Debug)]
pub struct Origin {
    pub read: Span,
    pub mark: Mark,
}

impl Origin {
    /// The origin of a number that was calculated from both: the latest `read` behind it.
    fn and(self, other: Self) -> Self {
        if self.read == other.read {
            Self { mark: self.mark.join(other.mark), ..self }
        } else {
            std::cmp::max_by_key(self, other, |origin| origin.mark)
        }
    }
}

pub struct Reader<'a> {
    pub input: &'a mut dyn Input,
    /// Of each name. It is empty, and costs nothing, until a script reads.
    origins: Vec<Option<Origin>>,
    pub origin_of_shape: Option<Origin>,
    /// Of the move code that is being carried out.
    pub origin_of_code: Option<Origin>,
    /// Whether that move has a label.
    pub has_labels: bool,
    /// The last `read` that ran.
    pub last_read: Option<Span>,
    /// The `read`s that have had their one warning.
    pub warned: FxHashSet<Span>,
}

impl<'a> Reader<'a> {
    pub fn new(input: &'a mut dyn Input) -> Self {
        let (origins, warned) = Default::default();
        Self {
            input,
            origins,
            origin_of_shape: None,
            origin_of_code: None,
            has_labels: false,
            last_read: None,
            warned,
        }
    }

    /// The origin of the answer that `read` has just had.
    pub fn last_answer(&self, read: Span) -> Origin {
        Origin { read, mark: self.input.mark() }
    }

    pub fn set_origin(&mut self, slot: Slot, origin: Option<Origin>) {
        self.origins.resize(self.origins.len().max(slot.index() + 1), None);
        self.origins[slot.index()] = origin;
    }

    /// Notes that `slot` was calculated by `expr`.
    #[inline]
    pub fn derive(&mut self, slot: Slot, expr: &Expr) {
        if !self.origins.is_empty() {
            self.set_origin(slot, self.origin_of(expr.names()));
        }
    }

    /// The answers to blame if `condition` is 0. Cells may have been moved by anything read so far.
    pub fn origin_of_condition(&self, condition: &Expr) -> Option<Origin> {
        let looks = condition.effects().contains(Effects::LOOKS);
        let latest = match self.origin_of_code {
            Some(code) => Some(code).filter(|_| looks || self.has_labels),
            None => self.last_read.filter(|_| looks).map(|read| self.last_answer(read)),
        };
        let origin = self.origin_of(condition.names()).into_iter().chain(latest).reduce(Origin::and);
        origin.or(self.origin_of_shape)
    }

    pub fn origin_of(&self, names: impl IntoIterator<Item = Slot>) -> Option<Origin> {
        names.into_iter().filter_map(|slot| *self.origins.get(slot.index())?).reduce(Origin::and)
    }
}
