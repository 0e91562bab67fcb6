//! Expressions, in postfix form, so that neither evaluating nor dropping a long one recurses.

use super::{Slot, Span};
use crate::grid::Lines;

#[derive(Clone, Debug)]
pub enum Expr {
    Number(i64),
    Name(Slot),
    Formula(Box<Formula>),
}

/// Operations on a stack of numbers, each with the text whose value it gives.
#[derive(Clone, Debug)]
pub struct Formula(pub Vec<(Operation, Span)>);

#[derive(Clone, Copy, Debug)]
pub enum Operation {
    Number(i64),
    Name(Slot),
    /// `rows` or `cols`.
    Side(Lines),
    Negate,
    Not,
    Abs,
    Binary(Operator),
    /// The left side of `and` or `or`. If its truth is `decides`, that is the result and evaluation
    /// goes on at `skip_to`; otherwise it is dropped.
    ShortCircuit {
        decides: bool,
        skip_to: u32,
    },
    /// Makes the right side of `and` or `or` 1 or 0.
    Truth,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Power,
    Times,
    Divide,
    Modulo,
    Plus,
    Minus,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Min,
    Max,
}

impl Expr {
    /// The names that it uses, with repeats.
    pub fn names(&self) -> impl Iterator<Item = Slot> {
        let (lone, operations) = match self {
            Self::Number(_) => (None, &[][..]),
            Self::Name(slot) => (Some(*slot), &[][..]),
            Self::Formula(formula) => (None, &formula.0[..]),
        };
        lone.into_iter().chain(operations.iter().filter_map(|(operation, _)| operation.name()))
    }
}

impl Operation {
    pub fn name(&self) -> Option<Slot> {
        if let Self::Name(slot) = self { Some(*slot) } else { None }
    }
}
