//! Nested lists, as JSON has them and as programs print or declare them.
//!
//! One parser reads them all, since they differ only in brackets, commas, quotes and the names
//! before a bracket. A grid is two levels deep, so it needs no recursion.

mod find;
mod tokens;

use std::ops::Range;

pub use find::{Nested, is_recognised};
use rustc_hash::FxHashSet;
use tokens::{Lexer, ListError, ListToken, OpenList, malformed};

use super::document::Document;
use super::number;
use super::table::Table;
use crate::base::diagnostic::Error;
use crate::grid::{Cell, Value};

pub fn split(document: Document<'_>) -> Result<Table<'_>, Error> {
    let lexer = Lexer::new(document, find::start(document).unwrap_or(0));
    let mut parser = ListParser { document, lexer, table: Table::new(document, ""), quoted: Vec::new() };
    match parser.lexer.next_between_rows()? {
        ListToken::Open { closer } => {
            let first = OpenList::plain(parser.lexer.place().start, closer);
            if parser.lexer.clone().open_row().is_some() {
                parser.nested(first)?
            } else {
                parser.flat(first)?
            }
        }
        ListToken::End => {}
        _ => return Err(parser.unexpected("expected `[`")),
    }
    parser.settle_quoted_integers()?;
    Ok(parser.table)
}

/// Whether every row of `table` is written as JSON has one, with no name or remark before it.
pub fn has_plain_rows(table: &Table<'_>) -> bool {
    table.rows.iter().all(|row| {
        let (before, row) = table.document.text.split_at(row.start());
        row.starts_with('[') && before.trim_end().ends_with(['[', ',', ']'])
    })
}

/// The first cell of the plain row at `start`, as it is written.
pub fn first_cell(document: Document<'_>, start: usize) -> &str {
    let mut lexer = Lexer::new(document, start + 1);
    if lexer.next().is_ok_and(|token| token.is_cell()) { &document.text[lexer.place()] } else { "" }
}

struct ListParser<'a> {
    document: Document<'a>,
    lexer: Lexer<'a>,
    table: Table<'a>,
    /// The places among the cells of the integers that stood in quotes, in order.
    quoted: Vec<u32>,
}

/// What stood between the cells of one pair of brackets.
#[derive(Default)]
struct Gaps {
    /// Each `;`, and each line end with no comma before it.
    breaks: Vec<Break>,
    has_commas: bool,
    /// The first cell that only spaces part from the one before, and the first that only a line end does.
    after_spaces: Option<Range<usize>>,
    after_line_end: Option<Range<usize>>,
}

#[derive(Clone, Copy)]
struct Break {
    /// How many cells the table had by then.
    cells: usize,
    /// Where the text after it starts.
    at: usize,
    is_semicolon: bool,
}

