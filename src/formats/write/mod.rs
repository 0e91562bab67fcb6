//! From a grid to bytes.

mod digits;
mod spelling;

use std::io::{self, Write};

use miette::Diagnostic;
use thiserror::Error;

use crate::base::diagnostic::{Error, abridged};
use crate::base::monitor::Monitor;
use crate::grid::{Format, Grid, Position};

/// The output refused the bytes. A closed pipe is one such cause.
#[derive(Debug, Error, Diagnostic)]
#[error("cannot write the output: {0}")]
#[diagnostic(code(gridspin::file::write_failed), help("check that the place it goes to has room"))]
pub struct WriteFailed(pub io::Error);

#[derive(Debug, Error, Diagnostic)]
#[error("the cell at {position} is `{cell}`, not a single character")]
#[diagnostic(
    code(gridspin::file::not_characters),
    help("`chars` writes nothing between cells; use `text`, `csv`, `tsv` or `json`")
)]
struct NotCharacters {
    position: Position,
    cell: String,
}

/// Who reads the bytes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Audience {
    /// Perhaps a terminal, which control characters must not reach.
    Screen,
    /// The reader, which needs every character as it is.
    File,
}

/// Bytes go out in pieces of about this size, which a pipe holds and the cache keeps.
const PIECE_BYTES: usize = 64 << 10;

/// Prints `grid` in `format`, or else in the language's plain form. `out` needs no buffer of its
/// own, and is not flushed.
pub fn write(
    grid: &Grid,
    format: Option<Format>,
    out: &mut dyn Write,
    monitor: &Monitor,
) -> Result<(), Error> {
    if format == Some(Format::Chars) {
        require_characters(grid, monitor)?;
    }
    write_for(Audience::Screen, grid, format.unwrap_or_else(|| plain_format(grid)), out, monitor)
}

pub(super) fn plain_format(grid: &Grid) -> Format {
    if grid.is_unspaced() { Format::Chars } else { Format::Text }
}

/// Writes the cells as they come, whether or not `format` can keep them apart.
pub(super) fn write_for(
    audience: Audience,
    grid: &Grid,
    format: Format,
    out: &mut dyn Write,
    monitor: &Monitor,
) -> Result<(), Error> {
    let mut send = |piece: &mut Vec<u8>| {
        monitor.check().map_err(Error::new)?;
        out.write_all(piece).map_err(|cause| Error::new(WriteFailed(cause)))?;
        piece.clear();
        Ok(())
    };
    let punctuation = Punctuation::of(format);
    let mut piece = Vec::from(punctuation.opening);
    for (index, row) in grid.cells.chunks(grid.cols()).enumerate() {
        if index > 0 {
            piece.extend_from_slice(punctuation.between_rows.as_bytes());
        }
        let mut rest = row;
        while let Some((&cell, after)) = rest.split_first() {
            if piece.len() >= PIECE_BYTES {
                send(&mut piece)?;
            }
            let taken =
                punctuation.after_cell.map_or(0, |separator| digits::write_run(rest, separator, &mut piece));
            if taken > 0 {
                rest = &rest[taken..];
                continue;
            }
            spelling::write_value(grid.palette.value(cell), format, audience, &mut piece);
            piece.extend(punctuation.after_cell);
            rest = after;
        }
        // The last cell of a row has nothing after it.
        piece.truncate(piece.len() - usize::from(punctuation.after_cell.is_some()));
        if (audience, format) == (Audience::Screen, Format::Text) {
            // Nor does a printed row end in spaces when its last cells are blank.
            while piece.pop_if(|last| *last == b' ').is_some() {}
        }
    }
    piece.extend_from_slice(punctuation.closing.as_bytes());
    send(&mut piece)
}

pub(super) fn require_characters(grid: &Grid, monitor: &Monitor) -> Result<(), Error> {
    for (index, value) in grid.values().enumerate() {
        monitor.check().map_err(Error::new)?;
        if !value.is_character() {
            let (position, cell) = (grid.shape.position_of(index), abridged(&value.to_string()));
            return Err(Error::new(NotCharacters { position, cell }));
        }
    }
    Ok(())
}

/// What a format writes around its cells.
struct Punctuation {
    opening: &'static str,
    after_cell: Option<u8>,
    between_rows: &'static str,
    closing: &'static str,
}

impl Punctuation {
    fn of(format: Format) -> Self {
        let lines = |after_cell| Self { opening: "", after_cell, between_rows: "\n", closing: "\n" };
        match format {
            Format::Text => lines(Some(b' ')),
            Format::Chars => lines(None),
            Format::Csv => lines(Some(b',')),
            Format::Tsv => lines(Some(b'\t')),
            Format::Json => {
                Self { opening: "[[", after_cell: Some(b','), between_rows: "],\n [", closing: "]]\n" }
            }
        }
    }
}
