//! CSV and TSV.
//!
//! `csv_core` undoes the quoting. It is driven a field at a time because the record readers above
//! it do not tell whether a field was quoted, and let an unclosed quote swallow the file.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};
use miette::Diagnostic;
use thiserror::Error;

use super::document::{Document, is_space};
use super::number;
use super::table::Table;
use crate::base::diagnostic::Error;
use crate::grid::Value;

/// Text that starts with one of these is written after a `'`, so that a spreadsheet does not run
/// it as a formula. They are those that OWASP lists, and the `'` itself.
pub const FORMULA_STARTS: [char; 12] = ['=', '+', '-', '@', '＝', '＋', '－', '＠', '\t', '\r', '\n', '\''];

/// What may stand between the fields of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Separator {
    Comma = b',',
    Semicolon = b';',
    Tab = b'\t',
    Bar = b'|',
}

impl Separator {
    pub const ALL: [Self; 4] = [Self::Comma, Self::Semicolon, Self::Tab, Self::Bar];

    pub const fn byte(self) -> u8 {
        self as u8
    }

    pub const fn character(self) -> char {
        self as u8 as char
    }
}

#[derive(Debug, Error, Diagnostic)]
#[error("a quoted cell in {name} does not end at a closing quote")]
#[diagnostic(
    code(gridspin::file::unclosed_quote),
    help("end the cell with a quote, and write a quote inside it twice")
)]
struct UnclosedQuote {
    name: String,
}

/// The separator that a first line such as `sep=;` declares, as Excel has it, and that line's length.
pub fn declaration(text: &str) -> Option<(Separator, usize)> {
    let named = text.strip_prefix("sep=")?;
    let separator = Separator::ALL.into_iter().find(|separator| named.starts_with(separator.character()))?;
    named[1..].starts_with(['\n', '\r']).then_some((separator, "sep=;".len()))
}

pub fn split(document: Document<'_>, separator: Separator) -> Result<Table<'_>, Error> {
    let mut table = Table::new(document, "");
    let mut fields = Fields::new(document, separator);
    let mut rest = &document.text[declaration(document.text).map_or(0, |(_, length)| length)..];
    while !rest.is_empty() {
        let start = document.text.len() - rest.len();
        if separator == Separator::Bar {
            rest = after_table_frame(rest);
        }
        loop {
            rest = table.push_integers(rest, separator.byte())?;
            let (field, after) = fields.first_of(rest)?;
            let next = after.strip_prefix(separator.character());
            match field {
                Field::Bare("") => table.push_blank()?,
                Field::Bare(text) if next.is_none() => table.push(unguarded(number::last_value(text)))?,
                Field::Bare(text) | Field::Quoted(text) => table.push(unguarded(number::value(text)))?,
            }
            rest = next.unwrap_or(after.trim_start_matches(['\n', '\r']));
            if next.is_none() {
                break;
            }
        }
        table.end_row_unless_blank(start)?;
    }
    Ok(table)
}

/// A Markdown table opens each row with a bar, and has a rule such as `|---|--:|` under its header.
fn after_table_frame(row: &str) -> &str {
    let after_rule = row.trim_start_matches(['|', '-', ':', ' ']);
    let is_rule = after_rule.starts_with(['\n', '\r']);
    if is_rule { after_rule } else { row.trim_start_matches(' ').strip_prefix('|').unwrap_or(row) }
}

/// Takes off the `'` that guards a formula's first character. What was guarded is always text.
fn unguarded(value: Value<'_>) -> Value<'_> {
    let Value::Text(text) = value else { return value };
    Value::Text(text.strip_prefix('\'').filter(|rest| rest.starts_with(FORMULA_STARTS)).unwrap_or(text))
}

enum Field<'a> {
    /// Without the spaces around it.
    Bare(&'a str),
    Quoted(&'a str),
}

struct Fields<'a> {
    document: Document<'a>,
    separator: Separator,
    reader: Reader,
    unquoted: Vec<u8>,
}

impl<'a> Fields<'a> {
    fn new(document: Document<'a>, separator: Separator) -> Self {
        let reader = ReaderBuilder::new().delimiter(separator.byte()).build();
        Self { document, separator, reader, unquoted: Vec::new() }
    }

    /// The field that `text` starts with, and the rest from the separator or line break after it.
    fn first_of(&mut self, text: &'a str) -> Result<(Field<'_>, &'a str), Error> {
        let length = memchr::memchr3(self.separator.byte(), b'\n', b'\r', text.as_bytes());
        let (field, after) = text.split_at(length.unwrap_or(text.len()));
        let unpadded = field.trim_start_matches(is_space);
        if unpadded.starts_with('"') {
            return self.quoted(&text[field.len() - unpadded.len()..]);
        }
        Ok((Field::Bare(unpadded.trim_end_matches(is_space)), after))
    }

    fn quoted(&mut self, text: &'a str) -> Result<(Field<'_>, &'a str), Error> {
        self.reader.reset();
        self.unquoted.clear();
        let mut length = 0;
        loop {
            self.document.check_stop()?;
            let mut piece = [0; 256];
            let (result, taken, given) = self.reader.read_field(&text.as_bytes()[length..], &mut piece);
            self.unquoted.extend_from_slice(&piece[..given]);
            length += taken;
            match result {
                ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => {}
                // The separator or line break was taken too, unless the text ended first.
                ReadFieldResult::Field { .. } | ReadFieldResult::End => {
                    length -= taken.min(1);
                    break;
                }
            }
        }
        let (written, after) = text.split_at(length);
        let closed = written.trim_end_matches(is_space);
        if !closed.ends_with('"') || !closed.matches('"').count().is_multiple_of(2) {
            let start = self.document.text.len() - text.len();
            let error = Error::new(UnclosedQuote { name: self.document.shown_name() });
            return Err(error.at(self.document.excerpt(start..start + 1, "it starts here")));
        }
        // The reader keeps the spaces after the closing quote.
        let inside = &self.unquoted[..self.unquoted.len() - (written.len() - closed.len())];
        // Only whole characters were left out, so this cannot fail.
        Ok((Field::Quoted(str::from_utf8(inside).unwrap_or_default()), after))
    }
}
