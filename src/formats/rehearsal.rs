//! The contents of a saved file, which must load back as the same grid.
//!
//! No list of awkward grids is kept here. The file is made in memory and handed to the reader, so
//! the promise holds whatever the reader's rules are.

use std::io::{self, Write};
use std::path::Path;

use miette::Diagnostic;
use thiserror::Error;

use super::encoding::FileEncoding;
use super::punctuation::Punctuation;
use super::read::{
    Fit, FormatHint, Header, Instructions, MAX_FILE_BYTES, Margins, ReadOptions, as_whole_number, read_hinted,
};
use super::write::{Blanks, WriteFailed, WriteTarget, plain_format, require_characters, write_for};
use crate::base::diagnostic::{Error, abridged, counted, printable};
use crate::base::memory::attempt;
use crate::base::monitor::Monitor;
use crate::base::text::{UTF_8, encoding_name};
use crate::grid::{Format, Grid, Value};

#[derive(Debug, Error, Diagnostic)]
enum SaveError {
    #[error("as {format}, {name} would not load back the same: {loss}")]
    #[diagnostic(code(gridspin::file::lossy), help("{advice}"))]
    Lossy { name: String, format: Format, loss: String, advice: String },

    #[error("{name} would lose {margins}: {loss}")]
    #[diagnostic(code(gridspin::file::lossy), help("save the grid under another name"))]
    Margins { name: String, margins: String, loss: String },

