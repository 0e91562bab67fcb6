//! For every small set of items and every spot, the lowest grade that can end up there.

use std::ops::Range;

use memmap2::MmapMut;

use super::pages::zeroed;
use super::places::{extensions, place_of};
use super::scale::{Grade, Scale};
use super::sources::Sources;
use super::vectors::{Gather, LANES, column_length, interleave, lane_sums, table_length};
use crate::base::monitor::Stop;
use crate::search::item_set::ItemSet;
use crate::search::job::Job;
use crate::search::spots::Spot;
use crate::search::workers::share;

/// The tables of all sets up to some size.
pub struct Bounds {
    grades: MmapMut,
    /// `levels[n - 1]` is the part of `grades` with the tables of the sets of `n` items.
    levels: Vec<Range<usize>>,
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
    /// The levels that can be built within the budget.
    pub fn plan(job: &Job<'_>) -> Vec<Range<usize>> {
        /// A set's entry in [`Lowest::sets`], with room for growth.
        const BYTES_PER_SET: usize = 2 * size_of::<ItemSet>();
        let (items, spots) = (job.routes.items().len(), job.board.costs.len());
        let mut besides = Sources::bytes(job) + items * Gather::bytes(spots);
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
    pub fn new(job: &Job<'_>, sources: &Sources<'_>, scale: Scale) -> Result<Option<Self>, Stop> {
        let mut levels = Self::plan(job);
        let grades = loop {
            let Some(last) = levels.last() else { return Ok(None) };
            match zeroed(last.end) {
                Some(grades) => break grades,
                None => levels.pop(),
            };
        };
        let spots = job.board.costs.len();
        let mut bounds = Self { grades, levels, spots };

        let gathers = sources.arrays().map(|sources| job.check().map(|()| Gather::new(sources)));
        let gathers = gathers.collect::<Result<Vec<_>, _>>()?;
        let mut columns: Vec<Grade> = job.board.costs.iter().map(|&cost| scale.grade(cost)).collect();
        columns.resize(column_length(spots), 0);
        let mut lowest = Lowest { sets: vec![ItemSet::EMPTY], columns };
        for size in 1..=bounds.levels.len() {
            lowest = bounds.fill_level(job, &gathers, size, &lowest)?;
        }
        Ok(Some(bounds))
    }

    /// Fills in the tables of the sets of `size` items, from those that are one item `smaller`.
    fn fill_level(
        &mut self,
        job: &Job<'_>,
        gathers: &[Gather],
        size: usize,
        smaller: &Lowest,
    ) -> Result<Lowest, Stop> {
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
        Ok(Lowest { sets, columns })
    }

    /// The table of `set`, which has `size` items, unless it is too large to have one.
    #[inline]
    pub fn table(&self, set: ItemSet, size: usize) -> Option<Table<'_>> {
        let start = self.levels.get(size - 1)?.start + place_of(set) * table_length(self.spots, size);
        Some(Table { grades: &self.grades[start..], lanes: size })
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
