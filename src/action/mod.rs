//! What statements do with their operands, as plain data.
//!
//! Every type here is generic over its operand, `E`: an expression as it is written, the same with its
//! names resolved, or the register that holds its value. So a statement is defined once, and its `map`
//! takes it from one stage to the next. That `map` is also the only list of its operands.

mod cells;
mod operand;
mod operator;
mod output;

pub use cells::*;
pub use operand::*;
pub use operator::*;
pub use output::*;

use crate::moves::{Heading, Request};

/// A statement that has no block, names nothing and reads no input.
#[derive(Clone, Debug)]
pub enum Action<E> {
    Move(Request<E>),
    Cycle(Cycle<E>),
    Fill { value: E, region: Selection<E> },
    Tilt { heading: Heading, empty: E, wall: Option<E>, region: Selection<E> },
    Trim(E),
    Paste { piece: E, row: E, col: E, except: Option<E> },
    Print(Query<E>),
    Assert(Assertion<E>),
    Save(GridFile),
}

impl<E> Action<E> {
    pub fn map<'a, M>(&'a self, f: Mapper<'_, 'a, E, M>) -> Action<M> {
        use OperandKind::{Grid, Value};
        match self {
            Self::Move(request) => Action::Move(request.map(|number| f(number, Value))),
            Self::Cycle(cycle) => Action::Cycle(cycle.map(|number| f(number, Value))),
            Self::Fill { value, region } => Action::Fill { value: f(value, Value), region: region.map(f) },
            Self::Tilt { heading, empty, wall, region } => Action::Tilt {
                heading: *heading,
                empty: f(empty, Value),
                wall: wall.as_ref().map(|wall| f(wall, Value)),
                region: region.map(f),
            },
            Self::Trim(value) => Action::Trim(f(value, Value)),
            Self::Paste { piece, row, col, except } => Action::Paste {
                piece: f(piece, Grid),
                row: f(row, Value),
                col: f(col, Value),
                except: except.as_ref().map(|value| f(value, Value)),
            },
            Self::Print(query) => Action::Print(query.map(f)),
            Self::Assert(assertion) => Action::Assert(assertion.map(f)),
            Self::Save(file) => Action::Save(file.clone()),
        }
    }
}

/// What `continue`, `break` and `stop` leave.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leave {
    Pass,
    Loop,
    Script,
}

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

/// What a `shortest` is to reach.
#[derive(Clone, Debug)]
pub enum Aim<E> {
    /// A grid, and the value that matches anything in it.
    To {
        goal: E,
        except: Option<E>,
    },
    Until(E),
}

impl<E> Aim<E> {
    pub fn map<'a, M>(&'a self, f: Mapper<'_, 'a, E, M>) -> Aim<M> {
        match self {
            Self::To { goal, except } => Aim::To {
                goal: f(goal, OperandKind::Grid),
                except: except.as_ref().map(|value| f(value, OperandKind::Value)),
            },
            Self::Until(condition) => Aim::Until(f(condition, OperandKind::Value)),
        }
    }
}

/// What the cells of a `read grid` are.
#[derive(Clone, Debug)]
pub enum CellsToRead<E> {
    Integers(Option<Range<E>>),
    Characters { allowed: Option<String>, is_spaced: bool },
}

impl<E> CellsToRead<E> {
    pub fn map<'a, M>(&'a self, f: impl FnMut(&'a E) -> M) -> CellsToRead<M> {
        match self {
            Self::Integers(range) => CellsToRead::Integers(range.as_ref().map(|range| range.map(f))),
            Self::Characters { allowed, is_spaced } => {
                CellsToRead::Characters { allowed: allowed.clone(), is_spaced: *is_spaced }
            }
        }
    }
}
