//! Replacing a file whole or not at all.

use std::fs::{self, File, Permissions};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use miette::Diagnostic;
use tempfile::NamedTempFile;
use thiserror::Error;

use super::WriteFailed;
use crate::base::diagnostic::{Error, printable};
use crate::base::monitor::Monitor;

#[derive(Debug, Error, Diagnostic)]
#[error("cannot write {name}: {reason}")]
#[diagnostic(
    code(gridspin::file::unwritable),
    help("check that the folder exists, has room, and lets you write there")
)]
struct Unwritable {
    name: String,
    reason: String,
}

impl Unwritable {
    fn error(path: &Path, cause: &io::Error) -> Error {
        let name = printable(&path.to_string_lossy()).into_owned();
        // The error's own text would name the temporary file.
        let reason = match cause.kind() {
            io::ErrorKind::NotFound => "its folder does not exist".to_owned(),
            kind => kind.to_string(),
        };
        Error::new(Self { name, reason })
    }
}

/// Gives the file at `path` the bytes that `contents` writes, or leaves it as it was if anything
/// fails. An existing file keeps its permissions, and a symbolic link stays one.
///
/// A [`WriteFailed`] from `contents` becomes an error that names the file.
pub fn replace_file(
    path: &Path,
    contents: impl FnOnce(&mut dyn Write) -> Result<(), Error>,
) -> Result<(), Error> {
    let unwritable = |cause: io::Error| Unwritable::error(path, &cause);
    let fill = |file: &File| {
        let mut out = BufWriter::new(file);
        contents(&mut out).map_err(|error| match error.cause_as() {
            Some(WriteFailed(cause)) => Unwritable::error(path, cause),
            None => error,
        })?;
        out.flush().map_err(unwritable)
    };

    let permissions = match fs::metadata(path) {
        // A device or a pipe has no contents to keep, and a rename would destroy it.
        Ok(existing) if !existing.is_file() => return fill(&File::create(path).map_err(unwritable)?),
        // A rename asks only the folder's leave, so the file's is asked here.
        Ok(existing) if existing.permissions().readonly() => {
            return Err(unwritable(io::ErrorKind::PermissionDenied.into()));
        }
        Ok(existing) => Some(existing.permissions()),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => None,
        Err(cause) => return Err(unwritable(cause)),
    };
    let target = behind_links(path);
    let draft = draft_beside(&target, permissions).map_err(unwritable)?;
    fill(draft.as_file())?;
    draft.as_file().sync_all().map_err(unwritable)?;
    draft.persist(&target).map(drop).map_err(|failure| unwritable(failure.error))
}

/// [`replace_file`], for contents that are already at hand.
pub fn write_file(path: &Path, contents: &[u8], monitor: &Monitor) -> Result<(), Error> {
    let fill =
        |file: &mut dyn Write| file.write_all(contents).map_err(|cause| Error::new(WriteFailed(cause)));
    // A stop must not leave the draft behind.
    monitor.with_cleanup(|| replace_file(path, fill))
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
