//! The rule for cells: **a cell that a script only moves comes out as it went in.**
//!
//! So a cell is an integer only if it is spelled as integers are written, and any other is text.
//! Quotes are the format's and not the cell's, and `−3` is -3.
//!
//! There is one exception, for what NumPy and R write: where every filled cell is a whole number,
//! written plainly or with a decimal point, all are integers.

use super::number;
use super::table::Table;
use crate::base::diagnostic::Error;
use crate::grid::{Cell, Value};

/// The integer that `value` would become under the exception.
pub fn as_whole_number(value: Value<'_>) -> Option<i64> {
    match value {
        Value::Integer(number) => Some(number),
        // Text that is spelled as an integer is text only because somebody said so.
        Value::Text(text) => number::whole_number(text).filter(|_| number::integer(text).is_none()),
    }
}

/// Whether `value` leaves room for the exception in `table`.
pub fn is_whole(table: &Table<'_>, value: Value<'_>) -> bool {
    matches!(value, Value::Integer(_))
        || (!table.has_number_marked_as_text && as_whole_number(value).is_some())
}

/// Applies the exception, once `table` holds just the cells of the grid.
pub fn take_whole_numbers(table: &mut Table<'_>) -> Result<(), Error> {
    if !table.palette.has_text() || table.has_number_marked_as_text {
        return Ok(());
    }
    // What each ticket becomes.
    let mut replacements: Vec<Option<Cell>> = Vec::new();
    for &cell in &table.cells {
        let Some(ticket) = cell.ticket() else { continue };
        if ticket >= replacements.len() {
            replacements.resize(ticket + 1, None);
        }
        if replacements[ticket].is_none() {
            table.document.check_stop()?;
            let value = table.palette.value(cell);
            replacements[ticket] = Some(match as_whole_number(value) {
                Some(number) => table.palette.integer(number),
                None if value == Value::Text("") => cell,
                None => return Ok(()),
            });
        }
    }
    for cell in &mut table.cells {
        *cell = cell.ticket().and_then(|ticket| replacements[ticket]).unwrap_or(*cell);
    }
    table.forget_unused_text();
    Ok(())
}
