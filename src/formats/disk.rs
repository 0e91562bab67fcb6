//! The file system. No other part of `formats` touches it.

use std::fs::{self, File, Permissions};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use miette::Diagnostic;
use tempfile::NamedTempFile;
use thiserror::Error;

use super::read::{FormatHint, Header, Loaded, MAX_FILE_BYTES, ReadOptions, read, read_plain};
use super::rehearsal::Saveable;
use super::write::WriteFailed;
use crate::base::diagnostic::{Error, printable};
use crate::base::monitor::Monitor;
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
pub fn load(path: &Path, options: ReadOptions, monitor: &Monitor) -> Result<Loaded, Error> {
    let hint = FormatHint::new(options.format, path);
    // Only a regular file can be read again from its start if the fast path gives up.
    if options.header != Some(Header::Yes)
        && path.is_file()
        && let Some(grid) = File::open(path).ok().and_then(|file| read_plain(file, hint, monitor))
    {
        return Ok(Loaded { grid, notes: Vec::new() });
    }
    let bytes = read_file(path, MAX_FILE_BYTES, monitor);
    monitor.check().map_err(Error::new)?;
    let bytes = bytes.map_err(|cause| match cause.kind() {
        io::ErrorKind::FileTooLarge | io::ErrorKind::OutOfMemory => {
            Error::new(FileError::TooLarge { name: shown(path) })
        }
        _ => unreadable(path, cause),
    })?;
    read(&path.to_string_lossy(), bytes, options, monitor)
}

/// Writes `grid` to `path`, whole or not at all, if [`Saveable::check`] allows it.
pub fn save(grid: &Grid, path: &Path, format: Option<Format>, monitor: &Monitor) -> Result<(), Error> {
    let saveable = Saveable::check(grid, path, format, monitor)?;
    replace_file(path, monitor, |out| saveable.write(out, monitor))
}

/// Writes `contents` to `path`, whole or not at all.
pub fn write_file(path: &Path, contents: &[u8], monitor: &Monitor) -> Result<(), Error> {
    replace_file(path, monitor, |out| out.write_all(contents).map_err(|cause| Error::new(WriteFailed(cause))))
}

/// Gives the file at `path` the bytes that `contents` writes, or leaves it as it was if anything
/// fails. An existing file keeps its permissions, and a symbolic link stays one.
///
/// A [`WriteFailed`] from `contents` becomes an error that names the file.
pub(super) fn replace_file(
    path: &Path,
    monitor: &Monitor,
    contents: impl FnOnce(&mut dyn Write) -> Result<(), Error>,
) -> Result<(), Error> {
    let failed = |cause: io::Error| unwritable(path, &cause);
    let fill = |file: &File| {
        let mut out = BufWriter::new(file);
        contents(&mut out).map_err(|error| match error.cause_as() {
            Some(WriteFailed(cause)) => unwritable(path, cause),
            None => error,
        })?;
        out.flush().map_err(failed)
    };

    let permissions = match fs::metadata(path) {
        // A device or a pipe has no contents to keep, and a rename would destroy it.
        Ok(existing) if !existing.is_file() => return fill(&File::create(path).map_err(failed)?),
        // A rename asks only the folder's leave, so the file's is asked here.
        Ok(existing) if existing.permissions().readonly() => {
            return Err(failed(io::ErrorKind::PermissionDenied.into()));
        }
        Ok(existing) => Some(existing.permissions()),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => None,
        Err(cause) => return Err(failed(cause)),
    };
    let target = behind_links(path);
    // A stop must not leave the draft behind.
    monitor.with_cleanup(|| {
        let draft = draft_beside(&target, permissions).map_err(failed)?;
        fill(draft.as_file())?;
        draft.as_file().sync_all().map_err(failed)?;
        draft.persist(&target).map(drop).map_err(|failure| failed(failure.error))
    })
}

/// Where a chain of symbolic links ends. Unlike `canonicalize`, it needs no file to be there.
fn behind_links(path: &Path) -> PathBuf {
    const LONGEST_CHAIN: usize = 64;
    let mut path = path.to_owned();
    for _ in 0..LONGEST_CHAIN {
        let Ok(target) = fs::read_link(&path) else { break };
        path.pop();
        path.push(target);
    }
    path
}

/// A temporary file in the target's own folder, since only there is a rename atomic.
fn draft_beside(target: &Path, permissions: Option<Permissions>) -> io::Result<NamedTempFile> {
    let folder = target.parent().unwrap_or(Path::new("."));
    // `File::create_new` gives the permissions of any new file, where `tempfile` gives private ones.
    let draft =
        tempfile::Builder::new().prefix(".gridspin-").make_in(folder, |path| File::create_new(path))?;
    if let Some(permissions) = permissions {
        draft.as_file().set_permissions(permissions)?;
    }
    Ok(draft)
}
