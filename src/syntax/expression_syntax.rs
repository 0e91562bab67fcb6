//! Applies precedence to the grammar's flat expressions, by the shunting-yard method.

use super::ast::Range;
use super::builder::{Builder, MAX_DEPTH};
use super::error::SyntaxError;
use super::expression::Formula;
use super::grammar::{Node, Rule};
use super::{Expr, Operation, Operator, Span};
use crate::grid::Lines;

/// How tightly an operator binds, loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Or,
    And,
    Not,
    Comparison,
    Sum,
    Product,
    Negation,
    Power,
}

/// An operator whose right side is still being read.
struct Waiting {
    level: Level,
    operation: Operation,
    /// Where its left side starts, or the operator itself if it is a prefix.
    start: Span,
    /// The index of the [`Operation::ShortCircuit`] that skips its right side.
    skip: Option<usize>,
}

fn infix(rule: Rule) -> Option<(Level, Operation)> {
    let binary = |level: Level, operator: Operator| Some((level, Operation::Binary(operator)));
    match rule {
        Rule::power => binary(Level::Power, Operator::Power),
        Rule::times => binary(Level::Product, Operator::Times),
        Rule::divide => binary(Level::Product, Operator::Divide),
        Rule::modulo => binary(Level::Product, Operator::Modulo),
        Rule::plus => binary(Level::Sum, Operator::Plus),
        Rule::subtract => binary(Level::Sum, Operator::Minus),
        Rule::equal => binary(Level::Comparison, Operator::Equal),
        Rule::unequal => binary(Level::Comparison, Operator::Unequal),
        Rule::less => binary(Level::Comparison, Operator::Less),
        Rule::at_most => binary(Level::Comparison, Operator::AtMost),
        Rule::greater => binary(Level::Comparison, Operator::Greater),
        Rule::at_least => binary(Level::Comparison, Operator::AtLeast),
        Rule::and => Some((Level::And, Operation::Truth)),
        Rule::or => Some((Level::Or, Operation::Truth)),
        _ => None,
    }
}

