//! What can be wrong with a script before it runs.

use miette::Diagnostic;
use thiserror::Error;

use crate::base::diagnostic::{Error, counted};
use crate::base::monitor::Stop;
use crate::base::source::{Source, Span};
use crate::syntax::SyntaxError;

#[derive(Debug, Error, Diagnostic)]
pub enum CompileError {
    #[error(transparent)]
    #[diagnostic(transparent)]
    Syntax(#[from] SyntaxError),

    #[error("unknown name `{name}`")]
    #[diagnostic(code(gridspin::name::unknown), help("{help}"))]
    UnknownName { name: String, help: String },

    #[error("`{name}` is named twice here")]
    #[diagnostic(code(gridspin::name::repeated), help("give each its own name"))]
    NamedTwice { name: String },

    #[error("`{name}` is a `def`, not a number")]
    #[diagnostic(code(gridspin::name::not_a_number), help("a `def` gives no value; call it as a statement"))]
    NotANumber { name: String },

    #[error("`{name}` takes {}, not {found}", counted(expected, "argument"))]
    #[diagnostic(code(gridspin::name::arguments), help("write `{form}`"))]
    Arguments { name: String, expected: usize, found: usize, form: String },

    #[error("`{name}` calls itself, and there is no recursion")]
    #[diagnostic(code(gridspin::name::recursion), help("use `for` or `repeat`"))]
    Recursion { name: String },

    #[error("this `let` does not change `{name}`: it makes a new `{name}` that nothing uses")]
    #[diagnostic(
        code(gridspin::name::unused_shadow),
        help("names never change, and this one ends with its block; to count, use `for {name} in A..B`")
    )]
    UnusedShadow { name: String },

    #[error("the items of `{command}` can only move cells")]
    #[diagnostic(code(gridspin::syntax::item), help("put this before or after the `{command}`"))]
    NotAnItem { command: &'static str },

    #[error("blocks, calls or parentheses are nested too deep")]
    #[diagnostic(code(gridspin::limit::depth), help("the limit is 200 levels"))]
    TooDeep,

    #[error("the script is too long")]
    #[diagnostic(code(gridspin::limit::script), help("the limit is 1 GiB"))]
    TooLong,

    #[error("there are too many errors to go on")]
    #[diagnostic(code(gridspin::limit::errors), help("the rest of the script was not checked"))]
    TooManyErrors,

    #[error(transparent)]
    #[diagnostic(transparent)]
    Stopped(Stop),
}

impl CompileError {
    /// Whether compiling cannot go on after it.
    pub(super) fn is_fatal(&self) -> bool {
        matches!(self, Self::TooDeep | Self::TooLong | Self::TooManyErrors | Self::Stopped(_))
    }
}

/// Every error of a script with its place, in written order. There is at least one.
#[derive(Debug)]
pub struct Errors(pub Vec<(CompileError, Span)>);

impl Errors {
    /// How many there are, apart from the notice that there were too many.
    pub fn count(&self) -> usize {
        self.0.iter().filter(|(error, _)| !matches!(error, CompileError::TooManyErrors)).count()
    }

    /// Whether the text stops inside a block, parentheses or brackets that more lines could close.
    pub fn is_unfinished(&self) -> bool {
        self.0.iter().any(|(error, _)| {
            matches!(error, CompileError::Syntax(SyntaxError::Unclosed { may_continue: true, .. }))
        })
    }

    pub fn all(self, source: &Source) -> impl Iterator<Item = Error> {
        self.0.into_iter().map(|(error, span)| match error {
            CompileError::Stopped(stop) => Error::new(stop),
            CompileError::TooLong => Error::new(error),
            error => Error::new(error).at(source.excerpt(span, "")),
        })
    }

    pub fn first(self, source: &Source) -> Error {
        self.all(source).next().expect("a script is refused only for an error")
    }
}
