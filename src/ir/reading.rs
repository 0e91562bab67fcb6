//! What a script reads from a problem's input.

use super::expression::{Expr, Range, Slot, Variable};
use crate::base::source::Span;
use crate::input::Label;

#[derive(Debug)]
pub struct Read {
    pub fields: Vec<(Variable, Option<Range>)>,
}

/// How many rows, columns or moves there are to read.
#[derive(Debug)]
pub enum Extent {
    Stated(Expr),
    /// The input shows it only by its layout. The variable has no name, and stands for it in the generator.
    Unstated(Variable, Range),
}

/// All that says which grids an input may have.
#[derive(Debug)]
pub struct GridForm {
    pub rows: Extent,
    /// `None` for a square.
    pub cols: Option<Extent>,
    pub cells: Cells,
    pub is_distinct: bool,
    pub is_list: bool,
    /// What the `require`s that follow at once ask of its sides alone, as if it were the current
    /// grid, with the place of each. It is empty if both sides are stated.
    pub side_conditions: Vec<(Expr, Span)>,
}

#[derive(Debug)]
pub enum Cells {
    Integers(Option<Range>),
    Characters { allowed: Option<String>, is_spaced: bool },
}

/// The label of an item of `read moves`.
#[derive(Debug)]
pub struct MoveLabel {
    pub label: Label,
    /// In the order in which their ranges are worked out.
    pub holes: Vec<NamedHole>,
}

#[derive(Debug)]
pub struct NamedHole {
    /// Among the holes of the label, from the left.
    pub index: usize,
    pub variable: Variable,
    pub range: Option<Range>,
}

impl Extent {
    /// The names that it is worked out from, or its own.
    pub fn names(&self) -> impl Iterator<Item = Slot> {
        let (stated, own) = match self {
            Self::Stated(expr) => (Some(expr), None),
            Self::Unstated(variable, _) => (None, Some(variable.slot)),
        };
        stated.into_iter().flat_map(Expr::names).chain(own)
    }
}

impl GridForm {
    pub fn has_unstated_side(&self) -> bool {
        [Some(&self.rows), self.cols.as_ref()].iter().any(|side| matches!(side, Some(Extent::Unstated(..))))
    }
}
