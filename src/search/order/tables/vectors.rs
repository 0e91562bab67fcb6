//! The byte loops that fill and read the tables, a vector at a time.
//!
//! A *column* has one grade for each spot. A *table* has several, in lanes side by side. Both are
//! followed by padding, so that a whole vector can be read or written at any spot. The loops are too
//! short to ask which instructions the processor has, so they use those that every one does.

use std::array::from_fn;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16, u16x8};

use super::scale::Grade;
use crate::search::order::spots::Spot;

/// The grades in a vector, and so the most lanes that a table has.
pub const LANES: usize = 16;
const HALF: usize = LANES / 2;

pub fn column_length(spots: usize) -> usize {
    spots + LANES
}

pub fn table_length(spots: usize, lanes: usize) -> usize {
    spots * lanes + LANES * LANES
}

/// A gather from one column to another. Moves take neighbours to neighbours, so it is a short
/// list of vector copies, each of which overwrites whatever the one before copied too much.
pub struct Gather(Vec<VectorCopy>);

/// Up to a vector of consecutive spots whose sources are consecutive too.
struct VectorCopy {
    to: Spot,
    from: Spot,
}

impl Gather {
    /// The most that a gather over `spots` takes.
    pub fn bytes(spots: usize) -> usize {
        spots * size_of::<VectorCopy>()
    }

    /// The gather that gives spot `i` the grade of `sources[i]`.
    pub fn new(sources: &[Spot]) -> Self {
        let runs = sources.chunk_by(|&left, &right| right == left + 1).flat_map(|run| run.chunks(LANES));
        let mut copies = Vec::new();
        let mut to = 0;
        for run in runs {
            copies.push(VectorCopy { to, from: run[0] });
            to += run.len() as Spot;
        }
        copies.shrink_to_fit();
        Self(copies)
    }

    pub fn apply(&self, from: &[Grade], to: &mut [Grade]) {
        for run in &self.0 {
            to[run.to as usize..][..LANES].copy_from_slice(&from[run.from as usize..][..LANES]);
        }
    }
}

/// Lays `columns`, which have `spots` grades each, side by side in `table`.
pub fn interleave(columns: &[Vec<Grade>], spots: usize, table: &mut [Grade]) {
    dispatch!(Level::baseline(), simd => interleave_with(simd, columns, spots, table));
}

#[inline(always)]
fn interleave_with<S: Simd>(simd: S, columns: &[Vec<Grade>], spots: usize, table: &mut [Grade]) {
    // The limit and the window of fixed size spare the inner loop its bounds checks.
    let lanes = columns.len().min(LANES);
    let blocks = spots.div_ceil(LANES);
    // Each write is half a vector and may spill into the next spot's low lanes, so those go last.
    for (half, columns) in columns.chunks(HALF).enumerate().rev() {
        let columns: [&[[Grade; LANES]]; HALF] =
            from_fn(|lane| &columns[lane % columns.len()].as_chunks().0[..blocks]);
        for block in 0..blocks {
            let by_lane = columns.map(|column| u8x16::from_slice(simd, &column[block]));
            let by_spot = shuffle(shuffle(shuffle(by_lane))).map(<[Grade; LANES]>::from);
            let window = &mut table[block * LANES * lanes + half * HALF..][..LANES * LANES - HALF];
            for (spot, grades) in by_spot.as_flattened().as_chunks::<HALF>().0.iter().enumerate() {
                window[spot * lanes..][..HALF].copy_from_slice(grades);
            }
        }
    }
}

/// A perfect shuffle of 128 bytes. Three of them turn 8 rows of 16 into 16 rows of 8.
#[inline(always)]
fn shuffle<S: Simd>(vectors: [u8x16<S>; HALF]) -> [u8x16<S>; HALF] {
    from_fn(|index| {
        let (first, second) = (vectors[index / 2], vectors[index / 2 + HALF / 2]);
        if index % 2 == 0 { first.zip_low(second) } else { first.zip_high(second) }
    })
}

/// The sum of each of the `lanes` of `table` over `spots`. Later entries hold nothing of use.
///
/// The memory budget keeps a search below 2^24 spots, so the sums fit.
#[inline]
pub fn lane_sums(table: &[Grade], lanes: usize, spots: &[Spot]) -> [u32; LANES] {
    let mut sums = [0; LANES];
    for (half, sums) in sums.as_chunks_mut::<HALF>().0.iter_mut().take(lanes.div_ceil(HALF)).enumerate() {
        // 256 grades cannot overflow 16 bits, and sums that narrow take one vector add for each spot.
        for spots in spots.chunks(256) {
            let narrow = narrow_sums(&table[half * HALF..], lanes, spots);
            sums.iter_mut().zip(narrow).for_each(|(sum, part)| *sum += u32::from(part));
        }
    }
    sums
}

// Inlined into the walk, this loop runs out of registers.
#[inline(never)]
fn narrow_sums(table: &[Grade], lanes: usize, spots: &[Spot]) -> [u16; HALF] {
    dispatch!(Level::baseline(), simd => narrow_sums_with(simd, table, lanes, spots).into())
}

#[inline(always)]
fn narrow_sums_with<S: Simd>(simd: S, table: &[Grade], lanes: usize, spots: &[Spot]) -> u16x8<S> {
    let add = |sums: u16x8<S>, &spot: &Spot| {
        let start = spot as usize * lanes;
        let mut grades = [0; LANES];
        grades[..HALF].copy_from_slice(&table[start..start + HALF]);
        sums + u8x16::from_slice(simd, &grades).widen().0
    };
    // The compiler does not unroll this by itself.
    let (fours, rest) = spots.as_chunks::<4>();
    rest.iter().fold(fours.iter().fold(u16x8::splat(simd, 0), |sums, four| four.iter().fold(sums, add)), add)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn column(spots: usize, lane: usize) -> Vec<Grade> {
        (0..column_length(spots)).map(|spot| (255 - spot * (2 * lane + 1) % 251) as Grade).collect()
    }

    #[test]
    fn a_gather_fetches_runs_of_any_length() {
        let sources: Vec<Spot> = (50..90).chain((0..7).rev()).chain(34..50).chain(7..34).collect();
        let (from, mut to) = (column(90, 0), vec![0; column_length(90)]);
        Gather::new(&sources).apply(&from, &mut to);
        assert!(sources.iter().zip(to).all(|(&source, grade)| grade == from[source as usize]));
    }

    #[test]
    fn each_lane_sums_to_what_its_column_does() {
        for (spots, lanes) in
            [1, 16, 17, 700].into_iter().flat_map(|spots| (1..=LANES).map(move |n| (spots, n)))
        {
            let columns: Vec<_> = (0..lanes).map(|lane| column(spots, lane)).collect();
            let mut table = vec![0; table_length(spots, lanes)];
            interleave(&columns, spots, &mut table);
            let all: Vec<Spot> = (0..spots as Spot).collect();
            for chosen in all.chunks(1).chain([&all[..]]) {
                let plain =
                    |column: &Vec<Grade>| chosen.iter().map(|&spot| u32::from(column[spot as usize])).sum();
                let expected: Vec<u32> = columns.iter().map(plain).collect();
                assert_eq!(lane_sums(&table, lanes, chosen)[..lanes], expected);
            }
        }
    }
}
