//! The scripts of `scripts/problems/`, compiled in. Adding a file there adds a problem.

use include_dir::{Dir, include_dir};

static SCRIPTS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/scripts/problems");

#[derive(Clone, Copy, Debug)]
pub struct BuiltIn {
    /// The file's name without its extension.
    pub number: &'static str,
    pub script: &'static str,
}

impl BuiltIn {
    /// The comment on its first line.
    pub fn title(self) -> &'static str {
        self.script.lines().next().unwrap_or_default().trim_start_matches(['#', ' '])
    }
}

/// In the order of their names.
pub fn built_ins() -> impl Iterator<Item = BuiltIn> {
    SCRIPTS.files().filter_map(|file| {
        Some(BuiltIn { number: file.path().to_str()?.strip_suffix(".spin")?, script: file.contents_utf8()? })
    })
}

pub fn built_in(number: &str) -> Option<BuiltIn> {
    built_ins().find(|problem| problem.number == number)
}
