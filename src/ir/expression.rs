//! Expressions, and the variables in them.

use std::sync::Arc;

use super::effects::Effects;
use crate::action::{CellPlace, Connective, Measure, Operator, Prefix};
use crate::base::source::Span;
use crate::grid::Lines;

/// One definition of a name: by `let`, `var`, `for` or `read`, or as a parameter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct VariableId(pub u32);

/// A name, where it is defined.
#[derive(Clone, Copy, Debug)]
pub struct Variable {
    pub id: VariableId,
    pub span: Span,
}

/// A place in the table of built-in functions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BuiltinId(pub u8);

/// The current grid, or a named one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GridRef {
    Current,
    Named(VariableId),
}

impl GridRef {
    pub const fn variable(self) -> Option<VariableId> {
        if let Self::Named(variable) = self { Some(variable) } else { None }
    }
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub span: Span,
    pub kind: ExprKind,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    Number(i64),
    Text(Arc<str>),
    Variable(VariableId),
    Grid(GridRef),
    /// `rows` or `cols`.
    Side(GridRef, Lines),
    Cell(Box<CellPlace<Expr>>),
    Measure(Box<Measure<Expr>>),
    /// With the function's own effects.
    Builtin(BuiltinId, Effects, Vec<Expr>),
    Prefixed(Prefix, Box<Expr>),
    /// Operators that apply from left to right.
    Chain(Box<Expr>, Vec<Link>),
    Logic(Connective, Vec<Expr>),
}

/// One operator of a chain, with its right side.
#[derive(Clone, Debug)]
pub struct Link {
    pub operator: Operator,
    pub operand: Expr,
    /// Of the chain up to here.
    pub span: Span,
}

impl Expr {
    /// Calls `visit` with each of its operands, in the order of evaluation.
    pub fn for_each_operand<'a>(&'a self, visit: &mut dyn FnMut(&'a Self)) {
        use ExprKind::*;
        match &self.kind {
            Number(_) | Text(_) | Variable(_) | Grid(_) | Side(..) => {}
            Cell(place) => drop(place.map(&mut |operand, _| visit(operand))),
            Measure(measure) => drop(measure.map(&mut |operand, _| visit(operand))),
            Builtin(_, _, operands) | Logic(_, operands) => operands.iter().for_each(visit),
            Prefixed(_, operand) => visit(operand),
            Chain(first, links) => {
                visit(first);
                links.iter().for_each(|link| visit(&link.operand));
            }
        }
    }

    /// Calls `visit` with everything inside it, and then with itself.
    pub fn walk<'a>(&'a self, visit: &mut dyn FnMut(&'a Self)) {
        self.for_each_operand(&mut |operand| operand.walk(visit));
        visit(self);
    }

    pub fn effects(&self) -> Effects {
        let mut effects = Effects::empty();
        self.walk(&mut |part| match part.kind {
            ExprKind::Grid(GridRef::Current) => effects |= Effects::LOOKS | Effects::MEASURES,
            ExprKind::Side(GridRef::Current, _) => effects |= Effects::MEASURES,
            ExprKind::Builtin(_, own, _) => effects |= own,
            _ => {}
        });
        effects
    }

    /// The values and named grids that it uses, with repeats.
    pub fn variables(&self) -> Vec<VariableId> {
        let mut variables = Vec::new();
        self.walk(&mut |part| match part.kind {
            ExprKind::Variable(variable) => variables.push(variable),
            ExprKind::Grid(grid) | ExprKind::Side(grid, _) => variables.extend(grid.variable()),
            _ => {}
        });
        variables
    }

    /// The grid that it is, if it is one.
    pub fn as_grid(&self) -> Option<GridRef> {
        if let ExprKind::Grid(grid) = self.kind { Some(grid) } else { None }
    }

    pub fn as_number(&self) -> Option<i64> {
        if let ExprKind::Number(number) = self.kind { Some(number) } else { None }
    }
}
