//! The ways to cut a text into cells. A format that users name may stand for more than one.

use unicode_segmentation::UnicodeSegmentation;

use super::delimited::{self, Separator};
use super::document::{Document, is_space};
use super::number::{self, StatedSize};
use super::table::Table;
use super::{latex, lists};
use crate::base::diagnostic::Error;
use crate::grid::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// Cells between runs of white space.
    Words,
    /// One cell for each character.
    Characters,
    /// Fields between single separators, quoted as in CSV.
    Delimited(Separator),
    /// Lists in brackets.
    Lists,
    /// A matrix in LaTeX.
    Latex,
}

impl Dialect {
    pub fn split(self, document: Document<'_>) -> Result<Table<'_>, Error> {
        match self {
            Self::Words => split_words(document),
            Self::Characters => split_characters(document),
            Self::Delimited(separator) => delimited::split(document, separator),
            Self::Lists => lists::split(document),
            Self::Latex => latex::split(document),
        }
    }

    /// Whether rows are lines, so that the first may be a title, a header or a size.
    pub fn has_lines(self) -> bool {
        !matches!(self, Self::Lists | Self::Latex)
    }

    /// How a message describes this reading.
    pub fn description(self) -> &'static str {
        match self {
            Self::Words => "cells between spaces",
            Self::Characters => "one cell for each character",
            Self::Delimited(Separator::Comma) => "cells between commas",
            Self::Delimited(Separator::Semicolon) => "cells between semicolons",
            Self::Delimited(Separator::Tab) => "cells between tabs",
            Self::Delimited(Separator::Bar) => "cells between bars",
            Self::Lists => "nested lists",
            Self::Latex => "a LaTeX matrix",
        }
    }
}

fn split_words(document: Document<'_>) -> Result<Table<'_>, Error> {
    let mut table = Table::new(document, "");
    for line in document.lines() {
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

/// The start of `line` up to the end of its first cell, as it is written.
pub fn first_word(line: &str) -> &str {
    let rest = line.trim_start_matches(is_space);
    let (_, after) = quoted_word(rest).unwrap_or_else(|| bare_word(rest));
    &line[..line.len() - after.len()]
}

pub fn first_character(line: &str) -> &str {
    line.graphemes(true).next().unwrap_or_default()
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

fn split_characters(document: Document<'_>) -> Result<Table<'_>, Error> {
    let mut table = Table::new(document, " ");
    let mut blank_width = None;
    for line in document.lines() {
        if line.is_blank()
            && Some(line.text.len()) != *blank_width.get_or_insert_with(|| width_of_blank_rows(document))
        {
            document.check_stop()?;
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

/// How many characters a reader counts in `line`.
pub fn width(line: &str) -> usize {
    line.graphemes(true).count()
}

/// A line of spaces is a row if it is as wide as the map, and other rows have spaces for cells too.
/// Any other is a blank line.
fn width_of_blank_rows(document: Document<'_>) -> Option<usize> {
    let lines = || document.lines().filter(|line| !line.is_blank()).map(|line| line.text);
    let last = lines().last()?;
    let filled = |row: &str| width(row.trim_end_matches(is_space));
    let (sizes, last_filled) = (usize::from(lines().next().and_then(StatedSize::of).is_some()), filled(last));
    let has_spaces =
        |row: &str| row.trim_end_matches(is_space).contains(is_space) || filled(row) != last_filled;
    lines().skip(sizes).any(has_spaces).then(|| width(last))
}
