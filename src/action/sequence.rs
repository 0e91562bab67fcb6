//! What stands after an `in`, for a loop to go through or a number to be one of.

use super::operand::{Kinds, Mapper};

/// `FIRST..LAST step STEP`.
#[derive(Clone, Debug)]
pub struct Range<E> {
    pub first: E,
    pub last: E,
    pub step: Option<E>,
}

impl<E> Range<E> {
    pub fn map<'a, M>(&'a self, mut f: impl FnMut(&'a E) -> M) -> Range<M> {
        Range { first: f(&self.first), last: f(&self.last), step: self.step.as_ref().map(f) }
    }
}

#[derive(Clone, Debug)]
pub enum Sequence<E> {
    Range(Range<E>),
    List(E),
}

impl<E> Sequence<E> {
    pub fn map<'a, M>(&'a self, f: Mapper<'_, 'a, E, M>) -> Sequence<M> {
        match self {
            Self::Range(range) => Sequence::Range(range.map(|bound| f(bound, Kinds::SCALAR))),
            Self::List(list) => Sequence::List(f(list, Kinds::LIST)),
        }
    }

    /// The operand that says how far it goes.
    pub fn end(&self) -> &E {
        match self {
            Self::Range(Range { last: end, .. }) | Self::List(end) => end,
        }
    }
}

/// One `NAMES in SEQUENCE` of a `for`. Several names take each item of a list apart.
#[derive(Clone, Debug)]
pub struct Counter<N, E> {
    pub names: Vec<N>,
    pub over: Sequence<E>,
}

/// `[ITEM for COUNTERS if CONDITION]`.
#[derive(Clone, Debug)]
pub struct Comprehension<N, E> {
    pub counters: Vec<Counter<N, E>>,
    pub condition: Option<E>,
    pub item: E,
}
