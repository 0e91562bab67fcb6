//! The tokens of nested lists, and why a text is no list of rows.

use std::ops::Range;

use miette::Diagnostic;
use thiserror::Error;

use crate::base::diagnostic::Error;
use crate::formats::read::document::{Document, is_space};
use crate::formats::read::table::Table;

pub const COMMENTS: &[&str] = &["//", "#"];
pub const QUOTES: [char; 2] = ['"', '\''];
pub const OPENERS: [char; 3] = ['[', '{', '('];
/// NumPy 2 prints a cell of a list as `np.int64(3)` or `np.str_('a')`.
const SCALAR: &str = "np.";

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

    #[error("read only the first of the nested lists in {name}; put another in a file of its own")]
    #[diagnostic(code(gridspin::file::second_list), severity(Advice))]
    SecondList { name: String },

    #[error(
        "read each line of the list in {name} as a row; a second pair of brackets around it makes it one row"
    )]
    #[diagnostic(code(gridspin::file::lines_as_rows), severity(Advice))]
    LinesAsRows { name: String },
}

pub fn malformed(document: Document<'_>, place: Range<usize>, label: impl Into<String>) -> Error {
    Error::new(ListError::Malformed { name: document.shown_name() }).at(document.excerpt(place, label))
}

pub enum ListToken<'a> {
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

impl ListToken<'_> {
    pub fn is_cell(&self) -> bool {
        matches!(self, Self::Word(_) | Self::Quoted(_) | Self::Escaped(_))
    }
}

/// A list that has been opened.
#[derive(Clone, Copy)]
pub struct OpenList {
    pub at: usize,
    pub closer: char,
    /// Names or types stand before it, as in `vec![` and `new int[]{`.
    pub is_named: bool,
    /// It is the first argument of a call, as in `array([`.
    is_in_call: bool,
}

impl OpenList {
    pub fn plain(at: usize, closer: char) -> Self {
        Self { at, closer, is_named: false, is_in_call: false }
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

    pub fn rest(&self) -> &'a str {
        self.rest
    }

    /// Takes the bracket of a row if one comes next, with any names and types before it.
    pub fn open_row(&mut self) -> Option<OpenList> {
        let code = after_comments(self.rest, COMMENTS);
        let names = names_before_bracket(code)?;
        let argument = code[names..].strip_prefix('(').map(str::trim_start).filter(|_| names > 0);
        let argument = argument.filter(|argument| argument.starts_with(['[', '{']));
        self.rest = argument.unwrap_or(&code[names..]);
        let Ok(ListToken::Open { closer }) = self.next() else { return None };
        Some(OpenList { at: self.token_start, closer, is_named: names > 0, is_in_call: argument.is_some() })
    }

    /// After a row's closing bracket, takes the rest of the call that it stands in.
    pub fn close_row(&mut self, row: OpenList) {
        if row.is_in_call {
            self.rest = self.rest.split_once(')').map_or("", |(_, after)| after);
        }
    }

    /// Passes over the rest of `row` and counts its cells, unless it is no flat list.
    pub fn skip_row(&mut self, row: OpenList) -> Option<usize> {
        let mut cells = 0;
        loop {
            match self.next().ok()? {
                ListToken::Close(closer) if closer == row.closer => break,
                ListToken::Open { .. } | ListToken::Close(_) | ListToken::End => return None,
                token => cells += usize::from(token.is_cell()),
            }
        }
        self.close_row(row);
        Some(cells)
    }

    /// Whether a row comes next, perhaps after a comma. It may go on past the end of the text.
    pub fn skips_another_row(&mut self) -> bool {
        self.rest = self.rest.trim_start().strip_prefix(',').unwrap_or(self.rest);
        self.open_row().is_some_and(|row| self.skip_row(row).is_some() || self.rest.is_empty())
    }

    /// Moves the integers that come next, each with its comma, straight into `table`, and says
    /// whether there were any.
    pub fn take_integers(&mut self, table: &mut Table<'_>) -> Result<bool, Error> {
        let before = self.rest.len();
        self.rest = table.push_integers(self.rest, b',')?;
        Ok(self.rest.len() < before)
    }

