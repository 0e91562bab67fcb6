//! Resolves expressions.

use super::resolver::Resolver;
use crate::action::{Comprehension, Counter, Kinds, Operator, Sequence};
use crate::base::diagnostic::abridged;
use crate::compile::error::CompileError;
use crate::compile::names::{Meaning, Namespace};
use crate::ir::{Expr, ExprKind, GridRef, Link, Variable};
use crate::syntax::ast::{self, Word};
use crate::syntax::mistakes::{Role, Vocabulary, advice_on_name};

impl Resolver<'_> {
    pub fn value(&mut self, expr: &ast::Expr<'_>) -> Expr {
        self.operand(expr, Kinds::SCALAR)
    }

    pub fn range(&mut self, range: &Sequence<ast::Expr<'_>>) -> Sequence<Expr> {
        range.map(&mut |it, kinds| self.operand(it, kinds))
    }

    /// `expr`, which must be of one of these `kinds`.
    pub fn operand(&mut self, expr: &ast::Expr<'_>, kinds: Kinds) -> Expr {
        let term = self.term(expr);
        self.expect(term, kinds, expr.span)
    }

    /// `expr`, whatever its kind; or `None` after an error that leaves that unknown.
    pub fn term(&mut self, expr: &ast::Expr<'_>) -> Option<Expr> {
        let kind = match &expr.kind {
            ast::ExprKind::Group(inner) => return self.term(inner),
            ast::ExprKind::Number(number) => ExprKind::Number(*number),
            ast::ExprKind::Text(text) => ExprKind::Text(text.clone()),
            ast::ExprKind::Name(text) => self.named(Word { text, span: expr.span })?,
            ast::ExprKind::CurrentGrid => ExprKind::Grid(GridRef::Current),
            ast::ExprKind::Side(grid, lines) => {
                ExprKind::Side(Box::new(self.operand(grid, Kinds::GRID)), *lines)
            }
            ast::ExprKind::Cell(place) => {
                let errors = self.errors.count();
                let place = place.map(&mut |it, kinds| self.operand(it, kinds));
                let is_sound =
                    place.grid.as_variable().is_none_or(|it| (it.0 as usize) < self.names.variables());
                (is_sound && self.errors.count() == errors).then(|| ExprKind::Cell(Box::new(place)))?
            }
            ast::ExprKind::Measure(measure) => {
                ExprKind::Measure(Box::new(measure.map(&mut |it, kinds| self.operand(it, kinds))))
            }
            ast::ExprKind::Part(part) => {
                ExprKind::Part(Box::new(part.map(&mut |it, kinds| self.operand(it, kinds))))
            }
            ast::ExprKind::List(items) => {
                ExprKind::List(items.iter().map(|item| self.operand(item, Kinds::ANY)).collect())
            }
            ast::ExprKind::Comprehension(list) => ExprKind::Comprehension(Box::new(self.comprehension(list))),
            ast::ExprKind::Call(name, arguments) => self.function(*name, arguments, expr.span)?,
            ast::ExprKind::Method(list, name, arguments) => {
                self.method(list, *name, arguments, true, expr.span)?
            }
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

    /// The variable, the grid or the truth that `word` names.
    pub fn named(&mut self, word: Word<'_>) -> Option<ExprKind> {
        let name = || abridged(word.text);
        let error = match self.names.resolve(word.text, Namespace::Variables, word.span) {
            Some(Meaning::Value(variable) | Meaning::Grid(variable))
                if self.open_withs.last() == Some(&Some(variable)) =>
            {
                return Some(ExprKind::Grid(GridRef::Current));
            }
            Some(Meaning::Value(variable)) => return Some(ExprKind::Variable(variable)),
            Some(Meaning::Grid(variable)) => return Some(ExprKind::Grid(GridRef::Named(variable))),
            Some(Meaning::Broken | Meaning::Function { .. }) => return None,
            None if let Ok(truth) = word.text.parse::<bool>() => return Some(ExprKind::Number(truth.into())),
            None if self.names.role(word.text) == Some(Role::Definition) => {
                CompileError::NotANumber { name: name() }
            }
            None => CompileError::UnknownName { name: name(), help: advice_on_name(word.text, self.names) },
        };
        self.report(error, word.span);
        None
    }

    /// Defines their names in the scope that is open.
    pub fn counters(&mut self, written: &[Counter<Word<'_>, ast::Expr<'_>>]) -> Vec<Counter<Variable, Expr>> {
        let mut defined: Vec<Variable> = Vec::new();
        let counter = |written: &Counter<Word<'_>, ast::Expr<'_>>| {
            let (over, earlier) = (self.range(&written.over), defined.len());
            let kinds = if matches!(over, Sequence::Range(_)) { Kinds::SCALAR } else { Kinds::ANY };
            if let ([_, second, ..], Kinds::SCALAR) = (&written.names[..], kinds) {
                let help = "give each name a range of its own, as in `for r in 1..n, c in 1..m`";
                self.refuse("a range gives one number at a time", help, second.span);
            }
            for &name in &written.names {
                defined.push(self.variable(name, kinds, defined.iter().copied()));
            }
            Counter { names: defined[earlier..].to_vec(), over }
        };
        written.iter().map(counter).collect()
    }

    fn comprehension(
        &mut self,
        written: &Comprehension<Word<'_>, ast::Expr<'_>>,
    ) -> Comprehension<Variable, Expr> {
        self.names.open_scope();
        let counters = self.counters(&written.counters);
        let condition = written.condition.as_ref().map(|condition| self.value(condition));
        let item = self.operand(&written.item, Kinds::ANY);
        self.names.close_scope();
        Comprehension { counters, condition, item }
    }

    fn chain(&mut self, first: &ast::Expr<'_>, rest: &[(Operator, ast::Expr<'_>)]) -> ExprKind {
        let taken_by = |operator: Operator| match operator {
            _ if operator.is_equality() => Kinds::ANY,
            _ if operator.takes_lists() => Kinds::NO_GRID,
            _ => Kinds::SCALAR,
        };
        let (left, mut links) = (self.term(first), Vec::<Link>::new());
        // What is on the left of each operator in turn, unless an error has left that unknown.
        let mut so_far = left.as_ref().map(|left| self.kinds_of(left));
        let left = self.expect(left, taken_by(rest[0].0), first.span);
        for (operator, written) in rest {
            let term = self.term(written);
            let kinds = so_far
                .zip(term.as_ref().map(|term| self.kinds_of(term)))
                .map(|(left, right)| [left, right].map(|it| it & taken_by(*operator)));
            let operand = self.expect(term, taken_by(*operator), written.span);
            if let Some([on_left, on_right]) = kinds
                .filter(|[left, right]| !left.is_empty() && !right.is_empty() && !left.intersects(*right))
            {
                // The side that is the less plain takes the blame.
                match links.last() {
                    None if on_right.bits() < on_left.bits() => self.admits(&left, on_right, &operand),
                    last => self.admits(&operand, on_left, last.map_or(&left, |link| &link.operand)),
                };
            }
            so_far = if *operator == Operator::Plus {
                kinds.map(|[left, right]| left & right)
            } else {
                Some(Kinds::SCALAR)
            };
            links.push(Link { operator: *operator, operand, span: first.span.to(written.span) });
        }
        ExprKind::Chain(Box::new(left), links)
    }
}
