//! Replacing a file whole or not at all: its next contents go to a draft, which then takes its place.

use std::fs::{self, File, Metadata};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use tempfile::NamedTempFile;

use super::stream::links_from;

/// A wait for the disk cannot be interrupted, so none is for more bytes than this.
const MOST_UNSYNCED: usize = 16 << 20;

static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// For a process that is about to end without dropping its drafts.
pub fn remove_drafts() {
    // The thread that ran out of memory may be the one that holds the lock.
    for draft in DRAFTS.try_lock().iter().flat_map(|drafts| drafts.iter()) {
        let _ = fs::remove_file(draft);
    }
}

/// An entry in [`DRAFTS`].
struct Listed(PathBuf);

impl Drop for Listed {
    fn drop(&mut self) {
        DRAFTS.lock().unwrap_or_else(PoisonError::into_inner).retain(|draft| *draft != self.0);
    }
}

/// Dropping it leaves the file as it was. Flushing it waits for the disk.
pub struct Draft {
    file: NamedTempFile,
    unsynced: usize,
    /// Where the path's symbolic links end, so that they stay links.
    target: PathBuf,
    /// The old file, if a new one would lack its owner or its other names.
    irreplaceable: Option<File>,
    _listed: Listed,
}

impl Draft {
    pub fn of(path: &Path) -> io::Result<Self> {
        // A rename asks only the folder's leave, so the file's is asked here, as `>>` would.
        let old = match File::options().write(true).open(path) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => None,
            opened => Some(opened?),
        };
        let metadata = old.as_ref().map(File::metadata).transpose()?;
        if metadata.as_ref().is_some_and(|old| old.permissions().readonly()) {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        // Only within one folder is a rename atomic. `File::create_new` gives the permissions of any
        // new file, where `tempfile` gives private ones.
        let target = links_from(path).last().unwrap_or_default();
        let folder = target.parent().unwrap_or(Path::new("."));
        let file =
            tempfile::Builder::new().prefix(".gridspin-").make_in(folder, |path| File::create_new(path))?;
        DRAFTS.lock().unwrap_or_else(PoisonError::into_inner).push(file.path().to_owned());
        let listed = Listed(file.path().to_owned());

        let mut irreplaceable = None;
        if let Some(metadata) = metadata {
            irreplaceable = old.filter(|_| !takes_identity(file.as_file(), &metadata));
            file.as_file().set_permissions(metadata.permissions())?;
        }
        Ok(Self { file, unsynced: 0, target, irreplaceable, _listed: listed })
    }

    /// Makes what was written and flushed the contents of the file.
    pub fn publish(self) -> io::Result<()> {
        match self.irreplaceable {
            Some(old) => copy_over(self.file.as_file(), &old),
            None => self.file.persist(&self.target).map(drop).map_err(|failure| failure.error),
        }
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.unsynced >= MOST_UNSYNCED {
            self.flush()?;
        }
        let count = self.file.as_file().write(bytes)?;
        self.unsynced += count;
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.unsynced = 0;
        self.file.as_file().sync_all()
    }
}

/// Gives `draft` the owner and group of `old`, and says whether it can now stand for `old` everywhere.
#[cfg(unix)]
fn takes_identity(draft: &File, old: &Metadata) -> bool {
    use std::os::unix::fs::{MetadataExt, fchown};

    fchown(draft, Some(old.uid()), Some(old.gid())).is_ok() && old.nlink() == 1
}

#[cfg(not(unix))]
fn takes_identity(_: &File, _: &Metadata) -> bool {
    true
}

/// Writes into `old` itself. What goes past its end comes first, since that is where a full disk
/// shows, and it can be cut off again.
fn copy_over(mut draft: &File, mut old: &File) -> io::Result<()> {
    let (length, old_length) = (draft.metadata()?.len(), old.metadata()?.len());
    let mut copy = |from: u64, count: u64| {
        draft.seek(SeekFrom::Start(from))?;
        old.seek(SeekFrom::Start(from))?;
        io::copy(&mut draft.take(count), &mut old)
    };
    if let Err(cause) = copy(old_length, length) {
        old.set_len(old_length)?;
        return Err(cause);
    }
    copy(0, old_length)?;
    old.set_len(length)?;
    old.sync_all()
}
