//! One cell for each character, as a reader counts them.

use unicode_segmentation::UnicodeSegmentation;

use super::source::{Source, is_space};
use super::table::Table;
use crate::diagnostic::Error;
use crate::grid::Value;

pub fn split(source: Source<'_>) -> Result<Table<'_>, Error> {
    let mut table = Table::new(source, " ");
    let mut last_width = None;
    for line in source.lines() {
        // A line of spaces is a row of the map if it is as wide as the map, and else a blank line.
        if line.is_blank() && line.text.len() != *last_width.get_or_insert_with(|| width_of_last_row(source))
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

fn width_of_last_row(source: Source<'_>) -> usize {
    source.text.rsplit(['\n', '\r']).find(|line| !line.chars().all(is_space)).map_or(0, width)
}
