//! What a script asks of its cells, prints and asserts.

use std::sync::Arc;

use super::cells::{Find, Selection};
use super::operand::{Kinds, Mapper};
use crate::grid::{Extreme, Format, Grid, Lines};

/// A query whose answer is one number.
#[derive(Clone, Debug)]
pub struct Measure<E> {
    pub quantity: Quantity<E>,
    pub of: Selection<E>,
}

#[derive(Clone, Debug)]
pub enum Quantity<E> {
    Tally(E),
    /// The sum of the cells, or their `extreme`.
    Aggregate {
        extreme: Option<Extreme>,
        border_only: bool,
    },
    LineSum(Extreme, Lines),
}

impl<E> Measure<E> {
    pub fn map<'a, M>(&'a self, f: Mapper<'_, 'a, E, M>) -> Measure<M> {
        let quantity = match self.quantity {
            Quantity::Tally(ref value) => Quantity::Tally(f(value, Kinds::SCALAR)),
            Quantity::Aggregate { extreme, border_only } => Quantity::Aggregate { extreme, border_only },
            Quantity::LineSum(extreme, lines) => Quantity::LineSum(extreme, lines),
        };
        Measure { quantity, of: self.of.map(f) }
    }
}

/// What `print` or `write` shows.
#[derive(Clone, Debug)]
pub enum Query<E> {
    Grid(Selection<E>, Option<Format>),
    Shape,
    Find(Find<E>),
    LineSums(Lines, Selection<E>),
    Measure(Measure<E>),
    Order(Separation),
    Values(Vec<E>, Separation),
}

/// What goes between printed values, and after them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Separation {
    /// Spaces between and a line end after, as `print` has.
    Line,
    /// Nothing, as `write` has.
    Joined,
}

impl<E> Query<E> {
    pub fn map<'a, M>(&'a self, f: Mapper<'_, 'a, E, M>) -> Query<M> {
        match self {
            Self::Grid(selection, format) => Query::Grid(selection.map(f), *format),
            Self::Shape => Query::Shape,
            Self::Find(find) => Query::Find(find.map(f)),
            Self::LineSums(lines, selection) => Query::LineSums(*lines, selection.map(f)),
            Self::Measure(measure) => Query::Measure(measure.map(f)),
            Self::Order(separation) => Query::Order(*separation),
            Self::Values(values, separation) => {
                Query::Values(values.iter().map(|value| f(value, Kinds::NO_GRID)).collect(), *separation)
            }
        }
    }
}

/// An `assert` of one comparison, whose failure shows both sides. What was found comes first.
#[derive(Clone, Debug)]
pub enum Assertion<E> {
    /// `assert grid { ... }`.
    Cells(Arc<Grid>),
    /// A query alone is compared in all its 128 bits.
    Measure(Measure<E>, E),
    Values(E, E),
}

impl<E> Assertion<E> {
    pub fn map<'a, M>(&'a self, f: Mapper<'_, 'a, E, M>) -> Assertion<M> {
        match self {
            Self::Cells(grid) => Assertion::Cells(Arc::clone(grid)),
            Self::Measure(found, expected) => Assertion::Measure(found.map(f), f(expected, Kinds::SCALAR)),
            Self::Values(found, expected) => Assertion::Values(f(found, Kinds::ANY), f(expected, Kinds::ANY)),
        }
    }
}
