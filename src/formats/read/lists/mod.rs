//! Nested lists, as JSON has them and as Python, NumPy, JavaScript, Java and C print them.
//!
//! One parser reads them all, since they differ only in brackets, commas and quotes. A grid is two
//! levels deep, so it needs no recursion.

mod surroundings;
mod tokens;

pub use surroundings::is_recognised;
use tokens::{Lexer, ListError, Token, malformed};

use super::document::Document;
use super::number;
use super::table::Table;
use crate::base::diagnostic::Error;
use crate::grid::Value;

pub fn split(document: Document<'_>) -> Result<Table<'_>, Error> {
    let lexer = Lexer::new(document, surroundings::start(document.text).unwrap_or(0));
    let mut parser = ListParser { document, lexer, table: Table::new(document, "") };
    parser.rows()?;
    Ok(parser.table)
}

/// A list that has been opened.
#[derive(Clone, Copy)]
struct Opening {
    at: usize,
    closer: char,
}

struct ListParser<'a> {
    document: Document<'a>,
    lexer: Lexer<'a>,
    table: Table<'a>,
}

impl ListParser<'_> {
    /// The rows come inside one more list, or one after another with none around them.
    fn rows(&mut self) -> Result<(), Error> {
        let first = match self.lexer.next_between_rows()? {
            Token::Open { closer } => self.opening(closer),
            Token::End => return Ok(()),
            _ => return Err(self.unexpected("expected `[`")),
        };
        let is_nested = matches!(self.lexer.clone().next_between_rows(), Ok(Token::Open { .. }));
        if !is_nested {
            self.row(first)?;
        }
        loop {
            match self.lexer.next_between_rows()? {
                Token::Open { closer } => self.row(self.opening(closer))?,
                Token::Comma | Token::Semicolon => {}
                Token::Close(closer) if is_nested && closer == first.closer => {
                    return self.end(self.lexer.place().end);
                }
                Token::Word(word) if is_ellipsis(word) => return Err(self.cut_short()),
                Token::End if is_nested => return Err(self.unclosed(first)),
                _ if is_nested => {
                    return Err(self.unexpected(format!("expected a row or `{}`", first.closer)));
                }
                _ => return self.end(self.lexer.place().start),
            }
        }
    }

    fn row(&mut self, opening: Opening) -> Result<(), Error> {
        let mut start = opening.at;
        // NumPy puts no commas in a row, but a row with some must have them all: otherwise Java's
        // `[New York, Paris]` would be three cells.
        let mut has_commas = false;
        let mut missing_comma = None;
        let mut after_cell = false;
        loop {
            if !after_cell {
                has_commas |= self.lexer.take_integers(&mut self.table)?;
            }
            let token = self.lexer.next()?;
            match &token {
                Token::Word(word) if is_ellipsis(word) => return Err(self.cut_short()),
                Token::Word(word) if word.starts_with(':') && after_cell => {
                    return Err(self.unexpected("expected a list of cells, not names with values"));
                }
                Token::Word(word) => self.table.push(number::value(word))?,
                Token::Quoted(text) => self.table.push(number::value(text))?,
                Token::Escaped(text) => self.table.push(Value::Text(text))?,
                Token::Comma if after_cell => has_commas = true,
                // MATLAB's `[1 2; 3 4]`.
                Token::Semicolon if after_cell => {
                    self.table.end_row(start)?;
                    start = self.lexer.place().end;
                }
                Token::Close(closer) if *closer == opening.closer => break,
                Token::Open { .. } => {
                    return Err(self.unexpected("a list inside a row; a grid has two levels"));
                }
                Token::End => return Err(self.unclosed(opening)),
                _ => return Err(self.unexpected(format!("expected a cell or `{}`", opening.closer))),
            }
            if token.is_cell() && after_cell {
                missing_comma.get_or_insert(self.lexer.place());
            }
            after_cell = token.is_cell();
        }
        match missing_comma {
            Some(place) if has_commas => Err(malformed(self.document, place, "expected a comma before this")),
            _ if start == opening.at => self.table.end_row(start),
            _ => self.table.end_row_unless_blank(start),
        }
    }

    fn end(&self, at: usize) -> Result<(), Error> {
        match surroundings::leftover(self.document.text, at) {
            Some(at) => Err(malformed(
                self.document,
                self.document.line_from(at).place(),
                "the grid ended before this",
            )),
            None => Ok(()),
        }
    }

    fn opening(&self, closer: char) -> Opening {
        Opening { at: self.lexer.place().start, closer }
    }

    fn unexpected(&self, label: impl Into<String>) -> Error {
        malformed(self.document, self.lexer.place(), label)
    }

    fn unclosed(&self, opening: Opening) -> Error {
        malformed(self.document, opening.at..opening.at + 1, format!("this has no `{}`", opening.closer))
    }

    fn cut_short(&self) -> Error {
        let error = Error::new(ListError::CutShort { name: self.document.shown_name() });
        error.at(self.document.excerpt(self.lexer.place(), "cells are missing here"))
    }
}

fn is_ellipsis(word: &str) -> bool {
    matches!(word, "..." | "\u{2026}")
}
