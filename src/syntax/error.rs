//! What can be wrong with a script before it runs.

use miette::Diagnostic;
use thiserror::Error;

use super::{Source, Span};
use crate::base::diagnostic::{Error, counted};
use crate::grid::ShapeError;

/// The advice in these varies with what was written, so most carry their own.
#[derive(Debug, Error, Diagnostic)]
pub enum SyntaxError {
    #[error("unknown command `{word}`")]
    #[diagnostic(code(gridspin::syntax::unknown_command), help("{help}"))]
    UnknownCommand { word: String, help: String },

    #[error("`{command}` takes {takes}; {missing}")]
    #[diagnostic(code(gridspin::syntax::missing_argument), help("{help}"))]
    Missing { command: &'static str, takes: &'static str, missing: &'static str, help: String },

    #[error("`{command}` needs a block in braces")]
    #[diagnostic(code(gridspin::syntax::missing_block), help("{help}"))]
    MissingBlock { command: &'static str, help: String },

    #[error("{problem}")]
    #[diagnostic(code(gridspin::syntax::meant_otherwise), help("{help}"))]
    MeantOtherwise { problem: String, help: String },

    #[error("arithmetic needs parentheses here")]
    #[diagnostic(code(gridspin::syntax::needs_parentheses), help("{help}"))]
    NeedsParentheses { help: String },

    #[error("{problem}")]
    #[diagnostic(code(gridspin::syntax::unexpected), help("{help}"))]
    Unexpected { problem: String, help: String },

    #[error("{problem}")]
    #[diagnostic(code(gridspin::syntax::modifier), help("{help}"))]
    Modifier { problem: String, help: String },

    #[error("this `{opener}` is never closed")]
    #[diagnostic(code(gridspin::syntax::unclosed), help("add the `{closer}` that ends it"))]
    Unclosed {
        opener: char,
        closer: char,
        /// Whether more lines could still close it.
        may_continue: bool,
    },

    #[error("comparisons do not chain")]
    #[diagnostic(code(gridspin::syntax::chained_comparison), help("join them with `and`: `a < b and b < c`"))]
    ChainedComparison,

    #[error("`{number}` does not fit in 64 bits")]
    #[diagnostic(code(gridspin::syntax::number_too_large), help("integers run from -2^63 to 2^63 - 1"))]
    NumberTooLarge { number: String },

    #[error("`{word}` is not a format")]
    #[diagnostic(
        code(gridspin::syntax::unknown_format),
        help("the formats are text, chars, csv, tsv and json")
    )]
    UnknownFormat { word: String },

    #[error("`{cell}` cannot be a cell as it stands")]
    #[diagnostic(code(gridspin::syntax::cell), help("{help}"))]
    BadCell { cell: String, help: String },

    #[error(transparent)]
    #[diagnostic(transparent)]
    Shape(ShapeError),

    #[error("unknown name `{name}`")]
    #[diagnostic(code(gridspin::name::unknown), help("{help}"))]
    UnknownName { name: String, help: String },

    #[error("`{word}` is a reserved word, so it cannot be a name")]
    #[diagnostic(code(gridspin::name::reserved), help("pick another, such as `my_{word}`"))]
    Reserved { word: String },

    #[error("`{name}` is named twice here")]
    #[diagnostic(code(gridspin::name::repeated), help("give each its own name"))]
    NamedTwice { name: String },

    #[error("`{name}` is a `def`, not a number")]
    #[diagnostic(code(gridspin::name::not_a_number), help("a `def` gives no value; call it as a statement"))]
    NotANumber { name: String },

    #[error("`{name}` is a number, not a command")]
    #[diagnostic(code(gridspin::name::not_a_command), help("to see its value, write `print {name}`"))]
    NotACommand { name: String },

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
    Stopped(crate::base::monitor::Stop),
}

impl SyntaxError {
    pub(super) fn at(self, span: Span) -> Mistake {
        Mistake { error: Box::new(self), span }
    }

    /// Whether parsing cannot go on after it.
    pub(super) fn is_fatal(&self) -> bool {
        matches!(self, Self::TooDeep | Self::TooLong | Self::TooManyErrors | Self::Stopped(_))
    }
}

/// An error and its place.
#[derive(Debug)]
pub struct Mistake {
    pub error: Box<SyntaxError>,
    pub span: Span,
}

/// Every error of a script, in written order. There is at least one.
#[derive(Debug)]
pub struct Mistakes(pub(super) Vec<Mistake>);

impl Mistakes {
    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// Whether the text stops inside a block, parentheses or brackets that more lines could close.
    pub fn is_unfinished(&self) -> bool {
        self.0
            .iter()
            .any(|mistake| matches!(*mistake.error, SyntaxError::Unclosed { may_continue: true, .. }))
    }

    pub fn errors(self, source: &Source) -> impl Iterator<Item = Error> {
        self.0.into_iter().map(|Mistake { error, span }| match *error {
            SyntaxError::Stopped(stop) => Error::new(stop),
            SyntaxError::TooLong => Error::new(SyntaxError::TooLong),
            error => Error::new(error).at(source.excerpt(span, "")),
        })
    }

    pub fn first(self, source: &Source) -> Error {
        self.errors(source).next().expect("a script is refused only for a mistake")
    }
}
