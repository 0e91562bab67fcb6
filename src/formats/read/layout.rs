//! The ways to cut a text into cells. A format that users name may stand for more than one.

use super::separator::Separator;
use super::source::Source;
use super::table::Table;
use super::{characters, delimited, lists, words};
use crate::base::diagnostic::Error;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// Cells between runs of white space.
    Words,
    /// One cell for each character.
    Characters,
    /// Fields between single separators, quoted as in CSV.
    Delimited(Separator),
    /// Lists in brackets.
    Lists,
}

impl Layout {
    pub fn split(self, source: Source<'_>) -> Result<Table<'_>, Error> {
        match self {
            Self::Words => words::split(source),
            Self::Characters => characters::split(source),
            Self::Delimited(separator) => delimited::split(source, separator),
            Self::Lists => lists::split(source),
        }
    }

    /// How a message describes this reading.
    pub fn description(self) -> &'static str {
        match self {
            Self::Words => "cells between spaces",
            Self::Characters => "one cell for each character",
            Self::Delimited(Separator::Comma) => "cells between commas",
            Self::Delimited(Separator::Semicolon) => "cells between semicolons",
            Self::Delimited(Separator::Tab) => "cells between tabs",
            Self::Delimited(Separator::Bar) => "cells between bars",
            Self::Lists => "nested lists",
        }
    }
}
