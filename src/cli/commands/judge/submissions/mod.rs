//! Finds what each student handed in: a file, a folder or a zip.

mod archive;
mod choice;
mod litter;
mod members;
mod program;

use std::path::{Path, PathBuf};

use miette::Diagnostic;
use thiserror::Error;

use self::litter::{is_left_by_system, lowered};
pub use self::members::listed;
pub use self::program::{Opened, Reader};
use crate::base::diagnostic::{Error, abridged};
use crate::cli::folders::entries;
use crate::formats::unreadable;

/// What lies beside the submissions of a class, and is none: headers, and others by their extension, or by the rest of their name.
const ASIDE_EXTENSIONS: [&str; 7] = ["ans", "csv", "in", "json", "out", "spin", "toml"];
const ASIDE_STEMS: [&str; 4] = ["input", "license", "output", "readme"];
/// These are none if they were built from a source beside them.
const BUILT_EXTENSIONS: [&str; 3] = ["class", "o", "pyc"];

#[derive(Debug, Error, Diagnostic)]
#[error("`{0}` holds no submissions")]
#[diagnostic(
    code(gridspin::judge::no_sources),
    help("give source files, zips or folders; inputs go after `--input`")
)]
struct NoSubmissions(String);

#[derive(Default)]
pub struct Found {
    pub submissions: Vec<PathBuf>,
    /// The files that get no row.
    pub aside: Vec<PathBuf>,
}

/// A folder among `paths` is a class, and all that stands directly in it is a submission.
pub fn find(paths: &[PathBuf], is_source: impl Fn(&Path) -> bool) -> Result<Found, Error> {
    let mut found = Found::default();
    for path in paths {
        if !path.metadata().map_err(|cause| unreadable(path, cause))?.is_dir() {
            found.submissions.push(path.clone());
            continue;
        }
        let mut entries = Vec::from_iter(
            entries(path)?.into_iter().filter(|entry| !is_left_by_system(&lowered(entry.file_name()))),
        );
        entries.sort();
        // Java writes a file for each class, whatever the source is called.
        let is_built_from = |entry: &Path, source: &Path| {
            let is_javas = [entry, source].map(|it| lowered(it.extension())) == ["class", "java"];
            is_javas || is_source(source) && source.file_stem() == entry.file_stem()
        };
        let (aside, own): (Vec<_>, Vec<_>) = entries.iter().cloned().partition(|entry| {
            let extension = &*lowered(entry.extension());
            let is_named_so = ASIDE_EXTENSIONS.contains(&extension)
                || members::HEADERS.contains(&extension)
                || ASIDE_STEMS.contains(&&*lowered(entry.file_stem()))
                || BUILT_EXTENSIONS.contains(&extension) && entries.iter().any(|it| is_built_from(entry, it));
            is_named_so && !entry.is_dir() && !is_source(entry)
        });
        if own.is_empty() {
            return Err(Error::new(NoSubmissions(abridged(&path.to_string_lossy()))));
        }
        found.submissions.extend(own);
        found.aside.extend(aside);
    }
    Ok(found)
}
