//! The tokens of nested lists, and why a text is no list of rows.

use std::ops::Range;

use miette::Diagnostic;
use thiserror::Error;

use crate::base::diagnostic::Error;
use crate::formats::read::document::{Document, is_space};
use crate::formats::read::table::Table;

#[derive(Debug, Error, Diagnostic)]
pub enum ListError {
    #[error("{name} is not a list of rows")]
    #[diagnostic(
        code(gridspin::file::list),
        help(
            "a grid is written like `[[1, 2], [3, 4]]`; for a file of another kind, use \
             `--grid-format FORMAT` or `load \"PATH\" as FORMAT`"
        )
    )]
    Malformed { name: String },

    #[error("{name} holds only part of a grid: the print was cut short with `...`")]
    #[diagnostic(
        code(gridspin::file::cut_short),
        help("write the whole array, with `numpy.savetxt`, `print(array.tolist())` or `JSON.stringify`")
    )]
    CutShort { name: String },
}

pub fn malformed(document: Document<'_>, place: Range<usize>, label: impl Into<String>) -> Error {
    Error::new(ListError::Malformed { name: document.shown_name() }).at(document.excerpt(place, label))
}

pub enum Token<'a> {
    Open {
        closer: char,
    },
    Close(char),
    Comma,
    Semicolon,
    Word(&'a str),
    /// A string without escapes, which may be a quoted number.
    Quoted(&'a str),
    /// A string that had escapes, which is always text.
    Escaped(String),
    End,
}

impl Token<'_> {
    pub fn is_cell(&self) -> bool {
        matches!(self, Self::Word(_) | Self::Quoted(_) | Self::Escaped(_))
    }
}

#[derive(Clone)]
pub struct Lexer<'a> {
    document: Document<'a>,
    rest: &'a str,
    token_start: usize,
}

impl<'a> Lexer<'a> {
    pub fn new(document: Document<'a>, start: usize) -> Self {
        Self { document, rest: &document.text[start..], token_start: start }
    }

    /// Where the latest token is.
    pub fn place(&self) -> Range<usize> {
        self.token_start..self.document.text.len() - self.rest.len()
    }

    /// Moves the integers that come next, each with its comma, straight into `table`, and says
    /// whether there were any.
    pub fn take_integers(&mut self, table: &mut Table<'_>) -> Result<bool, Error> {
        let before = self.rest.len();
        self.rest = table.push_integers(self.rest, b',')?;
        Ok(self.rest.len() < before)
    }

    /// Only between rows does `#` start a comment: inside one it is a wall of a map.
    pub fn next_between_rows(&mut self) -> Result<Token<'a>, Error> {
        self.rest = after_comments(self.rest, &["//", "#"]);
        self.next()
    }

    pub fn next(&mut self) -> Result<Token<'a>, Error> {
        self.document.check_stop()?;
        self.rest = after_comments(self.rest, &["//"]);
        self.token_start = self.document.text.len() - self.rest.len();
        let Some(first) = self.rest.chars().next() else { return Ok(Token::End) };
        let token = match first {
            '[' => Token::Open { closer: ']' },
            '{' => Token::Open { closer: '}' },
            '(' => Token::Open { closer: ')' },
            ']' | '}' | ')' => Token::Close(first),
            ',' => Token::Comma,
            ';' => Token::Semicolon,
            '"' | '\'' => return self.string(first),
            _ => return Ok(self.word()),
        };
        self.rest = &self.rest[1..];
        Ok(token)
    }

    fn word(&mut self) -> Token<'a> {
        let (word, rest) = split_word(self.rest);
        // NumPy 2 prints a scalar in a list as `np.int64(3)`.
        let scalar = rest.strip_prefix('(').filter(|_| word.starts_with("np.")).and_then(|inside| {
            let (number, rest) = split_word(inside);
            Some((number, rest.strip_prefix(')')?))
        });
        let (word, rest) = scalar.unwrap_or((word, rest));
        self.rest = rest;
        Token::Word(word)
    }

    fn string(&mut self, quote: char) -> Result<Token<'a>, Error> {
        let body = &self.rest[1..];
        let mut escaped = false;
        let end = body.find(|character| {
            let ends = (character == quote && !escaped) || character == '\n';
            escaped = character == '\\' && !escaped;
            ends
        });
        let Some(end) = end.filter(|&end| body[end..].starts_with(quote)) else {
            return Err(malformed(
                self.document,
                self.token_start..self.token_start + 1,
                "this quote is never closed",
            ));
        };
        let inside = &body[..end];
        self.rest = &body[end + 1..];
        if !inside.contains('\\') {
            return Ok(Token::Quoted(inside));
        }
        let unescaped = serde_json::from_str(&as_json_string(inside));
        unescaped
            .map(Token::Escaped)
            .map_err(|_| malformed(self.document, self.place(), "this has an unknown escape"))
    }
}

/// `text` from its first character that is neither white space nor in a comment.
pub fn after_comments<'t>(mut text: &'t str, line_comments: &[&str]) -> &'t str {
    loop {
        text = text.trim_start_matches(is_space);
        if line_comments.iter().any(|start| text.starts_with(start)) {
            text = text.trim_start_matches(|character| !matches!(character, '\n' | '\r'));
        } else if let Some(comment) = text.strip_prefix("/*") {
            text = comment.split_once("*/").map_or("", |(_, after)| after);
        } else {
            return text;
        }
    }
}

fn split_word(text: &str) -> (&str, &str) {
    let ends_word =
        |character| is_space(character) || matches!(character, '[' | ']' | '{' | '}' | '(' | ')' | ',' | ';');
    text.split_at(text.find(ends_word).unwrap_or(text.len()))
}

/// Respells what Python and JavaScript allow in a string and JSON does not.
fn as_json_string(inside: &str) -> String {
    let mut json = String::from('"');
    let mut characters = inside.chars();
    while let Some(character) = characters.next() {
        match character {
            '"' => json.push_str("\\\""),
            '\\' => match characters.next() {
                Some('\'') => json.push('\''),
                Some('x') => json.push_str("\\u00"),
                other => json.extend(['\\'].into_iter().chain(other)),
            },
            _ => json.push(character),
        }
    }
    json + "\""
}
