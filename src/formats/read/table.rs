//! Rows of cells as a file has them: perhaps under a header, perhaps of unequal length.

use std::cmp::Reverse;

use miette::Diagnostic;
use rustc_hash::FxHashMap;
use thiserror::Error;

use super::document::{Document, Line};
use super::integer_run::{self, LONGEST_RUN};
use crate::base::diagnostic::Error;
use crate::base::memory::reserve;
use crate::grid::{Cell, MAX_CELLS, Palette, Value};

/// The exact limit applies once a header is gone. Until then the header gets this much slack.
const MAX_CELLS_WITH_HEADER: usize = MAX_CELLS + (1 << 16);

#[derive(Debug, Error, Diagnostic)]
enum SizeError {
    #[error("{name} has more than 100,000,000 cells")]
    #[diagnostic(code(gridspin::file::too_many_cells), help("a grid holds no more; split the file"))]
    TooManyCells { name: String },

    #[error("there is not enough memory for the cells of {name}")]
    #[diagnostic(
        code(gridspin::file::out_of_memory),
        help("a cell takes 8 bytes, on top of the file itself")
    )]
    OutOfMemory { name: String },
}

/// One row's place and length. The counts are narrow because a file may have 100,000,000 rows.
#[derive(Clone, Copy)]
pub struct Row {
    start: usize,
    filled: u32,
    written: u32,
}

impl Row {
    /// How many cells it has, up to the last one that is not blank.
    pub fn filled(self) -> usize {
        self.filled as usize
    }

    /// How many with the blanks at its end, which may be cells or only trailing separators.
    pub fn written(self) -> usize {
        self.written as usize
    }

    /// Whether it stands between the first and the last of `rows`.
    pub fn is_among(self, rows: &[Self]) -> bool {
        rows.first()
            .zip(rows.last())
            .is_some_and(|(first, last)| (first.start..last.start).contains(&self.start))
    }

    /// Whether it can pass for a row of `width` cells.
    pub fn spans(self, width: usize) -> bool {
        (self.filled()..=self.written()).contains(&width)
    }
}

/// `cells` holds the filled cells of each of `rows` in turn, and then those of the open row.
pub struct Table<'a> {
    pub document: Document<'a>,
    pub cells: Vec<Cell>,
    pub palette: Palette,
    pub rows: Vec<Row>,
    /// The text of a blank that turns out to be a cell.
    pub blank: &'static str,
    /// The rows of nothing but separators, which are not among `rows`.
    pub blank_rows: Vec<Row>,
    /// On what was skipped or guessed.
    pub notes: Vec<Error>,
    closed_cells: usize,
    pending_blanks: usize,
}

impl<'a> Table<'a> {
    pub fn new(document: Document<'a>, blank: &'static str) -> Self {
        let (cells, palette, rows, blank_rows, notes) = Default::default();
        Self { document, cells, palette, rows, blank, blank_rows, notes, closed_cells: 0, pending_blanks: 0 }
    }

    pub fn note(&mut self, note: impl Diagnostic + Send + Sync + 'static) {
        self.notes.push(Error::new(note));
    }

    pub fn push(&mut self, value: Value<'_>) -> Result<(), Error> {
        self.make_room(self.pending_blanks + 1)?;
        if self.pending_blanks > 0 {
            let blank = self.palette.intern(Value::Text(self.blank));
            self.cells.resize(self.cells.len() + self.pending_blanks, blank);
            self.pending_blanks = 0;
        }
        self.cells.push(self.palette.intern(value));
        Ok(())
    }

    /// Adds a blank, which is sure to be a cell only once another cell follows it in its row.
    pub fn push_blank(&mut self) -> Result<(), Error> {
        self.pending_blanks += 1;
        self.document.check_stop()
    }

