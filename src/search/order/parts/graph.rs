//! Everything that can happen to one cell, followed backwards through any order.

use super::list_map::ListMap;
use crate::base::monitor::Stop;
use crate::search::order::item_set::{ItemIndex, ItemSet, MAX_ITEMS};
use crate::search::order::job::OrderJob;
use crate::search::order::reduced::Cost;
use crate::search::order::spots::Spot;

/// A [`CellNode`]'s place in its graph.
pub type CellNodeId = u32;

/// A spot, and the items still to place before it is read.
#[derive(Clone, Copy)]
pub struct CellNode {
    /// Those of the items that some order lets move the cell. The others cannot matter, so all
    /// sets of items that differ only in them share this node.
    pub reach: ItemSet,
    /// The items that may come last, each of which has an edge. Empty if no order of `reach`
    /// changes the cost that arrives.
    pub choices: ItemSet,
    /// The least cost that any order brings here.
    pub least: Cost,
    first_edge: u32,
}

/// What follows from making one item the last.
#[derive(Clone, Copy)]
pub struct Edge {
    pub to: CellNodeId,
    /// How much that raises [`CellNode::least`].
    pub rise: Cost,
}

/// Why a node could not be added.
pub enum NotAdded {
    OverBudget,
    Stopped(Stop),
}

/// Nodes with all their descendants.
pub struct Graph {
    nodes: Vec<CellNode>,
    edges: Vec<Edge>,
    ids: ListMap<CellNodeId>,
    budget: usize,
}

impl Graph {
    pub fn new(budget: usize) -> Self {
        Self { nodes: Vec::new(), edges: Vec::new(), ids: ListMap::new(), budget }
    }

    #[inline]
    pub fn node(&self, id: CellNodeId) -> &CellNode {
        &self.nodes[id as usize]
    }

    /// Each choice of `id`, with its edge.
    #[inline]
    pub fn edges(&self, id: CellNodeId) -> impl Iterator<Item = (ItemIndex, &Edge)> {
        let node = self.node(id);
        node.choices.iter().zip(&self.edges[node.first_edge as usize..])
    }

    /// The node that `id` becomes once `item` is placed last.
    #[inline]
    pub fn step(&self, id: CellNodeId, item: ItemIndex) -> CellNodeId {
        let CellNode { choices, first_edge, .. } = *self.node(id);
        if choices.contains(item) { self.edges[first_edge as usize + choices.rank(item)].to } else { id }
    }

    /// The node for `spot` with `items` still to place.
    pub fn add(&mut self, job: &OrderJob<'_>, spot: Spot, items: ItemSet) -> Result<CellNodeId, NotAdded> {
        let movers = job.routes.movers(spot) & items;
        let items = if movers.is_empty() { ItemSet::EMPTY } else { items };
        if let Some(id) = self.ids.get(&key(spot, items)) {
            return Ok(id);
        }
        job.check().map_err(NotAdded::Stopped)?;
        if self.bytes() > self.budget {
            return Err(NotAdded::OverBudget);
        }

        let mut children = [0; MAX_ITEMS];
        let mut reach = movers;
        for item in job.routes.choices(movers).iter() {
            children[item] = self.add(job, job.routes.source(spot, item), items.without(item))?;
            reach |= self.node(children[item]).reach;
        }
        let known = if reach == items { None } else { self.ids.get(&key(spot, reach)) };
        let id = match known {
            Some(id) => id,
            None => {
                // Spending an item where it moves nothing keeps it from moving the cell elsewhere.
                for item in job.routes.choices(reach - movers).iter() {
                    children[item] = self.add(job, spot, reach.without(item))?;
                }
                self.push(job, spot, reach, &children)
            }
        };
        if reach != items {
            self.ids.set(&key(spot, items), id);
        }
        Ok(id)
    }

    fn push(
        &mut self,
        job: &OrderJob<'_>,
        spot: Spot,
        reach: ItemSet,
        children: &[CellNodeId; MAX_ITEMS],
    ) -> CellNodeId {
        let choices = job.routes.choices(reach);
        let child = |item: ItemIndex| &self.nodes[children[item] as usize];
        let least =
            choices.iter().map(|item| child(item).least).min().unwrap_or(job.reduced.costs[spot as usize]);
        let is_settled =
            choices.iter().map(child).all(|child| child.choices.is_empty() && child.least == least);
        let choices = if is_settled { ItemSet::EMPTY } else { choices };

        let (id, first_edge) = (self.nodes.len() as CellNodeId, self.edges.len() as u32);
        self.edges
            .extend(choices.iter().map(|item| Edge { to: children[item], rise: child(item).least - least }));
        self.nodes.push(CellNode { reach, choices, least, first_edge });
        self.ids.set(&key(spot, reach), id);
        job.count_states(1);
        id
    }

    /// The most that it can have allocated: a vector is at least half full.
    fn bytes(&self) -> usize {
        2 * (size_of_val(&self.nodes[..]) + size_of_val(&self.edges[..])) + self.ids.bytes()
    }
}

fn key(spot: Spot, items: ItemSet) -> [u32; 3] {
    [spot, items.bits() as u32, (items.bits() >> 32) as u32]
}
