//! From rows to a grid, or to the reason why they make none.

use miette::Diagnostic;
use thiserror::Error;

use super::detect::FormatHint;
use super::dialect::Dialect;
use super::labels::Labels;
use super::margins::{Instructions, Margins};
use super::number::{self, StatedSize};
use super::table::{Row, Table, common_width, usual_width};
use super::{blanks, spelling, unspaced};
use crate::base::diagnostic::{Error, counted};
use crate::grid::{Format, Grid, Shape, Spacing, Value};

#[derive(Debug, Error, Diagnostic)]
#[error("{name} has no cells")]
#[diagnostic(code(gridspin::file::empty), help("a grid needs at least 1 row and 1 column, below any header"))]
struct NoCells {
    name: String,
}

/// A grid, with one-line notes on what was skipped or guessed to get it.
#[derive(Debug)]
pub struct Loaded {
    pub grid: Grid,
    pub notes: Vec<Error>,
    /// What else the file holds, for a `save` over it.
    pub margins: Option<Margins>,
}

/// The grid of `table`. With `labels`, the first column is left out.
pub fn into_grid(
    mut table: Table<'_>,
    dialect: Dialect,
    labels: Labels,
    instructions: Instructions,
) -> Result<Loaded, Error> {
    let no_cells = |table: &Table<'_>| Error::new(NoCells { name: table.document.shown_name() });
    if table.cells.is_empty() {
        return Err(no_cells(&table));
    }
    if common_width(&table.rows).is_none() && !is_surely_a_map(&table, dialect, instructions.hint) {
        return Err(ragged(&table, dialect));
    }
    let width = blanks::settle(&mut table, dialect, labels)?;
    let kept = width - usize::from(labels == Labels::Yes);
    if kept == 0 {
        return Err(no_cells(&table));
    }
    let shape = Shape::checked(table.rows.len() as i64, kept as i64).map_err(Error::new)?;
    let margins = Margins::of(&table, dialect, labels, shape, instructions);
    if table.cells.len() < shape.rows * width {
        restore_blanks(&mut table, Shape { cols: width, ..shape })?;
    }
    if kept < width {
        let mut columns = (0..width).cycle();
        table.cells.retain(|_| columns.next() != Some(0));
        table.forget_unused_text();
    }
    spelling::take_whole_numbers(&mut table)?;
    table.cells.shrink_to_fit();
    let spacing = if dialect == Dialect::Characters { Spacing::Unspaced } else { Spacing::Spaced };
    Ok(Loaded { grid: Grid::new(shape, table.cells, table.palette, spacing), notes: table.notes, margins })
}

/// Whether rows of unequal length are a map whose short rows lack only spaces. Unless the user said so,
/// they may as well be a column of words, or a map with a title or with the rest of a contest's input.
fn is_surely_a_map(table: &Table<'_>, dialect: Dialect, hint: FormatHint) -> bool {
    let lines = || table.rows.iter().filter(|row| row.filled() > 0).map(|&row| table.line_of(row).text);
    dialect == Dialect::Characters
        && (hint.format() == Some(Format::Chars)
            || (lines().all(unspaced::has_symbols) && unspaced::is_mostly_symbols(lines())))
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

#[derive(Debug, Error, Diagnostic)]
#[error("row {row} of {name} has {}, but row {model} has {width}", counted(cells, "cell"))]
#[diagnostic(code(gridspin::file::ragged), help("{advice}"))]
struct Ragged {
    name: String,
    row: usize,
    cells: usize,
    model: usize,
    width: usize,
    advice: String,
}

/// The error for a table whose rows have no common width. It points at the first odd one out.
fn ragged(table: &Table<'_>, dialect: Dialect) -> Error {
    let rows = &table.rows;
    let width = usual_width(rows);
    let model = rows.iter().position(|row| row.filled() == width).unwrap_or(0);
    let is_odd =
        |row: &Row| row.filled() != width && (row.filled() > width || row.written() < rows[model].written());
    let odd = rows.iter().position(is_odd).unwrap_or(0);

    let cells = rows[odd].filled();
    let (name, advice) = (table.document.shown_name(), advice(table, dialect, odd));
    let excerpt = table.document.excerpt(table.line_of(rows[odd]).place(), counted(cells, "cell"));
    Error::new(Ragged { name, row: odd + 1, cells, model: model + 1, width, advice }).at(excerpt)
}

fn advice(table: &Table<'_>, dialect: Dialect, odd: usize) -> String {
    const RULE: &str = "every row needs the same number of cells";
    const SOLVE: &str = "this looks like a contest input: give it to `gridspin solve PROBLEM FILE`";
    const SKIP: &str = "skip the first line with `--header yes`";
    if !dialect.has_lines() {
        return RULE.to_owned();
    }
    let body = &table.rows[1..];
    let body_width = common_width(body).filter(|_| odd == 0);
    let states_size = StatedSize::of(table.line_of(table.rows[0]).text).is_some();
    match (is_contest_input(table), body_width) {
        (true, None) => SOLVE.to_owned(),
        (true, Some(_)) => format!("{SOLVE}, or {SKIP}"),
        (false, Some(width)) if states_size => {
            format!(
                "as a size line it does not match the {} x {width} grid below; mend it, or {SKIP}",
                body.len()
            )
        }
        (false, Some(_)) => format!("{RULE}; if it is a header, {SKIP}"),
        (false, None) => format!(
            "{RULE}\nthe file was read as {}; `--grid-format FORMAT` or `load \"PATH\" as FORMAT` picks another way",
            dialect.description()
        ),
    }
}

/// Whether the file opens with numbers that announce a grid, perhaps after a count of test cases.
fn is_contest_input(table: &Table<'_>) -> bool {
    let numbers_in = |row: Row| number::parameters(table.line_of(row).text).unwrap_or_default();
    match table.rows.as_slice() {
        [count, sizes, below @ ..]
            if numbers_in(*count).len() == 1 && announces(&numbers_in(*sizes), below) =>
        {
            true
        }
        [sizes, below @ ..] => announces(&numbers_in(*sizes), below),
        [] => false,
    }
}

/// Whether `below` starts with the grid that `numbers` give the sides of: as `N M`, as the `N` of a
/// square, or as the power of two of one.
fn announces(numbers: &[i64], below: &[Row]) -> bool {
    let number = |index: usize| usize::try_from(*numbers.get(index)?).ok();
    let power = number(0).and_then(|exponent| 2_usize.checked_pow(exponent.try_into().ok()?));
    let shapes = [number(0).zip(number(1)), number(0).zip(number(0)), power.zip(power)];
    // One row fits too many first lines by chance.
    shapes
        .into_iter()
        .flatten()
        .any(|(rows, cols)| rows > 1 && below.get(..rows).and_then(common_width) == Some(cols))
}
