//! A LaTeX matrix: cells between `&`, and rows between `\\`.

use miette::Diagnostic;
use thiserror::Error;

use super::document::{Document, is_space};
use super::number;
use super::table::Table;
use crate::base::diagnostic::Error;

const BEGIN: &str = "\\begin{";
/// How far into a text a matrix is looked for.
const SEARCHED_BYTES: usize = 64 << 10;
const RULES: [&str; 4] = ["\\hline", "\\toprule", "\\midrule", "\\bottomrule"];
const DOTS: [&str; 5] = ["\\cdots", "\\vdots", "\\ddots", "\\ldots", "\\dots"];

#[derive(Debug, Error, Diagnostic)]
enum LatexError {
    #[error("{name} holds only part of a grid: dots stand for some cells")]
    #[diagnostic(code(gridspin::file::cut_short), help("write every cell of the matrix"))]
    CutShort { name: String },

    #[error("read only the first of the matrices in {name}; put another in a file of its own")]
    #[diagnostic(code(gridspin::file::second_list), severity(Advice))]
    SecondMatrix { name: String },
}

pub fn is_recognised(text: &str) -> bool {
    // A matrix in quotes is one cell of a table.
    body(text, 0).is_some_and(|(start, _)| text[..start].matches('"').count().is_multiple_of(2))
}

/// Where the cells of the first matrix from `from` on start, and their text.
fn body(text: &str, from: usize) -> Option<(usize, &str)> {
    let searched = &text[from..text.floor_char_boundary(from + SEARCHED_BYTES)];
    let (name, mut rest) = searched.match_indices(BEGIN).find_map(|(at, _)| {
        let rest = &text[from + at + BEGIN.len()..];
        let name = &rest[..rest.find(|character: char| !character.is_alphabetic())?];
        let rest = rest[name.len()..].trim_start_matches('*').strip_prefix('}')?;
        (name.to_lowercase().ends_with("matrix") || matches!(name, "array" | "tabular"))
            .then_some((name, rest))
    })?;
    rest = after_option(rest);
    if matches!(name, "array" | "tabular") {
        // The columns' alignment, which may have braces of its own.
        let mut depth = 0;
        let end = rest.find(|character| {
            depth += i32::from(character == '{') - i32::from(character == '}');
            character == '}' && depth <= 0
        })?;
        rest = &rest[end + 1..];
    }
    Some((text.len() - rest.len(), &rest[..rest.find(&format!("\\end{{{name}"))?]))
}

/// `text` without the `[r]` or `[2pt]` that it may start with.
fn after_option(text: &str) -> &str {
    let inside = text.strip_prefix('[').map(|rest| {
        rest.trim_start_matches(|character: char| {
            character.is_ascii_alphanumeric() || ".-|".contains(character)
        })
    });
    inside.and_then(|rest| rest.strip_prefix(']')).unwrap_or(text)
}

pub fn split(document: Document<'_>) -> Result<Table<'_>, Error> {
    let mut table = Table::new(document, "");
    let (mut at, body) = body(document.text, 0).unwrap_or_default();
    table.end = at + body.len();
    for written in body.split("\\\\") {
        let mut row = after_option(written).trim_start_matches(is_space);
        while let Some(after) = RULES.iter().find_map(|rule| row.strip_prefix(rule)) {
            row = after.trim_start_matches(is_space);
        }
        let start = at + written.len() - row.len();
        for cell in row.split('&').map(|cell| cell.trim_matches(|edge| is_space(edge) || edge == '$')) {
            if DOTS.contains(&cell) {
                let error = Error::new(LatexError::CutShort { name: document.shown_name() });
                return Err(
                    error.at(document.excerpt(document.line_from(start).place(), "cells are missing here"))
                );
            }
            if cell.is_empty() { table.push_blank()? } else { table.push(number::value(cell))? }
        }
        table.end_row_unless_blank(start)?;
        at += written.len() + 2;
    }
    if self::body(document.text, table.end).is_some() {
        table.note(LatexError::SecondMatrix { name: document.shown_name() });
    }
    Ok(table)
}
