//! The formats that users can name.

use std::fmt;
use std::path::Path;

/// A way to write a grid down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Cells between spaces or tabs.
    Text,
    /// One cell for each character.
    Chars,
    /// Cells between commas or semicolons.
    Csv,
    /// Cells between tabs.
    Tsv,
    /// Nested lists.
    Json,
    /// Nested lists on one line with no spaces, in which characters are strings.
    List,
}

impl Format {
    pub const ALL: [Self; 6] = [Self::Text, Self::Chars, Self::Csv, Self::Tsv, Self::Json, Self::List];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Chars => "chars",
            Self::Csv => "csv",
            Self::Tsv => "tsv",
            Self::Json => "json",
            Self::List => "list",
        }
    }

    /// The format with this name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|format| format.name().eq_ignore_ascii_case(name))
    }

    /// The format that a file's extension names. `.txt` and `.list` name none: people give them to anything.
    pub fn of_extension(path: &Path) -> Option<Self> {
        Self::named(path.extension()?.to_str()?).filter(|&format| format != Self::List)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
