//! The families of languages that have a driver for functions, a grammar for edits, or a way to name other files.

use serde::Deserialize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Syntax {
    C,
    #[serde(rename = "c++")]
    Cpp,
    Java,
    JavaScript,
    Python,
    Rust,
    TypeScript,
    #[default]
    Other,
}

impl Syntax {
    /// Whether a program starts at its first line, and declares no types that an edit must keep to.
    pub fn is_dynamic(self) -> bool {
        matches!(self, Self::JavaScript | Self::Python | Self::TypeScript)
    }
}
