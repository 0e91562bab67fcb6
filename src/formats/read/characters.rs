//! One cell for each character, as a reader counts them.

use unicode_segmentation::UnicodeSegmentation;

use super::size_line::StatedSize;
use super::source::{Source, is_space};
use super::table::Table;
use crate::base::diagnostic::Error;
use crate::grid::Value;

pub fn split(source: Source<'_>) -> Result<Table<'_>, Error> {
    let mut table = Table::new(source, " ");
    let mut blank_width = None;
    for line in source.lines() {
        if line.is_blank()
            && Some(line.text.len()) != *blank_width.get_or_insert_with(|| width_of_blank_rows(source))
        {
            source.check_stop()?;
            continue;
        }
        let content = line.text.trim_end_matches(is_space);
        for character in content.graphemes(true) {
            table.push(Value::of_character(character))?;
        }
        for _ in line.text[content.len()..].chars() {
            table.push_blank()?;
        }
        table.end_row(line.start)?;
    }
    Ok(table)
}

pub fn width(line: &str) -> usize {
    line.graphemes(true).count()
}

/// A line of spaces is a row if it is as wide as the map, and other rows have spaces for cells too.
/// Any other is a blank line.
fn width_of_blank_rows(source: Source<'_>) -> Option<usize> {
    let lines = || source.lines().filter(|line| !line.is_blank()).map(|line| line.text);
    let last = lines().last()?;
    let filled = |row: &str| width(row.trim_end_matches(is_space));
    let (sizes, last_filled) = (usize::from(lines().next().and_then(StatedSize::of).is_some()), filled(last));
    let has_spaces =
        |row: &str| row.trim_end_matches(is_space).contains(is_space) || filled(row) != last_filled;
    lines().skip(sizes).any(has_spaces).then(|| width(last))
}
