//! Which part of the input each variable came from, so that an error can point there.

use crate::base::source::Span;
use crate::input::Mark;
use crate::ir::VariableId;

/// Some answers to one `read`.
#[derive(Clone, Copy, Debug)]
pub struct Origin {
    pub read: Span,
    pub mark: Mark,
}

impl Origin {
    /// The origin of a number that was calculated from both: the latest `read` behind it.
    #[inline]
    pub fn and(self, other: Self) -> Self {
        if self.read == other.read {
            Self { mark: self.mark.join(other.mark), ..self }
        } else {
            std::cmp::max_by_key(self, other, |origin| origin.mark)
        }
    }
}

/// It has entries only for the variables that are read, and for those that the compiler has an
/// [`super::Op::NoteOrigin`] for. It has replaced any other with the variables behind it.
#[derive(Default)]
pub struct Origins(Vec<Option<Origin>>);

impl Origins {
    #[inline]
    pub fn set(&mut self, variable: VariableId, origin: Option<Origin>) {
        let index = variable.0 as usize;
        if index >= self.0.len() {
            self.0.resize(index + 1, None);
        }
        self.0[index] = origin;
    }

    #[inline]
    pub fn of(&self, variables: &[VariableId]) -> Option<Origin> {
        variables.iter().filter_map(|variable| *self.0.get(variable.0 as usize)?).reduce(Origin::and)
    }

    /// Notes that `variable` was calculated from `sources`.
    #[inline(never)]
    pub fn note_origin(&mut self, variable: VariableId, sources: &[VariableId]) {
        self.set(variable, self.of(sources));
    }
}
