//! From rows to a grid.

use miette::Diagnostic;
use thiserror::Error;

use super::layout::Layout;
use super::ragged;
use super::table::Table;
use super::width::common_width;
use crate::base::diagnostic::Error;
use crate::grid::{Grid, Shape, Spacing, Value};

#[derive(Debug, Error, Diagnostic)]
#[error("{name} has no cells")]
#[diagnostic(code(gridspin::file::empty), help("a grid needs at least 1 row and 1 column, below any header"))]
struct NoCells {
    name: String,
}

pub fn into_grid(mut table: Table<'_>, layout: Layout) -> Result<Grid, Error> {
    if table.cells.is_empty() {
        return Err(Error::new(NoCells { name: table.source.shown_name() }));
    }
    let width = common_width(&table.rows).ok_or_else(|| ragged::error(&table, layout))?;
    let shape = Shape::checked(table.rows.len() as i64, width as i64).map_err(Error::new)?;
    if table.cells.len() < shape.area() {
        restore_blanks(&mut table, shape)?;
    }
    table.cells.shrink_to_fit();
    let spacing = if layout == Layout::Characters { Spacing::Unspaced } else { Spacing::Spaced };
    Ok(Grid::new(shape, table.cells, table.palette, spacing))
}

/// Spreads the rows out to their full width, last row first so that none is overwritten.
fn restore_blanks(table: &mut Table<'_>, shape: Shape) -> Result<(), Error> {
    let blank = table.palette.intern(Value::Text(table.blank));
    let mut end = table.cells.len();
    table.make_room(shape.area() - end)?;
    table.cells.resize(shape.area(), blank);
    for (index, row) in table.rows.iter().enumerate().rev() {
        let (from, to) = (end - row.filled(), index * shape.cols);
        table.cells.copy_within(from..end, to);
        table.cells[to + row.filled()..to + shape.cols].fill(blank);
        end = from;
    }
    Ok(())
}
