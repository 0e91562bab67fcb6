//! The first lines of a file that are not part of its grid.

use miette::Diagnostic;
use thiserror::Error;

use super::dialect::Dialect;
use super::document::is_separator;
use super::number::StatedSize;
use super::spelling::is_whole;
use super::table::{Row, Table, common_width, usual_width, widest, written_width};
use crate::base::diagnostic::abridged;
use crate::grid::Value;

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
        remove(table, count);
    }
    if has_size_line(table, dialect) {
        table.note(Skipped::SizeLine { name, line: first_line(table) });
        table.remove_first_rows(1);
    }
}

/// Removes the first `count` rows, the last of which may name the columns.
pub fn remove(table: &mut Table<'_>, count: usize) {
    table.remove_first_rows(count);
    // A title may have commas in it, so it names no more columns than the rows have separators for.
    let named = table.skipped_rows.last().map_or(0, |header| header.filled());
    if named <= written_width(&table.rows) {
        table.named_columns = named;
    }
}

fn has_size_line(table: &Table<'_>, dialect: Dialect) -> bool {
    let Some((&first, body)) = table.rows.split_first().filter(|(_, body)| !body.is_empty()) else {
        return false;
    };
    let Some(size) = StatedSize::of(table.line_of(first).text) else { return false };
    let is_map = dialect == Dialect::Characters;
    // Over ragged rows it is still a size line, so that the faulty row gets the blame.
    let width = common_width(body).unwrap_or_else(|| usual_width(body));
    let widths = [width, if is_map { widest(body) } else { width.max(written_width(body)) }];
    let blank_rows = || table.blank_rows.iter().filter(|blank| blank.start() > first.start());
    let heights = [0, blank_rows().filter(|blank| blank.is_among(body)).count(), blank_rows().count()];
    let matches =
        heights.iter().any(|blanks| widths.iter().any(|&width| size.matches(body.len() + blanks, width)));
    if is_map {
        // `3 3` is two numbers, though it is also three characters.
        return matches && (size.cols.is_some() || first.filled() != width);
    }
    // `2,,` and `2,,3` are rows with gaps, and so is `2,3,` if other rows have some.
    let is_like_a_row =
        || size.cols.is_none() || first.filled() > 2 || first.filled() > width || table.has_gaps(1, width);
    matches && first.filled() != width && !(common_width(&table.rows).is_some() && is_like_a_row())
}

/// How many lines of words stand above a body of whole numbers: perhaps titles, and then a header.
fn headings(table: &Table<'_>, dialect: Dialect) -> Option<usize> {
    if !table.palette.has_text() {
        return None;
    }
    let is_whole = |value| is_whole(table, value);
    let has_text = |index| !table.values_in(index).all(is_whole);
    let count = (0..table.rows.len().min(MOST_HEADINGS)).rfind(|&index| has_text(index))? + 1;
    let body = &table.rows[count..];
    let has_blank_cells = common_width(body).is_some_and(|width| body.iter().any(|row| row.filled() < width));
    if body.len() < count || has_blank_cells || !table.values_from(count).all(is_whole) {
        return None;
    }
    let (width, written) = (usual_width(body), written_width(body));
    let is_heading = |(index, &row): (usize, &Row)| {
        let line = table.line_of(row).text;
        let could_be_row = row.spans(width) || (width..=written).contains(&row.filled());
        let has_words = line.split(is_separator).any(is_word);
        if !line.contains(char::is_alphanumeric) {
            // The `=====` under a title.
            index > 0 && !could_be_row
        } else if index + 1 < count {
            // A spreadsheet pads a title with separators to the width of the sheet.
            has_words && row.filled() != width && !table.values_in(index).next().is_some_and(is_whole)
        } else if could_be_row {
            // In a map, a row of letters is as much a row as the others.
            dialect != Dialect::Characters && is_line_of_words(table.values_in(index))
        } else {
            has_words
        }
    };
    table.rows[..count].iter().enumerate().all(is_heading).then_some(count)
}

/// A first cell of `#` starts a remark or heads a column of numbers.
fn is_line_of_words<'a>(cells: impl Iterator<Item = Value<'a>>) -> bool {
    let mut filled = cells
        .enumerate()
        .filter(|&cell| !matches!(cell, (_, Value::Text("")) | (0, Value::Text("#"))))
        .peekable();
    filled.peek().is_some() && filled.all(|(_, cell)| matches!(cell, Value::Text(text) if is_word(text)))
}

/// Whether `text` names something: a letter comes before any digit, and it stands for no value.
fn is_word(text: &str) -> bool {
    const VALUES: [&str; 9] = ["na", "n/a", "nan", "inf", "infinity", "null", "none", "true", "false"];
    let name = text.trim_matches(|character: char| !character.is_alphanumeric());
    let is_spreadsheet_error = text.starts_with('#') && text.ends_with(['!', '?']);
    name.starts_with(char::is_alphabetic)
        && !is_spreadsheet_error
        && !VALUES.iter().any(|value| name.eq_ignore_ascii_case(value))
}
