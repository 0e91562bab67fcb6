//! The grid itself.

use std::sync::Arc;

use super::{Cell, Lines, NotAnInteger, Palette, Position, Shape, ShapeError, Value};
use crate::base::diagnostic::Error;

/// How a grid came in, and so how it goes out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Spacing {
    /// Cells have a separator between them.
    #[default]
    Spaced,
    /// Each cell is one character, with nothing between them.
    Unspaced,
    /// Each cell is one character, with a space between two.
    SpacedCharacters,
}

/// The low end of a set of numbers, or the high one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Extreme {
    Min,
    Max,
}

impl Extreme {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Min => "min",
            Self::Max => "max",
        }
    }

    pub fn pick<T: Ord>(self, a: T, b: T) -> T {
        match self {
            Self::Min => a.min(b),
            Self::Max => a.max(b),
        }
    }
}

/// A rectangle of integers and text.
///
/// ```
/// use gridspin::{Grid, Value};
///
/// let grid = Grid::from_rows([[Value::Integer(1), Value::Text("a")]])?;
/// assert_eq!((grid.rows(), grid.cols()), (1, 2));
/// assert_eq!(grid.values().last(), Some(Value::Text("a")));
/// # Ok::<(), gridspin::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Grid {
    pub(crate) shape: Shape,
    /// In reading order.
    pub(crate) cells: Vec<Cell>,
    pub(crate) palette: Arc<Palette>,
    pub(crate) spacing: Spacing,
}

impl Grid {
    /// The grid with these rows, of integers, texts or [`Value`]s.
    ///
    /// # Errors
    ///
    /// If there are no cells or too many, or the rows differ in length.
    pub fn from_rows<'a, R>(rows: impl IntoIterator<Item = R>) -> Result<Self, Error>
    where
        R: IntoIterator<Item: Into<Value<'a>>>,
    {
        let (mut palette, mut cells, mut count, mut width) = (Palette::default(), Vec::new(), 0, None);
        for row in rows {
            let before = cells.len();
            cells.extend(row.into_iter().map(|value| palette.intern(value.into())));
            count += 1;
            let (found, expected) = (cells.len() - before, *width.get_or_insert(cells.len()));
            if found != expected {
                return Err(Error::new(ShapeError::Ragged { row: count, found, expected }));
            }
        }
        let shape = Shape::checked(count as i64, width.unwrap_or(0) as i64).map_err(Error::new)?;
        Ok(Self::new(shape, cells, palette, Spacing::Spaced))
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.shape.rows
    }

    /// The number of columns.
    pub fn cols(&self) -> usize {
        self.shape.cols
    }

    /// Every cell's contents, in reading order.
    pub fn values(&self) -> impl ExactSizeIterator<Item = Value<'_>> {
        self.cells.iter().map(|&cell| self.palette.value(cell))
    }

    pub(crate) fn new(shape: Shape, cells: Vec<Cell>, palette: Palette, spacing: Spacing) -> Self {
        debug_assert_eq!(cells.len(), shape.area());
        Self { shape, cells, palette: Arc::new(palette), spacing }
    }

    /// A spaced grid of `values`, which come in reading order.
    #[cfg(test)]
    pub(crate) fn of_values<'a>(shape: Shape, values: impl IntoIterator<Item = Value<'a>>) -> Self {
        let mut palette = Palette::default();
        let cells = values.into_iter().map(|value| palette.intern(value)).collect();
        Self::new(shape, cells, palette, Spacing::Spaced)
    }

    /// 1, 2, 3, ... in reading order.
    pub(crate) fn numbered(shape: Shape) -> Self {
        let cells = (1..=shape.area() as i32).map(Cell::small).collect();
        Self::new(shape, cells, Palette::default(), Spacing::Spaced)
    }

    pub(crate) fn value_at(&self, position: Position) -> Value<'_> {
        self.palette.value(self.cells[self.shape.index_of(position)])
    }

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

    /// Whether it goes out unspaced: it came in that way, and every cell is still one character.
    pub(crate) fn is_unspaced(&self) -> bool {
        self.spacing == Spacing::Unspaced && self.palette.are_characters(&self.cells)
    }
}

/// Grids are equal when their shapes and contents are, however they came in.
impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        self.shape == other.shape && self.values().eq(other.values())
    }
}

impl Eq for Grid {}
