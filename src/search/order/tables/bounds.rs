//! For every small set of items and every spot, the lowest grade that can end up there.

use std::ops::Range;

use super::scale::{Grade, Scale};
use super::vectors::{Gather, LANES, column_length, interleave, lane_sums, table_length};
use crate::base::memory::reserve;
use crate::base::monitor::Stop;
use crate::base::workers::share;
use crate::search::order::item_set::{ItemSet, MAX_ITEMS};
use crate::search::order::job::OrderJob;
use crate::search::order::routes::FlatRoutes;
use crate::search::order::spots::Spot;

/// The tables of all sets up to some size.
pub struct Bounds {
    grades: Vec<Grade>,
    /// `levels[n - 1]` is the part of `grades` with the tables of the sets of `n` items.
    levels: Vec<Range<usize>>,
    spots: usize,
}

/// The table of one set. For each spot it has one lane for each item: the lowest grade that an
/// order of the set which ends with that item brings to the spot.
#[derive(Clone, Copy)]
pub struct SetTable<'a> {
    grades: &'a [Grade],
    lanes: usize,
}

/// The sets of one size and, for each, a column of the lowest grades that any order of it brings.
struct LowestGrades {
    sets: Vec<ItemSet>,
    columns: Vec<Grade>,
}

impl Bounds {
    /// The levels that can be built within the budget.
    pub fn plan(job: &OrderJob<'_>) -> Vec<Range<usize>> {
        /// A set's entry in [`LowestGrades::sets`], with room for growth.
        const BYTES_PER_SET: usize = 2 * size_of::<ItemSet>();
        let (items, spots) = (job.routes.items().len(), job.reduced.costs.len());
        let mut besides = FlatRoutes::bytes(job.routes) + items * Gather::bytes(spots);
        let (mut levels, mut start, mut smaller_sets) = (Vec::new(), 0, 1);
        for size in 1..=items.min(LANES) {
            let sets = smaller_sets * (items + 1 - size) / size;
            let end = start + sets * table_length(spots, size);
            besides += sets * BYTES_PER_SET;
            let while_building = (smaller_sets + sets + job.threads * size) * column_length(spots);
            if end + besides + while_building > job.budget {
                break;
            }
            levels.push(start..end);
            (start, smaller_sets) = (end, sets);
        }
        levels
    }

    /// Builds as many levels as the budget and the system allow, if that is any.
    pub fn new(job: &OrderJob<'_>, flat: &FlatRoutes<'_>, scale: Scale) -> Result<Option<Self>, Stop> {
        let mut levels = Self::plan(job);
        let mut grades = Vec::new();
        while levels.pop_if(|last| reserve(&mut grades, last.end).is_err()).is_some() {}
        let Some(last) = levels.last() else { return Ok(None) };
        grades.resize(last.end, 0);
        let spots = job.reduced.costs.len();
        let mut bounds = Self { grades, levels, spots };

        let gathers = flat.arrays().map(|sources| job.check().map(|()| Gather::new(sources)));
        let gathers = gathers.collect::<Result<Vec<_>, _>>()?;
        let mut columns: Vec<Grade> = job.reduced.costs.iter().map(|&cost| scale.grade(cost)).collect();
        columns.resize(column_length(spots), 0);
        let mut lowest = LowestGrades { sets: vec![ItemSet::EMPTY], columns };
        for size in 1..=bounds.levels.len() {
            lowest = bounds.fill_level(job, &gathers, size, &lowest)?;
        }
        Ok(Some(bounds))
    }

    /// Fills in the tables of the sets of `size` items, from those that are one item `smaller`.
    fn fill_level(
        &mut self,
        job: &OrderJob<'_>,
        gathers: &[Gather],
        size: usize,
        smaller: &LowestGrades,
    ) -> Result<LowestGrades, Stop> {
        let mut sets = Vec::new();
        for &set in &smaller.sets {
            job.check()?;
            sets.extend(extensions(set, job.routes.items()));
        }

        let length = column_length(self.spots);
        let mut columns = vec![0; sets.len() * length];
        let tables = self.grades[self.levels[size - 1].clone()].chunks_mut(table_length(self.spots, size));
        let tasks = sets.iter().zip(tables).zip(columns.chunks_mut(length));
        let new_lanes = || vec![vec![0; length]; size];
        share(job.threads, tasks, new_lanes, |lanes, ((set, table), lowest)| {
            lowest.fill(Grade::MAX);
            for (lane, item) in lanes.iter_mut().zip(set.iter()) {
                job.check()?;
                gathers[item].apply(&smaller.columns[place_of(set.without(item)) * length..], lane);
                lowest.iter_mut().zip(lane).for_each(|(lowest, &mut grade)| *lowest = grade.min(*lowest));
            }
            interleave(lanes, self.spots, table);
            Ok(())
        })?;
        Ok(LowestGrades { sets, columns })
    }

    /// The table of `set`, which has `size` items, unless it is too large to have one.
    #[inline]
    pub fn table(&self, set: ItemSet, size: usize) -> Option<SetTable<'_>> {
        let start = self.levels.get(size - 1)?.start + place_of(set) * table_length(self.spots, size);
        Some(SetTable { grades: &self.grades[start..], lanes: size })
    }
}

impl SetTable<'_> {
    /// The sum of each lane over `spots`.
    #[inline]
    pub fn sums(self, spots: &[Spot]) -> [u32; LANES] {
        lane_sums(self.grades, self.lanes, spots)
    }

    pub fn has_zero(self, spots: &[Spot], lane: usize) -> bool {
        spots.iter().any(|&spot| self.grades[spot as usize * self.lanes + lane] == 0)
    }
}

/// Pascal's triangle: `CHOOSE[k][n]` sets of `k` can be made from `n` items.
static CHOOSE: [[u64; MAX_ITEMS]; LANES + 1] = {
    let mut choose = [[0; MAX_ITEMS]; LANES + 1];
    choose[0] = [1; MAX_ITEMS];
    let mut entry = MAX_ITEMS;
    while entry < (LANES + 1) * MAX_ITEMS {
        let (k, n) = (entry / MAX_ITEMS, entry % MAX_ITEMS);
        if n > 0 {
            choose[k][n] = choose[k][n - 1] + choose[k - 1][n - 1];
        }
        entry += 1;
    }
    choose
};

/// How many sets of the same size come before `set`, when they are compared highest item first.
/// It finds a set's table with no lookup.
#[inline]
fn place_of(set: ItemSet) -> usize {
    set.iter().zip(&CHOOSE[1..]).map(|(item, choose)| choose[item] as usize).sum()
}

/// The sets that `set` makes with one lower member of `items`. Over all sets of one size in order
/// of place, these are all sets of the next size in order of place.
fn extensions(set: ItemSet, items: ItemSet) -> impl Iterator<Item = ItemSet> {
    items.iter().take_while(move |&item| !set.contains(item)).map(move |item| set | ItemSet::only(item))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn extensions_come_in_order_of_place() {
        for (count, largest, sets_of_largest) in [(LANES, LANES, 1), (MAX_ITEMS, 3, 41_664)] {
            let mut sets = vec![ItemSet::EMPTY];
            for _ in 0..largest {
                sets = sets.iter().flat_map(|&set| extensions(set, ItemSet::first(count))).collect();
                assert!(sets.iter().map(|&set| place_of(set)).eq(0..sets.len()));
            }
            assert_eq!(sets.len(), sets_of_largest);
        }
    }
}
