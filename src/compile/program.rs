//! What compiling gives.

use super::codegen::generate;
use super::effects::own_effects;
use super::names::Names;
use super::resolve::ResolvedText;
use crate::action::OperandKind;
use crate::base::source::Span;
use crate::ir::{Block, Child, Effects, Functions, Statement, StatementKind, Summary};
use crate::syntax::Warning;
use crate::vm::Code;

/// A whole script, or one entry of the REPL.
#[derive(Debug)]
pub struct Program {
    /// What runs.
    pub code: Code,
    /// The same as a tree, for whoever asks about it without running it.
    pub body: Block,
    pub functions: Functions,
    /// The effects of everything written in it, even in a `def` that is never called.
    pub written: Effects,
    pub first_read: Option<Span>,
    /// Whether it has `compare tokens`.
    pub compares_tokens: bool,
    pub warnings: Vec<(Warning, Span)>,
}

impl Program {
    /// `names` are those at the end of `text`, which has no errors.
    pub(super) fn new(text: ResolvedText, names: &Names) -> Self {
        let (mut written, mut reads) = (text.body.effects(), Vec::new());
        for block in text.blocks(&names.functions) {
            block.walk(&mut |statement| {
                let own = own_effects(statement);
                written |= own;
                statement.for_each_child(&mut |child| {
                    if let Child::Operand(operand, OperandKind::Value) = child {
                        written |= operand.effects() & Effects::MEASURES;
                    }
                });
                // A `line` counts only if nothing else reads.
                let is_line = matches!(statement.kind, StatementKind::Line(_));
                reads.extend(own.intersects(Effects::READS).then_some((is_line, statement.span)));
            });
        }
        let ResolvedText { body, compares_tokens, warnings, .. } = text;
        let (functions, first_read) =
            (names.functions.clone(), reads.into_iter().min().map(|(_, span)| span));
        let has_output = written.intersects(Effects::PRINTS | Effects::SAVES);
        let code = Code { prints_final_grid: !has_output, ..generate(&body, &functions, names.variables()) };
        Self { code, body, functions, written, first_read, compares_tokens, warnings }
    }

    /// One statement of it, as a program that prints nothing but what that statement does.
    pub fn only(&self, statement: Statement) -> Self {
        let summary = Summary { effects: statement.effects, ..Summary::default() };
        let body = Block { statements: vec![statement], summary, ..Block::default() };
        let (code, functions) =
            (generate(&body, &self.functions, self.code.variables), self.functions.clone());
        Self { code, body, functions, first_read: None, warnings: Vec::new(), ..*self }
    }

    /// Whether the script has output of its own. If not, it prints its final grid.
    pub fn has_output(&self) -> bool {
        !self.code.prints_final_grid
    }
}
