//! Resolves the statements that have no block.

use super::resolver::Resolver;
use crate::action::{Action, Assertion, NewGrid, Operator, Query, Selection, Separation};
use crate::base::diagnostic::abridged;
use crate::base::source::Span;
use crate::compile::error::CompileError;
use crate::compile::names::Meaning;
use crate::ir::{Expr, ExprKind, LiteralForm, ReadGrid, StatementKind};
use crate::syntax::SyntaxError;
use crate::syntax::ast::{self, Naming, Word};
use crate::syntax::commands::command;
use crate::syntax::mistakes::{Vocabulary, unknown_command};

/// `action`, if it is a move whose numbers are all written out.
pub fn literal_form(action: &Action<ast::Expr<'_>>) -> Option<LiteralForm> {
    let number = |expr: &ast::Expr<'_>| match expr.ungrouped().kind {
        ast::ExprKind::Number(number) => Ok(number),
        _ => Err(()),
    };
    match action {
        Action::Move(request) => Some(LiteralForm::of_move(&request.try_map(number).ok()?)),
        Action::Cycle(cycle) => Some(LiteralForm::of_cycle(cycle.try_map(number).ok()?)),
        _ => None,
    }
}

impl Resolver<'_> {
    /// The statement at `span`, unless it does nothing when it runs, or an error left nothing of it.
    pub fn statement(&mut self, statement: ast::StatementKind<'_>, span: Span) -> Option<StatementKind> {
        use ast::StatementKind::*;
        Some(match statement {
            Act(action, _) => StatementKind::Act(Box::new(self.action(&action))),
            Grid(naming, new) => {
                let new = new.map(&mut |it, kind| self.operand(it, kind));
                StatementKind::Grid(self.grid_store(naming.as_ref())?, Box::new(new))
            }
            ReadGrid(naming, read) => {
                let read = self::ReadGrid { form: self.grid_form(&read), steering: None };
                StatementKind::ReadGrid(self.grid_store(naming.as_ref())?, Box::new(read))
            }
            Assign(naming, source) => self.assignment(&naming, &source)?,
            Locate(naming, find) => {
                let find = find.map(&mut |it, kind| self.operand(it, kind));
                StatementKind::Locate(self.position_stores(&naming)?, Box::new(find))
            }
            Read(fields) => StatementKind::Read(self.numbers(&fields)),
            Require(condition) => StatementKind::Require(self.value(&condition)),
            Assert(condition) => self.assertion(&condition),
            Call(name, arguments) => self.call(name, &arguments, span)?,
            Leave(leave) => StatementKind::Leave(leave),
            CompareTokens => {
                if self.open_blocks > 0 {
                    self.refuse(
                        "`compare tokens` holds for the whole script",
                        "move it out of this block",
                        span,
                    );
                }
                self.compares_tokens = true;
                return None;
            }
            Spoilt(naming) => {
                self.abandon(&naming?);
                return None;
            }
        })
    }

    fn action(&mut self, action: &Action<ast::Expr<'_>>) -> Action<Expr> {
        // Only the name says whether `print NAME` shows a value or a grid.
        if let Action::Print(Query::Values(values, Separation::Line)) = action
            && let [alone] = &values[..]
        {
            return Action::Print(match self.term(alone) {
                Some(grid) if grid.as_grid().is_some() => Query::Grid(Selection::whole(grid), None),
                value => Query::Values(Vec::from_iter(value), Separation::Line),
            });
        }
        action.map(&mut |it, kind| self.operand(it, kind))
    }

    fn assignment(&mut self, naming: &Naming<'_>, source: &ast::Expr<'_>) -> Option<StatementKind> {
        let source = self.term(source).unwrap_or(Expr { span: source.span, kind: ExprKind::Number(1) });
        Some(if source.as_grid().is_some() {
            StatementKind::Grid(
                self.grid_store(Some(naming))?,
                Box::new(NewGrid::Copy(Selection::whole(source))),
            )
        } else {
            StatementKind::Assign(Box::new(self.destination(naming)?), source)
        })
    }

    /// A condition that is one `==` is taken apart, so that a failure can show both sides.
    fn assertion(&mut self, written: &ast::Expr<'_>) -> StatementKind {
        let is_bare = !matches!(written.kind, ast::ExprKind::Group(_));
        let (first, mut links) = match self.value(written) {
            Expr { kind: ExprKind::Chain(first, links), .. }
                if links.last().is_some_and(|last| last.operator == Operator::Equal)
                    && (is_bare || links.len() == 1 && first.as_grid().is_some()) =>
            {
                (first, links)
            }
            condition => return StatementKind::Assert(condition),
        };
        let expected = links.remove(links.len() - 1).operand;
        let found = match links.last() {
            Some(last) => Expr { span: last.span, kind: ExprKind::Chain(first, links) },
            None => *first,
        };
        StatementKind::Act(Box::new(Action::Assert(match found.kind {
            ExprKind::Grid(_) => Assertion::Grids(found, expected),
            ExprKind::Measure(measure) => Assertion::Measure(*measure, expected),
            _ => Assertion::Values(found, expected),
        })))
    }

    fn call(&mut self, word: Word<'_>, arguments: &[ast::Expr<'_>], span: Span) -> Option<StatementKind> {
        // A statement that lacks its arguments, such as `swap`, has the form of a call.
        if self.names.role(word.text).is_none() && command(word.text).is_some() {
            self.diagnose(span, false);
            return None;
        }
        let arguments: Vec<Expr> = arguments.iter().map(|argument| self.value(argument)).collect();
        let name = || abridged(word.text);
        let error = match self.names.resolve(word.text, word.span) {
            Some(Meaning::Function { id, depth }) => {
                let (expected, found) = (self.names.functions.get(id).parameters.len(), arguments.len());
                if expected == found {
                    self.called_depth = depth;
                    return Some(StatementKind::Call(id, arguments));
                }
                CompileError::Arguments {
                    name: name(),
                    expected,
                    found,
                    form: self.names.call_form(word.text),
                }
            }
            Some(Meaning::Broken) => return None,
            Some(Meaning::Unfinished) => CompileError::Recursion { name: name() },
            Some(Meaning::Value(_)) => SyntaxError::NotACommand { name: name(), noun: "number" }.into(),
            Some(Meaning::Grid(_)) => SyntaxError::NotACommand { name: name(), noun: "grid" }.into(),
            None => unknown_command(word.text, self.names).into(),
        };
        self.report(error, word.span);
        None
    }
}
