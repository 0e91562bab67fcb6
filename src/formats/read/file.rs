//! Fetching a file's bytes, within a limit and without going deaf to a stop.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use miette::Diagnostic;
use thiserror::Error;

use crate::base::diagnostic::{Error, printable};
use crate::base::monitor::Monitor;
use crate::formats::unreadable;

/// Room for the largest grid of the longest integers.
pub const MAX_FILE_BYTES: u64 = 2 << 30;
const PIECE_BYTES: u64 = 8 << 20;

#[derive(Debug, Error, Diagnostic)]
#[error("{name} is too large")]
#[diagnostic(
    code(gridspin::file::too_large),
    help("a grid file holds at most 2 GiB, and must fit in memory")
)]
struct TooLarge {
    name: String,
}

pub fn contents(path: &Path, monitor: &Monitor) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    let outcome = fetch(path, &mut bytes, monitor);
    monitor.check().map_err(Error::new)?;
    outcome.map(|()| bytes).map_err(|cause| match cause.kind() {
        io::ErrorKind::FileTooLarge | io::ErrorKind::OutOfMemory => {
            Error::new(TooLarge { name: printable(&path.to_string_lossy()).into_owned() })
        }
        _ => unreadable(path, cause),
    })
}

/// Ends early on a stop.
fn fetch(path: &Path, bytes: &mut Vec<u8>, monitor: &Monitor) -> io::Result<()> {
    let within_limit = |size| if size <= MAX_FILE_BYTES { Ok(()) } else { Err(io::ErrorKind::FileTooLarge) };
    let file = File::open(path)?;
    let size = file.metadata()?.len();
    within_limit(size)?;
    bytes.try_reserve_exact(size as usize)?;
    // A pipe or a device gives no size beforehand, and may never end.
    while monitor.check().is_ok() && (&file).take(PIECE_BYTES).read_to_end(bytes)? > 0 {
        within_limit(bytes.len() as u64)?;
        if bytes.len() as u64 > size {
            // Left to grow the buffer itself, `read_to_end` can abort when memory runs out.
            bytes.try_reserve(PIECE_BYTES as usize + 1)?;
        }
    }
    Ok(())
}
