//! Groups of tracked cells that share no item, and so can be ordered independently.

use super::graph::{CellNodeId, Graph};
use crate::search::order::goal::Score;
use crate::search::order::item_set::{ItemIndex, ItemSet, MAX_ITEMS};
use crate::search::order::routes::Routes;

/// Cells that are linked, directly or through others, by the items that can move them.
pub struct LinePart {
    /// In the order of the line, so that neighbours here tend to share items.
    pub nodes: Vec<CellNodeId>,
    pub items: ItemSet,
    /// The total if every cell could have the order that suits it best.
    pub bound: Score,
}

/// A choice of last item, and the bound that follows from it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Branch {
    pub bound: Score,
    pub item: ItemIndex,
}

/// The total of `nodes` if each could have the order that suits it best.
pub fn bound_of(graph: &Graph, nodes: &[CellNodeId]) -> Score {
    nodes.iter().map(|&id| Score::from(graph.node(id).least)).sum()
}

impl LinePart {
    /// The parts of `nodes`, those with the fewest items first. A settled cell is in none.
    pub fn split(graph: &Graph, nodes: &[CellNodeId]) -> Vec<Self> {
        let open =
            || nodes.iter().map(|&id| (id, graph.node(id))).filter(|(_, node)| !node.choices.is_empty());
        let mut groups: Vec<ItemSet> = Vec::new();
        for (_, node) in open() {
            if groups.last().is_some_and(|&group| (node.reach - group).is_empty()) {
                continue;
            }
            let linked = groups.extract_if(.., |group| group.meets(node.reach));
            let merged = linked.fold(node.reach, |merged, group| merged | group);
            groups.push(merged);
        }
        groups.sort_unstable_by_key(|group| group.len());
        let part = |items: ItemSet| {
            let mut members = Vec::with_capacity(nodes.len() / groups.len());
            members.extend(open().filter(|(_, node)| node.reach.meets(items)).map(|(id, _)| id));
            Self { bound: bound_of(graph, &members), nodes: members, items }
        };
        groups.iter().copied().map(part).collect()
    }

    /// One branch for each item that may come last, from the lowest item.
    pub fn branches(&self, graph: &Graph, routes: &Routes) -> Vec<Branch> {
        let mut rises = [0; MAX_ITEMS];
        for &id in &self.nodes {
            graph.edges(id).for_each(|(item, edge)| rises[item] += Score::from(edge.rise));
        }
        routes
            .choices(self.items)
            .iter()
            .map(|item| Branch { bound: self.bound + rises[item], item })
            .collect()
    }

    /// The nodes once `item` is placed last.
    pub fn after(&self, graph: &Graph, item: ItemIndex) -> Vec<CellNodeId> {
        self.nodes.iter().map(|&id| graph.step(id, item)).collect()
    }

    /// A cut into two sides that are much quicker to solve than the whole, if there is one.
    pub fn sides(&self, graph: &Graph) -> Option<(&[CellNodeId], &[CellNodeId])> {
        /// Each side must have at least this many items fewer than the whole.
        const SAVING: usize = 2;
        let items_so_far = |items: &mut ItemSet, &id: &CellNodeId| {
            *items |= graph.node(id).reach;
            Some(items.len())
        };
        let left = self.nodes.iter().scan(ItemSet::EMPTY, items_so_far);
        let right: Vec<usize> = self.nodes[1..].iter().rev().scan(ItemSet::EMPTY, items_so_far).collect();
        let effort = |items: usize, cells: usize| (1u128 << items) * (cells as u128).pow(2);
        let cuts = (1..).zip(left.zip(right.into_iter().rev()));
        let (cut, (left, right)) = cuts
            .min_by_key(|&(cut, (left, right))| effort(left, cut) + effort(right, self.nodes.len() - cut))?;
        (left.max(right) + SAVING <= self.items.len()).then(|| self.nodes.split_at(cut))
    }
}
