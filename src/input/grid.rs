//! Reads a grid, in any of its forms.

use rustc_hash::FxHashMap;
use unicode_segmentation::UnicodeSegmentation;

use super::allowed::Allowed;
use super::error::{Breach, Enforcement, InputError, Wanted};
use super::grid_format::{CellFormat, GridFormat, GridNotation, Length};
use super::label::MoveFormat;
use super::reader::InputReader;
use super::tokens::Gap;
use crate::base::diagnostic::{Error, abridged, counted};
use crate::base::memory::{attempt, reserve, room_for};
use crate::base::monitor::{Monitor, Stop};
use crate::grid::{Cell, Grid, Lines, MAX_CELLS, Palette, Position, Shape, ShapeError, Spacing, Value};

/// No character has more bytes than this, even an emoji of several people.
const LONGEST_CHARACTER: usize = 64;

impl InputReader<'_> {
    pub fn grid(
        &mut self,
        format: &GridFormat<'_>,
        enforcement: &mut Enforcement,
        monitor: &Monitor,
    ) -> Result<Grid, Error> {
        let shape = format.stated_shape();
        let mut grid = GridReader {
            reader: self,
            format,
            enforcement,
            monitor,
            shape,
            width: format.cols.and_then(Length::stated),
            next: Position::new(0, 0),
            cells: room_for(shape.map_or(0, Shape::area)).map_err(Error::new)?,
            palette: Palette::default(),
            allowed_ascii: [None; 128],
            seen: FxHashMap::default(),
        };
        match format.notation {
            GridNotation::Lines if format.has_padded_rows() => grid.padded_rows(),
            GridNotation::Lines => grid.lines(),
            GridNotation::List | GridNotation::Strings => grid.list(),
        }?;
        grid.finish()
    }
}

pub(super) struct GridReader<'a, 'r> {
    pub reader: &'a mut InputReader<'r>,
    pub format: &'a GridFormat<'a>,
    enforcement: &'a mut Enforcement,
    pub monitor: &'a Monitor,
    /// If it is stated.
    shape: Option<Shape>,
    /// The cells in a row, once that is known.
    pub width: Option<u64>,
    pub next: Position,
    pub cells: Vec<Cell>,
    pub palette: Palette,
    /// The cell of each ASCII character that has been met and let through.
    allowed_ascii: [Option<Cell>; 128],
    /// Where each value first stood, in a grid whose cells must differ.
    seen: FxHashMap<Cell, Position>,
}

