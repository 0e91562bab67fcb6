//! Expressions as they are written.

use std::sync::Arc;

use crate::action::{CellPlace, Comprehension, Connective, Measure, Operator, Prefix, Selection};
use crate::base::source::Span;
use crate::grid::Lines;

/// A name, where it is defined, called or assigned to.
#[derive(Clone, Copy, Debug)]
pub struct Word<'a> {
    pub text: &'a str,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Expr<'a> {
    pub span: Span,
    pub kind: ExprKind<'a>,
}

#[derive(Clone, Debug)]
pub enum ExprKind<'a> {
    Number(i64),
    Text(Arc<str>),
    Name(&'a str),
    /// `grid`, or the grid that `rows`, `cell` or a query with no name is about.
    CurrentGrid,
    /// In parentheses.
    Group(Box<Expr<'a>>),
    /// `G.rows` or `G.cols`.
    Side(Box<Expr<'a>>, Lines),
    Cell(Box<CellPlace<Expr<'a>>>),
    Measure(Box<Measure<Expr<'a>>>),
    /// `G in REGION`.
    Part(Box<Selection<Expr<'a>>>),
    List(Vec<Expr<'a>>),
    Comprehension(Box<Comprehension<Word<'a>, Expr<'a>>>),
    Call(Word<'a>, Vec<Expr<'a>>),
    /// `LIST.NAME(ARGUMENTS)`.
    Method(Box<Expr<'a>>, Word<'a>, Vec<Expr<'a>>),
    Prefixed(Prefix, Box<Expr<'a>>),
    /// Operators that apply from left to right. It is a list, so that a long sum makes no deep tree.
    Chain(Box<Expr<'a>>, Vec<(Operator, Expr<'a>)>),
    /// Two or more operands, with the same `and` or `or` between them.
    Logic(Connective, Vec<Expr<'a>>),
}

impl Expr<'_> {
    /// What is inside its parentheses, or else itself.
    pub fn ungrouped(&self) -> &Self {
        if let ExprKind::Group(inner) = &self.kind { inner.ungrouped() } else { self }
    }
}
