//! What comes before a block's opening brace, and the statement that the two make.

use std::sync::Arc;

use super::resolver::Resolver;
use crate::action::Range;
use crate::base::source::Span;
use crate::compile::names::Meaning;
use crate::input::MoveFormat;
use crate::ir::{
    Block, Expr, Extent, Function, FunctionId, GridForm, Labelled, MoveLabel, Question, ReadGrid, ReadMoves,
    Search, StatementKind, Steering, Variable,
};
use crate::syntax::ast::{Head, Naming, Word};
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
    For(Vec<(Variable, Range<Expr>)>),
    While(Expr),
    Inverse,
    /// It has no braces, and ends with the one statement after it.
    Label(Arc<str>, Option<MoveLabel<Expr>>),
    /// The arms before this one, and its condition. An `else` has none.
    If(Vec<(Expr, Block)>, Option<Expr>),
    Definition(FunctionId, Span, Vec<Variable>),
    Search(Question<Expr>),
    GroupSize,
    ReadMoves(Extent<Expr>, MoveFormat),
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
                let mut counters: Vec<(Variable, Range<Expr>)> = Vec::new();
                for (name, range) in written {
                    let range = self.range(range);
                    counters
                        .push((self.variable(*name, counters.iter().map(|(earlier, _)| *earlier)), range));
                }
                return OpenHead::For(counters);
            }
            Head::Definition { name, parameters } => return self.definition(*name, parameters),
            Head::Line => return OpenHead::Line,
            Head::Group => OpenHead::Group,
            Head::Repeat(count) => OpenHead::Repeat(self.value(count)),
            Head::While(condition) => OpenHead::While(self.value(condition)),
            Head::If(condition) => OpenHead::If(Vec::new(), Some(self.value(condition))),
            Head::Inverse => OpenHead::Inverse,
            Head::Search(extreme, lines) => OpenHead::Search(Question::BestOrder(*extreme, *lines)),
            Head::Shortest { aim, within } => OpenHead::Search(Question::Shortest {
                aim: aim.map(&mut |it, kind| self.operand(it, kind)),
                within: within.as_ref().map(|most| self.value(most)),
            }),
            Head::GroupSize => OpenHead::GroupSize,
            Head::ReadMoves(count, format) => OpenHead::ReadMoves(self.extent(count), *format),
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
        self.names.define(name.text, Meaning::Unfinished, Some(name.span));
        self.names.open_scope();
        let mut parameters = Vec::new();
        for &parameter in written {
            parameters.push(self.variable(parameter, parameters.iter().copied()));
        }
        OpenHead::Definition(self.names.functions.reserve(), name.span, parameters)
    }

    /// The statement that `head` and `body` make, in which blocks and calls nest `depth` deep. A `def` is none.
    pub fn complete(
        &mut self,
        head: OpenHead,
        naming: Option<Naming<'_>>,
        body: Block,
        depth: usize,
    ) -> Option<StatementKind> {
        Some(match head {
            OpenHead::Group | OpenHead::Broken => StatementKind::Group(Box::new(body)),
            OpenHead::Repeat(count) => StatementKind::Repeat(count, Box::new(body)),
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
            OpenHead::Definition(id, name, parameters) => {
                let text = |span: Span| &self.text[span.range()];
                let names: Vec<&str> = parameters.iter().map(|parameter| text(parameter.span)).collect();
                self.names.finish(text(name), &names, Meaning::Function { id, depth });
                *self.names.functions.get_mut(id) = Function { parameters, body };
                self.new_functions.push(id);
                return None;
            }
            OpenHead::Search(question) => {
                let result = naming.and_then(|naming| self.destination(&naming)).map(Box::new);
                StatementKind::Search(Box::new(Search { question, items: body }), result)
            }
            OpenHead::GroupSize => StatementKind::GroupSize(Box::new(body)),
            OpenHead::ReadMoves(count, format) => {
                StatementKind::ReadMoves(Box::new(ReadMoves { count, format, items: body }))
            }
            OpenHead::Line => StatementKind::Line(Box::new(body)),
            OpenHead::Steering(steering, form) => {
                self.drawn_blocks -= usize::from(steering == Steering::Drawn);
                let read = ReadGrid { form: *form, steering: Some((steering, body)) };
                StatementKind::ReadGrid(self.grid_store(naming.as_ref())?, Box::new(read))
            }
        })
    }
}
