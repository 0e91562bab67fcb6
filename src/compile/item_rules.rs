//! What may stand where things do not simply run: among items, in an `inverse` or a `with`, and in a `read`.

use super::effects::own_effects;
use super::error::{CompileError, ErrorList};
use crate::base::source::Span;
use crate::grid::Extreme;
use crate::ir::{Block, Child, Effects, Functions, Question, Statement, StatementKind, Steering, VariableId};
use crate::syntax::SyntaxError;

/// Reports what is out of place in each such block inside `block`.
pub fn check(block: &Block, functions: &Functions, errors: &mut ErrorList) {
    block.walk(&mut |statement| {
        if let Some((problem, help)) = misuse(statement, functions) {
            errors.report(
                SyntaxError::Unexpected { problem: problem.into(), help: help.into() },
                statement.span,
            );
        }
        let (rules, block) = match &statement.kind {
            StatementKind::Inverse(body) => (ItemRules::INVERSE, &**body),
            StatementKind::GroupSize(items) => (ItemRules::GROUP_SIZE, &**items),
            StatementKind::Search(search, _) => match search.question {
                Question::BestOrder(Extreme::Min, _) => (ItemRules::of_orders("permute-min"), &search.items),
                Question::BestOrder(Extreme::Max, _) => (ItemRules::of_orders("permute-max"), &search.items),
                Question::Shortest { .. } => (ItemRules::SHORTEST, &search.items),
            },
            StatementKind::ReadGrid(_, read) => match &read.steering {
                Some((Steering::Near, items)) => (ItemRules::NEAR, items),
                Some((Steering::Drawn, body)) => (ItemRules::DRAWN, body),
                None => return,
            },
            StatementKind::ReadMoves(read) => {
                check_labels(&read.items, errors);
                (ItemRules::READ_MOVES, &read.items)
            }
            _ => return,
        };
        if let Some((limit, span)) = rules.first_breach(block, functions) {
            let command = rules.command;
            let has_items = rules.between_items.is_some();
            let block = if has_items { format!("the items of `{command}`") } else { format!("`{command}`") };
            errors.report(CompileError::NotAnItem { block, limit, command }, span);
        }
    });
}

/// What is wrong with `statement`, apart from its items, and what to do about it.
fn misuse(statement: &Statement, functions: &Functions) -> Option<(&'static str, &'static str)> {
    use StatementKind::*;
    match &statement.kind {
        With(variable, body) if body.summary.free.contains(variable) => Some((
            "inside this block, a `def` or another `with` uses the same name",
            "the name has its grid back when the block ends; until then, use `grid` or a copy of it",
        )),
        RepeatUntil(repeat) if !repeat.body.effects().intersects(Effects::READS) => Some((
            "this loop reads nothing, so it would never get to its end",
            "for a number of passes, write `repeat N`",
        )),
        Read(_) | ReadPattern(_) | ReadGrid(..) | ReadMoves(_) | RepeatUntil(_) | Labelled(_)
        | Search(..) => has_restless_head(statement, functions).then_some((
            "a size, a range or a goal cannot change anything, read or print",
            "work it out beforehand, with `let`",
        )),
        _ => None,
    }
}

/// Whether the operands of `statement` do more than look. The runtime works some out at any time, and often.
fn has_restless_head(statement: &Statement, functions: &Functions) -> bool {
    let (harmless, mut is_restless) = (Effects::MEASURES | Effects::LOOKS | Effects::ASSERTS, false);
    statement.for_each_child(&mut |child| {
        let Child::Operand(operand, _) = child else { return };
        operand.for_each_change(&mut |change| {
            is_restless |= !matches!(change, Child::Call(id, _) if harmless.contains(functions.get(id).body.effects() - Effects::RETURNS));
        });
    });
    is_restless
}

fn check_labels(items: &Block, errors: &mut ErrorList) {
    let is_bare = |item: &&Statement| item.labelled().is_none() && !item.is_declaration();
    if items.statements.iter().any(|item| item.labelled().is_some())
        && let Some(bare) = items.statements.iter().find(is_bare)
    {
        let problem = "this item has no label, but others have".into();
        let help = "give every item of a `read moves` a label, or none; for several statements, write `\"R\": { ... }`";
        errors.report(SyntaxError::Unexpected { problem, help: help.into() }, bare.span);
    }
}

/// What the statements of such a block may do.
struct ItemRules {
    command: &'static str,
    allowed: Effects,
    /// What a `let`, `var`, `read` or `require` between items may do besides. `None` if there are no items.
    between_items: Option<Effects>,
}

impl ItemRules {
    const INVERSE: Self = Self { command: "inverse", allowed: Effects::MOVES_ALONE, between_items: None };

