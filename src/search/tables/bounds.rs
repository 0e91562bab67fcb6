//! For every small set of items and every spot, the lowest grade that can end up there.

use rustc_hash::FxHashMap;

use super::scale::{Grade, Scale};
use super::sources::Sources;
use super::vectors::{Gather, LANES, column_length, interleave, lane_sums, table_length};
use crate::monitor::Stop;
use crate::search::item_set::ItemSet;
use crate::search::job::Job;
use crate::search::spots::Spot;
use crate::search::workers::share;

/// The tables of all sets up to some size.
pub struct Bounds {
    /// `levels[n - 1]` holds the tables of the sets of `n` items, one after another.
    levels: Vec<Vec<Grade>>,
    /// Each set's place among those of its size.
    places: FxHashMap<ItemSet, usize>,
    spots: usize,
}

/// The table of one set. For each spot it has one lane for each item: the lowest grade that an
/// order of the set which ends with that item brings to the spot.
#[derive(Clone, Copy)]
pub struct Table<'a> {
    grades: &'a [Grade],
    lanes: usize,
}

/// The sets of one size and, for each, a column of the lowest grades that any order of it brings.
struct Lowest {
    sets: Vec<ItemSet>,
    columns: Vec<Grade>,
}

impl Bounds {
    /// The largest size such that the tables of all sets up to it can be built within the budget.
    pub fn depth(job: &Job<'_>) -> usize {
        /// A set's entries in `places` and in [`Lowest::sets`], with room for growth.
        const BYTES_PER_SET: u128 = 80;
        let (items, spots) = (job.routes.items().len(), job.board.costs.len());
        let column = column_length(spots) as u128;
        let mut kept = (Sources::bytes(job) + items * Gather::bytes(spots)) as u128;
        let mut sets = 1;
        let fits = |&size: &usize| {
            let smaller_sets = sets;
            sets = sets * (items + 1 - size) as u128 / size as u128;
            kept += sets * (table_length(spots, size) as u128 + BYTES_PER_SET);
            let while_building = (smaller_sets + sets + (job.threads * size) as u128) * column;
            kept + while_building <= job.budget as u128
        };
        (1..=items.min(LANES)).take_while(fits).count()
    }

    pub fn new(job: &Job<'_>, sources: &Sources<'_>, scale: Scale) -> Result<Self, Stop> {
        let spots = job.board.costs.len();
        let places = FxHashMap::from_iter([(ItemSet::EMPTY, 0)]);
        let mut bounds = Self { levels: Vec::new(), places, spots };
        let depth = Self::depth(job);
        if depth > 0 {
            let gathers = sources.arrays().map(|sources| job.check().map(|()| Gather::new(sources)));
            let gathers = gathers.collect::<Result<Vec<_>, _>>()?;
            let mut columns: Vec<Grade> = job.board.costs.iter().map(|&cost| scale.grade(cost)).collect();
            columns.resize(column_length(spots), 0);
            let mut lowest = Lowest { sets: vec![ItemSet::EMPTY], columns };
            for _ in 0..depth {
                lowest = bounds.add_level(job, &gathers, &lowest)?;
            }
        }
        Ok(bounds)
    }

    /// Adds the tables of the sets that are one item larger than those of `smaller`.
    fn add_level(&mut self, job: &Job<'_>, gathers: &[Gather], smaller: &Lowest) -> Result<Lowest, Stop> {
        let (size, length) = (self.levels.len() + 1, column_length(self.spots));
        let mut sets = Vec::new();
        for &set in &smaller.sets {
            job.check()?;
            let lower = job.routes.items().iter().take_while(|&item| !set.contains(item));
            for larger in lower.map(|item| set | ItemSet::only(item)) {
                self.places.insert(larger, sets.len());
                sets.push(larger);
            }
        }

        let mut level = vec![0; sets.len() * table_length(self.spots, size)];
        let mut columns = vec![0; sets.len() * length];
        let tasks =
            sets.iter().zip(level.chunks_mut(table_length(self.spots, size))).zip(columns.chunks_mut(length));
        share(
            job.threads,
            tasks,
            || vec![vec![0; length]; size],
            |lanes, ((set, table), lowest)| {
                lowest.fill(Grade::MAX);
                for (lane, item) in lanes.iter_mut().zip(set.iter()) {
                    job.check()?;
                    gathers[item].apply(&smaller.columns[self.places[&set.without(item)] * length..], lane);
                    lowest.iter_mut().zip(lane).for_each(|(lowest, &mut grade)| *lowest = grade.min(*lowest));
                }
                interleave(lanes, self.spots, table);
                Ok(())
            },
        )?;
        self.levels.push(level);
        Ok(Lowest { sets, columns })
    }

    /// The table of `set`, which has `size` items, unless it is too large to have one.
    #[inline]
    pub fn table(&self, set: ItemSet, size: usize) -> Option<Table<'_>> {
        let level = self.levels.get(size - 1)?;
        Some(Table { grades: &level[self.places[&set] * table_length(self.spots, size)..], lanes: size })
    }
}

impl Table<'_> {
    /// The sum of each lane over `spots`.
    #[inline]
    pub fn sums(self, spots: &[Spot]) -> [u32; LANES] {
        lane_sums(self.grades, self.lanes, spots)
    }

    pub fn has_zero(self, spots: &[Spot], lane: usize) -> bool {
        spots.iter().any(|&spot| self.grades[spot as usize * self.lanes + lane] == 0)
    }
}
