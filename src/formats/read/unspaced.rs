//! Telling a map of characters from a column of numbers or words.

use miette::Diagnostic;
use thiserror::Error;

use super::header::{self, StatedSize};
use super::layout::Layout;
use super::source::{Line, Source, is_space};
use super::trial::is_separator;
use super::{characters, number};
use crate::diagnostic::Error;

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

/// For lines that no separator divides: the layout, or `None` for a column that any will read.
pub fn map_or_column(source: Source<'_>, lines: &[Line<'_>]) -> Result<Option<Layout>, Error> {
    let Some((first, below)) = lines.split_first() else { return Ok(None) };
    let rows = trimmed(lines);
    // Lines with spaces in them above the rest are sizes or titles; so is a first line that is
    // shorter or longer than all the others.
    let above = rows.iter().take_while(|row| row.contains(is_space)).count();
    let odd_first = rows.len() > 2 && equal_width(&rows).is_none() && equal_width(&rows[1..]).is_some();
    let body = &rows[above.max(usize::from(odd_first))..];
    let width = equal_width(body);
    if body.is_empty() || width == Some(1) {
        return Ok(None);
    }

    if body.iter().all(|row| is_digits(row)) {
        let stated =
            StatedSize::of(first.text).filter(|size| body.len() < rows.len() && size.rows == below.len());
        let are_integers = body.iter().all(|row| number::integer(row).is_some());
        let is_ambiguous = match (stated, width) {
            (Some(size), Some(width)) if size.cols.unwrap_or(size.rows) == width => {
                return Ok(Some(Layout::Characters));
            }
            (Some(StatedSize { cols: Some(1), .. }), _) => false,
            // `5` over `10` over `20` is a column, and so is `total` over them.
            (_, Some(_)) if body.len() < rows.len() && stated.is_none() => !are_integers,
            (_, Some(_)) => body.len() > 1 || !are_integers,
            (_, None) => !are_integers && mostly_equal_width(body),
        };
        return if is_ambiguous { Err(ambiguous(source, lines[rows.len() - body.len()])) } else { Ok(None) };
    }
    let is_number = |row: &&str| number::looks_numeric(row.trim_end_matches([',', ';']).trim_matches('"'));
    let is_heading = |row: &&str| row.chars().any(char::is_alphabetic);
    let numbers = if body.len() > 1 && is_heading(&body[0]) { &body[1..] } else { body };
    if numbers.iter().all(is_number) {
        // `id` over `10` over `20` is a column with a header as much as it is a map.
        let could_be_map = width.is_some() && numbers.iter().all(|row| is_digits(row));
        return if could_be_map { Err(ambiguous(source, lines[lines.len() - 1])) } else { Ok(None) };
    }
    // A map with a faulty row is still a map, so that the row is reported.
    let is_map = width.is_some() || mostly_equal_width(body) || is_mostly_symbols(body);
    Ok(is_map.then_some(Layout::Characters))
}

/// For lines that a separator divides unevenly: a maze with spaces for its corridors, if it is one.
pub fn map_with_gaps(lines: &[Line<'_>]) -> Option<Layout> {
    let sizes =
        lines.iter().take_while(|line| header::integers(line.text).all(|word| word.is_some())).count();
    let lines = &lines[sizes..];
    let (whole, rows) = (lines.iter().map(|line| line.text).collect::<Vec<_>>(), trimmed(lines));
    let is_even = equal_width(&whole).or_else(|| equal_width(&rows)).is_some();
    let has_walls = rows.iter().flat_map(|row| row.split(is_space)).any(|word| characters::width(word) > 1);
    let has_gaps = rows.iter().any(|row| row.contains("  "));
    (is_even && (has_walls || has_gaps) && is_mostly_symbols(&rows)).then_some(Layout::Characters)
}

fn ambiguous(source: Source<'_>, line: Line<'_>) -> Error {
    let label = format!("1 cell or {}?", characters::width(line.text.trim_matches(is_space)));
    Error::new(DigitsOrNumbers { name: source.shown_name() }).at(source.excerpt(line.place(), label))
}

fn trimmed<'a>(lines: &[Line<'a>]) -> Vec<&'a str> {
    lines.iter().map(|line| line.text.trim_matches(is_space)).collect()
}

fn is_digits(row: &str) -> bool {
    row.bytes().all(|byte| byte.is_ascii_digit())
}

fn equal_width(rows: &[&str]) -> Option<usize> {
    let width = characters::width(rows.first()?);
    rows.iter().all(|row| characters::width(row) == width).then_some(width)
}

/// Whether two rows in three have the same width, of more than one character.
fn mostly_equal_width(rows: &[&str]) -> bool {
    let mut widths: Vec<usize> = rows.iter().map(|row| characters::width(row)).collect();
    widths.sort_unstable();
    widths.chunk_by(usize::eq).any(|same| same[0] > 1 && 3 * same.len() >= 2 * rows.len())
}

fn is_mostly_symbols(rows: &[&str]) -> bool {
    let visible = || rows.iter().flat_map(|row| row.chars()).filter(|&character| !is_separator(character));
    2 * visible().filter(|character| !character.is_alphanumeric()).count() > visible().count()
}
