//! The state of one parse, and the handling of names that every kind of statement shares.

use super::ast::{Holds, Variable};
use super::cache::LineCache;
use super::error::{Mistake, SyntaxError};
use super::grammar::{Node, is_reserved};
use super::names::Meaning;
use super::open_block::OpenBlock;
use super::{Expr, Names, Span, mistakes};
use crate::base::diagnostic::abridged;

/// How deep blocks and calls may nest, and parentheses too.
pub const MAX_DEPTH: usize = 200;
/// After this many errors, the text is probably no script at all.
const MAX_MISTAKES: usize = 10_000;

/// Turns the grammar's nodes into statements.
///
/// A wrong name or number is reported and replaced with a stand-in, and building goes on, so that
/// one pass finds every error. A script with errors never runs.
pub struct Builder<'a> {
    pub text: &'a str,
    pub names: &'a mut Names,
    /// The innermost block, which at the top level is the script.
    pub block: OpenBlock,
    pub outer_blocks: Vec<OpenBlock>,
    pub mistakes: Vec<Mistake>,
    /// Set by an error after which parsing cannot go on.
    pub gave_up: bool,
    pub holds: Holds,
    pub cache: LineCache,
}

impl<'a> Builder<'a> {
    pub fn new(text: &'a str, names: &'a mut Names) -> Self {
        Self {
            text,
            names,
            block: OpenBlock::script(),
            outer_blocks: Vec::new(),
            mistakes: Vec::new(),
            gave_up: false,
            holds: Holds::default(),
            cache: LineCache::default(),
        }
    }

    pub fn report(&mut self, mut mistake: Mistake) {
        if self.gave_up {
            return;
        }
        if self.mistakes.len() == MAX_MISTAKES {
            mistake = SyntaxError::TooManyErrors.at(mistake.span);
        }
        self.gave_up = mistake.error.is_fatal();
        self.mistakes.push(mistake);
    }

    /// The value of a `signed` or `integer` node, or of any text of that form.
    pub fn number(&mut self, text: &str, span: Span) -> i64 {
        let plain = || text.replace('_', "").replace('\u{2212}', "-").parse();
        text.parse().or_else(|_| plain()).unwrap_or_else(|_| {
            self.report(SyntaxError::NumberTooLarge { number: abridged(text) }.at(span));
            1
        })
    }

    /// The number that a `name` node stands for.
    pub fn named_number(&mut self, node: &Node<'_>) -> Expr {
        let error = match self.names.resolve(node.text()) {
            Some(Meaning::Number(slot)) => return Expr::Name(slot),
            Some(Meaning::Broken) => return Expr::Number(1),
            Some(Meaning::Definition(_) | Meaning::Unfinished) => {
                SyntaxError::NotANumber { name: abridged(node.text()) }
            }
            None => mistakes::unknown_name(node.text(), self.names),
        };
        self.report(error.at(node.span()));
        Expr::Number(1)
    }

    /// Reports a `word` node that cannot be a name.
    pub fn check_name(&mut self, node: &Node<'_>) {
        if is_reserved(node.text()) {
            self.report(SyntaxError::Reserved { word: node.text().to_owned() }.at(node.span()));
        }
    }

    /// Defines a `word` node as a number, beside the `others` that its statement defines.
    pub fn variable(&mut self, node: &Node<'_>, mut others: impl Iterator<Item = Variable>) -> Variable {
        self.check_name(node);
        // Only so many are compared, to keep an absurdly long list from taking quadratic time.
        if others.by_ref().take(MAX_DEPTH).any(|other| &self.text[other.span.range()] == node.text()) {
            self.report(SyntaxError::NamedTwice { name: abridged(node.text()) }.at(node.span()));
        }
        Variable { slot: self.names.define_number(node.text()), span: node.span() }
    }
}
