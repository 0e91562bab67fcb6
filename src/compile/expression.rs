//! Builds expressions, and the regions and queries that stand in them.

use std::convert::Infallible;

use super::error::CompileError;
use super::precedence::{Level, Postfix, operator};
use super::resolver::{MAX_DEPTH, Resolver, Term};
use crate::base::diagnostic::abridged;
use crate::base::source::Span;
use crate::grid::{Extreme, Lines};
use crate::ir::{Expr, GridRef, Measure, Operation, Operator, Quantity, Range, Selection};
use crate::moves::Area;
use crate::syntax::{Node, Nodes, Rule, SyntaxError};

/// An argument, a quoted text or an expression.
pub fn expr(resolver: &mut Resolver<'_>, node: &Node<'_>) -> Expr {
    if node.rule() == Rule::signed {
        return Expr::Number(resolver.number(node.text(), node.span()));
    }
    postfix(resolver, std::slice::from_ref(node)).into_expr(resolver)
}

/// [`expr`], where a grid may stand too.
pub fn term(resolver: &mut Resolver<'_>, node: &Node<'_>) -> Term {
    postfix(resolver, std::slice::from_ref(node)).into_term(resolver)
}

/// The next `N` parts, which are arguments.
pub fn arguments<const N: usize>(resolver: &mut Resolver<'_>, parts: &mut Nodes<'_>) -> [Expr; N] {
    std::array::from_fn(|_| expr(resolver, &parts.required()))
}

pub fn range(resolver: &mut Resolver<'_>, node: &Node<'_>) -> Range {
    let mut parts = node.parts();
    let [first, last] = arguments(resolver, &mut parts);
    Range { first, last, step: parts.next().map(|step| expr(resolver, &step)) }
}

/// Some of an expression's operands and operators, which make one by themselves.
pub fn postfix(resolver: &mut Resolver<'_>, parts: &[Node<'_>]) -> Postfix {
    let mut postfix = Postfix::default();
    postfix.sequence(resolver, parts.iter().cloned(), operand);
    postfix
}

/// Adds `node`, and returns its place.
fn operand(postfix: &mut Postfix, resolver: &mut Resolver<'_>, node: &Node<'_>) -> Span {
    let (span, mut parts) = (node.span(), node.parts());
    let operation = match node.rule() {
        Rule::expression | Rule::enclosed => return inner_sequence(postfix, resolver, node),
        Rule::function => return function(postfix, resolver, node),
        Rule::signed | Rule::integer => Operation::Number(resolver.number(node.text(), span)),
        Rule::text => Operation::Text(node.unquoted().into()),
        Rule::rows | Rule::cols => Operation::Side(GridRef::Current, lines_of(node)),
        Rule::name | Rule::current => match resolver.named(node) {
            Some(Term::Value(Expr::Name(slot))) => Operation::Name(slot),
            Some(Term::Grid(grid)) => {
                postfix.push_grid(grid, span);
                return span;
            }
            _ => Operation::Number(1),
        },
        Rule::access | Rule::cell => {
            let grid =
                if node.rule() == Rule::cell { GridRef::Current } else { resolver.grid(&parts.required()) };
            let first = parts.required();
            if node.rule() == Rule::access && first.rule() != Rule::enclosed {
                Operation::Side(grid, lines_of(&first))
            } else {
                operand(postfix, resolver, &first);
                match parts.next().map(|col| operand(postfix, resolver, &col)) {
                    Some(_) => Operation::Cell(grid),
                    None => Operation::NthCell(grid),
                }
            }
        }
        _ => Operation::Measure(Box::new(measure(resolver, node))),
    };
    postfix.formula.push(operation, span);
    span
}

fn inner_sequence(postfix: &mut Postfix, resolver: &mut Resolver<'_>, node: &Node<'_>) -> Span {
    let is_enclosed = node.rule() == Rule::enclosed;
    if is_enclosed && resolver.parentheses == MAX_DEPTH {
        resolver.report(CompileError::TooDeep, node.span());
        postfix.formula.push(Operation::Number(1), node.span());
        return node.span();
    }
    warn_of_loose_arguments(resolver, node);
    resolver.parentheses += usize::from(is_enclosed);
    postfix.sequence(resolver, node.parts(), operand);
    resolver.parentheses -= usize::from(is_enclosed);
    // The grammar leaves a group's own parentheses out of it.
    let (text, place) = (resolver.text, node.span().range());
    let (before, after) = (text[..place.start].trim_end(), text[place.end..].trim_start());
    if is_enclosed && before.ends_with('(') && after.starts_with(')') {
        Span::new(before.len() - 1, text.len() - after.len() + 1)
    } else {
        node.span()
    }
}

