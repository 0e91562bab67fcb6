//! What systems, editors and builds leave behind, which is nobody's work.

use std::ffi::OsStr;
use std::path::Path;

const OF_SYSTEMS: [&str; 4] = ["__macosx", "__pycache__", "desktop.ini", "thumbs.db"];
/// Unless it is the top folder, and has the name of the submission: a student may be called Bin.
const OF_BUILDS: [&str; 8] =
    ["bin", "cmake-build-debug", "cmakefiles", "node_modules", "obj", "site-packages", "target", "venv"];

pub fn lowered(name: Option<&OsStr>) -> String {
    name.unwrap_or_default().to_string_lossy().to_lowercase()
}

pub fn is_left_by_system(name: &str) -> bool {
    name.starts_with('.') || OF_SYSTEMS.contains(&name)
}

/// Whether a file with this path inside a `submission` is litter, or lies in some.
pub fn is_litter(path: &Path, submission: &Path) -> bool {
    let own = lowered(submission.file_stem());
    let mut names = path.iter().map(|name| lowered(Some(name))).enumerate();
    names.any(|(depth, name)| {
        is_left_by_system(&name) || OF_BUILDS.contains(&&*name) && (depth, &name) != (0, &own)
    })
}
