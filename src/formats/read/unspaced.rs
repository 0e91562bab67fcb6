//! Telling a map of characters from a column of numbers or words.

use miette::Diagnostic;
use thiserror::Error;

use super::dialect::{self, Dialect};
use super::document::{Document, FileLine, is_separator, is_space};
use super::number::{self, StatedSize};
use crate::base::diagnostic::Error;

#[derive(Debug, Error, Diagnostic)]
#[error("{name} can be read as one number on each line or as one cell for each digit")]
#[diagnostic(
    code(gridspin::file::ambiguous),
    help(
        "for one number on each line, use `--grid-format text` or `load \"PATH\" as text`\n\
         for one cell for each digit, use `--grid-format chars` or `load \"PATH\" as chars`"
    )
)]
struct DigitsOrNumbers {
    name: String,
}

/// For lines that no separator divides: the dialect, or `None` for a column that any will read.
pub fn map_or_column(document: Document<'_>, lines: &[FileLine<'_>]) -> Result<Option<Dialect>, Error> {
    let rows = trimmed(lines);
    // Lines with spaces in them above the rest are sizes or titles; so is a first line that is
    // shorter or longer than all the others.
    let spaced = rows.iter().take_while(|row| row.contains(is_space)).count();
    let odd_first = rows.len() > 2 && equal_width(&rows).is_none() && equal_width(&rows[1..]).is_some();
    let (above, body) = rows.split_at(spaced.max(usize::from(odd_first)));

    let reading = if body.is_empty() || equal_width(body) == Some(1) {
        Reading::Column
    } else if body.iter().all(|row| is_digits(row)) {
        reading_of_digits(above, body)
    } else {
        reading_of_text(body)
    };
    match reading {
        Reading::Map => Ok(Some(Dialect::Characters)),
        Reading::Column => Ok(None),
        Reading::Either => {
            let digits = above.len() + body.iter().position(|row| is_digits(row)).unwrap_or(0);
            let excerpt =
                document.excerpt(lines[digits].place(), format!("1 cell or {}?", rows[digits].len()));
            Err(Error::new(DigitsOrNumbers { name: document.shown_name() }).at(excerpt))
        }
    }
}

enum Reading {
    Map,
    Column,
    Either,
}

fn reading_of_digits(above: &[&str], body: &[&str]) -> Reading {
    let are_integers = body.iter().all(|row| number::integer(row).is_some());
    let Some(width) = equal_width(body) else {
        return if !are_integers && mostly_equal_width(body) { Reading::Either } else { Reading::Column };
    };
    let size = above.last().and_then(|line| StatedSize::of(line));
    match size.filter(|size| size.matches(body.len(), width) || size.matches(body.len(), 1)) {
        Some(size) if size.cols.is_some() && size.matches(body.len(), width) => Reading::Map,
        Some(StatedSize { cols: Some(_), .. }) => Reading::Column,
        Some(StatedSize { rows, cols: None }) if rows == width && !are_integers => Reading::Map,
        // `42` alone is a number, and `5` or `total` over `10` over `20` starts a column.
        None if are_integers && (body.len() == 1 || above.last().is_some_and(|line| is_column_top(line))) => {
            Reading::Column
        }
        _ => Reading::Either,
    }
}

/// Anything but several numbers, which would be the sizes of a map.
fn is_column_top(line: &str) -> bool {
    !line.contains(is_space) || number::integers(line).any(|word| word.is_none())
}

fn reading_of_text(body: &[&str]) -> Reading {
    let is_even = equal_width(body).is_some();
    let has_header = body.len() > 1 && body[0].contains(char::is_alphabetic);
    let below_header = &body[usize::from(has_header)..];
    // NumPy's `nan` and `-inf` are shorter than its other numbers.
    let is_number = |row: &&str| {
        number::looks_numeric(row.trim_end_matches([',', ';'])) || (!is_even && row.parse::<f64>().is_ok())
    };
    let is_quoted = |row: &&str| row.len() > 2 && row.starts_with('"') && row.ends_with('"');
    if is_even && below_header.iter().all(|row| is_digits(row)) {
        // `id` over `10` over `20`.
        Reading::Either
    } else if below_header.iter().all(is_number) || below_header.iter().all(is_quoted) {
        Reading::Column
    } else if is_even || mostly_equal_width(body) || is_mostly_symbols(body.iter().copied()) {
        // A map with a faulty row is still a map, so that the row is reported.
        Reading::Map
    } else {
        Reading::Column
    }
}

/// For lines that a separator divides unevenly: a maze with spaces for its corridors, if it is one.
pub fn map_with_gaps(lines: &[FileLine<'_>]) -> Option<Dialect> {
    let sizes =
        lines.iter().take_while(|line| number::integers(line.text).all(|word| word.is_some())).count();
    let lines = &lines[sizes..];
    let (whole, rows) = (lines.iter().map(|line| line.text).collect::<Vec<_>>(), trimmed(lines));
    let is_even = equal_width(&whole).or_else(|| equal_width(&rows)).is_some();
    let has_walls = rows.iter().flat_map(|row| row.split(is_space)).any(|word| dialect::width(word) > 1);
    let has_gaps = rows.iter().any(|row| row.contains("  "));
    // A Sokoban level has rows of any length, but both walls and wide spaces.
    let is_map = if is_even {
        has_walls || has_gaps
    } else {
        has_walls && whole.iter().any(|row| row.trim_end().contains("  "))
    };
    (is_map && is_mostly_symbols(rows.into_iter())).then_some(Dialect::Characters)
}

fn trimmed<'a>(lines: &[FileLine<'a>]) -> Vec<&'a str> {
    lines.iter().map(|line| line.text.trim_matches(is_space)).collect()
}

fn is_digits(row: &str) -> bool {
    row.bytes().all(|byte| byte.is_ascii_digit())
}

fn equal_width(rows: &[&str]) -> Option<usize> {
    let width = dialect::width(rows.first()?);
    rows.iter().all(|row| dialect::width(row) == width).then_some(width)
}

/// Whether two rows in three have the same width, of more than one character.
fn mostly_equal_width(rows: &[&str]) -> bool {
    let mut widths: Vec<usize> = rows.iter().map(|row| dialect::width(row)).collect();
    widths.sort_unstable();
    widths.chunk_by(usize::eq).any(|same| same[0] > 1 && 3 * same.len() >= 2 * rows.len())
}

pub fn has_symbols(row: &str) -> bool {
    row.contains(|character: char| !character.is_alphanumeric() && !is_separator(character))
}

pub fn is_mostly_symbols<'a>(rows: impl Iterator<Item = &'a str>) -> bool {
    let visible = rows.flat_map(str::chars).filter(|&character| !is_separator(character));
    visible.map(|character| if character.is_alphanumeric() { -1 } else { 1 }).sum::<i64>() > 0
}