impl ListParser<'_> {
    /// Rows inside one more list. Whatever follows that is a remark.
    fn nested(&mut self, outer: OpenList) -> Result<(), Error> {
        loop {
            if let Some(row) = self.lexer.open_row() {
                let first_cell = self.table.cells.len();
                let mut gaps = self.cells(row)?;
                gaps.breaks.retain(|gap| gap.is_semicolon);
                // In `[[1; 2]; [3; 4]]` semicolons are commas.
                if gaps.breaks.iter().zip(first_cell + 1..).all(|(gap, cells)| gap.cells == cells) {
                    gaps.breaks.clear();
                }
                self.end_rows(row, &gaps)?;
                continue;
            }
            match self.lexer.next_between_rows()? {
                ListToken::Comma | ListToken::Semicolon => {}
                ListToken::Close(closer) if closer == outer.closer => break,
                ListToken::Word(word) if is_ellipsis(word) => return Err(self.cut_short()),
                ListToken::End => return Err(self.unclosed(outer)),
                _ => return Err(self.unexpected(format!("expected a row or `{}`", outer.closer))),
            }
        }
        if Nested::find(self.document, self.lexer.place().end).is_some_and(|list| !list.is_doubtful()) {
            self.table.note(ListError::SecondList { name: self.document.shown_name() });
        }
        Ok(())
    }

    /// Rows one after another with no list around them, or all in one pair of brackets: `[1 2; 3 4]`.
    fn flat(&mut self, mut row: OpenList) -> Result<(), Error> {
        loop {
            let mut gaps = self.cells(row)?;
            let mut next = self.lexer.next_between_rows()?;
            while matches!(next, ListToken::Comma | ListToken::Semicolon) {
                next = self.lexer.next_between_rows()?;
            }
            let is_alone = self.table.rows.is_empty() && !matches!(next, ListToken::Open { .. });
            if is_alone && gaps.after_line_end.is_some() && is_even(&gaps.breaks, self.table.cells.len()) {
                self.table.note(ListError::LinesAsRows { name: self.document.shown_name() });
                gaps.after_line_end = None;
            } else {
                // NumPy wraps a long row.
                gaps.breaks.retain(|gap| gap.is_semicolon);
            }
            self.end_rows(row, &gaps)?;
            let ListToken::Open { closer } = next else { break };
            row = OpenList::plain(self.lexer.place().start, closer);
        }
        let Some(at) = find::leftover(self.document.text, self.lexer.place().start) else { return Ok(()) };
        Err(malformed(self.document, self.document.line_from(at).place(), "the grid ended before this"))
    }

    /// Adds the cells up to the bracket that closes `opening`.
    fn cells(&mut self, opening: OpenList) -> Result<Gaps, Error> {
        let (mut gaps, mut after_cell) = (Gaps::default(), false);
        loop {
            if !after_cell {
                gaps.has_commas |= self.lexer.take_integers(&mut self.table)?;
            }
            let (before, cells) = (self.lexer.place().end, self.table.cells.len());
            let token = self.lexer.next()?;
            let place = self.lexer.place();
            match &token {
                ListToken::Word(word) if is_ellipsis(word) => return Err(self.cut_short()),
                ListToken::Word(word) if word.starts_with(':') && after_cell => {
                    return Err(self.unexpected("expected a list of cells, not names with values"));
                }
                ListToken::Word(word) => match number::value(word) {
                    Value::Text(text) if number::is_json_literal(text) => {
                        let literal = self.table.palette.literal(text);
                        self.table.push_cell(literal)?
                    }
                    value => self.table.push(value)?,
                },
                ListToken::Quoted(text) if let Some(number) = number::integer(text) => {
                    self.quoted.push(cells as u32);
                    self.table.push(Value::Integer(number))?
                }
                ListToken::Quoted(text) => self.table.push_text(text)?,
                ListToken::Escaped(text) => self.table.push_text(text)?,
                ListToken::Comma if after_cell => gaps.has_commas = true,
                ListToken::Semicolon if after_cell => {
                    gaps.breaks.push(Break { cells, at: place.end, is_semicolon: true })
                }
                ListToken::Close(closer) if *closer == opening.closer => break,
                ListToken::Open { .. } => {
                    return Err(self.unexpected("a list inside a row; a grid has two levels"));
                }
                ListToken::End => return Err(self.unclosed(opening)),
                _ => return Err(self.unexpected(format!("expected a cell or `{}`", opening.closer))),
            }
            if token.is_cell() && after_cell {
                if self.document.text[before..place.start].contains(['\n', '\r']) {
                    gaps.breaks.push(Break { cells, at: place.start, is_semicolon: false });
                    gaps.after_line_end.get_or_insert(place);
                } else {
                    gaps.after_spaces.get_or_insert(place);
                }
            }
            after_cell = token.is_cell();
        }
        self.table.end = self.lexer.place().end;
        self.lexer.close_row(opening);
        // A `;` may end the last row too.
        gaps.breaks.pop_if(|last| last.cells == self.table.cells.len());
        Ok(gaps)
    }

    /// Makes rows of the cells that were just added, parted at the breaks.
    fn end_rows(&mut self, opening: OpenList, gaps: &Gaps) -> Result<(), Error> {
        // NumPy puts no commas in a row, but a row with some must have them all: otherwise Java's
        // `[New York, Paris]` would be three cells.
        let without_comma = gaps.after_spaces.clone().or(gaps.after_line_end.clone());
        if let Some(place) = without_comma.filter(|_| gaps.has_commas) {
            return Err(malformed(self.document, place, "expected a comma before this"));
        }
        let mut start = opening.at;
        for gap in &gaps.breaks {
            self.table.end_row_at(gap.cells, start)?;
            start = gap.at;
        }
        self.table.end_row(start)
    }

    /// The string `"12"` is the integer, and the palette has it written as a string again. But where
    /// the list has a bare `12` too, only text keeps the two apart.
    fn settle_quoted_integers(&mut self) -> Result<(), Error> {
        let Table { cells, palette, document, has_number_marked_as_text, .. } = &mut self.table;
        let mut only_quoted: FxHashSet<Cell> =
            self.quoted.iter().map(|&place| cells[place as usize]).collect();
        if only_quoted.is_empty() {
            return Ok(());
        }
        let mut places = self.quoted.iter().peekable();
        for (place, cell) in (0..).zip(cells.iter()) {
            if places.next_if_eq(&&place).is_none() {
                only_quoted.remove(cell);
            }
        }
        for &place in &self.quoted {
            document.check_stop()?;
            let cell = &mut cells[place as usize];
            match palette.value(*cell) {
                Value::Integer(number) if only_quoted.contains(cell) => {
                    palette.quoted_integers.insert(number);
                }
                value => *cell = palette.string(&value.to_string()),
            }
        }
        *has_number_marked_as_text = true;
        Ok(())
    }

    fn unexpected(&self, label: impl Into<String>) -> Error {
        malformed(self.document, self.lexer.place(), label)
    }

    fn unclosed(&self, opening: OpenList) -> Error {
        malformed(self.document, opening.at..opening.at + 1, format!("this has no `{}`", opening.closer))
    }

    fn cut_short(&self) -> Error {
        let error = Error::new(ListError::CutShort { name: self.document.shown_name() });
        error.at(self.document.excerpt(self.lexer.place(), "cells are missing here"))
    }
}

/// Whether `breaks` part so many `cells` into rows of one length.
fn is_even(breaks: &[Break], cells: usize) -> bool {
    let width = cells / (breaks.len() + 1);
    width * (breaks.len() + 1) == cells && breaks.iter().zip(1..).all(|(gap, row)| gap.cells == row * width)
}

fn is_ellipsis(word: &str) -> bool {
    matches!(word, "..." | "\u{2026}")
}
