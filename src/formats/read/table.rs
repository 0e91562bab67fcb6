//! Rows of cells as a file has them: perhaps under a header, perhaps of unequal length.

use std::cmp::Reverse;

use miette::Diagnostic;
use rustc_hash::FxHashMap;
use thiserror::Error;

use super::document::{Document, FileLine};
use super::integer_run::{self, LONGEST_RUN};
use super::number;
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
    /// A line with nothing on it, as the one cell of a row.
    pub fn blank_line(start: usize) -> Self {
        Self { start, filled: 0, written: 1 }
    }

    /// Where its text starts.
    pub fn start(self) -> usize {
        self.start
    }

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
    /// The titles, header and size line, which are no longer among `rows`.
    pub skipped_rows: Vec<Row>,
    /// How many columns a header or labels name. They are columns even if they are empty.
    pub named_columns: usize,
    /// Where the last row of a list or a matrix ends. Other rows go on to the end of the text.
    pub end: usize,
    /// Whether a guard or JSON's quotes say of a whole number that it is text.
    pub has_number_marked_as_text: bool,
    /// On what was skipped or guessed.
    pub notes: Vec<Error>,
    closed_cells: usize,
    pending_blanks: usize,
}

impl<'a> Table<'a> {
    pub fn new(document: Document<'a>, blank: &'static str) -> Self {
        Self {
            document,
            cells: Vec::new(),
            palette: Palette::default(),
            rows: Vec::new(),
            blank,
            blank_rows: Vec::new(),
            skipped_rows: Vec::new(),
            named_columns: 0,
            end: document.text.len(),
            has_number_marked_as_text: false,
            notes: Vec::new(),
            closed_cells: 0,
            pending_blanks: 0,
        }
    }

    pub fn note(&mut self, note: impl Diagnostic + Send + Sync + 'static) {
        self.notes.push(Error::new(note));
    }

    pub fn push(&mut self, value: Value<'_>) -> Result<(), Error> {
        let cell = match value {
            Value::Integer(number) => self.palette.integer(number),
            Value::Text(text) => self.palette.string(text),
        };
        self.push_cell(cell)
    }

    /// Adds a cell that the file marks as text, whatever it spells.
    pub fn push_text(&mut self, text: &str) -> Result<(), Error> {
        self.has_number_marked_as_text |= number::whole_number(text).is_some();
        self.push(Value::Text(text))
    }

    /// Adds a cell that is from `palette`.
    pub fn push_cell(&mut self, cell: Cell) -> Result<(), Error> {
        self.make_room(self.pending_blanks + 1)?;
        if self.pending_blanks > 0 {
            let blank = self.palette.intern(Value::Text(self.blank));
            self.cells.resize(self.cells.len() + self.pending_blanks, blank);
            self.pending_blanks = 0;
        }
        self.cells.push(cell);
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

    /// Puts `blank_rows` among the others, each in its place.
    pub fn restore_rows(&mut self, blank_rows: Vec<Row>) -> Result<(), Error> {
        if !blank_rows.is_empty() {
            reserve(&mut self.rows, blank_rows.len()).map_err(|_| self.out_of_memory())?;
            self.rows.extend(blank_rows);
            self.rows.sort_by_key(|row| row.start);
        }
        Ok(())
    }

    /// Whether any of the rows from `first` on, taken to be `width` wide, has a blank cell.
    pub fn has_gaps(&self, first: usize, width: usize) -> bool {
        let is_used = |blank| self.cells_from(first).contains(&blank);
        self.rows[first..].iter().any(|row| row.filled() < width)
            || self.palette.find(Value::Text(self.blank)).is_some_and(is_used)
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
        let cells: usize = self.rows[..count].iter().map(|row| row.filled()).sum();
        self.skipped_rows.extend(self.rows.drain(..count));
        self.cells.drain(..cells);
        self.closed_cells -= cells;
        if let Some(last) = self.skipped_rows.last() {
            self.blank_rows.retain(|row| row.start > last.start);
        }
        self.forget_unused_text();
    }

    pub fn forget_unused_text(&mut self) {
        // Whoever gets the grid takes shortcuts if its palette has no text.
        if self.cells.iter().all(|cell| cell.plain().is_some()) {
            self.palette.clear_tickets();
        }
    }

    /// The line that `row` starts on, from where it starts.
    pub fn line_of(&self, row: Row) -> FileLine<'a> {
        self.document.line_from(row.start)
    }

    fn cells_from(&self, first: usize) -> &[Cell] {
        &self.cells[self.rows[..first].iter().map(|row| row.filled()).sum()..]
    }

    /// The filled cells of the rows from `first` on.
    pub fn values_from(&self, first: usize) -> impl Iterator<Item = Value<'_>> {
        self.cells_from(first).iter().map(|&cell| self.palette.value(cell))
    }

    /// The filled cells of one row.
    pub fn values_in(&self, index: usize) -> impl Iterator<Item = Value<'_>> {
        self.values_from(index).take(self.rows[index].filled())
    }
}

/// How many cells every one of `rows` has, if the blanks at their ends count.
pub fn written_width(rows: &[Row]) -> usize {
    rows.iter().map(|row| row.written()).min().unwrap_or(0)
}

/// The cells of the longest row.
pub fn widest(rows: &[Row]) -> usize {
    rows.iter().map(|row| row.filled()).max().unwrap_or(0)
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
