//! An input that is text.

use std::io::{self, Read};
use std::num::IntErrorKind;

use miette::Diagnostic;
use thiserror::Error;

use super::{Ask, Input, Progression, Wanted};
use crate::base::diagnostic::{Error, Excerpt, abridged};
use crate::grid::Cell;
use crate::input::{CodeTable, Folded, Mark, Tokens};

/// No integer is written with more bytes than this.
const LONGEST_NUMBER: usize = 256;
/// Nor any one character, even an emoji of several people.
const LONGEST_CHARACTER: usize = 64;

#[derive(Debug, Error, Diagnostic)]
enum InputError {
    #[error("the input ends before {wanted}")]
    #[diagnostic(
        code(gridspin::input::too_few),
        help("a number is missing, or a size given earlier is too large")
    )]
    TooFew { wanted: String },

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

    #[error("{wanted} is not UTF-8 text")]
    #[diagnostic(code(gridspin::input::encoding), help("save the input as UTF-8"))]
    Encoding { wanted: String },

    #[error("cannot read the input: {0}")]
    #[diagnostic(code(gridspin::input::unreadable))]
    Unreadable(io::Error),
}

pub struct TextInput<'a> {
    tokens: Tokens<'a>,
    /// Somebody is typing it, and should not have to end it to get an answer.
    is_typed: bool,
}

impl<'a> TextInput<'a> {
    /// `name` is for messages.
    pub fn new(name: &str, reader: impl Read + 'a) -> Self {
        Self { tokens: Tokens::new(name, reader), is_typed: false }
    }

    /// An input whose end is not waited for, so that tokens left over are no error.
    pub fn open_ended(name: &str, reader: impl Read + 'a) -> Self {
        Self { is_typed: true, ..Self::new(name, reader) }
    }

    fn fail(&self, error: InputError) -> Error {
        Error::new(error).at(self.tokens.excerpt(self.tokens.mark(), ""))
    }

    fn token(&mut self, ask: &Ask<'_>, longest: usize) -> Result<Vec<u8>, Error> {
        match self.tokens.next(longest) {
            Ok(Some(token)) => Ok(token.to_vec()),
            Ok(None) => Err(self.fail(InputError::TooFew { wanted: ask.wanted.to_string() })),
            Err(error) => Err(Error::new(InputError::Unreadable(error))),
        }
    }

    fn irregular_number(&mut self, ask: &Ask<'_>) -> Result<i64, Error> {
        let token = self.token(ask, LONGEST_NUMBER)?;
        let token = String::from_utf8_lossy(&token);
        let parsed = token.replacen('\u{2212}', "-", 1).parse::<i64>().map_err(|error| *error.kind());
        // So long a token may have been cut, and its rest would pass for the next number.
        let is_whole =
            |number: i64| (token.len() <= LONGEST_NUMBER).then_some(number).ok_or(IntErrorKind::InvalidDigit);
        parsed.and_then(is_whole).map_err(|kind| {
            let (wanted, token) = (ask.wanted.to_string(), abridged(&token));
            self.fail(match kind {
                IntErrorKind::PosOverflow | IntErrorKind::NegOverflow => {
                    InputError::TooLarge { wanted, token }
                }
                _ => InputError::NotAnInteger { wanted, token },
            })
        })
    }
}

impl Input for TextInput<'_> {
    #[inline]
    fn number(&mut self, ask: &Ask<'_>) -> Result<i64, Error> {
        self.tokens.next_if_digits().map_or_else(|| self.irregular_number(ask), Ok)
    }

    fn row(&mut self, ask: &Ask<'_>) -> Result<String, Error> {
        let width = if let Wanted::Row { shape, .. } = ask.wanted { shape.cols } else { 1 };
        String::from_utf8(self.token(ask, width * LONGEST_CHARACTER)?)
            .map_err(|_| self.fail(InputError::Encoding { wanted: ask.wanted.to_string() }))
    }

    fn extend_cells(&mut self, cells: &mut Vec<Cell>, total: usize, range: Option<Progression>) {
        self.tokens.take_digits(|number| {
            let is_wanted = cells.len() < total && range.is_none_or(|range| range.contains(number));
            Cell::of_plain(number).filter(|_| is_wanted).map(|cell| cells.push(cell)).is_some()
        });
    }

    fn fold_codes(&mut self, table: &CodeTable, most: u64) -> Folded {
        self.tokens.fold_codes(table, most)
    }

    fn mark(&self) -> Mark {
        self.tokens.mark()
    }

    fn blame(&mut self, mark: Mark, label: &str) -> Option<Excerpt> {
        Some(self.tokens.excerpt(mark, label))
    }

    fn finish(&mut self) -> Result<(), Error> {
        if self.is_typed {
            return Ok(());
        }
        match self.tokens.next(LONGEST_NUMBER) {
            Ok(None) => Ok(()),
            Ok(Some(token)) => {
                let token = abridged(&String::from_utf8_lossy(token));
                Err(self.fail(InputError::TooMany { token }))
            }
            Err(error) => Err(Error::new(InputError::Unreadable(error))),
        }
    }
}
