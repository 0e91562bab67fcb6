//! What stops the judge from reaching a verdict.

use std::io;
use std::path::Path;

use miette::Diagnostic;
use thiserror::Error;

use crate::base::diagnostic::printable;

#[derive(Debug, Error, Diagnostic)]
pub enum JudgeError {
    #[error("cannot start `{program}`: {cause}")]
    #[diagnostic(code(gridspin::judge::cannot_start), help("{help}"))]
    CannotStart { program: String, cause: io::Error, help: String },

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

impl JudgeError {
    pub fn cannot_start(program: &Path, cause: io::Error) -> Self {
        let name = printable(&program.to_string_lossy()).into_owned();
        let help = match program.extension().and_then(|extension| extension.to_str()) {
            _ if !program.is_file() => "the command runs with no shell: write `-- ./a.out` or `-- python3 main.py`, without quotes around it".to_owned(),
            Some("py") => format!("write `-- python3 {name}`"),
            Some("js") => format!("write `-- node {name}`"),
            Some("java") => "compile it with `javac`, and write `-- java Main`".to_owned(),
            Some("c" | "cc" | "cpp" | "go" | "kt" | "rs") => "compile it first, and name the result: `-- ./a.out`".to_owned(),
            _ if program.components().count() == 1 => format!("a file in this folder is `./{name}`"),
            _ => "make it executable, or put its interpreter before it".to_owned(),
        };
        Self::CannotStart { program: name, cause, help }
    }
}