    const READ_MOVES: Self = Self {
        command: "read moves",
        allowed: Effects::READS.complement(),
        between_items: Some(Effects::empty()),
    };

    const SHORTEST: Self = Self {
        command: "shortest",
        allowed: Effects::QUIET.difference(Effects::ASSIGNS).difference(Effects::LEAVES),
        between_items: Some(Effects::empty()),
    };

    const GROUP_SIZE: Self =
        Self { command: "group-size", allowed: Effects::MOVES_ALONE, between_items: Some(Effects::LOOKS) };

    const NEAR: Self = Self { command: "near", ..Self::SHORTEST };

    const DRAWN: Self =
        Self { command: "drawn", allowed: Self::SHORTEST.allowed.union(Effects::DRAWS), between_items: None };

    const fn of_orders(command: &'static str) -> Self {
        Self {
            command,
            allowed: Effects::MOVES_ALONE.union(Effects::READS_NUMBERS),
            between_items: Some(Effects::LOOKS),
        }
    }

    /// The first statement of `block` that does more, and the limit that it breaks.
    fn first_breach(&self, block: &Block, functions: &Functions) -> Option<(&'static str, Span)> {
        let excess = |statement: &Statement| {
            let besides = match self.between_items {
                Some(besides) if statement.is_declaration() => besides,
                // Without items, the block is one whole, and may assign to names of its own.
                None if !assigns_to_any(statement, &block.summary.assigned, functions) => Effects::ASSIGNS,
                _ => Effects::empty(),
            };
            statement.effects - self.allowed - besides
        };
        let Some(statement) = block.statements.iter().find(|statement| !excess(statement).is_empty()) else {
            return self
                .between_items
                .and(block.statements.iter().find_map(|it| Some((misplaced_item(it, functions)?, it.span))));
        };
        // An assignment further in may well be to one of the statement's own names.
        let culprit = first_with(statement, excess(statement) - Effects::ASSIGNS).unwrap_or(statement);
        Some((self.wording(culprit.effects & excess(statement)), culprit.span))
    }

    /// What to say of a statement that goes beyond the limits by `excess`.
    fn wording(&self, excess: Effects) -> &'static str {
        let limits = [
            (Effects::READS, "cannot read input"),
            (Effects::PRINTS, "cannot print"),
            (Effects::LOADS | Effects::SAVES, "cannot load or save"),
            (Effects::ASSIGNS, "cannot assign to a name from outside"),
            (Effects::LOOKS, "cannot read cells of the current grid"),
        ];
        if !self.allowed.contains(Effects::LOOKS) && !(Effects::LOOKS | Effects::ASSIGNS).contains(excess) {
            return "can only move cells";
        }
        let broken = limits.into_iter().find(|(effects, _)| excess.intersects(*effects));
        broken.map_or("cannot hold this", |(_, limit)| limit)
    }
}

/// The limit that `statement` breaks by standing directly among items.
fn misplaced_item(statement: &Statement, functions: &Functions) -> Option<&'static str> {
    let mut names_something = false;
    statement
        .for_each_child(&mut |child| names_something |= matches!(child, Child::Store(store) if store.is_new));
    // What changes the grid or a `var` is an item, and the other items could not count on its name.
    let is_named_item = names_something && !statement.is_declaration();
    match statement.kind {
        StatementKind::Search(..) if is_named_item => {
            Some("can name a search's result only inside one item's braces")
        }
        _ if is_named_item => Some("can name the result of a change only inside one item's braces"),
        StatementKind::For(..) | StatementKind::Repeat(..) if has_restless_head(statement, functions) => {
            Some("cannot change anything in the head of a loop")
        }
        _ => None,
    }
}

/// The innermost statement of `statement` that is the first to have any of `effects`. Calls are not entered.
fn first_with(statement: &Statement, effects: Effects) -> Option<&Statement> {
    if !statement.effects.intersects(effects) {
        return None;
    }
    let blocks = if own_effects(statement).intersects(effects) { Vec::new() } else { statement.blocks() };
    let mut inner = blocks.into_iter().flat_map(|block| &block.statements);
    inner.find_map(|inner| first_with(inner, effects)).or(Some(statement))
}

fn assigns_to_any(statement: &Statement, variables: &[VariableId], functions: &Functions) -> bool {
    let mut assigned = Vec::new();
    statement.for_each_child(&mut |child| match child {
        Child::Store(store) => assigned.push(store.variable),
        Child::Block(block) => assigned.extend(&block.summary.assigned),
        Child::Call(function, _) => assigned.extend(&functions.get(function).body.summary.assigned),
        Child::Operand(..) | Child::Read(_) => {}
    });
    assigned.iter().any(|variable| variables.contains(variable))
}
