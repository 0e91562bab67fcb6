//! Applies precedence to the grammar's flat expressions, by the shunting-yard method.

use super::error::CompileError;
use super::resolver::{MAX_DEPTH, Resolver};
use crate::base::source::Span;
use crate::grid::Lines;
use crate::ir::{Effects, Expr, Formula, Operation, Operator, Range};
use crate::syntax::{Node, Nodes, Rule, SyntaxError};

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

/// An argument or an expression.
pub fn expr(resolver: &mut Resolver<'_>, node: &Node<'_>) -> Expr {
    let built = match node.rule() {
        Rule::signed | Rule::integer => Expr::Number(resolver.number(node.text(), node.span())),
        Rule::name => resolver.named_number(node),
        _ => {
            let mut formula = Formula::default();
            emit_operand(resolver, node, &mut formula, 0);
            match formula.operations[..] {
                [(Operation::Number(number), _)] => Expr::Number(number),
                [(Operation::Name(slot), _)] => Expr::Name(slot),
                _ => Expr::Formula(Box::new(formula)),
            }
        }
    };
    resolver.note(built.effects());
    built
}

/// The next `N` parts, which are arguments.
pub fn arguments<const N: usize>(resolver: &mut Resolver<'_>, parts: &mut Nodes<'_>) -> [Expr; N] {
    std::array::from_fn(|_| expr(resolver, &parts.required()))
}

/// Refuses `assert sum == 5 or 7`, which would compare the sum with `5 or 7`, and that is 1.
pub fn forbid_conditions(resolver: &mut Resolver<'_>, expected: &Node<'_>) {
    let is_loose = |part: &Node<'_>| infix(part.rule()).is_some_and(|(level, _)| level <= Level::Comparison);
    if let Some(operator) = expected.parts().find(is_loose) {
        let problem = format!("an assertion is one comparison, so it takes no `{}`", operator.text());
        let help = "write another `assert`, or put parentheses around the number that you mean".to_owned();
        resolver.report(SyntaxError::Unexpected { problem, help }, operator.span());
    }
}

pub fn range(resolver: &mut Resolver<'_>, node: &Node<'_>) -> Range {
    let mut parts = node.parts();
    let (first, last) = (expr(resolver, &parts.required()), expr(resolver, &parts.required()));
    Range { first, last, step: parts.next().map(|step| expr(resolver, &step)) }
}

/// `depth` counts the parentheses around `node`.
fn emit_operand(resolver: &mut Resolver<'_>, node: &Node<'_>, formula: &mut Formula, depth: usize) {
    let operation = match node.rule() {
        Rule::enclosed if depth == MAX_DEPTH => return resolver.report(CompileError::TooDeep, node.span()),
        Rule::enclosed => return emit_sequence(resolver, node, formula, depth + 1),
        Rule::expression => return emit_sequence(resolver, node, formula, depth),
        Rule::function => return emit_function(resolver, node, formula, depth),
        Rule::rows => Operation::Side(Lines::Rows),
        Rule::cols => Operation::Side(Lines::Cols),
        _ => match expr(resolver, node) {
            Expr::Name(slot) => Operation::Name(slot),
            Expr::Number(number) => Operation::Number(number),
            Expr::Formula(_) => unreachable!("the other operands are a name or a number"),
        },
    };
    formula.effects.set(
        Effects::MEASURES,
        formula.effects.contains(Effects::MEASURES) || matches!(operation, Operation::Side(_)),
    );
    formula.operations.push((operation, node.span()));
}

fn emit_function(resolver: &mut Resolver<'_>, node: &Node<'_>, formula: &mut Formula, depth: usize) {
    let mut parts = node.parts();
    let called = parts.required().rule();
    emit_operand(resolver, &parts.required(), formula, depth);
    if called == Rule::abs {
        if let found @ 2.. = 1 + parts.count() {
            let error =
                CompileError::Arguments { name: "abs".into(), expected: 1, found, form: "abs(x)".into() };
            resolver.report(error, node.span());
        }
        return formula.operations.push((Operation::Abs, node.span()));
    }
    let operator = if called == Rule::min { Operator::Min } else { Operator::Max };
    for argument in parts {
        emit_operand(resolver, &argument, formula, depth);
        formula.operations.push((Operation::Binary(operator), node.span()));
    }
}

fn emit_sequence(resolver: &mut Resolver<'_>, node: &Node<'_>, formula: &mut Formula, depth: usize) {
    let mut waiting: Vec<Waiting> = Vec::new();
    // The text of the value on top of the stack.
    let mut top = node.span();
    let mut parts = node.parts().peekable();
    while let Some(part) = parts.next() {
        let prefix =
            |level: Level, operation: Operation| Waiting { level, operation, start: part.span(), skip: None };
        if let Some((level, operation)) = infix(part.rule()) {
            while let Some(earlier) =
                waiting.pop_if(|earlier| earlier.level >= level && level != Level::Power)
            {
                if (earlier.level, level) == (Level::Comparison, Level::Comparison) {
                    resolver.report(SyntaxError::ChainedComparison, part.span());
                }
                top = earlier.emit(formula, top);
            }
            let skip = matches!(level, Level::And | Level::Or).then(|| {
                formula
                    .operations
                    .push((Operation::ShortCircuit { decides: level == Level::Or, skip_to: 0 }, top));
                formula.operations.len() - 1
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
            formula
                .operations
                .push((Operation::Number(resolver.number(&format!("-{}", part.text()), top)), top));
        } else {
            emit_operand(resolver, &part, formula, depth);
            top = with_parentheses(resolver, &part);
        }
    }
    waiting.into_iter().rev().fold(top, |top, earlier| earlier.emit(formula, top));
}

/// An operand's place. The grammar leaves a group's own parentheses out of it.
fn with_parentheses(resolver: &Resolver<'_>, operand: &Node<'_>) -> Span {
    let place = operand.span().range();
    if operand.rule() != Rule::enclosed {
        return operand.span();
    }
    let start = resolver.text[..place.start].rfind('(').unwrap_or(place.start);
    Span::new(start, resolver.text[place.end..].find(')').map_or(place.end, |close| place.end + close + 1))
}

impl Waiting {
    /// Applies the operator, now that its `right` side is complete, and returns the place of the whole.
    fn emit(self, formula: &mut Formula, right: Span) -> Span {
        let whole = self.start.to(right);
        formula.operations.push((self.operation, whole));
        let end = formula.operations.len() as u32;
        if let Some((Operation::ShortCircuit { skip_to, .. }, _)) =
            self.skip.map(|skip| &mut formula.operations[skip])
        {
            *skip_to = end;
        }
        whole
    }
}
