//! The items of one block, by number, to be run any number of times.

use std::sync::Arc;

use crate::base::diagnostic::Error;
use crate::base::source::Span;
use crate::engine::{Plan, Target};
use crate::grid::{Permutation, Shape};
use crate::ir::Block;
use crate::runtime::items::Items;
use crate::runtime::machine::{Exit, Machine};
use crate::runtime::planner::record;
use crate::runtime::run::Run;
use crate::runtime::state::SideHistory;
use crate::runtime::trying::unless_barred;

/// A message shows this many items of a sequence.
const MOST_SPELLED: usize = 40;

/// Items count from 0 here.
pub struct ItemList<'a> {
    block: &'a Block,
    items: Vec<(Items<'a>, u64)>,
}

impl<'a> ItemList<'a> {
    /// Lists up to `most` items, and runs the declarations between them.
    pub fn of(
        machine: &mut impl Machine,
        run: &mut Run<'_>,
        block: &'a Block,
        most: usize,
    ) -> Result<Self, Error> {
        let mut items = Vec::new();
        for statement in &block.statements {
            let groups = Items::up_to(machine, run, statement, items.len(), most)?;
            items.extend(
                groups.iter().flat_map(|group| (0..group.count() as u64).map(|index| (group.clone(), index))),
            );
        }
        Ok(Self { block, items })
    }

    /// Gives up the grids that the declarations named.
    pub fn release(self, run: &mut Run<'_>) {
        run.variables.grids.release_all(&self.block.own_grids);
    }

    pub fn len(&self) -> usize {
        self.items.len()
    }

    pub fn span(&self, item: usize) -> Span {
        self.items[item].0.statement.span
    }

    /// Its label, or else its number from 1.
    pub fn name(&self, item: usize) -> Arc<str> {
        self.items[item].0.label().cloned().unwrap_or_else(|| (item + 1).to_string().into())
    }

    /// Its label, or else "item 3".
    pub fn title(&self, item: usize) -> String {
        self.items[item].0.label().map_or_else(|| format!("item {}", item + 1), |label| label.to_string())
    }

    /// The names of the first items of `sequence`.
    pub fn spelled(&self, sequence: &[u8]) -> String {
        let names: Vec<Arc<str>> =
            sequence.iter().take(MOST_SPELLED).map(|&item| self.name(item.into())).collect();
        names.join(" ") + if sequence.len() > MOST_SPELLED { " ..." } else { "" }
    }

    pub fn run(&self, machine: &mut impl Machine, run: &mut Run<'_>, item: usize) -> Result<(), Error> {
        let (group, index) = &self.items[item];
        group.run(machine, run, *index).or_else(Exit::into_result)
    }

    /// What `item`, which is moves alone, does to a grid of `shape`.
    pub fn plan(
        &self,
        run: &mut Run<'_>,
        item: usize,
        shape: Shape,
        sides: SideHistory,
    ) -> Result<Plan, Error> {
        Ok(record(run, shape, sides, None, |planner, run| Ok(self.run(planner, run, item)?))?.0)
    }

    /// Each item's permutation, if all are moves alone and keep `shape`. One that is barred moves nothing.
    pub fn permutations(
        &self,
        run: &mut Run<'_>,
        shape: Shape,
        sides: SideHistory,
    ) -> Result<Option<Vec<Permutation>>, Error> {
        if !self.items.iter().all(|(group, _)| group.effects().is_moves_alone()) {
            return Ok(None);
        }
        let mut permutations = Vec::new();
        for item in 0..self.len() {
            permutations.push(match unless_barred(run, |run| self.plan(run, item, shape, sides))? {
                None => Permutation::default(),
                Some(plan) if plan.shape() != shape => return Ok(None),
                Some(plan) => Arc::unwrap_or_clone(plan.permutation(run.monitor).map_err(Error::new)?),
            });
        }
        Ok(Some(permutations))
    }
}
