//! Statements that make grids, and that move or overwrite cells, other than the usual moves.

use std::sync::Arc;

use super::expression::{Expr, GridRef, Operator, Selection, Slot};
use crate::grid::{Format, Grid};
use crate::moves::Heading;

#[derive(Debug)]
pub struct Cycle {
    /// Each one's row and column.
    pub cells: Vec<[Expr; 2]>,
    pub steps: Expr,
}

/// Where a value goes.
#[derive(Debug)]
pub struct Destination {
    pub place: Place,
    /// For `+=` and `-=`.
    pub operator: Option<Operator>,
}

impl Destination {
    /// The name that it changes, unless it is a cell of the current grid.
    pub fn slot(&self) -> Option<Slot> {
        match self.place {
            Place::Name(slot) => Some(slot),
            Place::Cell(grid, ..) => grid.slot(),
        }
    }
}

#[derive(Debug)]
pub enum Place {
    Name(Slot),
    /// A row and a column, or only a number in reading order.
    Cell(GridRef, Expr, Option<Expr>),
}

#[derive(Debug)]
pub enum NewGrid {
    Literal(Arc<Grid>),
    Sized { rows: Expr, cols: Expr, contents: Contents },
    Copy(Selection),
    Load(File),
}

#[derive(Debug)]
pub enum Contents {
    Numbered,
    Filled(Expr),
    Random { low: Expr, high: Expr, seed: Expr },
}

#[derive(Debug)]
pub struct File {
    pub path: String,
    pub format: Option<Format>,
}

/// A change to the current grid that is no move.
#[derive(Debug)]
pub enum Edit {
    Fill(Expr, Selection),
    Tilt(Tilt),
    Trim(Expr),
    Paste(Paste),
}

#[derive(Debug)]
pub struct Tilt {
    pub heading: Heading,
    pub empty: Expr,
    pub wall: Option<Expr>,
    pub selection: Selection,
}

#[derive(Debug)]
pub struct Paste {
    pub piece: GridRef,
    pub row: Expr,
    pub col: Expr,
    pub except: Option<Expr>,
}
