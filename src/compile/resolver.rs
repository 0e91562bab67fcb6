//! What every kind of statement needs while it is compiled: the names in scope, and somewhere to
//! note its effects and its errors.

use std::sync::Arc;

use super::error::{CompileError, Errors};
use super::names::{Meaning, Names};
use crate::base::diagnostic::abridged;
use crate::base::source::Span;
use crate::ir::{Action, Block, Effects, Expr, Form, GridRef, Program, Slot, Statement, Variable, Warning};
use crate::syntax::mistakes::{Vocabulary, WrongStatement, advice_on_name};
use crate::syntax::{Mistake, Node, Rule, SyntaxError, is_reserved};

/// How deep blocks and calls may nest, and parentheses too.
pub const MAX_DEPTH: usize = 200;
/// After this many errors, the text is probably no script at all.
const MAX_ERRORS: usize = 10_000;

/// What an expression or a name comes to.
pub enum Term {
    Value(Expr),
    Grid(GridRef),
}

pub struct Resolver<'a> {
    pub text: &'a str,
    pub names: &'a mut Names,
    /// Of the statement that is being compiled. Each expression and call adds its own as it is
    /// built, so no statement can forget one.
    effects: Effects,
    /// Of every statement so far.
    written: Effects,
    first_read: Option<Span>,
    /// How many parentheses and brackets are open.
    pub parentheses: usize,
    /// How many `drawn` blocks are.
    pub drawn_blocks: usize,
    pub compares_tokens: bool,
    errors: Vec<(CompileError, Span)>,
    warnings: Vec<(Warning, Span)>,
    has_given_up: bool,
    /// Whether the last error runs to the end of the text.
    is_at_end: bool,
}

impl<'a> Resolver<'a> {
    pub fn new(text: &'a str, names: &'a mut Names) -> Self {
        let (effects, written, parentheses, errors, warnings) = Default::default();
        Self {
            text,
            names,
            effects,
            written,
            first_read: None,
            drawn_blocks: 0,
            compares_tokens: false,
            parentheses,
            errors,
            warnings,
            has_given_up: false,
            is_at_end: false,
        }
    }

    pub fn has_given_up(&self) -> bool {
        self.has_given_up || self.is_at_end
    }

    pub fn error_count(&self) -> usize {
        self.errors.len()
    }

    pub fn report(&mut self, error: impl Into<CompileError>, span: Span) {
        if !self.has_given_up {
            let error =
                if self.errors.len() == MAX_ERRORS { CompileError::TooManyErrors } else { error.into() };
            self.has_given_up = error.is_fatal();
            self.errors.push((error, span));
        }
    }

    pub fn report_mistake(&mut self, mistake: Mistake) {
        self.report(mistake.error, mistake.span);
    }

    /// Reports the text at `span`, which no rule accepts, and keeps what follows from being blamed for it.
    pub fn diagnose(&mut self, span: Span, has_block: bool) {
        let statement = WrongStatement::new(self.text, span, has_block, self.names);
        let mistake = statement.diagnose(self.names);
        self.is_at_end = matches!(mistake.error, SyntaxError::Unclosed { may_continue: true, .. });
        self.report_mistake(mistake);
        for name in &statement.defined {
            self.names.excuse(name);
        }
        for name in statement.intended_names() {
            self.names.define(name, Meaning::Broken, None);
        }
    }

    /// Adds to the effects of the statement that is being compiled.
    pub fn note(&mut self, effects: Effects) {
        self.effects |= effects;
    }

    /// The effects that were noted since the last call.
    pub fn take_effects(&mut self) -> Effects {
        std::mem::take(&mut self.effects)
    }

    /// Ends the statement that is being compiled.
    pub fn seal(&mut self, action: Action, span: Span) -> Statement {
        let own = action.own_effects();
        self.written |= own | (self.effects & Effects::MEASURES);
        if own.intersects(Effects::READS) {
            self.first_read.get_or_insert(span);
        }
        Statement { span, form: Form::Full(Arc::new((action, own | self.take_effects()))) }
    }

    /// The value of a `signed` or `integer` node, or of any text of that form.
    pub fn number(&mut self, text: &str, span: Span) -> i64 {
        let plain = || text.replace('_', "").replace('\u{2212}', "-").parse();
        text.parse().or_else(|_| plain()).unwrap_or_else(|_| {
            self.report(SyntaxError::NumberTooLarge { number: abridged(text) }, span);
            1
        })
    }

    /// What a `name` or `current` node stands for.
    pub fn named(&mut self, node: &Node<'_>) -> Option<Term> {
        if node.rule() == Rule::current {
            return Some(Term::Grid(GridRef::Current));
        }
        let name = || abridged(node.text());
        let error = match self.names.resolve(node.text(), node.span()) {
            Some(Meaning::Value(slot)) => return Some(Term::Value(Expr::Name(slot))),
            Some(Meaning::Grid(slot)) => return Some(Term::Grid(GridRef::Named(slot))),
            Some(Meaning::Broken) => return None,
            Some(Meaning::Definition(_) | Meaning::Unfinished) => CompileError::NotANumber { name: name() },
            None => CompileError::UnknownName { name: name(), help: advice_on_name(node.text(), self.names) },
        };
        self.report(error, node.span());
        None
    }

    /// The grid that a `name` or `current` node stands for.
    pub fn grid(&mut self, node: &Node<'_>) -> GridRef {
        match self.named(node) {
            Some(Term::Grid(grid)) => return grid,
            Some(Term::Value(_)) => {
                self.report(CompileError::NotAGrid { text: abridged(node.text()) }, node.span())
            }
            None => {}
        }
        // A script with an error never runs, and this stand-in has no effects to be blamed for.
        GridRef::Named(Slot(u32::MAX))
    }

    pub fn warn(&mut self, problem: String, help: String, span: Span) {
        if self.warnings.len() < MAX_ERRORS {
            self.warnings.push((Warning { problem, help }, span));
        }
    }

    /// Reports a `word` node that cannot be a name.
    pub fn check_name(&mut self, node: &Node<'_>) {
        if is_reserved(node.text()) {
            self.report(SyntaxError::Reserved { word: node.text().to_owned() }, node.span());
        }
    }

    /// Defines a `word` node as a number, beside the `others` that its statement defines.
    pub fn variable(&mut self, node: &Node<'_>, others: impl IntoIterator<Item = Variable>) -> Variable {
        self.check_name(node);
        // Only so many are compared, to keep an absurdly long list from taking quadratic time.
        if others.into_iter().take(MAX_DEPTH).any(|other| &self.text[other.span.range()] == node.text()) {
            self.report(CompileError::NamedTwice { name: abridged(node.text()) }, node.span());
        }
        Variable { slot: self.names.define_number(node.text(), Some(node.span())), span: node.span() }
    }

    /// The program whose statements are `body`, unless there was an error.
    pub fn finish(mut self, body: Block) -> Result<Program, Errors> {
        if self.errors.is_empty() {
            let Self { written, first_read, compares_tokens, warnings, .. } = self;
            return Ok(Program {
                written: written | body.effects,
                body,
                slots: self.names.slots(),
                first_read,
                compares_tokens,
                warnings,
            });
        }
        for (error, _) in &mut self.errors {
            if let CompileError::Syntax(SyntaxError::UnknownCommand { word, help })
            | CompileError::UnknownName { name: word, help } = error
                && self.names.role(word).is_some()
            {
                *help = "it is defined further down; a definition must come before its uses".to_owned();
            }
        }
        self.errors.sort_by_key(|(_, span)| *span);
        Err(Errors(self.errors))
    }
}