    /// Only between rows does `#` start a comment: inside one it is a wall of a map.
    pub fn next_between_rows(&mut self) -> Result<ListToken<'a>, Error> {
        self.rest = after_comments(self.rest, COMMENTS);
        self.next()
    }

    pub fn next(&mut self) -> Result<ListToken<'a>, Error> {
        self.document.check_stop()?;
        self.rest = after_comments(self.rest, &["//"]);
        self.token_start = self.document.text.len() - self.rest.len();
        let Some(first) = self.rest.chars().next() else { return Ok(ListToken::End) };
        let token = match first {
            '[' => ListToken::Open { closer: ']' },
            '{' => ListToken::Open { closer: '}' },
            '(' => ListToken::Open { closer: ')' },
            ']' | '}' | ')' => ListToken::Close(first),
            ',' => ListToken::Comma,
            ';' => ListToken::Semicolon,
            '"' | '\'' => return self.string(first),
            _ => return self.word(),
        };
        self.rest = &self.rest[1..];
        Ok(token)
    }

    fn word(&mut self) -> Result<ListToken<'a>, Error> {
        let (word, rest) = split_word(self.rest);
        self.rest = rest;
        if let Some(inside) = rest.strip_prefix('(').filter(|_| word.starts_with(SCALAR)) {
            let mut lexer = Self { rest: inside, ..*self };
            let scalar = match inside.chars().next() {
                Some(quote) if QUOTES.contains(&quote) => lexer.string(quote)?,
                _ => {
                    let (word, rest) = split_word(inside);
                    lexer.rest = rest;
                    ListToken::Word(word)
                }
            };
            if let Some(after) = lexer.rest.strip_prefix(')') {
                self.rest = after;
                return Ok(scalar);
            }
        }
        Ok(ListToken::Word(word))
    }

    fn string(&mut self, quote: char) -> Result<ListToken<'a>, Error> {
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
            return Ok(ListToken::Quoted(inside));
        }
        let unescaped = serde_json::from_str(&as_json_string(inside));
        unescaped
            .map(ListToken::Escaped)
            .map_err(|_| malformed(self.document, self.place(), "this has an unknown escape"))
    }
}

/// The length of the names and types that `text` starts with, if a bracket follows them. Brackets
/// with nothing but a size in them are part of a type, and then a brace follows: `[3]int{`.
fn names_before_bracket(text: &str) -> Option<usize> {
    const LONGEST: usize = 100;
    let (text, mut angles, mut first_bracket) = (&text[..text.floor_char_boundary(LONGEST)], 0, None);
    let mut rest = text;
    loop {
        rest = rest.trim_start_matches(|character: char| {
            angles += i32::from(character == '<') - i32::from(character == '>');
            character.is_alphanumeric()
                || is_space(character)
                || "_.:!&<>".contains(character)
                || (character == ',' && angles > 0)
        });
        let at = text.len() - rest.len();
        if rest.starts_with('{') && text[..at].contains(char::is_alphabetic) {
            first_bracket = Some(at);
        }
        let Some(inside) = rest.strip_prefix(OPENERS) else { break };
        first_bracket.get_or_insert(at);
        let after_size = inside.trim_start_matches(|character: char| character.is_ascii_digit());
        match after_size.strip_prefix([']', ')']) {
            Some(after) => rest = after,
            None => break,
        }
    }
    let at = first_bracket?;
    let is_scalar =
        text.starts_with(SCALAR) && text[at..].starts_with('(') && !text[at + 1..].starts_with('[');
    (at == 0 || (text.starts_with(|first: char| first.is_alphabetic() || "&[".contains(first)) && !is_scalar))
        .then_some(at)
}

/// Whether `text` starts as `{"name":` does.
pub fn is_object(text: &str) -> bool {
    let key = text.strip_prefix('{').and_then(|inside| inside.trim_start().strip_prefix(QUOTES));
    key.and_then(|key| key.split_once(QUOTES)).is_some_and(|(_, after)| after.trim_start().starts_with(':'))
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
