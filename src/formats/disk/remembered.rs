//! What the files that were loaded have besides their cells, kept for a `save` over one of them.
//!
//! That belongs to the file and not to a grid or a run: `--grid` loads before there is a run, and the
//! grid that is saved may be another one.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use crate::formats::encoding::FileEncoding;
use crate::formats::read::Margins;

/// The default is that of a new file.
#[derive(Clone, Debug, Default)]
pub struct KnownFile {
    pub margins: Option<Margins>,
    pub encoding: FileEncoding,
    /// Whether `save` has written it, so that its encoding is certain.
    pub was_saved: bool,
}

/// By canonical path.
static FILES: Mutex<BTreeMap<PathBuf, KnownFile>> = Mutex::new(BTreeMap::new());

pub fn remember(path: &Path, file: KnownFile) {
    if let Ok(path) = path.canonicalize() {
        FILES.lock().unwrap_or_else(PoisonError::into_inner).insert(path, file);
    }
}

/// As of the latest load or save of `path`, if that is a file and is still there.
pub fn recall(path: &Path) -> KnownFile {
    let path = path.canonicalize().ok().filter(|path| path.is_file());
    path.and_then(|path| FILES.lock().unwrap_or_else(PoisonError::into_inner).get(&path).cloned())
        .unwrap_or_default()
}
