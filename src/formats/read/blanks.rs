//! Which blanks are cells. Those between cells always are. The others may be only what a spreadsheet
//! or an editor left behind, so they stay if something speaks for them, and go with a note.

use miette::Diagnostic;
use thiserror::Error;

use super::dialect::Dialect;
use super::document::is_space;
use super::labels::Labels;
use super::table::{Row, Table, widest, written_width};
use crate::base::diagnostic::{Error, counted};

#[derive(Debug, Error, Diagnostic)]
enum BlankNote {
    #[error("dropped {} of empty cells from {name}; one with `\"\"` in a cell stays", counted(count, "row"))]
    #[diagnostic(code(gridspin::file::blank_rows), severity(Advice))]
    Rows { name: String, count: usize },

    #[error(
        "dropped {} of empty cells at the right of {name}; one with `\"\"` in a cell stays",
        counted(count, "column")
    )]
    #[diagnostic(code(gridspin::file::blank_columns), severity(Advice))]
    Columns { name: String, count: usize },

    #[error("dropped the spaces that end every line of {name}, since the map has no others")]
    #[diagnostic(code(gridspin::file::blank_columns), severity(Advice))]
    Spaces { name: String },

    #[error(
        "dropped {} from the one column of {name}; a line with `\"\"` is an empty cell",
        counted(count, "blank line")
    )]
    #[diagnostic(code(gridspin::file::blank_rows), severity(Advice))]
    Lines { name: String, count: usize },

    #[error("padded {} of {name} with spaces, to {width} characters", counted(count, "short row"))]
    #[diagnostic(code(gridspin::file::short_rows), severity(Advice))]
    ShortRows { name: String, count: usize, width: usize },
}

/// Puts back the blank rows that are part of the grid, and returns its width, labels included.
pub fn settle(table: &mut Table<'_>, dialect: Dialect, labels: Labels) -> Result<usize, Error> {
    let (filled, written) = (widest(&table.rows), written_width(&table.rows));
    // Looking for gaps costs a pass over the cells.
    let has_edge = written > filled || !table.blank_rows.is_empty();
    let has_gaps = table.named_columns > filled || (has_edge && table.has_gaps(0, filled));
    let width = match table.named_columns {
        named if named >= filled => named,
        _ if has_gaps => filled.max(written),
        _ => filled,
    };

    let name = || table.document.shown_name();
    let short_rows = || table.rows.iter().filter(|row| row.written() < width).count();
    let note = match dialect {
        Dialect::Characters if written < width => {
            Some(BlankNote::ShortRows { name: name(), count: short_rows(), width })
        }
        _ if written <= width => None,
        Dialect::Characters => Some(BlankNote::Spaces { name: name() }),
        _ => Some(BlankNote::Columns { name: name(), count: written - width }),
    };
    table.notes.extend(note.map(Error::new));

    // Where rows have labels, one without a label is no part of the edge.
    let is_kept = |row: &Row| {
        has_gaps && row.written() >= filled && (labels == Labels::No || row.is_among(&table.rows))
    };
    let (kept, dropped): (Vec<Row>, Vec<Row>) = table.blank_rows.iter().copied().partition(is_kept);
    let is_below_heading = |row: &Row| !table.skipped_rows.is_empty() && row.start() < table.rows[0].start();
    let count = dropped.iter().filter(|row| !is_below_heading(row)).count();
    if count > 0 {
        table.note(BlankNote::Rows { name: table.document.shown_name(), count });
    }
    table.restore_rows(kept)?;
    if width == 1 && dialect.has_lines() {
        settle_blank_lines(table, dialect)?;
    }
    Ok(width)
}

/// A spreadsheet writes the empty cell of a single column as a blank line.
fn settle_blank_lines(table: &mut Table<'_>, dialect: Dialect) -> Result<(), Error> {
    let text = table.document.text;
    let above = |row: &Row| blank_lines_before(text, row.start());
    let (first, others) = (&table.rows[0], &table.rows[1..]);
    let between: usize = others.iter().map(above).sum();
    let is_spreadsheet = matches!(dialect, Dialect::Delimited(_));
    let mut dropped = if is_spreadsheet { above(first) } else { 0 };
    let is_double_spaced = others.len() > 1 && others.iter().all(|row| above(row) == 1);
    if !is_spreadsheet || is_double_spaced {
        dropped += between;
    } else if between > 0 {
        table.make_room(between)?;
        let blanks = |row: &Row| std::iter::repeat_n(Row::blank_line(row.start() - 1), above(row));
        table.restore_rows(table.rows[1..].iter().flat_map(blanks).collect())?;
    }
    if dropped > 0 {
        table.note(BlankNote::Lines { name: table.document.shown_name(), count: dropped });
    }
    Ok(())
}

fn blank_lines_before(text: &str, start: usize) -> usize {
    let end = text[..start].trim_end_matches(is_space).len();
    let gap = &text[end..start];
    let line_ends = gap.matches(if gap.contains('\n') { '\n' } else { '\r' }).count();
    line_ends.saturating_sub(usize::from(end > 0))
}
