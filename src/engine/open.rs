//! A board that is held open, so that a loop reaches its cells without asking what is pending.

use super::lines::{Axis, LineTables, ahead};
use crate::grid::{Cell, CellIndex, Lines, Position, Shape};

pub struct OpenBoard<'a> {
    pub shape: Shape,
    rows: Ring<'a>,
    cols: Ring<'a>,
    cells: Access<'a>,
}

/// An [`Axis`] that no longer changes, so that which way it is read need not be asked for each cell.
struct Ring<'a> {
    offsets: &'a [CellIndex],
    /// All ones if it is read backwards, since `!line` is `-1 - line`.
    mirror: usize,
    start: usize,
}

impl<'a> Ring<'a> {
    fn of(Axis { offsets, start, reversed }: &'a Axis) -> Self {
        let (mirror, past_the_end) = if *reversed { (usize::MAX, offsets.len()) } else { (0, 0) };
        Self { offsets, mirror, start: start + past_the_end }
    }

    #[inline(always)]
    fn offset(&self, line: usize) -> CellIndex {
        self.offsets[ahead(0, self.start.wrapping_add(line ^ self.mirror), self.offsets.len())]
    }
}

pub(super) enum Access<'a> {
    Read(&'a [Cell]),
    Write(&'a mut [Cell]),
}

impl<'a> OpenBoard<'a> {
    pub(super) fn new(shape: Shape, tables: &'a LineTables, cells: Access<'a>) -> Self {
        let [rows, cols] = [Lines::Rows, Lines::Cols].map(|lines| Ring::of(tables.axis(lines)));
        Self { shape, rows, cols, cells }
    }

    #[inline(always)]
    fn locate(&self, at: Position) -> usize {
        (self.rows.offset(at.row) + self.cols.offset(at.col)) as usize
    }

    #[inline(always)]
    pub fn cell(&self, at: Position) -> Cell {
        let cells = match &self.cells {
            Access::Read(cells) => *cells,
            Access::Write(cells) => &**cells,
        };
        cells[self.locate(at)]
    }

    /// `None` if it was opened only to read.
    #[inline(always)]
    pub fn cell_mut(&mut self, at: Position) -> Option<&mut Cell> {
        let index = self.locate(at);
        let Access::Write(cells) = &mut self.cells else { return None };
        Some(&mut cells[index])
    }
}
