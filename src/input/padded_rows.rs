//! Reads a grid in which a space is a cell. Each row is a whole line, and editors drop the spaces that end one.

use unicode_segmentation::UnicodeSegmentation;

use super::error::InputError;
use super::grid::GridReader;
use crate::base::diagnostic::Error;
use crate::base::memory::room_for;
use crate::grid::{Lines, Position, Shape, Value};

impl GridReader<'_, '_> {
    pub fn padded_rows(&mut self) -> Result<(), Error> {
        // Where no width is stated: how many cells each line has had.
        let mut widths = Vec::new();
        loop {
            self.monitor.check().map_err(Error::new)?;
            let mut line = self.reader.line(self.row(), self.longest_row())?;
            if let Some(most) = self.width {
                line.truncate(line.trim_end_matches([' ', '\t']).len());
                let found = line.graphemes(true).count();
                let Some(lacking) = (most as usize).checked_sub(found) else {
                    return Err(self.reader.fail(InputError::RowTooLong {
                        wanted: self.row().to_string(),
                        found,
                        most,
                    }));
                };
                line += &" ".repeat(lacking);
            }
            self.push_row(&line)?;
            widths.extend(self.width.is_none().then_some(self.next.col));
            self.next = Position::new(self.next.row + 1, 0);
            if self.has_all_rows()? {
                return if self.width.is_none() { self.pad(&widths) } else { Ok(()) };
            }
        }
    }

    /// Makes rows of these `widths` as long as the longest, or as a square needs.
    fn pad(&mut self, widths: &[usize]) -> Result<(), Error> {
        let fewest = if self.format.cols.is_none() { widths.len() } else { 1 };
        let width = widths.iter().copied().fold(fewest, usize::max);
        let shape =
            Shape::checked(widths.len() as i64, width as i64).map_err(|error| self.reader.fail(error))?;
        self.check_side(Lines::Cols, width)?;
        let (mut cells, mut rest) = (room_for(shape.area()).map_err(Error::new)?, self.cells.iter());
        let space = self.palette.intern(Value::Text(" "));
        for &own in widths {
            cells.extend(rest.by_ref().take(own).copied().chain(std::iter::repeat(space)).take(width));
        }
        self.cells = cells;
        Ok(())
    }
}
