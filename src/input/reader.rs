//! Reads numbers, words and punctuation, and says what is wrong where they are not.

use std::io::{self, Read};
use std::num::IntErrorKind;

use miette::Diagnostic;

use super::cursor::Cursor;
use super::error::{InputError, Wanted};
use super::tokens::{Gap, Mark, Tokens};
use crate::base::diagnostic::{Error, abridged, counted};
use crate::base::text::{UTF_8, encoding_fix, encoding_name};

/// No integer is written with more bytes than this.
const LONGEST_NUMBER: usize = 256;
/// A message quotes fewer bytes than this.
const LONGEST_QUOTE: usize = 160;

pub struct InputReader<'a> {
    pub tokens: Tokens<'a>,
}

impl<'a> InputReader<'a> {
    /// `name` is for messages.
    pub fn new(name: &str, reader: impl Read + 'a) -> Self {
        Self { tokens: Tokens::new(name, reader) }
    }

    /// An integer between spaces.
    #[inline]
    pub fn number(&mut self, wanted: Wanted<'_>) -> Result<i64, Error> {
        self.tokens.next_if_digits().map_or_else(|| self.irregular_number(wanted), Ok)
    }

    /// Checks that only white space is left.
    pub fn finish(&mut self) -> Result<(), Error> {
        let Some(token) = self.next_word(LONGEST_NUMBER)? else { return Ok(()) };
        Err(self.fail(InputError::TooMany { token: abridged(&token) }))
    }

    fn irregular_number(&mut self, wanted: Wanted<'_>) -> Result<i64, Error> {
        let token = self.word(wanted, LONGEST_NUMBER)?;
        let parsed = token.replacen('\u{2212}', "-", 1).parse::<i64>().map_err(|error| *error.kind());
        // So long a token may have been cut, and its rest would pass for the next number.
        let is_whole =
            |number: i64| (token.len() <= LONGEST_NUMBER).then_some(number).ok_or(IntErrorKind::InvalidDigit);
        parsed.and_then(is_whole).map_err(|kind| {
            let (wanted, token) = (wanted.to_string(), abridged(&token));
            self.fail(match kind {
                IntErrorKind::PosOverflow | IntErrorKind::NegOverflow => {
                    InputError::TooLarge { wanted, token }
                }
                _ => InputError::NotAnInteger { wanted, token },
            })
        })
    }

    /// The text up to the next space, cut off if it runs far past `longest` bytes.
    pub(super) fn word(&mut self, wanted: Wanted<'_>, longest: usize) -> Result<String, Error> {
        self.next_word(longest)?.ok_or_else(|| self.fail(InputError::TooFew { wanted: wanted.to_string() }))
    }

    fn next_word(&mut self, longest: usize) -> Result<Option<String>, Error> {
        let Some(token) = self.tokens.next(longest).map_err(unreadable)? else { return Ok(None) };
        as_cut_text(token, longest).map(str::to_owned).map(Some).ok_or_else(|| self.not_text())
    }

    /// The next line with its spaces, cut off if it runs far past `longest` bytes.
    pub(super) fn line(&mut self, wanted: Wanted<'_>, longest: usize) -> Result<String, Error> {
        let Some((indent, rest)) = self.tokens.line(longest).map_err(unreadable)? else {
            return Err(self.fail(InputError::TooFew { wanted: wanted.to_string() }));
        };
        let line = as_cut_text(rest, longest)
            .map(|rest| " ".repeat(indent.min(longest + 1)) + &rest.replace('\u{a0}', " "));
        line.ok_or_else(|| self.not_text())
    }

    /// The error for a last token that is in some other encoding.
    #[cold]
    fn not_text(&self) -> Error {
        let stated = self.tokens.encoding();
        let encoding = encoding_name(stated.unwrap_or(UTF_8));
        self.fail(InputError::Encoding { encoding, fix: encoding_fix(stated) })
    }

