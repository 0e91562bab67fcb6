//! What a script prints and asserts.

use super::expression::{Expr, Measure, Selection};
use crate::grid::{Format, Grid, Lines};

/// What `print` or `write` shows.
#[derive(Debug)]
pub enum Query {
    Grid(Selection, Option<Format>),
    Shape,
    Find(Expr, Selection),
    LineSums(Lines, Selection),
    Measure(Measure),
    Order(Layout),
    Values(Vec<Expr>, Layout),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// With spaces between and a line end after, as `print` does.
    Line,
    /// With nothing between or after, as `write` does.
    Joined,
}

#[derive(Debug)]
pub enum Assertion {
    Grid(Grid),
    /// A condition that is one `==` of values, so that a failure can show both.
    Equal(Expr, Expr),
    Holds(Expr),
}
