//! A block that is still being read.

use super::ast::{Block, Range, Variable};
use super::{Expr, Span};
use crate::grid::{Extreme, Lines};

/// What came before a block's opening brace.
pub enum Head {
    Group,
    /// Something that did not parse, and so may take an `else`.
    Broken,
    Repeat(Expr),
    For(Variable, Range),
    /// The arms before this one, and its condition. An `else` has none.
    If(Vec<(Expr, Block)>, Option<Expr>),
    Definition(Span, Vec<Variable>),
    Search(Extreme, Lines),
    ReadMoves(Expr),
}

/// A block whose closing brace is still to come.
pub struct OpenBlock {
    pub head: Head,
    pub span: Span,
    pub brace: Span,
    pub body: Block,
    /// How deep blocks and calls nest inside it so far.
    pub depth: usize,
}

impl OpenBlock {
    pub fn new(head: Head, span: Span, brace: Span) -> Self {
        Self { head, span, brace, body: Block::default(), depth: 0 }
    }

    pub fn script() -> Self {
        Self::new(Head::Group, Span::default(), Span::default())
    }
}
