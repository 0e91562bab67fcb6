//! From a grid to bytes.

mod integer_run;

use std::io::{self, Write};

use miette::Diagnostic;
use thiserror::Error;

use super::punctuation::Punctuation;
use super::read::{integer, needs_guard};
use crate::base::diagnostic::{Error, abridged, printable};
use crate::base::monitor::Monitor;
use crate::grid::{Cell, Format, Grid, Position, Spacing, Value};

/// The output refused the bytes. A closed pipe is one such cause.
#[derive(Debug, Error, Diagnostic)]
#[error("cannot write the output: {0}")]
#[diagnostic(code(gridspin::file::write_failed), help("check that the place it goes to has room"))]
pub struct WriteFailed(pub io::Error);

impl WriteFailed {
    pub fn error(cause: io::Error) -> Error {
        Error::new(Self(cause))
    }
}

/// Whether `error` only means that whoever reads the output has seen enough.
pub fn is_closed_pipe(error: &Error) -> bool {
    // Windows has three codes for this, and the standard library knows the other two.
    const PIPE_NOT_CONNECTED: i32 = 233;
    error.cause_as().is_some_and(|WriteFailed(cause)| {
        cause.kind() == io::ErrorKind::BrokenPipe
            || (cfg!(windows) && cause.raw_os_error() == Some(PIPE_NOT_CONNECTED))
    })
}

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

/// Where the bytes go.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum WriteTarget {
    /// Perhaps a terminal, which control characters must not reach.
    Screen,
    /// The reader, which needs every character as it is.
    File,
}

/// How CSV and TSV write an empty cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Blanks {
    /// As nothing, which is how people have them.
    Bare,
    /// As `""`, which the reader never drops.
    Quoted,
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
    let is_bare = matches!(format, Some(Format::Csv | Format::Tsv)) && blanks_need_no_quotes(grid);
    let blanks = if is_bare { Blanks::Bare } else { Blanks::Quoted };
    let punctuation = Punctuation::of(format.unwrap_or_else(|| plain_format(grid)));
    write_for(WriteTarget::Screen, grid, &punctuation, blanks, out, monitor)
}

pub(super) fn plain_format(grid: &Grid) -> Format {
    if grid.is_unspaced() { Format::Chars } else { Format::Text }
}

/// Writes the cells as they come, whether or not `punctuation` can keep them apart.
pub(super) fn write_for(
    destination: WriteTarget,
    grid: &Grid,
    punctuation: &Punctuation,
    blanks: Blanks,
    out: &mut dyn Write,
    monitor: &Monitor,
) -> Result<(), Error> {
    let mut send = |piece: &mut Vec<u8>| {
        monitor.check().map_err(Error::new)?;
        out.write_all(piece).map_err(WriteFailed::error)?;
        piece.clear();
        Ok(())
    };
    let format = punctuation.format;
    let is_json = matches!(format, Format::Json | Format::List);
    let quotes_digits =
        format == Format::List && grid.spacing != Spacing::Spaced && grid.values().all(Value::is_character);
    let quoted = &grid.palette.quoted_integers;
    let quotes_integers = quotes_digits || (is_json && !quoted.is_empty());
    let omits_blanks = blanks == Blanks::Bare && matches!(format, Format::Csv | Format::Tsv);
    let mut piece = Vec::from(punctuation.opening.as_bytes());
    for (index, row) in grid.cells.chunks(grid.cols()).enumerate() {
        if index > 0 {
            piece.extend_from_slice(punctuation.between_rows.as_bytes());
        }
        if let Some(label) = punctuation.labels.get(index) {
            piece.extend_from_slice(label.as_bytes());
        }
        let mut rest = row;
        while let Some((&cell, after)) = rest.split_first() {
            if piece.len() >= PIECE_BYTES {
                send(&mut piece)?;
            }
            let taken = match punctuation.after_cell {
                Some(_) if quotes_integers => 0,
                Some(separator) => integer_run::write_run(rest, separator, &mut piece),
                None => write_ascii_run(rest, &mut piece),
            };
            if taken > 0 {
                rest = &rest[taken..];
                continue;
            }
            match grid.palette.value(cell) {
                Value::Integer(number) if quotes_integers && (quotes_digits || quoted.contains(&number)) => {
                    piece.extend(
                        ["\"", itoa::Buffer::new().format(number), "\""].into_iter().flat_map(str::bytes),
                    )
                }
                Value::Text(text) if is_json && grid.palette.is_literal(cell) => {
                    piece.extend_from_slice(text.as_bytes())
                }
                Value::Text("") if omits_blanks => {}
                value => write_value(value, format, destination, &mut piece),
            }
            piece.extend(punctuation.after_cell);
            rest = after;
        }
        // The last cell of a row has nothing after it.
        piece.truncate(piece.len() - usize::from(punctuation.after_cell.is_some()));
        if (destination, format) == (WriteTarget::Screen, Format::Text) {
            // Nor does a printed row end in spaces when its last cells are blank.
            while piece.pop_if(|last| *last == b' ').is_some() {}
        }
    }
    piece.extend_from_slice(punctuation.closing.as_bytes());
    send(&mut piece)
}

