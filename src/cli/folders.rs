//! Finds inputs and source files in the folders that people keep them in.

use std::path::{Path, PathBuf};
use std::{fs, io};

use miette::Diagnostic;
use thiserror::Error;

use crate::base::diagnostic::{Error, printable};
use crate::base::monitor::Monitor;
use crate::base::text::{Encoding, decode};
use crate::formats::{read_file, unreadable};

/// In bytes. An input is held in memory, and a device may never end.
const LONGEST_INPUT: u64 = 256 << 20;

#[derive(Debug, Error, Diagnostic)]
#[error("`{}` holds no inputs", printable(&.0.to_string_lossy()))]
#[diagnostic(
    code(gridspin::judge::no_inputs),
    help("their names end in `.in`; `gridspin gen --out` writes some")
)]
struct NoInputs(PathBuf);

/// `path` itself; or a folder's `.in` files, with `2.in` before `10.in`; or, if it has none, its subfolders'.
pub fn input_files(path: &Path) -> Result<Vec<PathBuf>, Error> {
    inputs_in(path, false)
}

/// [`input_files`], with those of subfolders in any case.
pub fn all_input_files(path: &Path) -> Result<Vec<PathBuf>, Error> {
    inputs_in(path, true)
}

fn inputs_in(path: &Path, always_descends: bool) -> Result<Vec<PathBuf>, Error> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let is_input =
        |file: &PathBuf| file.extension().is_some_and(|extension| extension == "in") && !file.is_dir();
    let mut files = Vec::from_iter(entries(path)?.into_iter().filter(is_input));
    if files.is_empty() || always_descends {
        files.extend(
            files_below(path)?.into_iter().filter(|file| is_input(file) && file.parent() != Some(path)),
        );
    }
    files
        .sort_by_cached_key(|file| (file.parent().map(Path::to_owned), file.as_os_str().len(), file.clone()));
    if files.is_empty() { Err(Error::new(NoInputs(path.to_owned()))) } else { Ok(files) }
}

/// The `.out` and `.ans` files that lie beside `input`.
pub fn answers_beside(input: &Path) -> impl Iterator<Item = PathBuf> {
    let beside = ["out", "ans"].map(|extension| input.with_extension(extension));
    beside.into_iter().filter(move |answer| answer.is_file() && answer != input)
}

/// An input or an answer: as it is, since a byte-order mark is part of its layout, or else turned from
/// the `stated` encoding into UTF-8.
pub fn read_whole(
    path: &Path,
    stated: Option<&'static Encoding>,
    monitor: &Monitor,
) -> Result<Vec<u8>, Error> {
    let bytes = read_file(path, LONGEST_INPUT, monitor);
    monitor.check().map_err(Error::new)?;
    let bytes = bytes.map_err(|cause| unreadable(path, cause))?;
    if stated.is_some() { decode(&path.to_string_lossy(), bytes, stated).map(Vec::from) } else { Ok(bytes) }
}

/// The files in `folder` and below it, in order of their names. It passes over what is hidden, and
/// links to folders, which may lead in a circle.
pub fn files_below(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let mut files = Vec::new();
    for entry in entries(folder)? {
        if entry.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b".")) {
            continue;
        } else if entry.is_file() {
            files.push(entry);
        } else if entry.is_dir() && !entry.is_symlink() {
            files.extend(files_below(&entry)?);
        }
    }
    files.sort();
    Ok(files)
}

pub fn entries(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let listed: io::Result<_> =
        fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    listed.map_err(|cause| unreadable(folder, cause))
}
