//! The file system. No other part of `formats` touches it.

mod draft;
mod remembered;
mod stream;

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use draft::Draft;
pub use draft::remove_drafts;
use miette::Diagnostic;
use remembered::KnownFile;
pub use stream::{is_standard_output, is_stream};
use thiserror::Error;

use super::encoding::FileEncoding;
use super::read::{FormatHint, Header, Labels, Loaded, MAX_FILE_BYTES, ReadOptions, read, read_plain};
use super::rehearsal::Saveable;
use super::write::WriteFailed;
use crate::base::diagnostic::{Error, printable};
use crate::base::monitor::{Monitor, Stop};
use crate::base::text::read_capped;
use crate::grid::{Format, Grid};

#[derive(Debug, Error, Diagnostic)]
enum FileError {
    #[error("there is no file {name}")]
    #[diagnostic(
        code(gridspin::file::missing),
        help(
            "check the spelling; a path in a script starts at the script's folder, and any other at the current one"
        )
    )]
    Missing { name: String },

    #[error("cannot read {name}: {reason}")]
    #[diagnostic(code(gridspin::file::unreadable), help("check that it is a file that you may read"))]
    Unreadable { name: String, reason: io::ErrorKind },

    #[error("{name} is too large")]
    #[diagnostic(
        code(gridspin::file::too_large),
        help("a grid file holds at most 2 GiB, and must fit in memory")
    )]
    TooLarge { name: String },

    #[error("cannot write {name}: {reason}")]
    #[diagnostic(
        code(gridspin::file::unwritable),
        help("check that the folder exists, has room, and lets you write there")
    )]
    Unwritable { name: String, reason: String },
}

/// A stop that came while a file was being written.
#[derive(Debug, Error, Diagnostic)]
#[error("{stop}; {name} was {}", if *was_written { "already written, whole" } else { "not written, and is as it was" })]
#[diagnostic(forward(stop))]
struct Stopped {
    stop: Stop,
    name: String,
    was_written: bool,
}

/// The error for any file that cannot be read: a script, a grid or an input.
pub fn unreadable(path: &Path, cause: io::Error) -> Error {
    let name = shown(path);
    Error::new(match cause.kind() {
        io::ErrorKind::NotFound => FileError::Missing { name },
        reason => FileError::Unreadable { name, reason },
    })
}

fn unwritable(path: &Path, cause: &io::Error) -> Error {
    // The error's own text would name the draft.
    let reason = match cause.kind() {
        io::ErrorKind::NotFound => "its folder does not exist".to_owned(),
        kind => kind.to_string(),
    };
    Error::new(FileError::Unwritable { name: shown(path), reason })
}

fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy()).into_owned()
}

/// [`read_capped`] for the file at `path`.
pub fn read_file(path: &Path, limit: u64, monitor: &Monitor) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    read_capped(&file, file.metadata()?.len(), limit, monitor)
}

/// Reads the grid file at `path`.
pub fn load(path: &Path, mut options: ReadOptions, monitor: &Monitor) -> Result<Loaded, Error> {
    let KnownFile { encoding, was_saved, .. } = remembered::recall(path);
    // `--encoding` is about the files that were there before, and a new one is UTF-8.
    options.encoding.take_if(|stated| was_saved && *stated != encoding.encoding);
    let (loaded, encoding) = read_grid(path, options, monitor)?;
    remembered::remember(path, KnownFile { margins: loaded.margins.clone(), encoding, was_saved });
    Ok(loaded)
}

fn read_grid(path: &Path, options: ReadOptions, monitor: &Monitor) -> Result<(Loaded, FileEncoding), Error> {
    let hint = FormatHint::new(options.format, path);
    // Only a regular file can be read again from its start if the fast path gives up.
    if options.header != Some(Header::Yes)
        && options.labels != Some(Labels::Yes)
        && options.encoding.is_none_or(|encoding| encoding.is_ascii_compatible())
        && path.is_file()
        && let Some(grid) = File::open(path).ok().and_then(|file| read_plain(file, hint, monitor))
    {
        return Ok((
            Loaded { grid, notes: Vec::new(), margins: None },
            FileEncoding::unmarked(options.encoding),
        ));
    }
    let bytes = read_file(path, MAX_FILE_BYTES, monitor);
    monitor.check().map_err(Error::new)?;
    let bytes = bytes.map_err(|cause| match cause.kind() {
        io::ErrorKind::FileTooLarge | io::ErrorKind::OutOfMemory => {
            Error::new(FileError::TooLarge { name: shown(path) })
        }
        _ => unreadable(path, cause),
    })?;
    let encoding = FileEncoding::of(&bytes, options.encoding);
    Ok((read(&path.to_string_lossy(), bytes, options, monitor)?, encoding))
}

/// Writes `grid` to `path`, whole or not at all, if [`Saveable::check`] allows it.
pub fn save(grid: &Grid, path: &Path, format: Option<Format>, monitor: &Monitor) -> Result<(), Error> {
    let file = remembered::recall(path);
    let saveable = monitor.signal().with_cleanup(|| {
        Saveable::check(grid, path, format, file.margins.as_ref(), monitor)?.encoded(
            file.encoding,
            path,
            monitor,
        )
    });
    let saveable = saveable.map_err(|error| in_writing(path, error))?;
    write_with(path, monitor, |out| {
        out.write_all(file.encoding.mark()).map_err(WriteFailed::error)?;
        saveable.write(out, monitor)
    })?;
    remembered::remember(path, KnownFile { was_saved: true, ..file });
    Ok(())
}

/// Writes `contents` to `path`, whole or not at all.
pub fn write_file(path: &Path, contents: &[u8], monitor: &Monitor) -> Result<(), Error> {
    write_with(path, monitor, |out| out.write_all(contents).map_err(WriteFailed::error))
}

/// Gives `path` the bytes that `contents` writes. Every file that gridspin writes goes through here.
pub(super) fn write_with(
    path: &Path,
    monitor: &Monitor,
    contents: impl FnOnce(&mut dyn Write) -> Result<(), Error>,
) -> Result<(), Error> {
    if let Some(mut stream) = stream::open(path).map_err(|cause| unwritable(path, &cause))? {
        return contents(&mut stream).map_err(|error| match error.cause_as() {
            Some(WriteFailed(cause)) if !is_standard_output(path) => unwritable(path, cause),
            _ => error,
        });
    }
    // A stop must not leave the draft behind, and has the file's state to report.
    monitor.signal().with_cleanup(|| {
        let replace = || {
            monitor.check().map_err(Error::new)?;
            let mut draft = Draft::of(path).map_err(WriteFailed::error)?;
            contents(&mut draft)?;
            draft.flush().map_err(WriteFailed::error)?;
            monitor.check().map_err(Error::new)?;
            draft.publish().map_err(WriteFailed::error)
        };
        replace().map_err(|error| in_writing(path, error))?;
        monitor.check().map_err(|stop| Error::new(Stopped { stop, name: shown(path), was_written: true }))
    })
}

/// `error`, which kept `path` from being written, in words that name the file.
fn in_writing(path: &Path, error: Error) -> Error {
    match (error.cause_as(), error.cause_as()) {
        (Some(WriteFailed(cause)), _) => unwritable(path, cause),
        (_, Some(&stop @ (Stop::Interrupted | Stop::TimeLimit))) => {
            Error::new(Stopped { stop, name: shown(path), was_written: false })
        }
        _ => error,
    }
}
