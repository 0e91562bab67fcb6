//! The eager evaluator: for each cell, a formula for where its new contents come from.
//!
//! It is slow, short and shares no logic with the lazy one, which makes it the tests' oracle.

use crate::base::memory::room_for;
use crate::base::monitor::{Monitor, Stop};
use crate::grid::{Lines, Position, Region, Shape};
use crate::moves::{Heading, Kind, Mirror, Move, Pair, Scope};

/// Applies `step` to `cells`, which are in reading order before and after.
pub fn apply<T: Copy>(cells: &mut [T], step: &Move, monitor: &Monitor) -> Result<(), Stop> {
    let result = step.result();
    let regions = match step.pair {
        Some(pair) => pair.regions(result).to_vec(),
        None => vec![if step.covers_grid() { Region::whole(result) } else { step.region }],
    };
    let changed = || regions.iter().flat_map(|region| region.positions());
    let mut moved = room_for(regions.iter().map(|region| region.shape.area()).sum())?;
    for position in changed() {
        monitor.check()?;
        moved.push(cells[step.grid.index_of(source(step, position))]);
    }
    for (position, cell) in changed().zip(moved) {
        cells[result.index_of(position)] = cell;
    }
    Ok(())
}

/// Where the contents that `step` leaves at `at` were before it.
pub fn source(step: &Move, at: Position) -> Position {
    let Region { origin, shape } = step.region;
    if let Some(pair) = step.pair {
        return if step.steps % 2 == 0 { at } else { partner(pair, at) };
    }
    if !step.covers_grid() && !step.region.contains(at) {
        return at;
    }
    let (row, col) = (at.row - origin.row, at.col - origin.col);
    let (row, col) = match step.scope {
        Scope::Whole => unit_source(step, shape, row, col),
        Scope::Each(side) => {
            let (inner_row, inner_col) = unit_source(step, step.unit(), row % side, col % side);
            (row / side * side + inner_row, col / side * side + inner_col)
        }
        Scope::Blocks(side) => {
            let (block_row, block_col) = unit_source(step, step.unit(), row / side, col / side);
            (block_row * side + row % side, block_col * side + col % side)
        }
    };
    Position::new(origin.row + row, origin.col + col)
}

/// The cell that a swap of `pair` trades `at` with, which for most is itself.
fn partner(pair: Pair, at: Position) -> Position {
    fn traded<T: PartialEq>(this: T, one: T, other: T) -> T {
        match this {
            _ if this == one => other,
            _ if this == other => one,
            _ => this,
        }
    }
    match pair {
        Pair::Cells(one, other) => traded(at, one, other),
        Pair::Lines(Lines::Rows, one, other) => Position::new(traded(at.row, one, other), at.col),
        Pair::Lines(Lines::Cols, one, other) => Position::new(at.row, traded(at.col, one, other)),
    }
}

/// The source within a rectangle that had `shape` before the move.
fn unit_source(step: &Move, shape: Shape, row: usize, col: usize) -> (usize, usize) {
    let Shape { rows, cols } = shape;
    let behind =
        |place: usize, length: usize| (place as i128 - step.steps).rem_euclid(length as i128) as usize;
    let ahead =
        |place: usize, length: usize| (place as i128 + step.steps).rem_euclid(length as i128) as usize;
    let unflatten = |index: usize| (index / cols, index % cols);
    match step.kind {
        Kind::Swap => (row, col),
        Kind::Flip(_) if step.steps % 2 == 0 => (row, col),
        Kind::Flip(Mirror::Vertical) => (rows - 1 - row, col),
        Kind::Flip(Mirror::Horizontal) => (row, cols - 1 - col),
        Kind::Flip(Mirror::Diagonal) => (col, row),
        Kind::Flip(Mirror::Antidiagonal) => (rows - 1 - col, cols - 1 - row),
        Kind::Turn => match step.steps.rem_euclid(4) {
            0 => (row, col),
            1 => (rows - 1 - col, row),
            2 => (rows - 1 - row, cols - 1 - col),
            _ => (col, cols - 1 - row),
        },
        Kind::Quad => {
            let (height, width) = (rows / 2, cols / 2);
            let quadrant = ring_place(Shape::square(2), row / height, col / width);
            let (down, across) = ring_cell(Shape::square(2), behind(quadrant, 4));
            (down * height + row % height, across * width + col % width)
        }
        Kind::Shift(Heading::Down) => (behind(row, rows), col),
        Kind::Shift(Heading::Up) => (ahead(row, rows), col),
        Kind::Shift(Heading::Right) => (row, behind(col, cols)),
        Kind::Shift(Heading::Left) => (row, ahead(col, cols)),
        Kind::Shift(Heading::Forward) => unflatten(behind(row * cols + col, rows * cols)),
        Kind::Shift(Heading::Back) => unflatten(ahead(row * cols + col, rows * cols)),
        Kind::Rings | Kind::Border | Kind::Star => {
            let depth = row.min(col).min(rows - 1 - row).min(cols - 1 - col);
            let ring = Shape::new(rows - 2 * depth, cols - 2 * depth);
            if ring.rows < 2 || ring.cols < 2 || (step.kind == Kind::Border && depth > 0) {
                return (row, col);
            }
            let length = 2 * (ring.rows + ring.cols) - 4;
            let place = ring_place(ring, row - depth, col - depth);
            // The star meets each ring at 8 evenly spaced cells.
            let stride = if step.kind == Kind::Star { length / 8 } else { 1 };
            if !place.is_multiple_of(stride) {
                return (row, col);
            }
            let (row, col) = ring_cell(ring, behind(place / stride, length / stride) * stride);
            (row + depth, col + depth)
        }
    }
}

/// How far clockwise from the top left corner a cell of the border of `ring` lies.
fn ring_place(ring: Shape, row: usize, col: usize) -> usize {
    let (bottom, right) = (ring.rows - 1, ring.cols - 1);
    if row == 0 || col == right { row + col } else { 2 * (bottom + right) - row - col }
}

/// The inverse of [`ring_place`].
fn ring_cell(ring: Shape, place: usize) -> (usize, usize) {
    let (bottom, right) = (ring.rows - 1, ring.cols - 1);
    if place <= bottom + right {
        (place.saturating_sub(right), place.min(right))
    } else {
        let rest = 2 * (bottom + right) - place;
        (rest.min(bottom), rest.saturating_sub(bottom))
    }
}
