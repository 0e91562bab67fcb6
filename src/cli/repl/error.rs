//! What can go wrong in the REPL, beyond what can in a script.

use miette::Diagnostic;
use thiserror::Error;

#[derive(Debug, Error, Diagnostic)]
pub enum ReplError {
    #[error("there is no `:{word}`")]
    #[diagnostic(code(gridspin::repl::unknown_command), help("{help}"))]
    UnknownCommand { word: String, help: String },

    #[error("there is no help on `{word}`")]
    #[diagnostic(code(gridspin::repl::unknown_topic), help("{help}"))]
    UnknownTopic { word: String, help: String },

    #[error("this is not how `:{name}` is used")]
    #[diagnostic(code(gridspin::repl::usage), help("write `{form}`"))]
    Usage { name: &'static str, form: String },

    #[error("this entry has bytes in it that are not text")]
    #[diagnostic(code(gridspin::file::not_text), help("send the REPL UTF-8"))]
    NotText,

    #[error("there is nothing to {0}")]
    #[diagnostic(code(gridspin::repl::nothing))]
    NothingTo(&'static str),

    #[error("`read` has no input here, because the REPL has standard input")]
    #[diagnostic(code(gridspin::repl::no_input), help("start the REPL with `--input FILE`"))]
    NoInput,

    #[error("a script cannot spell the starting grid, because a cell has a line break in it")]
    #[diagnostic(code(gridspin::repl::unwritable), help("start with `load \"FILE\"` in place of `-g`"))]
    UnwritableGrid,

    #[error("cannot use the terminal: {0}")]
    #[diagnostic(code(gridspin::repl::terminal))]
    Terminal(rustyline::error::ReadlineError),
}
