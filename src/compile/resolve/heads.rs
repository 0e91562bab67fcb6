//! What comes before a block's opening brace, and the statement that the two make.

use std::sync::Arc;

use super::resolver::Resolver;
use crate::action::{Counter, Kinds};
use crate::base::source::Span;
use crate::compile::names::Meaning;
use crate::input::{MoveFormat, Terminator};
use crate::ir::{
    Block, Expr, Extent, Function, FunctionId, GridForm, Labelled, MoveLabel, Question, ReadMoves,
    RepeatUntil, Search, StatementKind, Steering, Variable, VariableId,
};
use crate::syntax::ast::{self, Head, Naming, Word};
use crate::syntax::commands::hides_a_def;
use crate::syntax::{SyntaxError, is_reserved};

/// A head that is waiting for the rest of its block.
#[derive(Default)]
pub enum OpenHead {
    #[default]
    Group,
    /// Something that did not parse, and so may take an `else`.
    Broken,
    Repeat(Expr),
    RepeatUntil(Extent<Expr>, Terminator),
    For(Vec<Counter<Variable, Expr>>),
    While(Expr),
    Inverse,
    /// It has no braces, and ends with the one statement after it.
    Label(Arc<str>, Option<MoveLabel<Expr>>),
    /// The arms before this one, and its condition. An `else` has none.
    If(Vec<(Expr, Block)>, Option<Expr>),
    Definition(FunctionId, Span),
    /// With no variable, its name was wrong.
    With(Option<VariableId>),
    Check,
    Search(Question<Expr>),
    GroupSize,
    ReadMoves(Extent<Expr>, MoveFormat, Option<Terminator>),
    Steering(Steering, Box<GridForm<Expr>>),
    /// It opens no scope, so its names live on.
    Line,
}

impl OpenHead {
    #[inline]
    pub fn has_items(&self) -> bool {
        matches!(
            self,
            Self::Search(_) | Self::GroupSize | Self::ReadMoves(..) | Self::Steering(Steering::Near, _)
        )
    }
}

