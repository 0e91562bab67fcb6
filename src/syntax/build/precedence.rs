//! Turns the grammar's flat lists of operands and operators into trees, by the shunting-yard method.

use super::builder::Builder;
use crate::action::{Connective, Operator, Prefix};
use crate::base::source::Span;
use crate::syntax::ast::{Expr, ExprKind};
use crate::syntax::error::SyntaxError;
use crate::syntax::grammar::{Node, Rule};

/// Only `^`, `-` and `not` can pile up without parentheses. This bounds the depth of any tree.
const MOST_WAITING: usize = 1000;

/// How tightly an operator binds, loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precedence {
    Or,
    And,
    Not,
    Comparison,
    Sum,
    Product,
    Negation,
    Power,
}

#[derive(Clone, Copy)]
pub enum Sign {
    Prefix(Prefix),
    Operator(Operator),
    Connective(Connective),
}

/// The operator that `rule` matches, if it is one.
pub fn sign(rule: Rule) -> Option<(Precedence, Sign)> {
    use Precedence::*;
    Some(match rule {
        Rule::power => (Power, Sign::Operator(Operator::Power)),
        Rule::negate => (Negation, Sign::Prefix(Prefix::Negate)),
        Rule::times => (Product, Sign::Operator(Operator::Times)),
        Rule::divide => (Product, Sign::Operator(Operator::Divide)),
        Rule::modulo => (Product, Sign::Operator(Operator::Modulo)),
        Rule::plus => (Sum, Sign::Operator(Operator::Plus)),
        Rule::subtract => (Sum, Sign::Operator(Operator::Minus)),
        Rule::equal => (Comparison, Sign::Operator(Operator::Equal)),
        Rule::unequal => (Comparison, Sign::Operator(Operator::Unequal)),
        Rule::less => (Comparison, Sign::Operator(Operator::Less)),
        Rule::at_most => (Comparison, Sign::Operator(Operator::AtMost)),
        Rule::greater => (Comparison, Sign::Operator(Operator::Greater)),
        Rule::at_least => (Comparison, Sign::Operator(Operator::AtLeast)),
        Rule::not => (Not, Sign::Prefix(Prefix::Not)),
        Rule::and => (And, Sign::Connective(Connective::And)),
        Rule::or => (Or, Sign::Connective(Connective::Or)),
        _ => return None,
    })
}

/// An operator whose right side is still being read, with what stands on its left.
enum Waiting<'a> {
    Prefix(Prefix, Span),
    Operator(Expr<'a>, Operator),
    Connective(Expr<'a>, Connective),
}

impl<'a> Waiting<'a> {
    fn applied_to(self, right: Expr<'a>) -> Expr<'a> {
        let (start, end) = match &self {
            Self::Prefix(_, sign) => (*sign, right.span),
            Self::Operator(left, _) | Self::Connective(left, _) => (left.span, right.span),
        };
        let kind = match self {
            Self::Prefix(prefix, _) => ExprKind::Prefixed(prefix, Box::new(right)),
            Self::Operator(Expr { kind: ExprKind::Chain(first, mut rest), .. }, operator) => {
                rest.push((operator, right));
                ExprKind::Chain(first, rest)
            }
            Self::Operator(left, operator) => ExprKind::Chain(Box::new(left), vec![(operator, right)]),
            Self::Connective(Expr { kind: ExprKind::Logic(earlier, mut operands), .. }, connective)
                if earlier == connective =>
            {
                operands.push(right);
                ExprKind::Logic(connective, operands)
            }
            Self::Connective(left, connective) => ExprKind::Logic(connective, vec![left, right]),
        };
        Expr { span: start.to(end), kind }
    }
}

impl<'a> Builder<'a, '_> {
    /// The tree of the operands and operators that `sequence` lists.
    pub fn by_precedence(&mut self, sequence: &Node<'a>) -> Expr<'a> {
        let stand_in = || Expr { span: sequence.span(), kind: ExprKind::Number(1) };
        let (mut waiting, mut latest) = (Vec::<(Precedence, Waiting<'a>)>::new(), stand_in());
        let (mut parts, outside) = (sequence.parts().peekable(), self.waiting_operators);
        while let Some(part) = parts.next() {
            let Some((level, sign)) = sign(part.rule()) else {
                latest = if part.rule() == Rule::integer
                    && parts.peek().is_none_or(|next| next.rule() != Rule::power)
                    && let Some(&(_, Waiting::Prefix(Prefix::Negate, minus))) = waiting.last()
                {
                    // Read with its sign, since the lowest integer has no positive twin.
                    waiting.pop();
                    let span = minus.to(part.span());
                    Expr { span, kind: ExprKind::Number(self.number(&format!("-{}", part.text()), span)) }
                } else {
                    self.waiting_operators = outside + waiting.len();
                    self.expr(&part)
                };
                continue;
            };
            let ends_operands = !matches!(sign, Sign::Prefix(_)) && level != Precedence::Power;
            while let Some((earlier, operator)) = waiting.pop_if(|(it, _)| ends_operands && *it >= level) {
                if (earlier, level) == (Precedence::Comparison, Precedence::Comparison) {
                    self.report(SyntaxError::ChainedComparison.at(part.span()));
                }
                latest = operator.applied_to(latest);
            }
            if let (Sign::Prefix(prefix), [.., (_, Waiting::Prefix(one, _)), (_, Waiting::Prefix(other, _))]) =
                (sign, &waiting[..])
                && [*one, *other] == [prefix; 2]
            {
                // Three minuses are one, and so are three `not`s.
                waiting.pop();
                continue;
            }
            if outside + waiting.len() >= MOST_WAITING {
                self.report(SyntaxError::TooManyOperators.at(part.span()));
                return stand_in();
            }
            let left = std::mem::replace(&mut latest, stand_in());
            waiting.push((
                level,
                match sign {
                    Sign::Prefix(prefix) => Waiting::Prefix(prefix, part.span()),
                    Sign::Operator(operator) => Waiting::Operator(left, operator),
                    Sign::Connective(connective) => Waiting::Connective(left, connective),
                },
            ));
        }
        self.waiting_operators = outside;
        waiting.into_iter().rfold(latest, |right, (_, operator)| operator.applied_to(right))
    }
}
