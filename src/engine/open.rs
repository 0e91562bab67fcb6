//! A board that is held open, so that a loop reaches its cells without asking what is pending.

use super::lines::LineTables;
use crate::grid::{Cell, Position, Shape};

pub struct OpenBoard<'a> {
    pub shape: Shape,
    pub(super) tables: &'a LineTables,
    pub(super) cells: Access<'a>,
}

pub(super) enum Access<'a> {
    Read(&'a [Cell]),
    Write(&'a mut [Cell]),
}

impl OpenBoard<'_> {
    #[inline(always)]
    pub fn cell(&self, at: Position) -> Cell {
        let cells = match &self.cells {
            Access::Read(cells) => *cells,
            Access::Write(cells) => &**cells,
        };
        cells[self.tables.locate(at) as usize]
    }

    /// `None` if it was opened only to read.
    #[inline(always)]
    pub fn cell_mut(&mut self, at: Position) -> Option<&mut Cell> {
        let Access::Write(cells) = &mut self.cells else { return None };
        Some(&mut cells[self.tables.locate(at) as usize])
    }
}
