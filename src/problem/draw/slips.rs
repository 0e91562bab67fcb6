//! Small changes to a grid, of the kinds that a careless comparison would miss.

use super::dice::Dice;
use crate::grid::{Position, Shape};
use crate::problem::record::RecordedGrid;

/// Makes one. It keeps the shape, and cells that all differ still do.
pub fn slip(grid: &mut RecordedGrid, dice: &mut Dice) {
    let (shape, cells) = (grid.shape, &mut grid.values);
    let [one, other] = [(); 2].map(|()| dice.below(cells.len()));
    let [at, other_at] = [one, other].map(|index| shape.position_of(index));
    let swapped = |line: usize, one: usize, other: usize| match line {
        _ if line == one => other,
        _ if line == other => one,
        _ => line,
    };
    let (last_row, last_col) = (shape.rows - 1, shape.cols - 1);
    match dice.up_to(13) {
        0..=2 if !grid.is_distinct && grid.choices.top > 0 => {
            let (index, changed) = (grid.choices.index_of(cells[one]), dice.up_to(grid.choices.top - 1));
            cells[one] = grid.choices.at(changed + u64::from(changed >= index));
        }
        0..=3 => cells.swap(one, other),
        // In reading order, so that cells wrap from the end of one row to the start of the next.
        4 => cells.rotate_right(dice.mostly_low(one as u64) as usize),
        5 => cells.rotate_left(dice.mostly_low(one as u64) as usize),
        6 => rearrange(cells, shape, |it| Position::new(it.row, (it.col + at.col) % shape.cols)),
        7 => cells.rotate_left(at.row * shape.cols),
        8 => match dice.up_to(2) {
            0 if shape.rows == shape.cols => rearrange(cells, shape, |it| Position::new(it.col, it.row)),
            1 => rearrange(cells, shape, |it| Position::new(last_row - it.row, it.col)),
            _ => rearrange(cells, shape, |it| Position::new(it.row, last_col - it.col)),
        },
        9 => rearrange(cells, shape, |it| Position::new(swapped(it.row, at.row, other_at.row), it.col)),
        10 => rearrange(cells, shape, |it| Position::new(it.row, swapped(it.col, at.col, other_at.col))),
        // A row moves, and those that it passes close the gap.
        11 => cells[at.row.min(other_at.row) * shape.cols..(at.row.max(other_at.row) + 1) * shape.cols]
            .rotate_left(shape.cols),
        _ => swap_keeping_sums(cells, shape, dice),
    }
}

/// Gives each cell the value that its `source` had.
fn rearrange(cells: &mut Vec<i64>, shape: Shape, source: impl Fn(Position) -> Position) {
    *cells = shape.positions().map(|at| cells[shape.index_of(source(at))]).collect();
}

/// Turns the corners `a b / b a` of some rectangle into `b a / a b`, so that every line holds what it did.
fn swap_keeping_sums(cells: &mut [i64], shape: Shape, dice: &mut Dice) {
    const TRIES: usize = 64;
    for _ in 0..TRIES {
        let [one, other] = [(); 2].map(|()| shape.position_of(dice.below(cells.len())));
        let corners = [one, Position::new(one.row, other.col), Position::new(other.row, one.col), other];
        let [a, b, c, d] = corners.map(|at| shape.index_of(at));
        if cells[a] == cells[d] && cells[b] == cells[c] && cells[a] != cells[b] {
            cells.swap(a, b);
            return cells.swap(c, d);
        }
    }
}
