//! Which part of the input each number came from, so that an error can point there.

use crate::input::Mark;
use crate::syntax::{Expr, Slot, Span};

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

/// It is empty, and costs nothing, until a script reads.
#[derive(Default)]
pub struct Origins {
    slots: Vec<Option<Origin>>,
    /// Of the grid's sides.
    pub shape: Option<Origin>,
    /// Of the move code that is being carried out.
    pub code: Option<Origin>,
    /// The last `read` that ran.
    pub last_read: Option<Span>,
}

impl Origins {
    pub fn set(&mut self, slot: Slot, origin: Option<Origin>) {
        self.slots.resize(self.slots.len().max(slot.index() + 1), None);
        self.slots[slot.index()] = origin;
    }

    /// Notes that `slot` was calculated by `expr`.
    #[inline]
    pub fn derive(&mut self, slot: Slot, expr: &Expr) {
        if !self.slots.is_empty() {
            self.set(slot, self.of(expr.names()));
        }
    }

    pub fn of(&self, names: impl IntoIterator<Item = Slot>) -> Option<Origin> {
        names.into_iter().filter_map(|slot| *self.slots.get(slot.index())?).reduce(Origin::and)
    }
}
