//! How the values of a grid lie: what uniform draws would never reach.

use super::dice::Dice;
use super::palette::{Palette, blank};
use crate::grid::{Position, Shape};
use crate::problem::record::RecordedGrid;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// In reading order, and all different if their range allows.
    Ascending,
    Descending,
    /// All but a few cells are blank; or have one value that is not.
    NearlyBlank,
    NearlyFull,
    /// The same after a flip, a half turn, a transpose or a quarter turn.
    Symmetric,
    /// Stripes, a checkerboard, or a small tile again and again.
    Periodic,
    /// A cell often has the value of the one before it or above it.
    Lumpy,
    /// The cells outside one rectangle are blank.
    Patch,
    /// Some rows and columns are blank.
    Gaps,
    /// Each cell is drawn by itself.
    Scattered,
}

impl Layout {
    pub const ALL: [Self; 10] = {
        use Layout::*;
        [Ascending, Descending, NearlyBlank, NearlyFull, Symmetric, Periodic, Lumpy, Patch, Gaps, Scattered]
    };

    pub(super) fn any(dice: &mut Dice) -> Self {
        match dice.up_to(9) {
            0..=3 => Self::Scattered,
            4 => Self::Lumpy,
            _ => dice.pick(&Self::ALL),
        }
    }

    /// The index of each cell of `grid` in its range, in reading order.
    pub(super) fn draw(self, grid: &RecordedGrid, palette: &Palette, dice: &mut Dice) -> Vec<u64> {
        let (shape, top, blank) = (grid.shape, grid.choices.top, blank(grid));
        let is_sorted = matches!(self, Self::Ascending | Self::Descending);
        let mut cells = match self {
            _ if grid.is_distinct || (is_sorted && shape.area() as u64 - 1 <= top) => {
                dice.distinct(shape.area(), top)
            }
            Self::NearlyBlank => nearly_all(blank, shape.area(), top, dice),
            Self::NearlyFull => {
                let full = if grid.alphabet.is_some() { dice.up_to(top) } else { top };
                nearly_all(if full == blank { top - full } else { full }, shape.area(), top, dice)
            }
            _ => (0..shape.area()).map(|_| palette.draw(dice)).collect(),
        };
        match self {
            Self::Ascending => cells.sort_unstable(),
            Self::Descending => cells.sort_unstable_by(|one, other| other.cmp(one)),
            _ if grid.is_distinct => {}
            Self::Symmetric => symmetrise(&mut cells, shape, dice),
            Self::Periodic => {
                let [rows, cols] = [(); 2].map(|()| 1 + dice.mostly_low(4) as usize);
                let (rows, slant) = (if dice.one_in(4) { shape.rows } else { rows }, dice.below(2));
                let cols = if dice.one_in(4) { shape.cols } else { cols.min(shape.cols) };
                let source =
                    |at: Position| Position::new(at.row % rows, (at.col + at.row / rows * slant) % cols);
                cells = shape.positions().map(|at| cells[shape.index_of(source(at))]).collect();
            }
            Self::Lumpy => {
                let size = 2 + dice.mostly_low(12);
                for at in shape.positions() {
                    let (index, back) = (shape.index_of(at), dice.pick(&[1, shape.cols]));
                    if index >= back && !dice.one_in(size) {
                        cells[index] = cells[index - back];
                    }
                }
            }
            Self::Patch => {
                let [rows, cols] = [shape.rows, shape.cols].map(|side| {
                    let length = side.div_ceil(4) + dice.below(side / 2 + 1);
                    let start = dice.below(side - length + 1);
                    start..start + length
                });
                let is_outside = |at: &Position| !rows.contains(&at.row) || !cols.contains(&at.col);
                shape.positions().filter(is_outside).for_each(|at| cells[shape.index_of(at)] = blank);
            }
            Self::Gaps => {
                let [rows, cols] = [shape.rows, shape.cols].map(|side| {
                    let times = dice.pick(&[2, 4, u64::MAX]);
                    Vec::from_iter((0..side).map(|_| dice.one_in(times)))
                });
                let is_in_gap = |at: &Position| rows[at.row] || cols[at.col];
                shape.positions().filter(is_in_gap).for_each(|at| cells[shape.index_of(at)] = blank);
            }
            Self::NearlyBlank | Self::NearlyFull | Self::Scattered => {}
        }
        cells
    }
}

/// `usual`, but for between one cell and one in twenty.
fn nearly_all(usual: u64, count: usize, top: u64, dice: &mut Dice) -> Vec<u64> {
    let mut cells = vec![usual; count];
    for _ in 0..=dice.mostly_low(count as u64 / 20) {
        let other = dice.up_to(top.saturating_sub(1));
        cells[dice.below(count)] = (other + u64::from(other >= usual)).min(top);
    }
    cells
}

/// Gives each cell the value of the first that one symmetry, again and again, takes it to.
fn symmetrise(cells: &mut [u64], shape: Shape, dice: &mut Dice) {
    let kind = dice.below(if shape.rows == shape.cols { 6 } else { 3 });
    let image = |&Position { row, col }: &Position| {
        let (far_row, far_col) = (shape.rows - 1 - row, shape.cols - 1 - col);
        let images = [
            (far_row, col),
            (row, far_col),
            (far_row, far_col),
            (col, row),
            (far_col, far_row),
            (col, far_row),
        ];
        Some(Position::new(images[kind].0, images[kind].1))
    };
    for at in shape.positions() {
        let orbit = std::iter::successors(Some(at), image).take(4);
        cells[shape.index_of(at)] = cells[orbit.map(|it| shape.index_of(it)).min().unwrap_or(0)];
    }
}
