//! The routes as plain arrays, which is the fastest form when most items move most spots.

use crate::base::monitor::Stop;
use crate::search::item_set::Item;
use crate::search::job::Job;
use crate::search::routes::Routes;
use crate::search::spots::Spot;

/// For each item and each spot, the spot whose contents the item brings there.
pub struct Sources<'a> {
    /// Empty if they would not fit the budget. Then `routes` answers, more slowly.
    arrays: Vec<Vec<Spot>>,
    routes: &'a Routes,
}

impl<'a> Sources<'a> {
    pub fn bytes(job: &Job<'_>) -> usize {
        job.routes.items().len() * job.board.costs.len() * size_of::<Spot>()
    }

    pub fn new(job: &Job<'a>) -> Result<Self, Stop> {
        let mut arrays = Vec::new();
        if Self::bytes(job) <= job.budget {
            for item in job.routes.items().iter() {
                job.check()?;
                let spots = 0..job.board.costs.len() as Spot;
                arrays.push(spots.map(|spot| job.routes.source(spot, item)).collect());
            }
        }
        Ok(Self { arrays, routes: job.routes })
    }

    pub fn arrays(&self) -> impl Iterator<Item = &[Spot]> {
        self.arrays.iter().map(Vec::as_slice)
    }

    /// Fills `earlier` with the spots whose contents `item` brings to `spots`.
    // Inlined into the walk, this loop runs out of registers.
    #[inline(never)]
    pub fn follow(&self, item: Item, spots: &[Spot], earlier: &mut [Spot]) {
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
