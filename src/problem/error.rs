//! Why no input can be made for a problem.

use miette::Diagnostic;
use thiserror::Error;

use crate::base::diagnostic::{Error, counted};
use crate::grid::{Shape, ShapeError};
use crate::input::Allowed;

#[derive(Debug, Error, Diagnostic)]
pub enum GenerateError {
    #[error("`{name}` has no range to be drawn from")]
    #[diagnostic(code(gridspin::generate::no_range), help("give it one, as in `read {name} in 1..100`"))]
    NoRange { name: String },

    #[error("this grid's cells have no range to be drawn from")]
    #[diagnostic(code(gridspin::generate::no_range), help("give them one, as in `read grid n m in 1..100`"))]
    NoCellRange,

    #[error("this grid's cells have no characters to be drawn from")]
    #[diagnostic(code(gridspin::generate::no_range), help("list them, as in `read grid n m chars \".#\"`"))]
    NoCharacters,

    #[error("{character:?} joins its neighbour into one character, so a row of these could not be read back")]
    #[diagnostic(
        code(gridspin::generate::joining_characters),
        help("list whole characters, or add `spaced`")
    )]
    JoiningCharacter { character: String },

    #[error("{wanted} must be in {range}, which holds no number")]
    #[diagnostic(code(gridspin::generate::empty_range))]
    EmptyRange { wanted: String, range: Allowed },

    #[error(
        "the cells of a {shape} grid cannot all differ, with only {} to choose from",
        counted(values, "value")
    )]
    #[diagnostic(code(gridspin::generate::empty_range))]
    TooFewValues { shape: Shape, values: u64 },

    #[error("the grid that its block made {how}")]
    #[diagnostic(code(gridspin::generate::spoilt_grid))]
    SpoiltGrid { how: String },

    #[error("the input, once written, would be read as another")]
    #[diagnostic(code(gridspin::generate::confused_labels))]
    Misread,

    #[error(
        "only the end of the input can show that there are no moves, or no more passes, and more is read after them"
    )]
    #[diagnostic(code(gridspin::generate::unshown_count))]
    UnshownCount,

    #[error("no valid input turned up; the last try failed because {reason}")]
    #[diagnostic(
        code(gridspin::generate::no_valid_input),
        help(
            "few inputs or none get past this; write ranges that allow only valid ones, as in `read a in 1..9, b in a+1..10`"
        )
    )]
    NoValidInput { reason: String },

    #[error("no input can be made with `{name}` = {value}: {reason}")]
    #[diagnostic(
        code(gridspin::generate::too_large),
        help("narrow the range of `{name}`, or bound the sizes together, as in `require n * m <= 10^6`")
    )]
    TooLarge { name: String, value: i64, reason: String },

    #[error("no input can be made with this size at {value}: {reason}")]
    #[diagnostic(
        code(gridspin::generate::too_large),
        help(
            "narrow its range, or bound a grid's sides straight after its `read`, as in `require rows * cols <= 10^6`"
        )
    )]
    UnstatedTooLarge { value: i64, reason: String },
}

/// The limits that keep a case quick to make and small enough to hold.
#[derive(Debug, Error, Diagnostic)]
pub enum Excess {
    #[error("the input would hold over 10,000,000 numbers")]
    #[diagnostic(code(gridspin::limit::generated_numbers))]
    Numbers,

    #[error("the answer would be over 128 MiB")]
    #[diagnostic(code(gridspin::limit::answer))]
    Answer,
}

/// Whether `error` says that an input is too large, rather than invalid.
pub fn is_excess(error: &Error) -> bool {
    matches!(error.cause_as(), Some(ShapeError::TooLarge { .. }))
        || error.code().is_some_and(|code| code.to_string().starts_with("gridspin::limit::"))
}
