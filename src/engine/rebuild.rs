//! Copies cells out through a lens, into reading order.

use super::lens::Lens;
use crate::base::memory::room_for;
use crate::base::monitor::{Monitor, Stop};

/// The side of a tile, which with its padding stays in the second-level cache.
const TILE: usize = 128;
/// Keeps a tile's lines from all landing in the same cache sets.
const PADDING: usize = 8;

/// The cells that `lens` shows.
pub fn copy<T: Copy + Default>(cells: &[T], lens: &Lens, monitor: &Monitor) -> Result<Vec<T>, Stop> {
    let fits_in_cache = cells.len() <= TILE * TILE;
    if lens.is_transposed() && !fits_in_cache {
        by_tiles(cells, lens, monitor)
    } else {
        by_rows(cells, lens, monitor)
    }
}

/// Row by row: the plain way, and the quick one when a row's cells are near each other in storage.
fn by_rows<T: Copy>(cells: &[T], lens: &Lens, monitor: &Monitor) -> Result<Vec<T>, Stop> {
    let mut rebuilt = room_for(lens.shape().area())?;
    for &row in &lens.rows {
        for cols in lens.cols.chunks(1 << 16) {
            monitor.check()?;
            rebuilt.extend(cols.iter().map(|&col| cells[(row + col) as usize]));
        }
    }
    Ok(rebuilt)
}

/// Tile by tile, for a transposed view: storage is read along its rows, and so is the copy written.
fn by_tiles<T: Copy + Default>(cells: &[T], lens: &Lens, monitor: &Monitor) -> Result<Vec<T>, Stop> {
    let shape = lens.shape();
    let mut rebuilt = room_for(shape.area())?;
    let padded = TILE.min(shape.rows) + PADDING;
    let mut tile = vec![T::default(); padded * TILE.min(shape.cols)];
    for rows in lens.rows.chunks(TILE) {
        let band = rebuilt.len();
        rebuilt.resize(band + rows.len() * shape.cols, T::default());
        for (cols, left) in lens.cols.chunks(TILE).zip((0..).step_by(TILE)) {
            monitor.check()?;
            for (column, &col) in tile.chunks_mut(padded).zip(cols) {
                column.iter_mut().zip(rows).for_each(|(cell, &row)| *cell = cells[(row + col) as usize]);
            }
            for (row, line) in rebuilt[band..].chunks_mut(shape.cols).enumerate() {
                let columns = tile.chunks_exact(padded);
                line[left..left + cols.len()]
                    .iter_mut()
                    .zip(columns)
                    .for_each(|(cell, column)| *cell = column[row]);
            }
        }
    }
    Ok(rebuilt)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tiles_agree_with_rows_on_every_side_of_a_tile_edge() {
        let sides = [1, 2, TILE as u32 - 1, TILE as u32, TILE as u32 + 1, 2 * TILE as u32 + 3];
        for (height, width) in sides.into_iter().flat_map(|height| sides.map(|width| (height, width))) {
            let cells: Vec<u32> = (0..height * width).collect();
            let lens = Lens {
                rows: (0..height).rev().collect(),
                cols: (0..width).map(|col| col * height).collect(),
            };
            let monitor = Monitor::default();
            assert_eq!(by_tiles(&cells, &lens, &monitor), by_rows(&cells, &lens, &monitor));
        }
    }
}
