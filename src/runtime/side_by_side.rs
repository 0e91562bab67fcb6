//! Grids that stand side by side in an input. To the input they are one grid, which has their rows in turn.

use std::sync::Arc;

use crate::base::diagnostic::Error;
use crate::grid::{Grid, Position, Shape};

/// The `count` grids that `whole` stands for.
pub fn apart(whole: Grid, count: usize) -> Vec<Grid> {
    if count == 1 {
        return vec![whole];
    }
    let shape = Shape::new(whole.shape.rows / count, whole.shape.cols);
    let cells =
        |first: usize| whole.cells.chunks(shape.cols).skip(first).step_by(count).flatten().copied().collect();
    (0..count)
        .map(|first| Grid { shape, cells: cells(first), palette: Arc::clone(&whole.palette), ..whole })
        .collect()
}

/// The inverse of [`apart`]. It fails if their shapes differ.
pub fn together(mut grids: Vec<Arc<Grid>>) -> Result<Grid, Error> {
    if grids.len() == 1 {
        return Ok(Arc::unwrap_or_clone(grids.remove(0)));
    }
    let tallest = grids.iter().map(|grid| grid.shape.rows).max().unwrap_or(0);
    let rows = (0..tallest).flat_map(|row| grids.iter().map(move |grid| (grid, row)));
    Grid::from_rows(rows.map(|(grid, row)| {
        let width = if row < grid.shape.rows { grid.shape.cols } else { 0 };
        (0..width).map(move |col| grid.value_at(Position::new(row, col)))
    }))
}
