//! Cells between runs of white space.

use super::number;
use super::source::{Source, is_space};
use super::table::Table;
use crate::base::diagnostic::Error;

pub fn split(source: Source<'_>) -> Result<Table<'_>, Error> {
    let mut table = Table::new(source, "");
    for line in source.lines() {
        let mut rest = line.text.trim_matches(is_space);
        let mut separator = b' ';
        while !rest.is_empty() {
            rest = table.push_integers(rest, separator)?.trim_start_matches(is_space);
            let (word, after) = quoted_word(rest).unwrap_or_else(|| bare_word(rest));
            table.push(if after.is_empty() { number::last_value(word) } else { number::value(word) })?;
            separator = if after.starts_with('\t') { b'\t' } else { b' ' };
            rest = after.trim_start_matches(is_space);
        }
        table.end_row_unless_blank(line.start)?;
    }
    Ok(table)
}

fn bare_word(text: &str) -> (&str, &str) {
    text.split_at(text.find(is_space).unwrap_or(text.len()))
}

/// What is inside `"New York"`, and the text after it. A quote that stands alone is a plain cell.
fn quoted_word(text: &str) -> Option<(&str, &str)> {
    let (inside, after) = text.strip_prefix('"')?.split_once('"')?;
    let stands_apart = after.chars().next().is_none_or(is_space);
    (stands_apart && !inside.starts_with(is_space)).then_some((inside, after))
}