    /// An integer in a list.
    #[inline]
    pub(super) fn listed_number(&mut self, wanted: Wanted<'_>) -> Result<i64, Error> {
        let integer = |cursor: &mut Cursor<'_>| {
            cursor.integer().filter(|_| cursor.is_at_word_end() || cursor.is_at_element_end())
        };
        match self.scan(integer)? {
            Some(Some(number)) => Ok(number),
            Some(None) => Err(self.too_large(wanted, self.tokens.mark())),
            None => Err(self.unexpected(wanted, "be an integer")),
        }
    }

    /// Takes `mark` if it is next, after any white space.
    #[inline]
    pub(super) fn eat(&mut self, mark: u8) -> Result<bool, Error> {
        Ok(self.scan(|cursor| cursor.eat(mark).then_some(()))?.is_some())
    }

    pub(super) fn open_list(&mut self, list: Wanted<'_>) -> Result<(), Error> {
        if self.eat(b'[')? { Ok(()) } else { Err(self.unexpected(list, "start with `[`")) }
    }

    /// Takes the comma or the bracket after `done` elements of `list`, each a `noun`, and says
    /// whether another follows. That must agree with the `length`, if one is known.
    #[inline]
    pub(super) fn continue_list(
        &mut self,
        list: Wanted<'_>,
        noun: &'static str,
        done: u64,
        length: Option<u64>,
    ) -> Result<bool, Error> {
        let is_full = length == Some(done);
        if !is_full && done > 0 && self.eat(b',')? {
            return Ok(true);
        }
        match (self.eat(b']')?, length) {
            (true, Some(expected)) if !is_full => Err(self.fail(InputError::EndsEarly {
                wanted: list.to_string(),
                found: done,
                noun,
                expected,
            })),
            (true, _) => Ok(false),
            (false, _) if is_full => {
                Err(self.unexpected(list, &format!("end with `]` after {}", counted(done, noun))))
            }
            (false, _) if done == 0 => Ok(true),
            (false, None) => Err(self.unexpected(list, "go on with `,` or end with `]`")),
            (false, Some(_)) => Err(self.unexpected(list, "go on with `,`")),
        }
    }

    #[inline]
    pub(super) fn scan<T>(
        &mut self,
        read: impl FnMut(&mut Cursor<'_>) -> Option<T>,
    ) -> Result<Option<T>, Error> {
        self.tokens.scan(read).map_err(unreadable)
    }

    /// Whether the white space that is next amounts to `gap` or more.
    #[inline]
    pub(super) fn is_at(&mut self, gap: Gap) -> Result<bool, Error> {
        Ok(self.tokens.skip_space(gap).map_err(unreadable)? >= gap)
    }

    /// An error at the last token.
    #[cold]
    pub(super) fn fail(&self, cause: impl Diagnostic + Send + Sync + 'static) -> Error {
        Error::new(cause).at(self.tokens.excerpt(self.tokens.mark(), ""))
    }

    /// The error for a number past 64 bits, which is the last token or a part of it.
    #[cold]
    pub fn too_large(&self, wanted: Wanted<'_>, mark: Mark) -> Error {
        let token = abridged(&String::from_utf8_lossy(self.tokens.text(mark)));
        Error::new(InputError::TooLarge { wanted: wanted.to_string(), token })
            .at(self.tokens.excerpt(mark, ""))
    }

    /// The error for what is next, where `wanted` should do as `expected` says.
    #[cold]
    pub(super) fn unexpected(&mut self, wanted: Wanted<'_>, expected: &str) -> Error {
        let found = self.describe_next(|byte| byte.is_ascii_whitespace() || b",[]".contains(&byte));
        let (place, expected) = (wanted.to_string(), expected.to_owned());
        found.map_or_else(|error| error, |found| self.fail(InputError::Unexpected { place, expected, found }))
    }

    /// Takes what is next, up to a byte that `ends` it, and says "has `that`" or "ends".
    pub(super) fn describe_next(&mut self, ends: impl Fn(u8) -> bool) -> Result<String, Error> {
        let quote = |cursor: &mut Cursor<'_>| {
            let is_mark = |byte| b",]".contains(&byte);
            let text = if let Some(mark) = cursor.eat_if(is_mark) {
                &[mark]
            } else {
                cursor.skip_to(LONGEST_QUOTE, &ends)
            };
            (!text.is_empty()).then(|| as_text(text).map(|text| abridged(text.trim_end())))
        };
        match self.scan(quote)? {
            Some(Some(text)) => Ok(format!("has `{text}`")),
            Some(None) => Err(self.not_text()),
            // Asking for a token that is not there moves the mark to just after the last one.
            None => self.tokens.next(0).map(|_| "ends".to_owned()).map_err(unreadable),
        }
    }
}

/// [`as_text`] for what may have been cut after `longest` bytes, through a character.
fn as_cut_text(bytes: &[u8], longest: usize) -> Option<&str> {
    let cut = (bytes.len() > longest).then(|| str::from_utf8(bytes).err()).flatten();
    as_text(
        &bytes[..cut.filter(|cut| cut.error_len().is_none()).map_or(bytes.len(), |cut| cut.valid_up_to())],
    )
}

/// Zeros are what UTF-16 looks like when it has no byte-order mark.
fn as_text(bytes: &[u8]) -> Option<&str> {
    str::from_utf8(bytes).ok().filter(|_| !bytes.contains(&0))
}

fn unreadable(error: io::Error) -> Error {
    Error::new(InputError::Unreadable(error))
}
