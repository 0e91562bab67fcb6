//! What a script reads from a problem's input.

use super::expression::{Expr, GridRef, Range, Variable};

#[derive(Debug)]
pub struct Read {
    pub fields: Vec<(Variable, Option<Range>)>,
}

#[derive(Debug)]
pub struct ReadGrid {
    pub into: GridRef,
    pub rows: Expr,
    pub cols: Expr,
    pub cells: Cells,
}

#[derive(Debug)]
pub enum Cells {
    Integers(Option<Range>),
    /// With the characters that are allowed.
    Characters(Option<String>),
}
