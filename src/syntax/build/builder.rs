//! What building any part of the tree needs: the text, the names in scope, and a place for mistakes.

use crate::base::diagnostic::abridged;
use crate::base::source::Span;
use crate::syntax::ast::Word;
use crate::syntax::error::{Mistake, SyntaxError, Warning};
use crate::syntax::grammar::Node;
use crate::syntax::mistakes::Vocabulary;

/// How deep blocks and calls may nest, and parentheses too.
pub const MAX_DEPTH: usize = 200;

#[derive(Default)]
pub struct Findings {
    pub mistakes: Vec<Mistake>,
    pub warnings: Vec<(Warning, Span)>,
}

/// The files beside this one add a method for each kind of node.
pub struct Builder<'a, 'b> {
    pub text: &'a str,
    pub names: &'b dyn Vocabulary,
    findings: &'b mut Findings,
    /// How many parentheses and brackets are open.
    pub parentheses: usize,
    /// How many operators wait for the operand that is being built.
    pub waiting_operators: usize,
}

impl<'a, 'b> Builder<'a, 'b> {
    pub fn new(text: &'a str, names: &'b dyn Vocabulary, findings: &'b mut Findings) -> Self {
        Self { text, names, findings, parentheses: 0, waiting_operators: 0 }
    }

    pub fn report(&mut self, mistake: Mistake) {
        self.findings.mistakes.push(mistake);
    }

    pub fn warn(&mut self, problem: String, help: String, span: Span) {
        self.findings.warnings.push((Warning { problem, help }, span));
    }

    /// The value of a `signed` or `integer` node, or of any text of that form.
    pub fn number(&mut self, text: &str, span: Span) -> i64 {
        let plain = || text.replace('_', "").replace('\u{2212}', "-").parse();
        text.parse().or_else(|_| plain()).unwrap_or_else(|_| {
            self.report(SyntaxError::NumberTooLarge { number: abridged(text) }.at(span));
            1
        })
    }
}

pub fn word<'a>(node: &Node<'a>) -> Word<'a> {
    Word { text: node.text(), span: node.span() }
}
