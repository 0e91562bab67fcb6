//! Shapes, positions and rectangles.

use std::fmt;

use miette::Diagnostic;
use thiserror::Error;

use crate::base::diagnostic::counted;

/// The most cells a grid may hold. It keeps every cell index within 32 bits.
pub const MAX_CELLS: usize = 100_000_000;

/// Why no grid can have the sides that were asked for.
#[derive(Debug, Error, Diagnostic, PartialEq, Eq)]
pub enum ShapeError {
    #[error("a grid cannot be {rows} x {cols}")]
    #[diagnostic(code(gridspin::grid::empty), help("it needs at least 1 row and 1 column"))]
    Empty { rows: i64, cols: i64 },

    #[error("a {rows} x {cols} grid is too large")]
    #[diagnostic(code(gridspin::grid::too_large), help("a grid holds at most 100,000,000 cells"))]
    TooLarge { rows: i64, cols: i64 },

    #[error("row {row} has {}, but the first row has {expected}", counted(found, "cell"))]
    #[diagnostic(code(gridspin::grid::ragged), help("every row needs the same number of cells"))]
    Ragged { row: usize, found: usize, expected: usize },
}

/// The sides of a grid or of a rectangle in one. Neither is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    pub rows: usize,
    pub cols: usize,
}

impl Shape {
    /// The shape of one cell.
    pub const CELL: Self = Self::square(1);

    pub const fn new(rows: usize, cols: usize) -> Self {
        Self { rows, cols }
    }

    pub const fn square(side: usize) -> Self {
        Self::new(side, side)
    }

    /// The shape with these sides, for sides that come from a user.
    pub fn checked(rows: i64, cols: i64) -> Result<Self, ShapeError> {
        if rows < 1 || cols < 1 {
            Err(ShapeError::Empty { rows, cols })
        } else if i128::from(rows) * i128::from(cols) > MAX_CELLS as i128 {
            Err(ShapeError::TooLarge { rows, cols })
        } else {
            Ok(Self::new(rows as usize, cols as usize))
        }
    }

    pub const fn area(self) -> usize {
        self.rows * self.cols
    }

    pub const fn transposed(self) -> Self {
        Self::new(self.cols, self.rows)
    }

    /// Whether blocks of this shape tile `whole` exactly.
    pub const fn divides(self, whole: Self) -> bool {
        whole.rows.is_multiple_of(self.rows) && whole.cols.is_multiple_of(self.cols)
    }

    /// How many blocks of shape `block` fit down and across.
    pub const fn in_blocks_of(self, block: Self) -> Self {
        Self::new(self.rows / block.rows, self.cols / block.cols)
    }

    /// The shape of this many blocks of shape `block`.
    pub const fn times(self, block: Self) -> Self {
        Self::new(self.rows * block.rows, self.cols * block.cols)
    }

    /// Where `position` comes in reading order.
    pub const fn index_of(self, position: Position) -> usize {
        position.row * self.cols + position.col
    }

    /// The position that comes `index`-th in reading order.
    pub const fn position_of(self, index: usize) -> Position {
        Position::new(index / self.cols, index % self.cols)
    }

    /// The position that is so many rows below `at` and columns to its right, if that is inside.
    #[inline]
    pub fn beside(self, at: Position, [down, right]: [isize; 2]) -> Option<Position> {
        let next = Position::new(at.row.wrapping_add_signed(down), at.col.wrapping_add_signed(right));
        (next.row < self.rows && next.col < self.cols).then_some(next)
    }

    /// Every position, in reading order.
    pub fn positions(self) -> impl Iterator<Item = Position> {
        Region::whole(self).positions()
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} x {}", self.rows, self.cols)
    }
}

/// A cell's place. It is displayed as users count, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub row: usize,
    pub col: usize,
}

impl Position {
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.row + 1, self.col + 1)
    }
}

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Region {
    /// The top left cell.
    pub origin: Position,
    pub shape: Shape,
}

impl Region {
    pub const fn whole(shape: Shape) -> Self {
        Self { origin: Position::new(0, 0), shape }
    }

    pub const fn cell(origin: Position) -> Self {
        Self { origin, shape: Shape::CELL }
    }

    /// One of the rows or columns of a grid of shape `grid`.
    pub const fn line(lines: Lines, line: usize, grid: Shape) -> Self {
        match lines {
            Lines::Rows => Self { origin: Position::new(line, 0), shape: Shape::new(1, grid.cols) },
            Lines::Cols => Self { origin: Position::new(0, line), shape: Shape::new(grid.rows, 1) },
        }
    }

    pub const fn rows(self) -> std::ops::Range<usize> {
        self.origin.row..self.origin.row + self.shape.rows
    }

    pub const fn cols(self) -> std::ops::Range<usize> {
        self.origin.col..self.origin.col + self.shape.cols
    }

    pub fn contains(self, position: Position) -> bool {
        self.rows().contains(&position.row) && self.cols().contains(&position.col)
    }

    /// The smallest region that holds both.
    pub fn hull(self, other: Self) -> Self {
        let origin =
            Position::new(self.origin.row.min(other.origin.row), self.origin.col.min(other.origin.col));
        let (bottom, right) = (self.rows().end.max(other.rows().end), self.cols().end.max(other.cols().end));
        Self { origin, shape: Shape::new(bottom - origin.row, right - origin.col) }
    }

    /// Every position, in reading order.
    pub fn positions(self) -> impl Iterator<Item = Position> {
        self.rows().flat_map(move |row| self.cols().map(move |col| Position::new(row, col)))
    }
}

/// The rows of a grid, or its columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Lines {
    Rows,
    Cols,
}

impl Lines {
    /// How many such lines `shape` has.
    pub const fn count(self, shape: Shape) -> usize {
        match self {
            Self::Rows => shape.rows,
            Self::Cols => shape.cols,
        }
    }

    /// The lines that cross these.
    pub const fn across(self) -> Self {
        match self {
            Self::Rows => Self::Cols,
            Self::Cols => Self::Rows,
        }
    }

    /// The line that `position` lies on.
    pub const fn of(self, position: Position) -> usize {
        match self {
            Self::Rows => position.row,
            Self::Cols => position.col,
        }
    }

    /// What a message calls one such line.
    pub const fn noun(self) -> &'static str {
        match self {
            Self::Rows => "row",
            Self::Cols => "column",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sides_are_checked_without_overflow() {
        assert_eq!(Shape::checked(10_000, 10_000), Ok(Shape::square(10_000)));
        assert!(matches!(Shape::checked(10_000, 10_001), Err(ShapeError::TooLarge { .. })));
        assert!(matches!(Shape::checked(i64::MAX, i64::MAX), Err(ShapeError::TooLarge { .. })));
        assert!(matches!(Shape::checked(-2, -2), Err(ShapeError::Empty { .. })));
    }
}
