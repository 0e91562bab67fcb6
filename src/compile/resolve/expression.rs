//! Resolves expressions, and checks that grids and values stand where each belongs.

use super::resolver::Resolver;
use crate::action::{OperandKind, Operator, Range};
use crate::base::diagnostic::abridged;
use crate::base::source::Span;
use crate::compile::error::CompileError;
use crate::compile::names::Meaning;
use crate::ir::{Effects, Expr, ExprKind, GridRef, Link, VariableId};
use crate::syntax::ast::{self, Word};
use crate::syntax::closest;
use crate::syntax::mistakes::{Role, Vocabulary, advice_on_name};
use crate::vm::{Arity, BUILTINS, builtin, builtin_named};

impl Resolver<'_> {
    pub fn value(&mut self, expr: &ast::Expr<'_>) -> Expr {
        self.operand(expr, OperandKind::Value)
    }

    pub fn range(&mut self, range: &Range<ast::Expr<'_>>) -> Range<Expr> {
        range.map(|bound| self.value(bound))
    }

    /// `expr`, which must be of that `kind`.
    pub fn operand(&mut self, expr: &ast::Expr<'_>, kind: OperandKind) -> Expr {
        let term = self.term(expr);
        self.expect(term, kind, expr.span)
    }

    /// `term` if it is of that `kind`, and otherwise a stand-in that has no effects to be blamed for.
    fn expect(&mut self, term: Option<Expr>, kind: OperandKind, span: Span) -> Expr {
        match (term, kind) {
            (Some(term), _) if term.as_grid().is_some() == (kind == OperandKind::Grid) => return term,
            (Some(Expr { span, .. }), _) => {
                let text = abridged(&self.text[span.range()]);
                match kind {
                    OperandKind::Value => self.report(CompileError::NotAValue { text }, span),
                    OperandKind::Grid => self.report(CompileError::NotAGrid { text }, span),
                }
            }
            (None, _) => {}
        }
        match kind {
            OperandKind::Value => Expr { span, kind: ExprKind::Number(1) },
            OperandKind::Grid => Expr { span, kind: ExprKind::Grid(GridRef::Named(VariableId(u32::MAX))) },
        }
    }

    /// `expr`, whether that is a value or a grid; or `None` after an error that leaves its kind unknown.
    pub fn term(&mut self, expr: &ast::Expr<'_>) -> Option<Expr> {
        let kind = match &expr.kind {
            ast::ExprKind::Group(inner) => return self.term(inner),
            ast::ExprKind::Number(number) => ExprKind::Number(*number),
            ast::ExprKind::Text(text) => ExprKind::Text(text.clone()),
            ast::ExprKind::Name(text) => self.named(Word { text, span: expr.span })?,
            ast::ExprKind::CurrentGrid => ExprKind::Grid(GridRef::Current),
            ast::ExprKind::Side(grid, lines) => {
                ExprKind::Side(self.operand(grid, OperandKind::Grid).as_grid()?, *lines)
            }
            ast::ExprKind::Cell(place) => {
                ExprKind::Cell(Box::new(place.map(&mut |it, kind| self.operand(it, kind))))
            }
            ast::ExprKind::Measure(measure) => {
                ExprKind::Measure(Box::new(measure.map(&mut |it, kind| self.operand(it, kind))))
            }
            ast::ExprKind::Call(name, arguments) => self.function(*name, arguments, expr.span),
            ast::ExprKind::Prefixed(prefix, operand) => {
                ExprKind::Prefixed(*prefix, Box::new(self.value(operand)))
            }
            ast::ExprKind::Chain(first, rest) => self.chain(first, rest),
            ast::ExprKind::Logic(connective, operands) => {
                ExprKind::Logic(*connective, operands.iter().map(|operand| self.value(operand)).collect())
            }
        };
        Some(Expr { span: expr.span, kind })
    }

    /// The variable or the grid that `word` names.
    pub fn named(&mut self, word: Word<'_>) -> Option<ExprKind> {
        let name = || abridged(word.text);
        let error = match self.names.resolve(word.text, word.span) {
            Some(Meaning::Value(variable)) => return Some(ExprKind::Variable(variable)),
            Some(Meaning::Grid(variable)) => return Some(ExprKind::Grid(GridRef::Named(variable))),
            Some(Meaning::Broken) => return None,
            Some(Meaning::Function { .. } | Meaning::Unfinished) => CompileError::NotANumber { name: name() },
            None => CompileError::UnknownName { name: name(), help: advice_on_name(word.text, self.names) },
        };
        self.report(error, word.span);
        None
    }

    /// Only its first operator can compare grids, since the left side of any other is a number.
    fn chain(&mut self, first: &ast::Expr<'_>, rest: &[(Operator, ast::Expr<'_>)]) -> ExprKind {
        let (operator, second) = &rest[0];
        let terms = [first, second].map(|operand| self.term(operand));
        let are_grids = terms.iter().all(|term| term.as_ref().is_none_or(|term| term.as_grid().is_some()));
        let kind = if are_grids && operator.is_equality() { OperandKind::Grid } else { OperandKind::Value };
        let [left, right] = terms.map(|term| self.expect(term, kind, first.span));
        let operands = std::iter::once(right).chain(rest[1..].iter().map(|(_, operand)| self.value(operand)));
        let link = |((operator, written), operand): (&(Operator, ast::Expr<'_>), Expr)| Link {
            operator: *operator,
            operand,
            span: first.span.to(written.span),
        };
        ExprKind::Chain(Box::new(left), rest.iter().zip(operands).map(link).collect())
    }

    fn function(&mut self, name: Word<'_>, arguments: &[ast::Expr<'_>], span: Span) -> ExprKind {
        let terms: Vec<Option<Expr>> = arguments.iter().map(|argument| self.term(argument)).collect();
        let Some(id) = builtin_named(name.text) else {
            self.refuse_call(name);
            return ExprKind::Number(1);
        };
        let function = builtin(id);
        let is_stray_draw = function.effects.contains(Effects::DRAWS) && self.drawn_blocks == 0;
        if is_stray_draw {
            let help =
                "it only steers the generator; for a grid of random numbers, write `grid 3 4 random 1..9`";
            self.refuse("`random(LO, HI)` stands only inside the `drawn` block of a `read grid`", help, span);
        }
        let kinds = match function.arity {
            Arity::Exactly(kinds) => kinds.to_vec(),
            Arity::Folds => vec![OperandKind::Value; terms.len()],
        };
        let (name, example) = (function.name, function.example);
        if kinds.len() != terms.len() {
            let (name, expected, found, form) = (name.into(), kinds.len(), terms.len(), example.into());
            self.report(CompileError::Arguments { name, expected, found, form }, span);
        } else if kinds == [OperandKind::Grid; 2] && terms.iter().flatten().any(|it| it.as_grid().is_none()) {
            self.report(CompileError::NotTwoGrids { name, example }, span);
        } else if !is_stray_draw {
            let arguments = terms.into_iter().zip(kinds).map(|(term, kind)| self.expect(term, kind, span));
            return ExprKind::Builtin(id, function.effects, arguments.collect());
        }
        ExprKind::Number(1)
    }

    /// Reports a call, in an expression, of something that is no built-in function.
    fn refuse_call(&mut self, word: Word<'_>) {
        let functions = || BUILTINS.iter().map(|function| function.name);
        let help = match self.names.role(word.text) {
            Some(Role::Definition | Role::Unsettled) => return drop(self.named(word)),
            Some(Role::Grid) => format!("a cell takes brackets, as in `{}[1, 1]`", abridged(word.text)),
            Some(Role::Value) => "put an operator before the `(`, such as `*`".to_owned(),
            None => match closest(word.text, functions()) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => format!("the functions are {}", functions().collect::<Vec<_>>().join(", ")),
            },
        };
        self.names.excuse(word.text);
        self.report(CompileError::NotAFunction { name: abridged(word.text), help }, word.span);
    }
}
