//! Turns the grammar's flat lists of operands and operators into postfix, by the shunting-yard method.

use super::error::CompileError;
use super::resolver::{Resolver, Term};
use crate::base::diagnostic::abridged;
use crate::base::source::Span;
use crate::ir::{Expr, Formula, GridRef, Operation, Operator};
use crate::syntax::{Node, Rule, SyntaxError};

/// How tightly an operator binds, loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Or,
    And,
    Not,
    Comparison,
    Sum,
    Product,
    Negation,
    Power,
}

/// The operator that `rule` matches, if it is one.
pub fn operator(rule: Rule) -> Option<(Level, Operation)> {
    let binary = |level: Level, operator: Operator| Some((level, Operation::Binary(operator)));
    match rule {
        Rule::power => binary(Level::Power, Operator::Power),
        Rule::negate => Some((Level::Negation, Operation::Negate)),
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
        Rule::not => Some((Level::Not, Operation::Not)),
        Rule::and => Some((Level::And, Operation::Truth)),
        Rule::or => Some((Level::Or, Operation::Truth)),
        _ => None,
    }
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

/// A formula that is being built.
#[derive(Default)]
pub struct Postfix {
    pub formula: Formula,
    /// Grids are no values. Each has a stand-in at this index until something that takes grids claims it.
    grids: Vec<(usize, GridRef)>,
}

impl Postfix {
    pub fn push_grid(&mut self, grid: GridRef, span: Span) {
        self.grids.push((self.formula.operations.len(), grid));
        self.formula.push(Operation::Number(1), span);
    }

    /// Takes the last `N` operands back, if they are all grids.
    pub fn take_grids<const N: usize>(&mut self) -> Option<[GridRef; N]> {
        let (last, first_index) = (*self.grids.last_chunk::<N>()?, self.formula.operations.len() - N);
        (last[0].0 == first_index).then(|| {
            self.grids.truncate(self.grids.len() - N);
            self.formula.operations.truncate(first_index);
            last.map(|(_, grid)| grid)
        })
    }

    /// Keeps grids that a wrong call was given from being blamed too.
    pub fn forget_grids(&mut self) {
        self.grids.clear();
    }

    /// Adds `parts`, of which `operand` adds each that is no operator and says where it is.
    pub fn sequence<'a>(
        &mut self,
        resolver: &mut Resolver<'_>,
        parts: impl Iterator<Item = Node<'a>>,
        mut operand: impl FnMut(&mut Self, &mut Resolver<'_>, &Node<'a>) -> Span,
    ) {
        // `top` is the text of the value on top of the stack.
        let (mut waiting, mut top) = (Vec::<Waiting>::new(), Span::default());
        let mut parts = parts.peekable();
        while let Some(part) = parts.next() {
            match operator(part.rule()) {
                Some((level @ (Level::Not | Level::Negation), operation)) => {
                    waiting.push(Waiting { level, operation, start: part.span(), skip: None });
                }
                Some((level, operation)) => {
                    while let Some(earlier) =
                        waiting.pop_if(|earlier| earlier.level >= level && level != Level::Power)
                    {
                        if (earlier.level, level) == (Level::Comparison, Level::Comparison) {
                            resolver.report(SyntaxError::ChainedComparison, part.span());
                        }
                        top = self.apply(earlier, top);
                    }
                    let skip = matches!(level, Level::And | Level::Or).then(|| {
                        self.formula
                            .push(Operation::ShortCircuit { decides: level == Level::Or, skip_to: 0 }, top);
                        self.formula.operations.len() - 1
                    });
                    waiting.push(Waiting { level, operation, start: top, skip });
                }
                None if part.rule() == Rule::integer
                    && parts.peek().is_none_or(|next| next.rule() != Rule::power)
                    && let Some(minus) = waiting.pop_if(|earlier| earlier.level == Level::Negation) =>
                {
                    // Read with its sign, since the lowest integer has no positive twin.
                    top = minus.start.to(part.span());
                    self.formula
                        .push(Operation::Number(resolver.number(&format!("-{}", part.text()), top)), top);
                }
                None => top = operand(self, resolver, &part),
            }
        }
        waiting.into_iter().rev().fold(top, |top, earlier| self.apply(earlier, top));
    }

    /// Applies `operator`, now that its `right` side is complete, and returns the place of the whole.
    fn apply(&mut self, operator: Waiting, right: Span) -> Span {
        let whole = operator.start.to(right);
        if let Operation::Binary(comparison @ (Operator::Equal | Operator::Unequal)) = operator.operation
            && let Some([one, other]) = self.take_grids()
        {
            self.formula.push(Operation::Same(one, other), whole);
            if comparison == Operator::Unequal {
                self.formula.push(Operation::Not, whole);
            }
            return whole;
        }
        self.formula.push(operator.operation, whole);
        let (end, operations) = (self.formula.operations.len() as u32, &mut self.formula.operations);
        if let Some((Operation::ShortCircuit { skip_to, .. }, _)) =
            operator.skip.map(|skip| &mut operations[skip])
        {
            *skip_to = end;
        }
        whole
    }

    /// What it comes to: a grid if it is one alone, and otherwise a value.
    pub fn into_term(mut self, resolver: &mut Resolver<'_>) -> Term {
        if self.formula.operations.len() == 1
            && let Some([grid]) = self.take_grids()
        {
            return Term::Grid(grid);
        }
        Term::Value(self.into_expr(resolver))
    }

    pub fn into_expr(self, resolver: &mut Resolver<'_>) -> Expr {
        for (index, _) in self.grids {
            let span = self.formula.operations[index].1;
            resolver.report(CompileError::NotAValue { text: abridged(&resolver.text[span.range()]) }, span);
        }
        resolver.note(self.formula.effects);
        match self.formula.operations[..] {
            [(Operation::Number(number), _)] => Expr::Number(number),
            [(Operation::Name(slot), _)] => Expr::Name(slot),
            _ => Expr::Formula(Box::new(self.formula)),
        }
    }
}
