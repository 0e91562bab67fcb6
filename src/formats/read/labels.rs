//! A first row and a first column that only name the others.

use miette::Diagnostic;
use thiserror::Error;
use unicode_width::UnicodeWidthStr;

use super::dialect::Dialect;
use super::document::is_space;
use super::number::StatedSize;
use super::table::{Row, Table, common_width, usual_width};
use crate::base::diagnostic::abridged;
use crate::grid::Value;

/// Whether a file's first row and first column are labels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Labels {
    Yes,
    No,
}

#[derive(Debug, Error, Diagnostic)]
#[diagnostic(code(gridspin::file::labels), severity(Advice))]
enum Dropped {
    #[error("dropped the first row and column of {name} as labels; `--labels no` keeps the column")]
    Labels { name: String },

    #[error("skipped the title `{line}` above the labels of {name}")]
    Title { name: String, line: String },
}

/// If `table`, which was cut at spaces, is laid out as pandas and R print one, how many rows the
/// column labels take: one, or two where pandas gives the name of the index a line of its own.
pub fn printed_rows(table: &Table<'_>) -> Option<usize> {
    const ROWS_SEEN: usize = 1000;
    let top = *table.rows.first()?;
    let line = table.line_of(top).text;
    let indent = line.chars().take_while(|&character| character != '\t' && is_space(character)).count();
    if indent == 0 {
        return None;
    }
    let count = 1 + usize::from(table.rows.get(1)?.filled() == 1);
    let body = &table.rows[count..];
    let width = common_width(body)?;
    let is_labelled = |&row: &Row| {
        let line = table.line_of(row).text;
        let after_label =
            line.trim_start_matches(is_space).trim_start_matches(|character| !is_space(character));
        let label = &line[..line.len() - after_label.len()];
        label.width() <= indent && label.contains(char::is_alphanumeric) && !label.ends_with([',', ';'])
    };
    let is_size_line = StatedSize::of(line).is_some_and(|size| size.matches(body.len(), width));
    let has_labels = line.contains(char::is_alphanumeric) && body.iter().take(ROWS_SEEN).all(is_labelled);
    (top.filled() + 1 == width && has_labels && !is_size_line).then_some(count)
}

/// Removes the column labels if [`printed_rows`] finds any, and says whether it did.
pub fn remove_printed(table: &mut Table<'_>) -> bool {
    let Some(count) = printed_rows(table) else { return false };
    table.note(Dropped::Labels { name: table.document.shown_name() });
    table.remove_first_rows(count);
    true
}

/// Removes the row that the user called labels, and any titles above it, which are too short to be that row.
pub fn remove_first_row(table: &mut Table<'_>, dialect: Dialect) {
    if table.rows.is_empty() {
        return;
    }
    let width = usual_width(&table.rows);
    let is_short = |row: &Row| row.filled() + 1 < width;
    // Most rows of a plate may hold only their label, and are then as short as a title.
    let single_cells = table.rows.iter().take_while(|row| row.filled() == 1).count();
    let has_corner =
        single_cells < table.rows.len() && table.values_in(single_cells).next() == Some(Value::Text(""));
    let titles = table.rows.iter().position(|row| !is_short(row)).unwrap_or(0).max(if has_corner {
        single_cells
    } else {
        0
    });
    if titles > 0 {
        let line = abridged(table.line_of(table.rows[0]).text.trim());
        table.note(Dropped::Title { name: table.document.shown_name(), line });
    }
    table.named_columns = named_columns(table, titles, dialect);
    table.remove_first_rows(titles + 1);
}

/// How many columns the labels in row `index` speak of, with the one that holds the rows' labels.
fn named_columns(table: &Table<'_>, index: usize, dialect: Dialect) -> usize {
    let filled = table.rows[index].filled();
    let counts_from_one =
        |corner| table.values_in(index).skip(corner).eq((1..).map(Value::Integer).take(filled - corner));
    match dialect {
        _ if filled == 0 => 0,
        _ if counts_from_one(0) && filled != usual_width(&table.rows[index + 1..]) => filled + 1,
        // Other words than numbers may be the halves of a name.
        Dialect::Words if !counts_from_one(1) => 0,
        _ => filled,
    }
}
