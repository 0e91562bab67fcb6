//! Expressions, in postfix form, so that neither evaluating nor dropping a long one recurses.

use super::effects::Effects;
use crate::base::source::Span;
use crate::grid::Lines;

/// Where a name's value lives while a script runs.
///
/// Nothing recurses, so each definition of a name gets one slot of its own for the whole run, and
/// there are no frames or closures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Slot(pub u32);

impl Slot {
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Debug)]
pub enum Expr {
    Number(i64),
    Name(Slot),
    Formula(Box<Formula>),
}

/// Operations on a stack of numbers, each with the text whose value it gives.
#[derive(Clone, Debug, Default)]
pub struct Formula {
    pub operations: Vec<(Operation, Span)>,
    pub effects: Effects,
}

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
    pub fn effects(&self) -> Effects {
        if let Self::Formula(formula) = self { formula.effects } else { Effects::empty() }
    }

    /// The names that it uses, with repeats.
    pub fn names(&self) -> impl Iterator<Item = Slot> {
        let (lone, operations) = match self {
            Self::Number(_) => (None, &[][..]),
            Self::Name(slot) => (Some(*slot), &[][..]),
            Self::Formula(formula) => (None, &formula.operations[..]),
        };
        lone.into_iter().chain(operations.iter().filter_map(|(operation, _)| operation.name()))
    }
}

impl Operation {
    pub fn name(&self) -> Option<Slot> {
        if let Self::Name(slot) = self { Some(*slot) } else { None }
    }
}