impl Resolver<'_> {
    /// Resolves a block's head, and opens its scope. Its expressions are outside that, and its names inside.
    pub fn head(&mut self, head: &Head<'_>) -> OpenHead {
        let open = match head {
            Head::For(written) => {
                self.names.open_scope();
                return OpenHead::For(self.counters(written));
            }
            Head::Definition { name, parameters } => return self.definition(*name, parameters),
            Head::Line => return OpenHead::Line,
            Head::Group => OpenHead::Group,
            Head::Repeat(count) => OpenHead::Repeat(self.value(count)),
            Head::RepeatUntil(count, until) => {
                OpenHead::RepeatUntil(self.extent(count), self.terminator(until, count, false))
            }
            Head::With(Word { text, span }) => {
                let grid =
                    self.changeable(&ast::Expr { span: *span, kind: ast::ExprKind::Name(text) }, Kinds::GRID);
                // Inside its own `with`, it is the current grid already.
                let variable = grid.and_then(|grid| grid.as_variable());
                self.open_withs.push(variable.or(self.open_withs.last().copied().flatten()));
                OpenHead::With(variable)
            }
            Head::Check => OpenHead::Check,
            Head::While(condition) => OpenHead::While(self.value(condition)),
            Head::If(condition) => OpenHead::If(Vec::new(), Some(self.value(condition))),
            Head::Inverse => OpenHead::Inverse,
            Head::Search(extreme, lines) => OpenHead::Search(Question::BestOrder(*extreme, *lines)),
            Head::Shortest { aim, within } => OpenHead::Search(Question::Shortest {
                aim: aim.map(&mut |it, kind| self.operand(it, kind)),
                within: within.as_ref().map(|most| self.value(most)),
            }),
            Head::GroupSize => OpenHead::GroupSize,
            Head::ReadMoves(count, format, until) => {
                let until =
                    until.as_ref().map(|until| self.terminator(until, count, *format == MoveFormat::List));
                OpenHead::ReadMoves(self.extent(count), *format, until)
            }
            Head::Near(read) => OpenHead::Steering(Steering::Near, Box::new(self.grid_form(read))),
            Head::Drawn(read) => {
                let form = Box::new(self.grid_form(read));
                self.drawn_blocks += 1;
                OpenHead::Steering(Steering::Drawn, form)
            }
        };
        self.names.open_scope();
        open
    }

    fn definition(&mut self, name: Word<'_>, written: &[Word<'_>]) -> OpenHead {
        self.check_name(name);
        if hides_a_def(name.text) && !is_reserved(name.text) {
            self.report(SyntaxError::DefNamedAsStatement { word: name.text.to_owned() }, name.span);
        }
        let (id, names) =
            (self.names.functions.reserve(), Vec::from_iter(written.iter().map(|word| word.text)));
        let meaning = Meaning::Function { id, depth: 0 };
        self.names.define(name.text, meaning, Some(name.span));
        self.names.describe_def(name.text, &names, meaning);
        self.names.open_scope();
        let mut parameters = Vec::new();
        for &parameter in written {
            parameters.push(self.variable(parameter, Kinds::ANY, parameters.iter().copied()));
        }
        // Its own calls are given the benefit of the doubt.
        *self.names.functions.get_mut(id) = Function { parameters, has_result: true, body: Block::default() };
        self.open_defs.push(false);
        self.open_withs.push(None);
        OpenHead::Definition(id, name.span)
    }

    /// The statement that `head` and `body` make, in which blocks and calls nest `depth` deep. A `def` is none.
    pub fn complete(
        &mut self,
        head: OpenHead,
        naming: Option<Naming<'_>>,
        body: Block,
        depth: usize,
        span: Span,
    ) -> Option<StatementKind> {
        Some(match head {
            OpenHead::Group | OpenHead::Broken => StatementKind::Group(Box::new(body)),
            OpenHead::Repeat(count) => StatementKind::Repeat(count, Box::new(body)),
            OpenHead::RepeatUntil(count, until) => {
                StatementKind::RepeatUntil(Box::new(RepeatUntil { count, until, body }))
            }
            OpenHead::With(variable) => {
                self.open_withs.pop();
                match variable {
                    Some(variable) => StatementKind::With(variable, Box::new(body)),
                    None => StatementKind::Group(Box::new(body)),
                }
            }
            OpenHead::Check => {
                if self.open_blocks > 0 || self.check.replace((body, span)).is_some() {
                    self.refuse(
                        "a script has one `check`, outside all its other blocks",
                        "move it to the end of the script",
                        span,
                    );
                }
                return None;
            }
            OpenHead::For(counters) => StatementKind::For(counters, Box::new(body)),
            OpenHead::While(condition) => StatementKind::While(condition, Box::new(body)),
            OpenHead::Label(label, as_read) => {
                StatementKind::Labelled(Box::new(Labelled { label, as_read, body }))
            }
            OpenHead::Inverse => StatementKind::Inverse(Box::new(body)),
            OpenHead::If(arms, None) => StatementKind::If(arms, Some(Box::new(body))),
            OpenHead::If(mut arms, Some(condition)) => {
                arms.push((condition, body));
                StatementKind::If(arms, None)
            }
            OpenHead::Definition(id, name) => {
                let (function, text) =
                    (self.names.functions.get_mut(id), |span: Span| &self.text[span.range()]);
                (function.body, function.has_result) = (body, self.open_defs.pop() == Some(true));
                let names: Vec<&str> =
                    function.parameters.iter().map(|parameter| text(parameter.span)).collect();
                self.names.describe_def(text(name), &names, Meaning::Function { id, depth });
                self.open_withs.pop();
                self.new_functions.push(id);
                return None;
            }
            OpenHead::Search(question) => {
                let result = naming.and_then(|naming| self.destination(&naming)).map(Box::new);
                StatementKind::Search(Box::new(Search { question, items: body }), result)
            }
            OpenHead::GroupSize => StatementKind::GroupSize(Box::new(body)),
            OpenHead::ReadMoves(count, format, until) => {
                StatementKind::ReadMoves(Box::new(ReadMoves { count, format, until, items: body }))
            }
            OpenHead::Line => StatementKind::Line(Box::new(body)),
            OpenHead::Steering(steering, form) => {
                self.drawn_blocks -= usize::from(steering == Steering::Drawn);
                self.grid_read(naming.as_ref(), *form, Some((steering, body)))?
            }
        })
    }
}
