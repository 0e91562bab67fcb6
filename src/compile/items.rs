//! What may stand in a block that does not simply run: among items, and in an `inverse`.

use super::error::CompileError;
use super::resolver::Resolver;
use crate::ir::{Block, Effects, Statement};

/// What the statements of such a block may do.
pub struct Limits {
    pub command: &'static str,
    pub allowed: Effects,
    /// What a `let`, `var`, `read` or `require` between items may do besides. `None` if there are no items.
    pub between_items: Option<Effects>,
}

impl Limits {
    pub const INVERSE: Self = Self { command: "inverse", allowed: Effects::MOVES_ALONE, between_items: None };

    pub const READ_MOVES: Self = Self {
        command: "read moves",
        allowed: Effects::READS.complement(),
        between_items: Some(Effects::empty()),
    };

    pub const SHORTEST: Self = Self {
        command: "shortest",
        allowed: Effects::QUIET.difference(Effects::ASSIGNS).difference(Effects::LEAVES),
        between_items: Some(Effects::empty()),
    };

    pub const GROUP_SIZE: Self =
        Self { command: "group-size", allowed: Effects::MOVES_ALONE, between_items: Some(Effects::LOOKS) };

    pub const NEAR: Self = Self { command: "near", ..Self::SHORTEST };

    pub const DRAWN: Self =
        Self { command: "drawn", allowed: Self::SHORTEST.allowed.union(Effects::DRAWS), between_items: None };

    pub const fn of_orders(command: &'static str) -> Self {
        Self {
            command,
            allowed: Effects::MOVES_ALONE.union(Effects::READS_NUMBERS),
            between_items: Some(Effects::LOOKS),
        }
    }

    /// Reports the first statement of `block` that does more.
    pub fn enforce(&self, resolver: &mut Resolver<'_>, block: &Block) {
        // Without items, the block is one whole, and may assign to names of its own.
        let own_names = if self.between_items.is_none() && block.assigned.is_empty() {
            Effects::ASSIGNS
        } else {
            Effects::empty()
        };
        let excess = |statement: &Statement| {
            let besides = self.between_items.filter(|_| statement.is_declaration()).unwrap_or(own_names);
            statement.effects() - self.allowed - besides
        };
        let Some(statement) = block.statements.iter().find(|statement| !excess(statement).is_empty()) else {
            return;
        };
        // An assignment further in may well be to one of the statement's own names.
        let culprit = statement.first_with(excess(statement) - Effects::ASSIGNS).unwrap_or(statement);
        let excess = culprit.effects() & excess(statement);
        let limit = if !self.allowed.contains(Effects::LOOKS)
            && (Effects::LOOKS | Effects::ASSIGNS).contains(excess)
        {
            if excess.contains(Effects::LOOKS) {
                "cannot read cells of the current grid"
            } else {
                "cannot assign to a name from outside"
            }
        } else if Effects::MOVES_ALONE.union(Effects::READS_NUMBERS).contains(self.allowed) {
            "can only move cells"
        } else {
            what_is_refused(excess)
        };
        let command = self.command;
        let block = if self.between_items.is_some() {
            format!("the items of `{command}`")
        } else {
            format!("`{command}`")
        };
        resolver.report(CompileError::NotAnItem { block, limit, command }, culprit.span);
    }
}

fn what_is_refused(excess: Effects) -> &'static str {
    let limits = [
        (Effects::READS, "cannot read input"),
        (Effects::PRINTS, "cannot print"),
        (Effects::LOADS | Effects::SAVES, "cannot load or save"),
        (Effects::ASSIGNS, "cannot assign to a name from outside"),
    ];
    limits
        .into_iter()
        .find(|(effects, _)| excess.intersects(*effects))
        .map_or("cannot hold this", |(_, limit)| limit)
}
