//! Expressions, in postfix form, so that neither evaluating nor dropping a long one recurses.

use std::convert::Infallible;
use std::sync::Arc;

use super::effects::Effects;
use crate::base::source::Span;
use crate::grid::{Extreme, Lines};
use crate::moves::Area;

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

/// The current grid, or a named one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GridRef {
    Current,
    Named(Slot),
}

/// A name, where it is defined.
#[derive(Clone, Copy, Debug)]
pub struct Variable {
    pub slot: Slot,
    pub span: Span,
}

#[derive(Debug)]
pub struct Range {
    pub first: Expr,
    pub last: Expr,
    pub step: Option<Expr>,
}

#[derive(Debug)]
pub enum Expr {
    Number(i64),
    Name(Slot),
    Formula(Box<Formula>),
}

/// Operations on a stack of values, each with the text whose value it gives.
#[derive(Debug, Default)]
pub struct Formula {
    pub operations: Vec<(Operation, Span)>,
    pub effects: Effects,
    /// The values and grids that it uses, with repeats.
    pub names: Vec<Slot>,
}

#[derive(Debug)]
pub enum Operation {
    Number(i64),
    Text(Arc<str>),
    Name(Slot),
    /// `rows` or `cols`.
    Side(GridRef, Lines),
    /// The cell whose row and column are on the stack.
    Cell(GridRef),
    /// The cell whose number in reading order is on the stack.
    NthCell(GridRef),
    /// Whether two grids are the same.
    Same(GridRef, GridRef),
    /// How many of their cells differ.
    Diff(GridRef, GridRef),
    Measure(Box<Measure>),
    Inside,
    /// A number between the two on the stack.
    Random,
    Code,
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

/// A query whose answer is one number.
#[derive(Debug)]
pub struct Measure {
    pub quantity: Quantity,
    pub of: Selection,
}

#[derive(Debug)]
pub enum Quantity {
    Tally(Expr),
    /// The sum of the cells, or their `extreme`.
    Aggregate {
        extreme: Option<Extreme>,
        border_only: bool,
    },
    LineSum(Extreme, Lines),
}

/// A grid, or a rectangle of it.
#[derive(Debug)]
pub struct Selection {
    pub grid: GridRef,
    pub area: Option<Area<Expr>>,
}

impl Selection {
    pub const fn current(area: Option<Area<Expr>>) -> Self {
        Self { grid: GridRef::Current, area }
    }

    pub const fn whole(grid: GridRef) -> Self {
        Self { grid, area: None }
    }
}

impl GridRef {
    pub const fn slot(self) -> Option<Slot> {
        if let Self::Named(slot) = self { Some(slot) } else { None }
    }

    /// `effects` if it is the current grid. Named grids count as the names that they are.
    pub const fn if_current(self, effects: Effects) -> Effects {
        if matches!(self, Self::Current) { effects } else { Effects::empty() }
    }

    /// The effects of working something out from its cells.
    pub const fn looked_at(self) -> Effects {
        self.if_current(Effects::LOOKS.union(Effects::MEASURES))
    }
}

impl Expr {
    pub fn effects(&self) -> Effects {
        if let Self::Formula(formula) = self { formula.effects } else { Effects::empty() }
    }

    /// The names that it uses, with repeats.
    pub fn names(&self) -> impl Iterator<Item = Slot> {
        let names = match self {
            Self::Number(_) => &[],
            Self::Name(slot) => std::slice::from_ref(slot),
            Self::Formula(formula) => formula.names.as_slice(),
        };
        names.iter().copied()
    }

    /// Its one operation, if it is a formula of no more.
    pub fn lone_operation(&self) -> Option<&Operation> {
        let Self::Formula(formula) = self else { return None };
        if let [(operation, _)] = formula.operations.as_slice() { Some(operation) } else { None }
    }
}

impl Formula {
    /// Adds `operation`, with its effects and its names.
    pub fn push(&mut self, operation: Operation, span: Span) {
        use Operation::*;
        let mut look_at = |grid: GridRef| {
            self.effects |= grid.looked_at();
            self.names.extend(grid.slot());
        };
        match &operation {
            Name(slot) => self.names.push(*slot),
            Side(GridRef::Named(slot), _) => self.names.push(*slot),
            Side(GridRef::Current, _) | Inside => self.effects |= Effects::MEASURES,
            Random => self.effects |= Effects::DRAWS,
            Cell(grid) | NthCell(grid) => look_at(*grid),
            Same(one, other) | Diff(one, other) => [*one, *other].into_iter().for_each(look_at),
            Measure(measure) => {
                look_at(measure.of.grid);
                let mut include = |expr: &Expr| {
                    self.effects |= expr.effects();
                    self.names.extend(expr.names());
                    Ok::<(), Infallible>(())
                };
                let Ok(_) = measure.of.area.as_ref().map(|area| area.try_map(&mut include)).transpose();
                if let Quantity::Tally(value) = &measure.quantity {
                    let Ok(()) = include(value);
                }
            }
            Number(_) | Text(_) | Code | Negate | Not | Abs | Binary(_) | ShortCircuit { .. } | Truth => {}
        }
        self.operations.push((operation, span));
    }
}