/// `sum in row k - 1` reads as if it meant the row before k.
pub fn warn_of_loose_arguments(resolver: &mut Resolver<'_>, expression: &Node<'_>) {
    let is_query =
        |node: &Node<'_>| matches!(node.rule(), Rule::cell | Rule::tally | Rule::line_sum | Rule::aggregate);
    let parts: Vec<Node<'_>> = expression.parts().collect();
    for [query, sign, right] in
        parts.array_windows().filter(|[query, _, right]| is_query(query) && !is_query(right))
    {
        let region =
            query.parts().find(|part| part.rule() == Rule::asked).map(|asked| asked.parts().required());
        let numbers = region.or_else(|| (query.rule() == Rule::cell).then(|| query.clone()));
        let is_arithmetic = operator(sign.rule()).is_some_and(|(level, _)| level >= Level::Sum);
        if let Some(last) = numbers.and_then(|numbers| numbers.parts().last())
            && is_arithmetic
            && last.rule() != Rule::enclosed
        {
            let (whole, last, sign_text) = (abridged(query.text()), abridged(last.text()), sign.text());
            let problem = format!("this `{sign_text}` applies to all of `{whole}`, not to `{last}`");
            let right = if right.rule() == Rule::integer || right.rule() == Rule::name {
                abridged(right.text())
            } else {
                "...".into()
            };
            let help = format!(
                "write `({last} {sign_text} {right})` if it belongs to `{last}`, or else `({whole})`"
            );
            resolver.warn(problem, help, sign.span());
        }
    }
}

fn function(postfix: &mut Postfix, resolver: &mut Resolver<'_>, node: &Node<'_>) -> Span {
    let (span, mut parts) = (node.span(), node.parts());
    let callee = parts.required();
    let mut found = 0;
    for argument in parts {
        operand(postfix, resolver, &argument);
        found += 1;
        if found > 1 && matches!(callee.rule(), Rule::min | Rule::max) {
            let operator = if callee.rule() == Rule::min { Operator::Min } else { Operator::Max };
            postfix.formula.push(Operation::Binary(operator), span);
        }
    }
    let (operation, expected, form) = match callee.rule() {
        Rule::abs => (Some(Operation::Abs), 1, "abs(x)"),
        Rule::code => (Some(Operation::Code), 1, "code(x)"),
        Rule::draw => {
            if resolver.drawn_blocks == 0 {
                let help = "it only steers the generator; for a grid of random numbers, write `grid 3 4 random 1..9`";
                let problem = "`random(LO, HI)` stands only inside the `drawn` block of a `read grid`";
                resolver.report(SyntaxError::Unexpected { problem: problem.into(), help: help.into() }, span);
            }
            // Where it is refused, its stand-in has no effects to be blamed for too.
            let operation =
                if resolver.drawn_blocks > 0 { Operation::Random } else { Operation::Binary(Operator::Min) };
            (Some(operation), 2, "random(lo, hi)")
        }
        Rule::inside => (Some(Operation::Inside), 2, "inside(r, c)"),
        Rule::diff => {
            (postfix.take_grids().map(|[one, other]| Operation::Diff(one, other)), 2, "diff(grid, goal)")
        }
        _ => return span,
    };
    if found != expected {
        let name = callee.text().to_lowercase();
        resolver.report(CompileError::Arguments { name, expected, found, form: form.into() }, span);
    } else if operation.is_none() {
        resolver.report(CompileError::NotTwoGrids, span);
    }
    if operation.is_none() {
        postfix.forget_grids();
    }
    postfix.formula.push(operation.unwrap_or(Operation::Abs), span);
    span
}

/// A `tally`, `line_sum` or `aggregate` node.
pub fn measure(resolver: &mut Resolver<'_>, node: &Node<'_>) -> Measure {
    let mut parts = node.parts();
    let first = parts.required();
    let quantity = match node.rule() {
        Rule::tally => Quantity::Tally(expr(resolver, &first)),
        Rule::line_sum => Quantity::LineSum(extreme_of(&first), lines_of(&parts.required())),
        _ => Quantity::Aggregate {
            extreme: (first.rule() != Rule::sum).then(|| extreme_of(&first)),
            border_only: parts.optional(Rule::border).is_some(),
        },
    };
    Measure { quantity, of: selection(resolver, parts.next()) }
}

/// What an `area` or `asked` node selects. Without one, that is all of the current grid.
pub fn selection(resolver: &mut Resolver<'_>, node: Option<Node<'_>>) -> Selection {
    let Some(node) = node else { return Selection::current(None) };
    match node.parts().required() {
        grid if matches!(grid.rule(), Rule::name | Rule::current) => Selection::whole(resolver.grid(&grid)),
        _ => Selection::current(Some(area(resolver, &node))),
    }
}

/// The region that is the first part of `node`.
pub fn area(resolver: &mut Resolver<'_>, node: &Node<'_>) -> Area<Expr> {
    let Ok(area) = written_area(node).try_map(|number| Ok::<_, Infallible>(expr(resolver, number)));
    area
}

/// The area at `node`, with its numbers as they are written.
pub fn written_area<'a>(node: &Node<'a>) -> Area<Node<'a>> {
    let form = node.parts().required();
    let mut parts = form.parts();
    let mut next = || parts.required();
    match form.rule() {
        Rule::row => Area::Line(Lines::Rows, next()),
        Rule::column => Area::Line(Lines::Cols, next()),
        _ => Area::Corners { top: next(), left: next(), bottom: next(), right: next() },
    }
}

pub fn extreme_of(word: &Node<'_>) -> Extreme {
    if word.rule() == Rule::min { Extreme::Min } else { Extreme::Max }
}

pub fn lines_of(word: &Node<'_>) -> Lines {
    if matches!(word.rule(), Rule::rows | Rule::of_rows) { Lines::Rows } else { Lines::Cols }
}
