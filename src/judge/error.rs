//! What stops the judge from reaching a verdict.

use std::io;

use miette::Diagnostic;
use thiserror::Error;

#[derive(Debug, Error, Diagnostic)]
pub enum JudgeError {
    #[error("cannot start `{program}`: {cause}")]
    #[diagnostic(
        code(gridspin::judge::cannot_start),
        help(
            "the command runs with no shell: write `-- ./a.out` or `-- python3 main.py`, without quotes around it"
        )
    )]
    CannotStart { program: String, cause: io::Error },

    #[error("cannot run the program: {0}")]
    #[diagnostic(
        code(gridspin::judge::cannot_run),
        help("its input goes through a file in the temporary folder")
    )]
    CannotRun(io::Error),

    #[error("`{path}` holds no inputs")]
    #[diagnostic(
        code(gridspin::judge::no_inputs),
        help("their names end in `.in`; `gridspin gen --out` writes some")
    )]
    NoInputs { path: String },

    #[error("`{path}` is not a valid input: {reason}")]
    #[diagnostic(
        code(gridspin::judge::invalid_input),
        help("a program is judged only on inputs that `gridspin solve --strict` accepts")
    )]
    InvalidInput { path: String, reason: String },
}
