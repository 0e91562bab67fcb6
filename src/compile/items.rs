//! What may stand in a block that does not simply run: among items, and in an `inverse`.

use super::error::CompileError;
use super::resolver::Resolver;
use crate::ir::{Action, Block, Destination, Effects, Statement};

/// What the statements of such a block may do.
pub struct ItemRules {
    pub command: &'static str,
    pub allowed: Effects,
    /// What a `let`, `var`, `read` or `require` between items may do besides. `None` if there are no items.
    pub between_items: Option<Effects>,
}

impl ItemRules {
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
        let excess = |statement: &Statement| {
            let besides = match self.between_items {
                Some(besides) if statement.is_declaration() => besides,
                // Without items, the block is one whole, and may assign to names of its own.
                None if !statement.assigned().iter().any(|slot| block.assigned.contains(slot)) => {
                    Effects::ASSIGNS
                }
                _ => Effects::empty(),
            };
            statement.effects() - self.allowed - besides
        };
        let Some(statement) = block.statements.iter().find(|statement| !excess(statement).is_empty()) else {
            // A search moves cells, so it is an item, and the other items could not count on its name.
            let names_a_search = |statement: &&Statement| {
                let result = statement.action().and_then(Action::result).and_then(Destination::slot);
                result.is_some() && !statement.effects().contains(Effects::ASSIGNS)
            };
            if let Some(statement) = self.between_items.and(block.statements.iter().find(names_a_search)) {
                self.refuse(resolver, statement, "can name a search's result only inside one item's braces");
            }
            return;
        };
        // An assignment further in may well be to one of the statement's own names.
        let culprit = statement.first_with(excess(statement) - Effects::ASSIGNS).unwrap_or(statement);
        self.refuse(resolver, culprit, self.wording(culprit.effects() & excess(statement)));
    }

    fn refuse(&self, resolver: &mut Resolver<'_>, culprit: &Statement, limit: &'static str) {
        let command = self.command;
        let block = if self.between_items.is_some() {
            format!("the items of `{command}`")
        } else {
            format!("`{command}`")
        };
        resolver.report(CompileError::NotAnItem { block, limit, command }, culprit.span);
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