    #[error("{name} was loaded as {encoding} text, which cannot hold `{character}`")]
    #[diagnostic(code(gridspin::file::lossy), help("save the grid under another name; a new file is UTF-8"))]
    Unencodable { name: String, encoding: &'static str, character: String },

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
    /// loading `path` with the same `format` would give the same cells. The file keeps the `margins`
    /// that it had when it was loaded, or is refused too.
    pub fn check(
        grid: &'a Grid,
        path: &Path,
        format: Option<Format>,
        margins: Option<&Margins>,
        monitor: &Monitor,
    ) -> Result<Self, Error> {
        let name = || printable(&path.to_string_lossy()).into_owned();
        let hint = FormatHint::new(format, path);
        let (named, format) = (format, hint.format().unwrap_or_else(|| plain_format(grid)));
        if let Some(margins) = margins {
            return match rehearse_within(margins, grid, named, monitor)? {
                RoundTrip::Same(bytes) => Ok(Self { grid, format, rehearsed: Some(bytes) }),
                RoundTrip::Different { loss } => Err(Error::new(SaveError::Margins {
                    name: name(),
                    margins: margins.description.clone(),
                    loss,
                })),
            };
        }
        if format == Format::Chars {
            require_characters(grid, monitor)?;
        }
        if is_safe_without_rehearsal(grid, format) {
            return Ok(Self { grid, format, rehearsed: None });
        }
        match rehearse_alone(grid, format, hint, monitor)? {
            RoundTrip::Same(bytes) => Ok(Self { grid, format, rehearsed: Some(bytes) }),
            RoundTrip::Different { loss } => {
                let advice = advice(grid, format, monitor)?;
                Err(Error::new(SaveError::Lossy { name: name(), format, loss, advice }))
            }
        }
    }

    /// For a file called `path` that has this `encoding`, unless that cannot hold some cell. The
    /// byte-order mark is left to the caller.
    pub(super) fn encoded(
        self,
        encoding: FileEncoding,
        path: &Path,
        monitor: &Monitor,
    ) -> Result<Self, Error> {
        if encoding.encoding == UTF_8 {
            return Ok(self);
        }
        let mut text = MemoryFile(Vec::new());
        self.write(&mut text, monitor).map_err(too_large)?;
        let text = String::from_utf8_lossy(&text.0);
        let bytes = encoding.encode(&text).map_err(|character| {
            Error::new(SaveError::Unencodable {
                name: printable(&path.to_string_lossy()).into_owned(),
                encoding: encoding_name(encoding.encoding),
                character: printable(&character.to_string()).into_owned(),
            })
        })?;
        if (encoding.mark().len() + bytes.len()) as u64 > MAX_FILE_BYTES {
            return Err(Error::new(SaveError::TooLarge));
        }
        Ok(Self { rehearsed: Some(bytes.into_owned()), ..self })
    }

    pub fn write(&self, out: &mut dyn Write, monitor: &Monitor) -> Result<(), Error> {
        match &self.rehearsed {
            Some(bytes) => out.write_all(bytes).map_err(WriteFailed::error),
            None => write_for(
                WriteTarget::File,
                self.grid,
                &Punctuation::of(self.format),
                Blanks::Quoted,
                out,
                monitor,
            ),
        }
    }
}

/// Rows of two or more separated integers have one reading, and none of them passes for a header.
fn is_safe_without_rehearsal(grid: &Grid, format: Format) -> bool {
    format != Format::Chars && grid.cols() > 1 && !grid.palette.has_text()
}

enum RoundTrip {
    Same(Vec<u8>),
    Different { loss: String },
}

fn rehearse_alone(
    grid: &Grid,
    format: Format,
    hint: FormatHint,
    monitor: &Monitor,
) -> Result<RoundTrip, Error> {
    rehearse(grid, &Punctuation::of(format), Instructions { hint, header: None, labels: None }, monitor)
}

/// `named` is the format after `as`.
fn rehearse_within(
    margins: &Margins,
    grid: &Grid,
    named: Option<Format>,
    monitor: &Monitor,
) -> Result<RoundTrip, Error> {
    let different = |loss| Ok(RoundTrip::Different { loss });
    let Some(punctuation) = &margins.punctuation else {
        return different("gridspin does not write rows as that file has them".to_owned());
    };
    let own = punctuation.format;
    if let Some(named) = named.filter(|&named| named != own && (named, own) != (Format::List, Format::Json)) {
        return different(format!("the file is {own}, not {named}"));
    }
    match margins.fit {
        Fit::Shape(shape) if shape != grid.shape => {
            return different(format!("the grid there was {shape}, and this one is {}", grid.shape));
        }
        Fit::Columns(cols) if cols != grid.cols() => {
            return different(format!(
                "the grid there had {}, and this one has {}",
                counted(cols, "column"),
                grid.cols()
            ));
        }
        _ => {}
    }
    match rehearse(grid, punctuation, margins.instructions, monitor)? {
        // Above gaps or text the reader does not skip a header of itself, but it is still the header.
        RoundTrip::Different { .. } if matches!(margins.fit, Fit::Columns(_)) => rehearse(
            grid,
            punctuation,
            Instructions { header: Some(Header::Yes), ..margins.instructions },
            monitor,
        ),
        rehearsal => Ok(rehearsal),
    }
}

/// Empty cells get quotes only if they need them.
fn rehearse(
    grid: &Grid,
    punctuation: &Punctuation,
    instructions: Instructions,
    monitor: &Monitor,
) -> Result<RoundTrip, Error> {
    let attempt = |blanks| {
        let mut draft = MemoryFile(Vec::new());
        write_for(WriteTarget::File, grid, punctuation, blanks, &mut draft, monitor).map_err(too_large)?;
        load_back(grid, draft.0, instructions, monitor)
    };
    // Other programs take a blank line for no row at all.
    let may_be_bare = matches!(punctuation.format, Format::Csv | Format::Tsv)
        && grid.cols() > 1
        && grid.palette.find(Value::Text("")).is_some();
    if may_be_bare && let same @ RoundTrip::Same(_) = attempt(Blanks::Bare)? {
        return Ok(same);
    }
    attempt(Blanks::Quoted)
}

fn load_back(
    grid: &Grid,
    bytes: Vec<u8>,
    instructions: Instructions,
    monitor: &Monitor,
) -> Result<RoundTrip, Error> {
    // The reader uses up its bytes, and these are still needed.
    let mut copy = MemoryFile(Vec::new());
    copy.write_all(&bytes).map_err(|_| Error::new(SaveError::TooLarge))?;
    let Instructions { hint, header, labels } = instructions;
    let loaded = read_hinted(
        "the file",
        copy.0,
        hint,
        ReadOptions { header, labels, ..ReadOptions::default() },
        monitor,
    );
    monitor.check().map_err(Error::new)?;
    let loss = match loaded {
        Ok(loaded) if loaded.margins.is_some() && loaded.grid.rows() < grid.rows() => {
            Some("its first row would be skipped as a header".to_owned())
        }
        Ok(loaded) => difference(grid, &loaded.grid),
        Err(error) => Some(error.to_string()),
    };
    Ok(loss.map_or(RoundTrip::Same(bytes), |loss| RoundTrip::Different { loss }))
}

fn difference(saved: &Grid, loaded: &Grid) -> Option<String> {
    if saved.shape != loaded.shape {
        return Some(format!("the {} grid would become {}", saved.shape, loaded.shape));
    }
    // A file of `1.0` and `2.0` holds them as they were, though it loads as integers.
    let is_kept =
        |before, after| before == after || as_whole_number(before).map(Value::Integer) == Some(after);
    let (index, (before, after)) = saved
        .values()
        .zip(loaded.values())
        .enumerate()
        .find(|&(_, (before, after))| !is_kept(before, after))?;
    let position = saved.shape.position_of(index);
    Some(format!("{} at {position} would become {}", described(before), described(after)))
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
        rehearse_alone(grid, format, hint, monitor).map(|rehearsal| matches!(rehearsal, RoundTrip::Same(_)))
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

/// `error` came of writing to a [`MemoryFile`].
fn too_large(error: Error) -> Error {
    match error.cause_as() {
        Some(WriteFailed(_)) => Error::new(SaveError::TooLarge),
        None => error,
    }
}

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
