//! What can be wrong with the way that a script is written.

use miette::Diagnostic;
use thiserror::Error;

use crate::base::source::Span;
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

    #[error("inside a call's parentheses, a comma ends a query")]
    #[diagnostic(
        code(gridspin::syntax::comma_in_query),
        help("put spaces between the query's own numbers, as in `max(sum in 1 1 2 2, cell 3 3)`")
    )]
    CommaInQuery,

    #[error("blocks, calls or parentheses are nested too deep")]
    #[diagnostic(code(gridspin::limit::depth), help("the limit is 200 levels"))]
    TooDeep,

    #[error("too many operators wait for their right side")]
    #[diagnostic(code(gridspin::limit::depth), help("the limit is 1,000; work out a part first, with `let`"))]
    TooManyOperators,

    #[error("`{number}` does not fit in 64 bits")]
    #[diagnostic(code(gridspin::syntax::number_too_large), help("integers run from -2^63 to 2^63 - 1"))]
    NumberTooLarge { number: String },

    #[error("`{word}` is not a format")]
    #[diagnostic(
        code(gridspin::syntax::unknown_format),
        help("the formats are text, chars, csv, tsv, json and list")
    )]
    UnknownFormat { word: String },

    #[error("`{cell}` cannot be a cell as it stands")]
    #[diagnostic(code(gridspin::syntax::cell), help("{help}"))]
    BadCell { cell: String, help: String },

    #[error(transparent)]
    #[diagnostic(transparent)]
    Shape(ShapeError),

    #[error("`{word}` is a reserved word, so it cannot be a name")]
    #[diagnostic(code(gridspin::name::reserved), help("pick another, such as `my_{word}`"))]
    Reserved { word: String },

    #[error("a `def` cannot be called `{word}`, since its calls would read as that statement")]
    #[diagnostic(
        code(gridspin::name::reserved),
        help("rename the `def` and its calls, to `my_{word}` for instance")
    )]
    DefNamedAsStatement { word: String },

    #[error("`{name}` is a {noun}, not a command")]
    #[diagnostic(code(gridspin::name::not_a_command), help("to see its value, write `print {name}`"))]
    NotACommand { name: String, noun: &'static str },
}

impl SyntaxError {
    pub fn at(self, span: Span) -> Mistake {
        Mistake { error: self, span }
    }
}

/// What is allowed, but probably not what was meant.
#[derive(Clone, Debug, Error, Diagnostic)]
#[error("{problem}")]
#[diagnostic(code(gridspin::syntax::doubtful), severity(Warning), help("{help}"))]
pub struct Warning {
    pub problem: String,
    pub help: String,
}

/// An error and its place.
#[derive(Debug)]
pub struct Mistake {
    pub error: SyntaxError,
    pub span: Span,
}