impl Builder<'_> {
    /// An argument or an expression.
    pub fn expr(&mut self, node: &Node<'_>) -> Expr {
        match node.rule() {
            Rule::signed | Rule::integer => Expr::Number(self.number(node.text(), node.span())),
            Rule::name => self.named_number(node),
            _ => {
                let mut formula = Formula(Vec::new());
                self.emit_operand(node, &mut formula, 0);
                match formula.0[..] {
                    [(Operation::Number(number), _)] => Expr::Number(number),
                    [(Operation::Name(slot), _)] => Expr::Name(slot),
                    _ => Expr::Formula(Box::new(formula)),
                }
            }
        }
    }

    /// Refuses `assert sum == 5 or 7`, which would compare the sum with `5 or 7`, and that is 1.
    pub fn forbid_conditions(&mut self, expected: &Node<'_>) {
        let is_loose =
            |part: &Node<'_>| infix(part.rule()).is_some_and(|(level, _)| level <= Level::Comparison);
        if let Some(operator) = expected.parts().find(is_loose) {
            let problem = format!("an assertion is one comparison, so it takes no `{}`", operator.text());
            let help =
                "write another `assert`, or put parentheses around the number that you mean".to_owned();
            self.report(SyntaxError::Unexpected { problem, help }.at(operator.span()));
        }
    }

    pub fn range(&mut self, node: &Node<'_>) -> Range {
        let mut parts = node.parts();
        let (first, last) = (self.expr(&parts.required()), self.expr(&parts.required()));
        Range { first, last, step: parts.next().map(|step| self.expr(&step)) }
    }

    /// `depth` counts the parentheses around `node`.
    fn emit_operand(&mut self, node: &Node<'_>, formula: &mut Formula, depth: usize) {
        let operation = match node.rule() {
            Rule::enclosed if depth == MAX_DEPTH => return self.report(SyntaxError::TooDeep.at(node.span())),
            Rule::enclosed => return self.emit_sequence(node, formula, depth + 1),
            Rule::expression => return self.emit_sequence(node, formula, depth),
            Rule::function => return self.emit_function(node, formula, depth),
            Rule::rows => Operation::Side(Lines::Rows),
            Rule::cols => Operation::Side(Lines::Cols),
            _ => match self.expr(node) {
                Expr::Name(slot) => Operation::Name(slot),
                Expr::Number(number) => Operation::Number(number),
                Expr::Formula(_) => unreachable!("the other operands are a name or a number"),
            },
        };
        self.holds.side |= matches!(operation, Operation::Side(_));
        formula.0.push((operation, node.span()));
    }

    fn emit_function(&mut self, node: &Node<'_>, formula: &mut Formula, depth: usize) {
        let mut parts = node.parts();
        let called = parts.required().rule();
        self.emit_operand(&parts.required(), formula, depth);
        if called == Rule::abs {
            if let found @ 2.. = 1 + parts.count() {
                let error =
                    SyntaxError::Arguments { name: "abs".into(), expected: 1, found, form: "abs(x)".into() };
                self.report(error.at(node.span()));
            }
            return formula.0.push((Operation::Abs, node.span()));
        }
        let operator = if called == Rule::min { Operator::Min } else { Operator::Max };
        for argument in parts {
            self.emit_operand(&argument, formula, depth);
            formula.0.push((Operation::Binary(operator), node.span()));
        }
    }

    fn emit_sequence(&mut self, node: &Node<'_>, formula: &mut Formula, depth: usize) {
        let mut waiting: Vec<Waiting> = Vec::new();
        // The text of the value on top of the stack.
        let mut top = node.span();
        let mut parts = node.parts().peekable();
        while let Some(part) = parts.next() {
            let prefix = |level: Level, operation: Operation| Waiting {
                level,
                operation,
                start: part.span(),
                skip: None,
            };
            if let Some((level, operation)) = infix(part.rule()) {
                while let Some(earlier) =
                    waiting.pop_if(|earlier| earlier.level >= level && level != Level::Power)
                {
                    if (earlier.level, level) == (Level::Comparison, Level::Comparison) {
                        self.report(SyntaxError::ChainedComparison.at(part.span()));
                    }
                    top = earlier.emit(formula, top);
                }
                let skip = matches!(level, Level::And | Level::Or).then(|| {
                    formula
                        .0
                        .push((Operation::ShortCircuit { decides: level == Level::Or, skip_to: 0 }, top));
                    formula.0.len() - 1
                });
                waiting.push(Waiting { level, operation, start: top, skip });
            } else if part.rule() == Rule::not {
                waiting.push(prefix(Level::Not, Operation::Not));
            } else if part.rule() == Rule::negate {
                waiting.push(prefix(Level::Negation, Operation::Negate));
            } else if part.rule() == Rule::integer
                && parts.peek().is_none_or(|next| next.rule() != Rule::power)
                && let Some(minus) = waiting.pop_if(|earlier| earlier.level == Level::Negation)
            {
                // Read with its sign, since the lowest integer has no positive twin.
                top = minus.start.to(part.span());
                formula.0.push((Operation::Number(self.number(&format!("-{}", part.text()), top)), top));
            } else {
                self.emit_operand(&part, formula, depth);
                top = self.with_parentheses(&part);
            }
        }
        waiting.into_iter().rev().fold(top, |top, earlier| earlier.emit(formula, top));
    }

    /// An operand's place. The grammar leaves a group's own parentheses out of it.
    fn with_parentheses(&self, operand: &Node<'_>) -> Span {
        let place = operand.span().range();
        if operand.rule() != Rule::enclosed {
            return operand.span();
        }
        let start = self.text[..place.start].rfind('(').unwrap_or(place.start);
        Span::new(start, self.text[place.end..].find(')').map_or(place.end, |close| place.end + close + 1))
    }
}

impl Waiting {
    /// Applies the operator, now that its `right` side is complete, and returns the place of the whole.
    fn emit(self, formula: &mut Formula, right: Span) -> Span {
        let whole = self.start.to(right);
        formula.0.push((self.operation, whole));
        let end = formula.0.len() as u32;
        if let Some((Operation::ShortCircuit { skip_to, .. }, _)) = self.skip.map(|skip| &mut formula.0[skip])
        {
            *skip_to = end;
        }
        whole
    }
}