    /// Adds the plain integers that `text` starts with, each followed by `separator`, and returns
    /// the rest. It is only a shortcut: it may leave any of them.
    pub fn push_integers<'t>(&mut self, mut text: &'t str, separator: u8) -> Result<&'t str, Error> {
        while self.pending_blanks == 0 {
            self.make_room(LONGEST_RUN)?;
            match integer_run::read(text.as_bytes(), separator, &mut self.cells) {
                0 => break,
                taken => text = &text[taken..],
            }
        }
        Ok(text)
    }

    /// Closes the open row, which began at byte `start`.
    pub fn end_row(&mut self, start: usize) -> Result<(), Error> {
        self.end_row_at(self.cells.len(), start)
    }

    /// [`Self::end_row`], as if the table had only so many `cells`. The others start the next row.
    pub fn end_row_at(&mut self, cells: usize, start: usize) -> Result<(), Error> {
        let filled = cells - self.closed_cells;
        let written = u32::try_from(filled + self.pending_blanks).unwrap_or(u32::MAX);
        reserve(&mut self.rows, 1).map_err(|_| self.out_of_memory())?;
        self.rows.push(Row { start, filled: filled as u32, written });
        (self.closed_cells, self.pending_blanks) = (cells, 0);
        Ok(())
    }

    /// Closes the open row, or sets it aside if it holds nothing but blanks.
    pub fn end_row_unless_blank(&mut self, start: usize) -> Result<(), Error> {
        self.end_row(start)?;
        let blank = self.rows.pop_if(|row| row.filled == 0);
        self.blank_rows.extend(blank.filter(|row| row.written > 1));
        self.document.check_stop()
    }

    /// Puts back the blank rows that are `width` wide and stand between others. It says whether
    /// any more stand above or below them all.
    pub fn restore_blank_rows(&mut self, width: usize) -> bool {
        let blank_rows =
            std::mem::take(&mut self.blank_rows).into_iter().filter(|row| row.written() >= width);
        let (inner, outer): (Vec<Row>, Vec<Row>) = blank_rows.partition(|row| row.is_among(&self.rows));
        self.rows.extend(inner);
        self.rows.sort_by_key(|row| row.start);
        !outer.is_empty()
    }

    /// Whether any row, taken to be `width` wide, has a cell of empty text.
    pub fn has_gaps(&self, width: usize) -> bool {
        self.rows.iter().any(|row| row.filled() < width)
            || self.palette.find(Value::Text("")).is_some_and(|blank| self.cells.contains(&blank))
    }

    /// Every cell that is added comes through here, so this is where a stop or a limit ends a read.
    pub fn make_room(&mut self, more: usize) -> Result<(), Error> {
        self.document.check_stop()?;
        if self.cells.len().saturating_add(more) > MAX_CELLS_WITH_HEADER {
            return Err(Error::new(SizeError::TooManyCells { name: self.document.shown_name() }));
        }
        reserve(&mut self.cells, more).map_err(|_| self.out_of_memory())
    }

    fn out_of_memory(&self) -> Error {
        Error::new(SizeError::OutOfMemory { name: self.document.shown_name() })
    }

    pub fn remove_first_rows(&mut self, count: usize) {
        let cells: usize = self.rows.drain(..count).map(Row::filled).sum();
        self.cells.drain(..cells);
        self.closed_cells -= cells;
        if let Some(first) = self.rows.first().filter(|_| count > 0) {
            self.blank_rows.retain(|row| row.start > first.start);
        }
        self.forget_unused_text();
    }

    pub fn forget_unused_text(&mut self) {
        // Whoever gets the grid takes shortcuts if its palette has no text.
        if self.cells.iter().all(|cell| cell.plain().is_some()) {
            self.palette = Palette::default();
        }
    }

    /// The line that `row` starts on, from where it starts.
    pub fn line_of(&self, row: Row) -> Line<'a> {
        self.document.line_from(row.start)
    }

    /// The filled cells of the rows from `first` on.
    pub fn values_from(&self, first: usize) -> impl Iterator<Item = Value<'_>> {
        let skipped: usize = self.rows[..first].iter().map(|row| row.filled()).sum();
        self.cells[skipped..].iter().map(|&cell| self.palette.value(cell))
    }

    /// The filled cells of one row.
    pub fn values_in(&self, index: usize) -> impl Iterator<Item = Value<'_>> {
        self.values_from(index).take(self.rows[index].filled())
    }
}

pub fn is_integer(value: Value<'_>) -> bool {
    matches!(value, Value::Integer(_))
}

/// The number of cells that all of `rows` have, if there is one.
///
/// Blanks that end every row are trailing separators, and those under another row's cells are
/// cells. So `1,2,` over `3,4,` is 2 wide, `1,2,` over `3,4,5` is 3 wide, and `1,2,` over `3,4,5,`
/// lacks a cell.
pub fn common_width(rows: &[Row]) -> Option<usize> {
    let width = rows.iter().map(|row| row.filled()).max()?;
    let full_length = rows.iter().filter(|row| row.filled() == width).map(|row| row.written()).min()?;
    rows.iter().all(|row| row.written() >= full_length).then_some(width)
}

/// The length that most of the first rows have; of several, the one that comes first.
pub fn usual_width(rows: &[Row]) -> usize {
    const VOTERS: usize = 10_000;
    let mut votes = FxHashMap::default();
    for (index, row) in rows.iter().take(VOTERS).enumerate() {
        votes.entry(row.filled()).or_insert((0, Reverse(index))).0 += 1;
    }
    votes.into_iter().max_by_key(|&(_, support)| support).map_or(0, |(width, _)| width)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::monitor::Monitor;

    #[test]
    fn too_many_cells_are_refused_before_memory_is_taken() {
        let monitor = Monitor::default();
        let mut table = Table::new(Document { name: "grid.txt", text: "", monitor: &monitor }, "");
        let refusal = table.make_room(2 * MAX_CELLS).unwrap_err();
        assert_eq!(table.cells.capacity(), 0);
        insta::assert_snapshot!([refusal.report(), table.out_of_memory().report()].join("\n"));
    }
}
