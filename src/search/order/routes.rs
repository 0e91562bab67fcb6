//! Where each item takes a spot's contents from.

use std::mem::replace;

use super::item_set::{ItemIndex, ItemSet};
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

    pub fn new(spots: &Spots, items: &[&Permutation], monitor: &Monitor) -> Result<Self, Stop> {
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
    pub fn source(&self, spot: Spot, item: ItemIndex) -> Spot {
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
    fn entry(&self, spot: Spot, item: ItemIndex) -> usize {
        self.starts[spot as usize] as usize + self.movers(spot).rank(item)
    }
}

/// The routes as one plain array for each item, the fastest form when most items move most spots.
pub struct FlatRoutes<'a> {
    /// Empty if they would not fit the budget. Then `routes` answers, more slowly.
    arrays: Vec<Vec<Spot>>,
    routes: &'a Routes,
}

impl<'a> FlatRoutes<'a> {
    pub fn bytes(routes: &Routes) -> usize {
        routes.items.len() * routes.movers.len() * size_of::<Spot>()
    }

    pub fn new(routes: &'a Routes, budget: usize, monitor: &Monitor) -> Result<Self, Stop> {
        let mut arrays = Vec::new();
        if Self::bytes(routes) <= budget {
            for item in routes.items().iter() {
                monitor.check()?;
                let spots = 0..routes.movers.len() as Spot;
                arrays.push(spots.map(|spot| routes.source(spot, item)).collect());
            }
        }
        Ok(Self { arrays, routes })
    }

    pub fn arrays(&self) -> impl Iterator<Item = &[Spot]> {
        self.arrays.iter().map(Vec::as_slice)
    }

    /// Fills `earlier` with the spots whose contents `item` brings to `spots`.
    // Inlined into the walk, this loop runs out of registers.
    #[inline(never)]
    pub fn follow(&self, item: ItemIndex, spots: &[Spot], earlier: &mut [Spot]) {
        let Some(sources) = self.arrays.get(item).map(Vec::as_slice) else {
            earlier
                .iter_mut()
                .zip(spots)
                .for_each(|(earlier, &spot)| *earlier = self.routes.source(spot, item));
            return;
        };
        let source = |spot: Spot| sources[spot as usize];
        // The compiler does not unroll this by itself.
        let ((fours, rest), (earlier_fours, earlier_rest)) =
            (spots.as_chunks::<4>(), earlier.as_chunks_mut());
        earlier_fours.iter_mut().zip(fours).for_each(|(earlier, four)| *earlier = four.map(source));
        earlier_rest.iter_mut().zip(rest).for_each(|(earlier, &spot)| *earlier = source(spot));
    }
}
