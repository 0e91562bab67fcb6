//! The first lines of a file that are not part of its grid.

use miette::Diagnostic;
use thiserror::Error;

use super::dialect::Dialect;
use super::number::{self, StatedSize, integers};
use super::table::{Row, Table, common_width, is_integer, usual_width};
use crate::base::diagnostic::abridged;

/// Whether a file's first line is a header.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Header {
    Yes,
    No,
}

/// The most lines of text that pass for titles and a header.
const MOST_HEADINGS: usize = 8;

#[derive(Debug, Error, Diagnostic)]
enum Skipped {
    #[error("skipped the size line `{line}` of {name}; `--header no` keeps it")]
    #[diagnostic(code(gridspin::file::size_line), severity(Advice))]
    SizeLine { name: String, line: String },

    #[error("skipped the header `{line}` of {name}; `--header no` keeps it")]
    #[diagnostic(code(gridspin::file::header), severity(Advice))]
    Heading { name: String, line: String },

    #[error("skipped {count} header lines of {name}, from `{line}` on; `--header no` keeps them")]
    #[diagnostic(code(gridspin::file::header), severity(Advice))]
    Headings { name: String, line: String, count: usize },
}

/// Removes the titles, header and size line above the grid, with a note on each.
pub fn skip(table: &mut Table<'_>, dialect: Dialect) {
    let name = table.document.shown_name();
    let first_line = |table: &Table<'_>| abridged(table.line_of(table.rows[0]).text.trim());
    if let Some(count) = headings(table, dialect) {
        let (name, line) = (name.clone(), first_line(table));
        table.note(if count == 1 {
            Skipped::Heading { name, line }
        } else {
            Skipped::Headings { name, line, count }
        });
        table.remove_first_rows(count);
    }
    if has_size_line(table, dialect) {
        table.note(Skipped::SizeLine { name, line: first_line(table) });
        table.remove_first_rows(1);
    }
}

fn has_size_line(table: &Table<'_>, dialect: Dialect) -> bool {
    let Some((&first, body)) = table.rows.split_first() else { return false };
    let Some(size) = StatedSize::of(table.line_of(first).text) else { return false };
    // Above a map, `3 3` is two numbers, though it is also three characters.
    let is_spaced_above_map = dialect == Dialect::Characters && size.cols.is_some();
    // Over ragged rows it is still a size line, so that the faulty row gets the blame.
    let width = common_width(body).unwrap_or_else(|| usual_width(body));
    let with_blank_rows = body.len() + table.blank_rows.iter().filter(|blank| blank.is_among(body)).count();
    let matches = size.matches(body.len(), width) || size.matches(with_blank_rows, width);
    !body.is_empty() && matches && (first.filled() != width || is_spaced_above_map)
}

/// How many lines of text stand above a body of integers: perhaps titles, and then a header.
fn headings(table: &Table<'_>, dialect: Dialect) -> Option<usize> {
    if !table.palette.has_text() {
        return None;
    }
    let has_text = |index| !table.values_in(index).all(is_integer);
    let count = (0..table.rows.len().min(MOST_HEADINGS)).rfind(|&index| has_text(index))? + 1;
    let body = &table.rows[count..];
    let has_blank_cells = common_width(body).is_some_and(|width| body.iter().any(|row| row.filled() < width));
    if body.len() < count || has_blank_cells || !table.values_from(count).all(is_integer) {
        return None;
    }
    let width = usual_width(body);
    let is_heading = |(index, &row): (usize, &Row)| {
        // Numbers are no heading, whatever is between them; nor is the `0101` atop a column.
        let line = table.line_of(row).text;
        if integers(line).all(|word| word.is_some()) || number::looks_numeric(line.trim()) {
            return false;
        }
        if index + 1 < count {
            // A spreadsheet pads a title with separators to the width of the sheet.
            return row.filled() != width && !table.values_in(index).next().is_some_and(is_integer);
        }
        // In a map, a row without digits is as much a row as the others.
        !row.spans(width) || (dialect != Dialect::Characters && !table.values_in(index).any(is_integer))
    };
    table.rows[..count].iter().enumerate().all(is_heading).then_some(count)
}
