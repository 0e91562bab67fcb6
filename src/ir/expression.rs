//! Expressions, and the variables in them.

use std::sync::Arc;

use super::effects::Effects;
use crate::action::{
    CellPlace, Comprehension, Connective, Kinds, ListChange, Measure, Operator, Prefix, Selection,
};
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

/// A place in a list of functions. A session's list only grows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FunctionId(pub u32);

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
    /// The current grid, or a name that is certain to hold one.
    Grid(GridRef),
    /// `rows` or `cols`.
    Side(Box<Expr>, Lines),
    Cell(Box<CellPlace<Expr>>),
    Measure(Box<Measure<Expr>>),
    Part(Box<Selection<Expr>>),
    List(Vec<Expr>),
    Comprehension(Box<Comprehension<Variable, Expr>>),
    Builtin(BuiltinCall, Vec<Expr>),
    Call(FunctionId, Vec<Expr>),
    /// Of a list in a `var`, at any depth, with the item to push.
    Change(ListChange, Box<Expr>, Option<Box<Expr>>),
    Prefixed(Prefix, Box<Expr>),
    /// Operators that apply from left to right.
    Chain(Box<Expr>, Vec<Link>),
    Logic(Connective, Vec<Expr>),
}

/// A built-in function, with what it does and gives for its arguments.
#[derive(Clone, Copy, Debug)]
pub struct BuiltinCall {
    pub function: BuiltinId,
    pub effects: Effects,
    pub gives: Kinds,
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
            Number(_) | Text(_) | Variable(_) | Grid(_) => {}
            Cell(place) => drop(place.map(&mut |operand, _| visit(operand))),
            Measure(measure) => drop(measure.map(&mut |operand, _| visit(operand))),
            Part(selection) => drop(selection.map(&mut |operand, _| visit(operand))),
            List(operands) | Builtin(_, operands) | Call(_, operands) | Logic(_, operands) => {
                operands.iter().for_each(visit)
            }
            Comprehension(list) => {
                for counter in &list.counters {
                    counter.over.map(&mut |operand, _| visit(operand));
                }
                list.condition.iter().chain([&list.item]).for_each(visit);
            }
            Change(_, list, item) => std::iter::once(list).chain(item).for_each(|operand| visit(operand)),
            Side(operand, _) | Prefixed(_, operand) => visit(operand),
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

    /// Apart from those of the functions that it calls, and the lists that it changes.
    pub fn effects(&self) -> Effects {
        let mut effects = match &self.kind {
            ExprKind::Grid(GridRef::Current) => Effects::LOOKS | Effects::MEASURES,
            ExprKind::Side(grid, _) if grid.as_grid() == Some(GridRef::Current) => return Effects::MEASURES,
            ExprKind::Measure(measure) => measure.of.grid.effects_as_cells(),
            ExprKind::Builtin(call, _) => call.effects,
            _ => Effects::empty(),
        };
        self.for_each_operand(&mut |operand| effects |= operand.effects());
        effects
    }

    /// What it takes to look at the cells that it stands for, which as places are in the current grid.
    pub fn effects_as_cells(&self) -> Effects {
        let is_named = matches!(self.as_grid(), Some(GridRef::Named(_)));
        if is_named { Effects::empty() } else { Effects::LOOKS | Effects::MEASURES }
    }

    /// The variables that it uses, with repeats.
    pub fn variables(&self) -> Vec<VariableId> {
        let mut variables = Vec::new();
        self.walk(&mut |part| variables.extend(part.as_variable()));
        variables
    }

    /// What it may turn out to be, given that of each variable.
    pub fn kinds(&self, variables: &[Kinds]) -> Kinds {
        use ExprKind::*;
        match &self.kind {
            Variable(variable) => variables[variable.0 as usize],
            Grid(_) | Part(_) => Kinds::GRID,
            List(_) | Comprehension(_) => Kinds::LIST,
            Builtin(call, _) => call.gives,
            Cell(place) if place.col.is_none() && place.grid.kinds(variables).contains(Kinds::LIST) => {
                Kinds::ANY
            }
            Call(..) | Change(..) => Kinds::ANY,
            Chain(first, links) if links.iter().all(|link| link.operator == Operator::Plus) => {
                let terms = std::iter::once(&**first).chain(links.iter().map(|link| &link.operand));
                let shared = terms.fold(Kinds::NO_GRID, |shared, term| shared & term.kinds(variables));
                if shared.is_empty() { Kinds::NO_GRID } else { shared }
            }
            Number(_) | Text(_) | Side(..) | Cell(_) | Measure(_) | Prefixed(..) | Chain(..) | Logic(..) => {
                Kinds::SCALAR
            }
        }
    }

    pub fn as_variable(&self) -> Option<VariableId> {
        match self.kind {
            ExprKind::Variable(variable) | ExprKind::Grid(GridRef::Named(variable)) => Some(variable),
            _ => None,
        }
    }

    /// The `xs` of `xs[i][j]`.
    pub fn root(&self) -> &Self {
        if let ExprKind::Cell(place) = &self.kind { place.grid.root() } else { self }
    }

    /// The grid that it is, if it is one.
    pub fn as_grid(&self) -> Option<GridRef> {
        if let ExprKind::Grid(grid) = self.kind { Some(grid) } else { None }
    }

    pub fn as_number(&self) -> Option<i64> {
        if let ExprKind::Number(number) = self.kind { Some(number) } else { None }
    }
}
