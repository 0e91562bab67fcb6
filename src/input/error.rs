//! What can be wrong with an input.

use std::{fmt, io};

use miette::Diagnostic;
use thiserror::Error;

use super::allowed::Allowed;
use crate::base::diagnostic::{Error, Excerpt, counted};
use crate::grid::{Lines, Position, Shape};

/// One thing that a `read` is after. Rows and moves count from 0. A shape or a count is `None`
/// where the input does not state it.
#[derive(Clone, Copy, Debug)]
pub enum Wanted<'a> {
    Number { name: &'a str },
    Cell { position: Position, shape: Option<Shape> },
    Row { row: usize, shape: Option<Shape> },
    Code { index: u64, count: Option<u64> },
    Move { index: u64, count: Option<u64> },
    Grid,
    Moves,
    Side(Lines),
    MoveCount,
    PassCount,
    Text,
}

impl fmt::Display for Wanted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let grid =
            |shape: Option<Shape>| shape.map_or("the grid".to_owned(), |shape| format!("the {shape} grid"));
        let of = |count: Option<u64>| count.map_or(String::new(), |count| format!(" of {count}"));
        match *self {
            Self::Number { name } => write!(f, "`{name}`"),
            Self::Cell { position, shape } => write!(f, "the cell at {position} of {}", grid(shape)),
            Self::Row { row, shape } => write!(f, "row {} of {}", row + 1, grid(shape)),
            Self::Code { index, count } => write!(f, "move code {}{}", index + 1, of(count)),
            Self::Move { index, count } => write!(f, "move {}{}", index + 1, of(count)),
            Self::Grid => f.write_str("the grid"),
            Self::Moves => f.write_str("the list of moves"),
            Self::Side(Lines::Rows) => f.write_str("the number of rows"),
            Self::Side(Lines::Cols) => f.write_str("the number of columns"),
            Self::MoveCount => f.write_str("the number of moves"),
            Self::PassCount => f.write_str("the number of passes"),
            Self::Text => f.write_str("the next text"),
        }
    }
}

/// Something that cannot be read.
#[derive(Debug, Error, Diagnostic)]
pub enum InputError {
    #[error("the input ends before {wanted}")]
    #[diagnostic(
        code(gridspin::input::too_few),
        help("a number is missing, or a size given earlier is too large")
    )]
    TooFew { wanted: String },

    #[error("the input ends before its `{text}`")]
    #[diagnostic(
        code(gridspin::input::too_few),
        help("the script reads on until that; at the start of a line, it must be all of the line")
    )]
    NoTerminator { text: String },

    #[error("the input goes on after the script's last `read`, with `{token}`")]
    #[diagnostic(
        code(gridspin::input::too_many),
        help("there is a number too many, or a size given earlier is too small")
    )]
    TooMany { token: String },

    #[error("{wanted} should be an integer, but the input has `{token}`")]
    #[diagnostic(
        code(gridspin::input::not_an_integer),
        help("an input is whole numbers between spaces or line breaks")
    )]
    NotAnInteger { wanted: String, token: String },

    #[error("{wanted} is `{token}`, which does not fit in 64 bits")]
    #[diagnostic(code(gridspin::input::too_large), help("integers run from -2^63 to 2^63 - 1"))]
    TooLarge { wanted: String, token: String },

    #[error("{place} should {expected}, but the input {found}")]
    #[diagnostic(code(gridspin::input::unexpected))]
    Unexpected { place: String, expected: String, found: String },

    #[error("{wanted} should be {labels}, but the input {found}")]
    #[diagnostic(code(gridspin::input::unknown_move))]
    UnknownMove { wanted: String, labels: String, found: String },

    #[error("{wanted} has {}", counted(found, "character"))]
    #[diagnostic(
        code(gridspin::input::row_length),
        help("each row is {expected} characters with no spaces between them")
    )]
    RowLength { wanted: String, found: usize, expected: usize },

    #[error("{wanted} has {found} characters")]
    #[diagnostic(
        code(gridspin::input::row_length),
        help("each row is a line of up to {most} characters, with its spaces")
    )]
    RowTooLong { wanted: String, found: usize, most: u64 },

    #[error("{wanted} ends after {}, but should have {expected}", counted(found, noun))]
    #[diagnostic(code(gridspin::input::too_few))]
    EndsEarly { wanted: String, found: u64, noun: &'static str, expected: u64 },

    #[error("the input is not {encoding} text")]
    #[diagnostic(code(gridspin::input::encoding), help("{fix}"))]
    Encoding { encoding: &'static str, fix: &'static str },

    #[error("cannot read the input: {0}")]
    #[diagnostic(code(gridspin::input::unreadable))]
    Unreadable(io::Error),
}

/// Something that can be read, but that the script rules out.
#[derive(Clone, Debug, Error)]
pub enum Breach {
    #[error("{wanted} is {value}, outside {range}")]
    OutOfRange { wanted: String, value: i64, range: Allowed },

    #[error("{wanted} is over {}, so outside {range}", range.highest())]
    TooLong { wanted: String, range: Allowed },

    #[error("{wanted} holds `{character}`, which is not one of \"{allowed}\"")]
    ForeignCharacter { wanted: String, character: String, allowed: String },

    #[error("{wanted} is `{value}`, as the cell at {first} is, but all must differ")]
    Repeated { wanted: String, value: String, first: Position },
}

#[derive(Debug, Error, Diagnostic)]
#[error("{breach}")]
#[diagnostic(code(gridspin::input::out_of_range))]
struct ReportedBreach {
    breach: Breach,
    #[help]
    help: Option<&'static str>,
}

/// `error`, for a command that has no `--strict` to speak of.
pub fn without_advice_on_strictness(error: Error) -> Error {
    match error.cause_as::<ReportedBreach>().map(|reported| reported.breach.clone()) {
        Some(breach) => error.recast(ReportedBreach { breach, help: None }),
        None => error,
    }
}

/// What becomes of a [`Breach`].
#[derive(Debug)]
pub enum Enforcement {
    Refuse,
    /// The first is kept here as a warning.
    Warn(Option<Error>),
    Ignore,
}

impl Enforcement {
    #[inline]
    pub fn is_on(&self) -> bool {
        matches!(self, Self::Refuse | Self::Warn(None))
    }

    /// Deals with a breach, which is worked out only if it is going to be reported.
    #[cold]
    pub fn report(&mut self, found: impl FnOnce() -> (Breach, Option<Excerpt>)) -> Result<(), Error> {
        let error = |help| {
            let (breach, place) = found();
            place.into_iter().fold(Error::new(ReportedBreach { breach, help: Some(help) }), Error::at)
        };
        match self {
            Self::Refuse => return Err(error("without `--strict` it would be used all the same")),
            Self::Warn(warning @ None) => {
                *warning = Some(error("it is used all the same; `--strict` would refuse it").into_warning());
            }
            Self::Warn(Some(_)) | Self::Ignore => {}
        }
        Ok(())
    }
}
