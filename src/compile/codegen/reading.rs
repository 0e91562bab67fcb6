//! Code for `read grid` and `read moves`.

use std::sync::Arc;

use super::emitter::Emitter;
use crate::action::Connective;
use crate::base::source::Span;
use crate::input::{Label, LabelList};
use crate::ir::{
    Expr, ExprKind, GridRef, Link, ReadGrid, ReadMoves, Statement, StatementKind, Steering, StoreTarget,
};
use crate::vm::{GridInput, MovesInput, SteeringBlock};

impl Emitter<'_> {
    /// `later` are the statements that follow it in its block.
    pub fn grid_input(&mut self, stores: &[StoreTarget], read: &ReadGrid, later: &[Statement]) -> GridInput {
        let into = StoreTarget::grids(stores);
        let (form, mut side_conditions) = (read.form.map(&mut |bound, _| self.deferred(bound)), Vec::new());
        for statement in if form.has_unstated_side() { later } else { &[] } {
            let StatementKind::Require(condition) = &statement.kind else { break };
            for part in conjuncts(condition).into_iter().filter_map(|part| on_sides_alone(part, into[0])) {
                side_conditions.push((self.deferred(&part), statement.span));
            }
        }
        let steering = read.steering.as_ref().map(|(steering, body)| match steering {
            Steering::Near => SteeringBlock::Near(self.item_block(body, Span::default())),
            Steering::Drawn => SteeringBlock::Drawn(self.routine(|this| this.block(body))),
        });
        GridInput { into, form, side_conditions, steering }
    }

    pub fn moves_input(&mut self, read: &ReadMoves, span: Span) -> MovesInput {
        let (count, items) =
            (read.count.map(&mut |bound, _| self.deferred(bound)), self.item_block(&read.items, span));
        let labels =
            items.statements.iter().filter_map(|item| Some(Label::clone(&item.as_read.as_ref()?.label)));
        let labels = Arc::new(LabelList::new(labels.collect()));
        MovesInput { count, format: read.format, until: read.until.clone(), labels, items }
    }
}

/// Each of A, B and C in `A and B and C`, from the last.
fn conjuncts(condition: &Expr) -> Vec<&Expr> {
    match &condition.kind {
        ExprKind::Logic(Connective::And, operands) => {
            operands[1..].iter().rev().chain(conjuncts(&operands[0])).collect()
        }
        _ => vec![condition],
    }
}

/// `expr` with the current grid in place of `grid`, if it is arithmetic on variables and sides alone.
fn on_sides_alone(expr: &Expr, grid: GridRef) -> Option<Expr> {
    let one = |operand: &Expr| on_sides_alone(operand, grid);
    let all = |operands: &[Expr]| operands.iter().map(one).collect::<Option<Vec<_>>>();
    let kind = match &expr.kind {
        ExprKind::Side(of, lines) if of.as_grid() == Some(grid) => {
            ExprKind::Side(Box::new(Expr { span: of.span, kind: ExprKind::Grid(GridRef::Current) }), *lines)
        }
        ExprKind::Side(of, _) if of.as_variable().is_some() => expr.kind.clone(),
        ExprKind::Number(_) | ExprKind::Variable(_)
            if expr.as_variable().is_none_or(|it| GridRef::Named(it) != grid) =>
        {
            expr.kind.clone()
        }
        ExprKind::Builtin(call, arguments) if call.effects.is_empty() => {
            ExprKind::Builtin(*call, all(arguments)?)
        }
        ExprKind::Prefixed(prefix, operand) => ExprKind::Prefixed(*prefix, Box::new(one(operand)?)),
        ExprKind::Logic(connective, operands) => ExprKind::Logic(*connective, all(operands)?),
        ExprKind::Chain(first, links) => {
            let links = links.iter().map(|link| Some(Link { operand: one(&link.operand)?, ..*link }));
            ExprKind::Chain(Box::new(one(first)?), links.collect::<Option<_>>()?)
        }
        _ => return None,
    };
    Some(Expr { span: expr.span, kind })
}
