//! From the least total back to the lexicographically first order that gives it.

use super::graph::{CellNodeId, Graph};
use super::list_map::ListMap;
use super::part::LinePart;
use super::solver::PartSolver;
use crate::base::monitor::Stop;
use crate::search::order::commuting::interleave;
use crate::search::order::goal::Score;
use crate::search::order::item_set::{ItemIndex, ItemSet, MAX_ITEMS};
use crate::search::order::job::OrderJob;
use crate::search::order::reduced::ScoredOrder;

/// An order in a form that a [`ListMap`] can hold. The part that it belongs to knows its length.
type PackedOrder = [u8; MAX_ITEMS];

/// One thread's search for the best candidate of a line.
pub struct Arranger<'a> {
    job: &'a OrderJob<'a>,
    graph: &'a Graph,
    solver: PartSolver<'a>,
    orders: ListMap<PackedOrder>,
    budget: usize,
}

impl<'a> Arranger<'a> {
    pub fn new(job: &'a OrderJob<'a>, graph: &'a Graph, budget: usize) -> Self {
        let own = budget / 4;
        Self {
            job,
            graph,
            solver: PartSolver::new(job, graph, budget - own),
            orders: ListMap::new(),
            budget: own,
        }
    }

    /// The best candidate of the line made of `base` and `nodes`, if it scores `worst` or better.
    pub fn candidate(
        &mut self,
        base: Score,
        nodes: &[CellNodeId],
        worst: Score,
    ) -> Result<Option<ScoredOrder>, Stop> {
        let score = base + self.solver.least(nodes, worst - base + 1)?;
        if score > worst {
            return Ok(None);
        }
        Ok(Some(ScoredOrder {
            score,
            order: self.first_order(nodes, self.job.routes.items(), score - base)?,
        }))
    }

    /// The first order of `items` that gives `nodes` their least total, which is `least`.
    fn first_order(
        &mut self,
        nodes: &[CellNodeId],
        items: ItemSet,
        least: Score,
    ) -> Result<Vec<ItemIndex>, Stop> {
        let parts = LinePart::split(self.graph, nodes);
        let mut order: Vec<ItemIndex> =
            parts.iter().fold(items, |free, part| free - part.items).iter().collect();
        for part in &parts {
            order = interleave(&order, &self.first_order_of_part(part, least)?);
        }
        Ok(order)
    }

    /// The first order that gives `part` its least total, which is no more than `ceiling`.
    fn first_order_of_part(&mut self, part: &LinePart, ceiling: Score) -> Result<Vec<ItemIndex>, Stop> {
        if let Some(packed) = self.orders.get(&part.nodes) {
            return Ok(packed[..part.items.len()].iter().map(|&item| item.into()).collect());
        }
        self.job.check()?;
        let least = self.solver.least_of_part(part, ceiling + 1)?;
        let mut first: Option<Vec<ItemIndex>> = None;
        // An early order tends to end with a high item, and finding it rules out other branches.
        for branch in part.branches(self.graph, self.job.routes).into_iter().rev() {
            let others = part.items.without(branch.item);
            let earliest = others.iter().chain([branch.item]);
            if branch.bound > least || first.as_ref().is_some_and(|first| earliest.ge(first.iter().copied()))
            {
                continue;
            }
            let nodes = part.after(self.graph, branch.item);
            if self.solver.least(&nodes, least + 1)? == least {
                let mut order = self.first_order(&nodes, others, least)?;
                order.push(branch.item);
                first = first.into_iter().chain([order]).min();
            }
        }
        let first = first.expect("some branch gives the least total");
        let mut packed = [0; MAX_ITEMS];
        packed.iter_mut().zip(&first).for_each(|(byte, &item)| *byte = item as u8);
        self.orders.set_within(self.budget, &part.nodes, packed);
        Ok(first)
    }
}
