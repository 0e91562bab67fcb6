//! How a grid stands in an input.

use super::allowed::Allowed;
use super::terminator::Terminator;
use crate::grid::{Shape, Spacing};

/// How many rows, columns or moves there are.
#[derive(Clone, Copy, Debug)]
pub enum Length<'a> {
    Stated(u64),
    /// The input's layout shows it, and it should be in this range.
    Unstated(&'a Allowed),
}

impl Length<'_> {
    pub fn stated(self) -> Option<u64> {
        if let Self::Stated(length) = self { Some(length) } else { None }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum CellFormat<'a> {
    Integers(Option<&'a Allowed>),
    Characters { allowed: Option<&'a str>, is_spaced: bool },
}

#[derive(Clone, Copy, Debug)]
pub struct GridFormat<'a> {
    pub rows: Length<'a>,
    /// `None` for as many as the rows, when those are unstated.
    pub cols: Option<Length<'a>>,
    pub cells: CellFormat<'a>,
    pub is_distinct: bool,
    pub notation: GridNotation,
    /// What ends rows of unstated number, if not a blank line.
    pub until: Option<&'a Terminator>,
    /// How many rows share a line. Grids that stand side by side are read as one, which has their rows in turn.
    pub abreast: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GridNotation {
    Lines,
    /// `[[1,2],[3,4]]`.
    List,
    /// `["ab","cd"]`.
    Strings,
}

impl GridFormat<'_> {
    pub fn stated_shape(&self) -> Option<Shape> {
        Some(Shape::new(self.rows.stated()? as usize, self.cols?.stated()? as usize))
    }

    /// Whether a space is a cell, so that each row is a whole line.
    pub fn has_padded_rows(&self) -> bool {
        let has_space = matches!(self.cells, CellFormat::Characters { allowed: Some(set), is_spaced: false } if set.contains(' '));
        has_space && self.notation == GridNotation::Lines
    }

    pub fn spacing(&self) -> Spacing {
        match self.cells {
            CellFormat::Integers(_) => Spacing::Spaced,
            CellFormat::Characters { is_spaced: true, .. } => Spacing::SpacedCharacters,
            CellFormat::Characters { is_spaced: false, .. } => Spacing::Unspaced,
        }
    }
}
