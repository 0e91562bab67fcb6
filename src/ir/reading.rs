//! What a script reads from a problem's input. As in `action`, `E` is an operand.

use std::sync::Arc;

use super::expression::{Expr, Variable, VariableId};
use crate::action::{CellsToRead, Kinds, Mapper, Sequence};
use crate::input::{GridNotation, Label, Terminator};

/// A number of a `read`, or of a label.
#[derive(Clone, Debug)]
pub struct NumberRead<E> {
    pub variable: Variable,
    pub range: Option<Sequence<E>>,
}

impl<E> NumberRead<E> {
    pub fn map<'a, M>(&'a self, f: Mapper<'_, 'a, E, M>) -> NumberRead<M> {
        NumberRead { variable: self.variable, range: self.range.as_ref().map(|range| range.map(f)) }
    }
}

/// How many rows, columns or moves there are to read.
#[derive(Clone, Debug)]
pub enum Extent<E> {
    Stated(E),
    /// The input shows it only by its layout. The variable has no name, and stands for it in the generator.
    Unstated(Variable, Sequence<E>),
}

impl<E> Extent<E> {
    pub fn map<'a, M>(&'a self, f: Mapper<'_, 'a, E, M>) -> Extent<M> {
        match self {
            Self::Stated(count) => Extent::Stated(f(count, Kinds::SCALAR)),
            Self::Unstated(variable, range) => Extent::Unstated(*variable, range.map(f)),
        }
    }

    /// Its own variable, if it is not stated.
    pub fn unstated(&self) -> Option<VariableId> {
        if let Self::Unstated(variable, _) = self { Some(variable.id) } else { None }
    }
}

impl Extent<Expr> {
    /// The variables that it is worked out from, or its own.
    pub fn variables(&self) -> Vec<VariableId> {
        match self {
            Self::Stated(count) => count.variables(),
            Self::Unstated(variable, _) => vec![variable.id],
        }
    }
}

/// All that says which grids an input may have.
#[derive(Clone, Debug)]
pub struct GridForm<E> {
    pub rows: Extent<E>,
    /// `None` for a square.
    pub cols: Option<Extent<E>>,
    pub cells: CellsToRead<E>,
    pub is_distinct: bool,
    pub notation: GridNotation,
    pub until: Option<Terminator>,
}

impl<E> GridForm<E> {
    pub fn map<'a, M>(&'a self, f: Mapper<'_, 'a, E, M>) -> GridForm<M> {
        GridForm {
            rows: self.rows.map(f),
            cols: self.cols.as_ref().map(|cols| cols.map(f)),
            cells: self.cells.map(f),
            is_distinct: self.is_distinct,
            notation: self.notation,
            until: self.until.clone(),
        }
    }

    pub fn sides(&self) -> impl Iterator<Item = &Extent<E>> {
        std::iter::once(&self.rows).chain(&self.cols)
    }

    pub fn has_unstated_side(&self) -> bool {
        self.sides().any(|side| side.unstated().is_some())
    }
}

/// The label of an item of `read moves`, or the pattern of a `read`.
#[derive(Clone, Debug)]
pub struct MoveLabel<E> {
    pub label: Arc<Label>,
    /// In the order in which their ranges are worked out, each with its place among the label's holes.
    pub holes: Vec<(usize, NumberRead<E>)>,
}

impl<E> MoveLabel<E> {
    pub fn map<'a, M>(&'a self, f: Mapper<'_, 'a, E, M>) -> MoveLabel<M> {
        let holes = self.holes.iter().map(|(index, number)| (*index, number.map(f))).collect();
        MoveLabel { label: self.label.clone(), holes }
    }
}
