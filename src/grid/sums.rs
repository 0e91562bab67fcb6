//! Exact sums over a grid of integers.

use miette::Diagnostic;
use thiserror::Error;

use super::{Cell, Grid, Lines, Palette, Position, Value};

/// The low end of a set of numbers, or the high one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Extreme {
    Min,
    Max,
}

impl Extreme {
    pub fn pick<T: Ord>(self, a: T, b: T) -> T {
        match self {
            Self::Min => a.min(b),
            Self::Max => a.max(b),
        }
    }
}

/// Text where arithmetic needs a number.
#[derive(Debug, Error, Diagnostic, PartialEq, Eq)]
#[error("the cell at {position} holds the text {text:?}, which is not an integer")]
#[diagnostic(
    code(gridspin::grid::not_an_integer),
    help("sums and comparisons need integers; `print tally` and `print find` work on any cells")
)]
pub struct NotAnInteger {
    pub position: Position,
    /// The start of the text.
    pub text: String,
}

impl Palette {
    /// The integer in `cell`, which stands at `position`.
    #[inline]
    pub fn integer_at(&self, cell: Cell, position: Position) -> Result<i64, NotAnInteger> {
        match self.value(cell) {
            Value::Integer(number) => Ok(number),
            Value::Text(text) => Err(NotAnInteger { position, text: text.chars().take(40).collect() }),
        }
    }
}

impl Grid {
    /// The sum of each row or each column.
    pub(crate) fn line_sums(&self, lines: Lines) -> Result<Vec<i128>, NotAnInteger> {
        let mut sums = vec![0; lines.count(self.shape)];
        for (row, cells) in self.cells.chunks(self.shape.cols).enumerate() {
            for (col, &cell) in cells.iter().enumerate() {
                let position = Position::new(row, col);
                sums[lines.of(position)] += i128::from(self.palette.integer_at(cell, position)?);
            }
        }
        Ok(sums)
    }
}
