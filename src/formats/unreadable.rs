//! The error for any file that cannot be read: a script, a grid or an input.

use std::io;
use std::path::Path;

use miette::Diagnostic;
use thiserror::Error;

use crate::base::diagnostic::{Error, printable};

#[derive(Debug, Error, Diagnostic)]
enum FileError {
    #[error("there is no file {name}")]
    #[diagnostic(
        code(gridspin::file::missing),
        help(
            "check the spelling; a path in a script starts at the script's folder, and any other at the current one"
        )
    )]
    Missing { name: String },

    #[error("cannot read {name}: {reason}")]
    #[diagnostic(code(gridspin::file::unreadable), help("check that it is a file that you may read"))]
    Unreadable { name: String, reason: io::ErrorKind },
}

pub fn unreadable(path: &Path, cause: io::Error) -> Error {
    let name = printable(&path.to_string_lossy()).into_owned();
    Error::new(match cause.kind() {
        io::ErrorKind::NotFound => FileError::Missing { name },
        reason => FileError::Unreadable { name, reason },
    })
}
