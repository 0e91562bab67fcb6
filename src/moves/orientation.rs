//! The 8 ways to lay a rectangle down.

use crate::grid::Shape;

/// An orientation, told as the way back from a place in the result to its source: count rows from
/// the bottom if `reverse_rows`, columns from the right if `reverse_cols`, and then swap row and
/// column if `transposed`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Orientation {
    pub reverse_rows: bool,
    pub reverse_cols: bool,
    pub transposed: bool,
}

impl Orientation {
    pub const UPRIGHT: Self = Self { reverse_rows: false, reverse_cols: false, transposed: false };
    /// Left and right swapped.
    pub const MIRRORED: Self = Self { reverse_cols: true, ..Self::UPRIGHT };

    /// After this many clockwise quarter turns.
    pub const fn turned(quarters: u8) -> Self {
        let quarters = quarters % 4;
        Self {
            reverse_rows: matches!(quarters, 2 | 3),
            reverse_cols: matches!(quarters, 1 | 2),
            transposed: matches!(quarters, 1 | 3),
        }
    }

    /// This orientation followed by `next`.
    pub const fn then(self, next: Self) -> Self {
        let (rows, cols) = if next.transposed {
            (self.reverse_cols, self.reverse_rows)
        } else {
            (self.reverse_rows, self.reverse_cols)
        };
        Self {
            reverse_rows: rows ^ next.reverse_rows,
            reverse_cols: cols ^ next.reverse_cols,
            transposed: self.transposed ^ next.transposed,
        }
    }

    /// What becomes of `shape`.
    pub const fn reshape(self, shape: Shape) -> Shape {
        if self.transposed { shape.transposed() } else { shape }
    }
}
