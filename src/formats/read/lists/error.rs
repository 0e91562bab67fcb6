//! Why a text is no list of rows.

use std::ops::Range;

use miette::Diagnostic;
use thiserror::Error;

use crate::base::diagnostic::Error;
use crate::formats::read::source::Source;

#[derive(Debug, Error, Diagnostic)]
pub enum ListError {
    #[error("{name} is not a list of rows")]
    #[diagnostic(
        code(gridspin::file::list),
        help(
            "a grid is written like `[[1, 2], [3, 4]]`; for a file of another kind, use \
             `--grid-format FORMAT` or `load \"PATH\" as FORMAT`"
        )
    )]
    Malformed { name: String },

    #[error("{name} holds only part of a grid: the print was cut short with `...`")]
    #[diagnostic(
        code(gridspin::file::cut_short),
        help("write the whole array, with `numpy.savetxt`, `print(array.tolist())` or `JSON.stringify`")
    )]
    CutShort { name: String },
}

pub fn malformed(source: Source<'_>, place: Range<usize>, label: impl Into<String>) -> Error {
    Error::new(ListError::Malformed { name: source.shown_name() }).at(source.excerpt(place, label))
}