/// Whether the reader would find every empty cell between bare separators. It drops empty rows and
/// the empty columns at the right, unless there are other empty cells.
fn blanks_need_no_quotes(grid: &Grid) -> bool {
    let Some(blank) = grid.palette.find(Value::Text("")) else { return true };
    let rows = || {
        grid.cells
            .chunks(grid.cols())
            .filter_map(|row| Some((row, row.iter().rposition(|&cell| cell != blank)?)))
    };
    let last_filled = rows().map(|(_, last)| last).max().unwrap_or(0);
    rows().any(|(row, _)| row[..=last_filled].contains(&blank))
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

/// Spells the visible ASCII characters that `cells` start with, and returns how many that was.
fn write_ascii_run(cells: &[Cell], out: &mut Vec<u8>) -> usize {
    let before = out.len();
    out.extend(cells.iter().take(PIECE_BYTES).map_while(|cell| cell.ascii()));
    out.len() - before
}

/// Spells one cell.
fn write_value(value: Value<'_>, format: Format, destination: WriteTarget, out: &mut Vec<u8>) {
    match (value, format) {
        (Value::Integer(number), _) => out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes()),
        (Value::Text(text), Format::Text)
            if destination == WriteTarget::File && needs_quotes_between_spaces(text) =>
        {
            out.extend(["\"", text, "\""].into_iter().flat_map(str::bytes))
        }
        (Value::Text(text), Format::Text | Format::Chars) => write_bare(text, destination, out),
        (Value::Text(text), Format::Csv | Format::Tsv) => write_field(text, destination, out),
        (Value::Text(text), Format::Json | Format::List) => write_string(text, out),
    }
}

fn needs_quotes_between_spaces(text: &str) -> bool {
    text.is_empty() || text.contains(char::is_whitespace)
}

fn write_bare(text: &str, destination: WriteTarget, out: &mut Vec<u8>) {
    match destination {
        WriteTarget::Screen => out.extend_from_slice(printable(text).as_bytes()),
        WriteTarget::File => out.extend_from_slice(text.as_bytes()),
    }
}

/// Quotes go around whatever the reader would trim, drop, or take for any separator it knows.
fn write_field(text: &str, destination: WriteTarget, out: &mut Vec<u8>) {
    let is_special = |character: char| character.is_whitespace() || ",;|\"[{\u{feff}".contains(character);
    let quote = (text.is_empty() || text.contains(is_special)).then_some(b'"');
    out.extend(quote);
    if needs_guard(text) {
        out.push(b'\'');
    }
    for character in text.chars() {
        match character {
            '"' => out.extend_from_slice(b"\"\""),
            // These cannot drive a terminal, and whatever reads a pipe wants them as they are.
            '\n' | '\t' => out.push(character as u8),
            _ => write_bare(character.encode_utf8(&mut [0; 4]), destination, out),
        }
    }
    out.extend(quote);
}

/// The reader takes a quoted number for a number, unless it has an escape in it. So the text `12`
/// is written `"\u00312"`, which every other reader of JSON takes for the same string as `"12"`.
fn write_string(text: &str, out: &mut Vec<u8>) {
    let passes_for_number = integer(text).is_some();
    out.push(b'"');
    for (at, character) in text.char_indices() {
        let spelled = &text[at..at + character.len_utf8()];
        match character {
            '"' | '\\' => out.extend_from_slice(&[b'\\', character as u8]),
            '\n' => out.extend_from_slice(b"\\n"),
            '\t' => out.extend_from_slice(b"\\t"),
            _ if (at == 0 && passes_for_number) || printable(spelled) != spelled => {
                for unit in character.encode_utf16(&mut [0; 2]) {
                    out.extend_from_slice(format!("\\u{unit:04x}").as_bytes());
                }
            }
            _ => out.extend_from_slice(spelled.as_bytes()),
        }
    }
    out.push(b'"');
}
