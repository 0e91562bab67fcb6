//! Where each item takes a spot's contents from.

use std::mem::replace;

use super::item_set::{Item, ItemSet};
use super::spots::{Spot, Spots};
use crate::base::memory::{filled, room_for};
use crate::base::monitor::{Monitor, Stop};
use crate::grid::Permutation;

/// The items, arranged by spot, for following a cell backwards through an order.
pub struct Routes {
    /// The items that move each spot.
    movers: Vec<ItemSet>,
    /// Where each spot's entries begin in `sources`.
    starts: Vec<u32>,
    /// One entry for each mover of each spot.
    sources: Vec<Spot>,
    items: ItemSet,
    /// The groups of two or more equal items.
    twins: Vec<ItemSet>,
}

impl Routes {
    pub fn bytes(spots: &Spots, items: &[Permutation]) -> usize {
        let transfers: usize = items.iter().map(Permutation::moved).sum();
        spots.count() * (size_of::<ItemSet>() + size_of::<u32>()) + transfers * size_of::<Spot>()
    }

    pub fn new(spots: &Spots, items: &[Permutation], monitor: &Monitor) -> Result<Self, Stop> {
        let mut movers = filled(ItemSet::EMPTY, spots.count())?;
        let mut twins: Vec<ItemSet> = Vec::new();
        for (item, permutation) in items.iter().enumerate() {
            for &cell in permutation.cycles().flatten() {
                monitor.check()?;
                movers[spots.of_cell(cell) as usize] |= ItemSet::only(item);
            }
            let is_equal =
                |group: &&mut ItemSet| group.iter().take(1).all(|other| items[other] == *permutation);
            match twins.iter_mut().find(is_equal) {
                Some(group) => *group |= ItemSet::only(item),
                None => twins.push(ItemSet::only(item)),
            }
        }
        twins.retain(|group| group.len() > 1);

        let mut starts = room_for(movers.len())?;
        let mut transfers = 0;
        for set in &movers {
            starts.push(transfers as u32);
            transfers += set.len();
        }

        let mut routes = Self {
            movers,
            starts,
            sources: filled(0, transfers)?,
            items: ItemSet::first(items.len()),
            twins,
        };
        for (item, permutation) in items.iter().enumerate() {
            for cycle in permutation.cycles() {
                let mut source = spots.of_cell(cycle[0]);
                for spot in cycle.iter().rev().map(|&cell| spots.of_cell(cell)) {
                    monitor.check()?;
                    let entry = routes.entry(spot, item);
                    routes.sources[entry] = replace(&mut source, spot);
                }
            }
        }
        Ok(routes)
    }

    pub fn items(&self) -> ItemSet {
        self.items
    }

    #[inline]
    pub fn movers(&self, spot: Spot) -> ItemSet {
        self.movers[spot as usize]
    }

    /// The spot whose contents `item` brings to `spot`.
    #[inline]
    pub fn source(&self, spot: Spot, item: Item) -> Spot {
        if self.movers(spot).contains(item) { self.sources[self.entry(spot, item)] } else { spot }
    }

    /// The items that can be the first or the second to move a cell followed back from `spot`.
    pub fn nearby(&self, spot: Spot) -> ItemSet {
        let movers = self.movers(spot);
        let sources = &self.sources[self.starts[spot as usize] as usize..][..movers.len()];
        sources.iter().fold(movers, |nearby, &source| nearby | self.movers(source))
    }

    /// Those of `items` that the first optimal order of them can end with. Equal items can trade
    /// places without changing anything, so they come in written order.
    #[inline]
    pub fn choices(&self, items: ItemSet) -> ItemSet {
        self.twins.iter().fold(items, |choices, &twins| choices - (twins & items).without_highest())
    }

    /// How many subsets `items` has, if equal items are not told apart.
    pub fn distinct_subsets(&self, items: ItemSet) -> f64 {
        let singles = self.twins.iter().fold(items, |singles, &twins| singles - twins);
        let of_twins: f64 = self.twins.iter().map(|&twins| (twins & items).len() as f64 + 1.0).product();
        2f64.powi(singles.len() as i32) * of_twins
    }

    #[inline]
    fn entry(&self, spot: Spot, item: Item) -> usize {
        self.starts[spot as usize] as usize + self.movers(spot).rank(item)
    }
}