impl<'a> GridReader<'a, '_> {
    fn lines(&mut self) -> Result<(), Error> {
        loop {
            self.monitor.check().map_err(Error::new)?;
            if self.format.spacing() == Spacing::Unspaced { self.unspaced_row() } else { self.spaced_row() }?;
            self.end_row()?;
            if self.has_all_rows()? {
                return Ok(());
            }
        }
    }

    pub fn has_all_rows(&mut self) -> Result<bool, Error> {
        match self.format.rows {
            Length::Stated(rows) => Ok(self.next.row as u64 == rows),
            Length::Unstated(_) => self.reader.have_ended(self.format.until, MoveFormat::Words),
        }
    }

    fn list(&mut self) -> Result<(), Error> {
        let rows = self.format.rows.stated();
        self.reader.open_list(Wanted::Grid)?;
        while self.next.row == 0
            || self.reader.continue_list(Wanted::Grid, "row", self.next.row as u64, rows)?
        {
            self.monitor.check().map_err(Error::new)?;
            if self.format.notation == GridNotation::Strings {
                self.quoted_row()
            } else {
                self.listed_row()
            }?;
            self.end_row()?;
        }
        Ok(())
    }

    fn listed_row(&mut self) -> Result<(), Error> {
        let row = self.row();
        self.reader.open_list(row)?;
        while self.next.col == 0
            || self.reader.continue_list(row, "cell", self.next.col as u64, self.width)?
        {
            self.listed_cell()?;
        }
        Ok(())
    }

    fn quoted_row(&mut self) -> Result<(), Error> {
        match self.reader.scan(|cursor| cursor.string().filter(|text| !text.is_empty()).map(String::from))? {
            Some(text) => self.push_row(&text),
            None => Err(self.reader.unexpected(self.row(), "be its characters in double quotes")),
        }
    }

    fn listed_cell(&mut self) -> Result<(), Error> {
        let wanted = self.cell();
        if let CellFormat::Integers(range) = self.format.cells {
            let number = self.reader.listed_number(wanted)?;
            return self.push_number(number, range);
        }
        match self
            .reader
            .scan(|cursor| cursor.string().filter(|text| is_character(text)).map(String::from))?
        {
            Some(character) => self.push_character(&character, wanted),
            None => Err(self.reader.unexpected(wanted, "be one character in double quotes")),
        }
    }

    /// No row that can be read has more bytes than this.
    pub fn longest_row(&self) -> usize {
        let widest = match (self.width, self.length(Lines::Cols), &self.enforcement) {
            (Some(width), ..) => width,
            (None, Length::Unstated(range), Enforcement::Refuse) => range.highest().unsigned_abs(),
            (None, ..) => u64::MAX,
        };
        widest.saturating_mul(LONGEST_CHARACTER as u64).min(4 * MAX_CELLS as u64) as usize
    }

    fn unspaced_row(&mut self) -> Result<(), Error> {
        let wanted = self.row();
        let text = self.reader.word(wanted, self.longest_row())?;
        self.push_row(&text)?;
        // Otherwise each of several spaced characters would pass for a row.
        if self.format.rows.stated().is_none() && !self.reader.is_at(Gap::LineEnd)? {
            return Err(self.reader.unexpected(wanted, "be a line with no spaces"));
        }
        Ok(())
    }

    /// Takes each character of `text` as a cell.
    pub fn push_row(&mut self, text: &str) -> Result<(), Error> {
        let wanted = self.row();
        // Cutting ASCII into characters takes no look at Unicode's tables.
        let found = if text.is_ascii() { text.len() } else { text.graphemes(true).count() };
        if let Some(expected) = self.width.map(|width| width as usize).filter(|&width| width != found) {
            return Err(self.reader.fail(InputError::RowLength {
                wanted: wanted.to_string(),
                found,
                expected,
            }));
        }
        if text.is_ascii() {
            let mut rest = text;
            while let Some((character, after)) = rest.split_at_checked(1) {
                self.push_character(character, wanted)?;
                rest = &after[self.take_known_characters(after.as_bytes())..];
            }
        } else {
            text.graphemes(true).try_for_each(|character| self.push_character(character, wanted))?;
        }
        Ok(())
    }

    /// A shortcut for calls of [`Self::push_character`] that find one that was let through before, in
    /// a grid of a stated shape. Returns how many of `ascii` it took.
    fn take_known_characters(&mut self, ascii: &[u8]) -> usize {
        if self.shape.is_none() || self.format.is_distinct {
            return 0;
        }
        let before = self.cells.len();
        self.cells.extend(ascii.iter().map_while(|&byte| self.allowed_ascii[usize::from(byte)]));
        self.next.col += self.cells.len() - before;
        self.cells.len() - before
    }

    fn spaced_row(&mut self) -> Result<(), Error> {
        let is_a_line = self.format.cols.and_then(Length::stated).is_none();
        loop {
            self.spaced_cell()?;
            self.take_plain_numbers();
            let (found, row) = (self.next.col as u64, self.row());
            let is_full = self.width == Some(found);
            let has_ended = match self.format.rows {
                _ if is_a_line => self.reader.is_at(Gap::LineEnd)?,
                Length::Stated(_) => is_full,
                Length::Unstated(_) => is_full || self.reader.is_at(Gap::BlankLine)?,
            };
            match self.width {
                Some(expected) if has_ended && !is_full => {
                    let wanted = row.to_string();
                    return Err(self.reader.fail(InputError::EndsEarly {
                        wanted,
                        found,
                        noun: "cell",
                        expected,
                    }));
                }
                _ if has_ended => return Ok(()),
                _ if is_full => {
                    let expected = format!("end after {}, as the first does", counted(found, "cell"));
                    return Err(self.reader.unexpected(row, &expected));
                }
                _ => {}
            }
        }
    }

    fn spaced_cell(&mut self) -> Result<(), Error> {
        let wanted = self.cell();
        if let CellFormat::Integers(range) = self.format.cells {
            let number = self.reader.number(wanted)?;
            return self.push_number(number, range);
        }
        let word = self.reader.word(wanted, LONGEST_CHARACTER)?;
        if is_character(&word) {
            return self.push_character(&word, wanted);
        }
        let (expected, found) = ("be one character".to_owned(), format!("has `{}`", abridged(&word)));
        Err(self.reader.fail(InputError::Unexpected { place: wanted.to_string(), expected, found }))
    }

    /// A shortcut for calls of [`Self::spaced_cell`] that find valid numbers, up to the end of the
    /// row of a stated shape. It may stop at any point.
    #[inline]
    fn take_plain_numbers(&mut self) {
        let (CellFormat::Integers(range), Some(shape), false) =
            (self.format.cells, self.shape, self.format.is_distinct)
        else {
            return;
        };
        let (cells, start) = (&mut self.cells, self.next.row * shape.cols);
        self.reader.tokens.take_digits(|number| {
            let is_wanted =
                cells.len() < start + shape.cols && range.is_none_or(|range| range.contains(number));
            Cell::of_plain(number).filter(|_| is_wanted).map(|cell| cells.push(cell)).is_some()
        });
        self.next.col = cells.len() - start;
    }

    #[inline]
    fn push_number(&mut self, value: i64, range: Option<&Allowed>) -> Result<(), Error> {
        if let Some(range) = range.filter(|range| !range.contains(value)) {
            self.report(|wanted| Breach::OutOfRange { wanted, value, range: range.clone() }, self.cell())?;
        }
        let cell = self.palette.integer(value);
        self.push(cell)
    }

    #[inline]
    fn push_character(&mut self, character: &str, wanted: Wanted<'_>) -> Result<(), Error> {
        if let &[byte] = character.as_bytes()
            && let Some(cell) = self.allowed_ascii[usize::from(byte)]
        {
            return self.push(cell);
        }
        if let CellFormat::Characters { allowed: Some(allowed), .. } = self.format.cells
            && !allowed.graphemes(true).any(|known| known == character)
        {
            let (character, allowed) = (abridged(character), abridged(allowed));
            self.report(|wanted| Breach::ForeignCharacter { wanted, character, allowed }, wanted)?;
        }
        let cell = self.palette.intern(Value::of_character(character));
        if let &[byte] = character.as_bytes() {
            self.allowed_ascii[usize::from(byte)] = Some(cell);
        }
        self.push(cell)
    }

    #[inline]
    fn push(&mut self, cell: Cell) -> Result<(), Error> {
        if self.format.is_distinct && self.enforcement.is_on() {
            attempt(|| self.seen.try_reserve(1)).map_err(|_| Error::new(Stop::OutOfMemory))?;
            if let Some(first) = self.seen.insert(cell, self.next) {
                let value = abridged(&self.palette.value(cell).to_string());
                self.report(|wanted| Breach::Repeated { wanted, value, first }, self.cell())?;
            }
        }
        if self.shape.is_none() {
            self.make_room()?;
        }
        self.cells.push(cell);
        self.next.col += 1;
        Ok(())
    }

    /// Checks that a grid of unstated size may have the next cell.
    fn make_room(&mut self) -> Result<(), Error> {
        let Position { row, col } = self.next;
        if self.cells.len() == MAX_CELLS {
            let (rows, cols) = (row as i64 + 1, self.width.unwrap_or(col as u64 + 1) as i64);
            return Err(self.reader.fail(ShapeError::TooLarge { rows, cols }));
        }
        let (lines, done) = if row == 0 { (Lines::Cols, col) } else { (Lines::Rows, row) };
        if let Length::Unstated(range) = self.length(lines)
            && done as i64 == range.highest()
        {
            self.report(|wanted| Breach::TooLong { wanted, range: range.clone() }, Wanted::Side(lines))?;
        }
        self.monitor.check().map_err(Error::new)?;
        reserve(&mut self.cells, 1).map_err(Error::new)
    }

    fn end_row(&mut self) -> Result<(), Error> {
        if self.width.is_none() {
            self.width = Some(self.next.col as u64);
            self.check_side(Lines::Cols, self.next.col)?;
        }
        self.next = Position::new(self.next.row + 1, 0);
        Ok(())
    }

    fn finish(mut self) -> Result<Grid, Error> {
        let shape = Shape::new(self.next.row, self.cells.len() / self.next.row);
        if self.format.cols.is_none() && shape.rows != shape.cols {
            let (expected, found) = ("be square".to_owned(), format!("has a {shape} one"));
            return Err(self.reader.fail(InputError::Unexpected {
                place: Wanted::Grid.to_string(),
                expected,
                found,
            }));
        }
        self.check_side(Lines::Rows, shape.rows)?;
        Ok(Grid::new(shape, self.cells, self.palette, self.format.spacing()))
    }

    pub fn check_side(&mut self, lines: Lines, length: usize) -> Result<(), Error> {
        match (self.length(lines), length as i64) {
            (Length::Unstated(range), value) if !range.contains(value) => self.report(
                |wanted| Breach::OutOfRange { wanted, value, range: range.clone() },
                Wanted::Side(lines),
            ),
            _ => Ok(()),
        }
    }

    fn length(&self, lines: Lines) -> Length<'a> {
        self.format.cols.filter(|_| lines == Lines::Cols).unwrap_or(self.format.rows)
    }

    fn report(&mut self, breach: impl FnOnce(String) -> Breach, wanted: Wanted<'_>) -> Result<(), Error> {
        let tokens = &self.reader.tokens;
        self.enforcement.report(|| (breach(wanted.to_string()), Some(tokens.excerpt(tokens.mark(), ""))))
    }

    /// The place of the next cell and the shape, for a message. Grids side by side each have their own.
    fn shown_place(&self) -> (Position, Option<Shape>) {
        let abreast = self.format.abreast;
        (
            Position::new(self.next.row / abreast, self.next.col),
            self.shape.map(|shape| Shape::new(shape.rows / abreast, shape.cols)),
        )
    }

    pub fn row(&self) -> Wanted<'static> {
        let (position, shape) = self.shown_place();
        Wanted::Row { row: position.row, shape }
    }

    fn cell(&self) -> Wanted<'static> {
        let (position, shape) = self.shown_place();
        Wanted::Cell { position, shape }
    }
}

fn is_character(text: &str) -> bool {
    Value::Text(text).is_character()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::base::progression::Progression;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(300))]

        /// Only a grid of a stated shape takes the shortcut.
        #[test]
        fn known_characters_are_read_as_they_are_one_by_one(rows in prop::collection::vec("[ab7.]{19}[ab7.#é]", 1..4)) {
            let (text, any) = (rows.join("\n"), Allowed::Range(Progression { first: 1, last: 9, step: 1 }));
            let [stated, unstated] = [Length::Stated(rows.len() as u64), Length::Unstated(&any)].map(|rows| {
                let cells = CellFormat::Characters { allowed: Some("ab7.é"), is_spaced: false };
                let format = GridFormat { rows, cols: Some(Length::Stated(20)), cells, is_distinct: false, notation: GridNotation::Lines, until: None, abreast: 1 };
                InputReader::new("input", text.as_bytes()).grid(&format, &mut Enforcement::Refuse, &Monitor::default()).ok()
            });
            prop_assert_eq!(stated.is_some(), !text.contains('#'));
            prop_assert_eq!(stated, unstated);
        }
    }
}
