//! The contents of a saved file, which must load back as the same grid.
//!
//! No list of awkward grids is kept here. The file is made in memory and handed to the reader, so
//! the promise holds whatever the reader's rules are.

use std::io::{self, Write};
use std::path::Path;

use miette::Diagnostic;
use thiserror::Error;

use super::read::{FormatHint, MAX_FILE_BYTES, ReadOptions, read_hinted};
use super::write::{Destination, WriteFailed, plain_format, require_characters, write_for};
use crate::base::diagnostic::{Error, abridged, printable};
use crate::base::memory::attempt;
use crate::base::monitor::Monitor;
use crate::grid::{Format, Grid, Value};

#[derive(Debug, Error, Diagnostic)]
enum SaveError {
    #[error("as {format}, {name} would not load back the same: {loss}")]
    #[diagnostic(code(gridspin::file::lossy), help("{advice}"))]
    Lossy { name: String, format: Format, loss: String, advice: String },

    #[error("the file would be too large to load again")]
    #[diagnostic(
        code(gridspin::file::too_large),
        help("a grid file holds at most 2 GiB, and must fit in memory")
    )]
    TooLarge,
}

/// A grid that is known to load back the same from the bytes that this writes.
pub struct Saveable<'a> {
    grid: &'a Grid,
    format: Format,
    /// The bytes, if they had to be made in order to know.
    rehearsed: Option<Vec<u8>>,
}

impl<'a> Saveable<'a> {
    /// For a file called `path`, in `format` or else as the extension says. It refuses unless
    /// loading `path` with the same `format` would give the same cells.
    pub fn check(
        grid: &'a Grid,
        path: &Path,
        format: Option<Format>,
        monitor: &Monitor,
    ) -> Result<Self, Error> {
        let hint = FormatHint::new(format, path);
        let format = hint.format().unwrap_or_else(|| plain_format(grid));
        if format == Format::Chars {
            require_characters(grid, monitor)?;
        }
        if is_safe_without_rehearsal(grid, format) {
            return Ok(Self { grid, format, rehearsed: None });
        }
        match rehearse(grid, format, hint, monitor)? {
            Rehearsal::Same(bytes) => Ok(Self { grid, format, rehearsed: Some(bytes) }),
            Rehearsal::Different { loss } => {
                let name = printable(&path.to_string_lossy()).into_owned();
                let advice = advice(grid, format, monitor)?;
                Err(Error::new(SaveError::Lossy { name, format, loss, advice }))
            }
        }
    }

    pub fn write(&self, out: &mut dyn Write, monitor: &Monitor) -> Result<(), Error> {
        match &self.rehearsed {
            Some(bytes) => out.write_all(bytes).map_err(WriteFailed::error),
            None => write_for(Destination::File, self.grid, self.format, out, monitor),
        }
    }
}

/// Rows of two or more separated integers have one reading, and none of them passes for a header.
fn is_safe_without_rehearsal(grid: &Grid, format: Format) -> bool {
    format != Format::Chars && grid.cols() > 1 && !grid.palette.has_text()
}

enum Rehearsal {
    Same(Vec<u8>),
    Different { loss: String },
}

fn rehearse(grid: &Grid, format: Format, hint: FormatHint, monitor: &Monitor) -> Result<Rehearsal, Error> {
    let mut draft = MemoryFile(Vec::new());
    write_for(Destination::File, grid, format, &mut draft, monitor).map_err(|error| {
        match error.cause_as() {
            Some(WriteFailed(_)) => Error::new(SaveError::TooLarge),
            None => error,
        }
    })?;
    // The reader uses up its bytes, and these are still needed.
    let mut copy = MemoryFile(Vec::new());
    copy.write_all(&draft.0).map_err(|_| Error::new(SaveError::TooLarge))?;
    let loaded = read_hinted("the file", copy.0, hint, ReadOptions::default(), monitor);
    monitor.check().map_err(Error::new)?;
    let loss = match loaded {
        Ok(loaded) if loaded.grid == *grid => return Ok(Rehearsal::Same(draft.0)),
        Ok(loaded) if !loaded.notes.is_empty() && loaded.grid.rows() < grid.rows() => {
            "its first row would be skipped as a header".to_owned()
        }
        Ok(loaded) => difference(grid, &loaded.grid),
        Err(error) => error.to_string(),
    };
    Ok(Rehearsal::Different { loss })
}

fn difference(saved: &Grid, loaded: &Grid) -> String {
    let changed =
        saved.values().zip(loaded.values()).enumerate().find(|(_, (before, after))| before != after);
    match changed {
        Some((index, (before, after))) if saved.shape == loaded.shape => {
            let position = saved.shape.position_of(index);
            format!("{} at {position} would become {}", described(before), described(after))
        }
        _ => format!("the {} grid would become {}", saved.shape, loaded.shape),
    }
}

fn described(value: Value<'_>) -> String {
    match value {
        Value::Integer(number) => format!("the number {number}"),
        Value::Text(text) => format!("the text \"{}\"", abridged(text)),
    }
}

/// Names the nearest format that keeps the grid.
fn advice(grid: &Grid, refused: Format, monitor: &Monitor) -> Result<String, Error> {
    let keeps = |format, hint| {
        rehearse(grid, format, hint, monitor).map(|rehearsal| matches!(rehearsal, Rehearsal::Same(_)))
    };
    let other =
        if keeps(Format::Csv, FormatHint::Extension(Format::Csv))? { Format::Csv } else { Format::Json };
    Ok(if keeps(refused, FormatHint::Named(refused))? {
        format!(
            "write `as {refused}` after both `save` and `load`, or save it as {other}, to a .{other} file"
        )
    } else {
        format!("{other} can hold this grid: save it to a .{other} file")
    })
}

/// A file in memory that fails where a `Vec` would grow past what can be loaded, or abort.
struct MemoryFile(Vec<u8>);

impl Write for MemoryFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if (self.0.len() + bytes.len()) as u64 > MAX_FILE_BYTES {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        attempt(|| self.0.try_reserve(bytes.len()))?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
