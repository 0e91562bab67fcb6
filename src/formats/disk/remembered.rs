//! The margins of the files that were loaded, kept for a `save` over one of them.
//!
//! They belong to the file and not to a grid or a run: `--grid` loads before there is a run, and the
//! grid that is saved may be another one.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use crate::formats::read::Margins;

/// By canonical path.
static MARGINS: Mutex<BTreeMap<PathBuf, Margins>> = Mutex::new(BTreeMap::new());

pub fn remember(path: &Path, margins: Option<&Margins>) {
    let Ok(path) = path.canonicalize() else { return };
    let mut known = MARGINS.lock().unwrap_or_else(PoisonError::into_inner);
    match margins {
        Some(margins) => known.insert(path, margins.clone()),
        None => known.remove(&path),
    };
}

/// Those of the latest load of `path`, if that is a file and is still there.
pub fn margins_of(path: &Path) -> Option<Margins> {
    let path = path.canonicalize().ok().filter(|path| path.is_file())?;
    MARGINS.lock().unwrap_or_else(PoisonError::into_inner).get(&path).cloned()
}
