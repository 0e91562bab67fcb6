//! How wide some rows are, taken together.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::table::Row;

/// The number of cells that all of `rows` have, if there is one.
///
/// Blanks that end every row are trailing separators, and those under another row's cells are
/// cells. So `1,2,` over `3,4,` is 2 wide, `1,2,` over `3,4,5` is 3 wide, and `1,2,` over `3,4,5,`
/// lacks a cell.
pub fn common_width(rows: &[Row]) -> Option<usize> {
    let width = rows.iter().map(|row| row.filled()).max()?;
    let full_length = rows.iter().filter(|row| row.filled() == width).map(|row| row.written()).min()?;
    rows.iter().all(|row| row.written() >= full_length).then_some(width)
}

/// The length that most of the first rows have; of several, the one that comes first.
pub fn usual_width(rows: &[Row]) -> usize {
    const VOTERS: usize = 10_000;
    let mut votes = FxHashMap::default();
    for (index, row) in rows.iter().take(VOTERS).enumerate() {
        votes.entry(row.filled()).or_insert((0, Reverse(index))).0 += 1;
    }
    votes.into_iter().max_by_key(|&(_, support)| support).map_or(0, |(width, _)| width)
}
