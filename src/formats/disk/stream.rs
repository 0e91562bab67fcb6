//! The paths that name an open stream, a pipe or a device. These are written to, and never replaced.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::{io, iter};

/// `path`, and each path that a symbolic link leads on to. The last need not exist.
pub fn links_from(path: &Path) -> impl Iterator<Item = PathBuf> {
    const LONGEST_CHAIN: usize = 64;
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    iter::successors(Some(path.to_owned()), follow).take(LONGEST_CHAIN)
}

/// Whether `path` is a name of standard output, whatever that is connected to.
pub fn is_standard_output(path: &Path) -> bool {
    path == Path::new("/dev/stdout") || descriptor_named(path) == Some(1)
}

/// The N of a path that leads to `/dev/fd/N`, by whatever name.
fn descriptor_named(path: &Path) -> Option<i32> {
    let is_listing = |folder: PathBuf| {
        ["/dev/fd", "/proc/self/fd", "/proc/thread-self/fd"]
            .into_iter()
            .any(|listing| fs::canonicalize(listing).is_ok_and(|listing| listing == folder))
    };
    links_from(path).find_map(|link| {
        let number = link.file_name()?.to_str()?.parse().ok()?;
        (link.symlink_metadata().is_ok() && is_listing(link.parent()?.canonicalize().ok()?)).then_some(number)
    })
}

/// Whether a write to `path` would go to what [`open`] gives, and so replace no file.
pub fn is_stream(path: &Path) -> bool {
    #[cfg(unix)]
    if matches!(already_open(path), Ok(Some(_))) {
        return true;
    }
    fs::metadata(path).is_ok_and(|found| !found.is_file())
}

/// What to write to, unless `path` is an ordinary file or is not there.
pub fn open(path: &Path) -> io::Result<Option<File>> {
    #[cfg(unix)]
    if let Some(stream) = already_open(path)? {
        return Ok(Some(stream));
    }
    fs::metadata(path).ok().filter(|found| !found.is_file()).map(|_| File::create(path)).transpose()
}

/// A second handle on the stream that `path` names. Opening the path anew would start at the top of
/// a log that the stream appends to. The log's own name is a name of the stream too.
#[cfg(unix)]
#[allow(unsafe_code)]
fn already_open(path: &Path) -> io::Result<Option<File>> {
    use std::os::fd::{AsFd, BorrowedFd};
    use std::os::unix::fs::MetadataExt;

    if let Some(number) = descriptor_named(path) {
        // SAFETY: the system has just listed the descriptor as open, and it is borrowed only to be copied.
        return Ok(Some(unsafe { BorrowedFd::borrow_raw(number) }.try_clone_to_owned()?.into()));
    }
    let Ok(named) = fs::metadata(path) else { return Ok(None) };
    let copies = [io::stdout().as_fd().try_clone_to_owned(), io::stderr().as_fd().try_clone_to_owned()];
    let is_named = |stream: &File| {
        stream.metadata().is_ok_and(|open| (open.dev(), open.ino()) == (named.dev(), named.ino()))
    };
    Ok(copies.into_iter().flatten().map(File::from).find(is_named))
}
