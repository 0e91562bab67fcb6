//! Inputs that the user has as files.

use std::fs;
use std::path::{Path, PathBuf};

use miette::Diagnostic;
use thiserror::Error;

use crate::base::diagnostic::{Error, printable};
use crate::base::monitor::Monitor;
use crate::formats::{read_file, unreadable};
use crate::judge::NamedInput;

/// In bytes. An input is held in memory, and a device may never end.
const LONGEST_INPUT: u64 = 256 << 20;

#[derive(Debug, Error, Diagnostic)]
#[error("`{}` holds no inputs", printable(&.0.to_string_lossy()))]
#[diagnostic(
    code(gridspin::judge::no_inputs),
    help("their names end in `.in`; `gridspin gen --out` writes some")
)]
struct NoInputs(PathBuf);

/// `path` itself; or, for a folder, its `.in` files, with `2.in` before `10.in`.
pub fn input_files(path: &Path) -> Result<Vec<PathBuf>, Error> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let listing = fs::read_dir(path).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut files: Vec<PathBuf> = listing.map_err(|cause| unreadable(path, cause))?;
    files.retain(|file| file.extension().is_some_and(|extension| extension == "in") && !file.is_dir());
    files.sort_by_key(|file| (file.as_os_str().len(), file.clone()));
    if files.is_empty() { Err(Error::new(NoInputs(path.to_owned()))) } else { Ok(files) }
}

pub fn read_input(path: &Path) -> Result<NamedInput, Error> {
    let text =
        read_file(path, LONGEST_INPUT, &Monitor::default()).map_err(|cause| unreadable(path, cause))?;
    Ok(NamedInput { name: path.to_string_lossy().into_owned(), text })
}
