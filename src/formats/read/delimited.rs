//! CSV and TSV.
//!
//! `csv_core` undoes the quoting. It is driven a field at a time because the record readers above
//! it do not tell whether a field was quoted, and let an unclosed quote swallow the file.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};
use miette::Diagnostic;
use thiserror::Error;

use super::document::{Document, is_space};
use super::table::Table;
use super::{formula, number};
use crate::base::diagnostic::{Error, abridged};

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

#[derive(Debug, Error, Diagnostic)]
#[error(
    "read {lines} lines of {name} as one row, since the quote before `{start}` closes only in the last; \
     if a quote is part of a cell, write the cell in quotes, and that quote twice"
)]
#[diagnostic(code(gridspin::file::other_reading), severity(Advice))]
struct JoinedLines {
    name: String,
    lines: usize,
    start: String,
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
    let (mut records, mut joined) = (0, None);
    while !rest.is_empty() {
        let start = document.text.len() - rest.len();
        if separator == Separator::Bar {
            rest = after_table_frame(rest, records == 1);
        }
        // The text of a quoted cell with a line end in it.
        let mut long_cell = None;
        loop {
            rest = table.push_integers(rest, separator.byte())?;
            let (field, after) = fields.first_of(rest)?;
            let next = after.strip_prefix(separator.character());
            if matches!(field, DelimitedField::Quoted(text) if text.contains('\n')) {
                long_cell.get_or_insert(rest);
            }
            match field {
                // A bar closes a row as it opens one.
                DelimitedField::Bare("") if next.is_none() && separator == Separator::Bar => {}
                DelimitedField::Bare("") => table.push_blank()?,
                DelimitedField::Bare(text) | DelimitedField::Quoted(text)
                    if let Some(text) = formula::guarded_text(text) =>
                {
                    table.push_text(text)?
                }
                DelimitedField::Bare(text) if next.is_none() => table.push(number::last_value(text))?,
                DelimitedField::Bare(text) | DelimitedField::Quoted(text) => {
                    table.push(number::value(text))?
                }
            }
            rest = next.unwrap_or(after);
            if next.is_none() {
                break;
            }
        }
        table.end_row_unless_blank(start)?;
        if let (Some(cell), Some(row), None) = (long_cell, table.rows.last(), &joined) {
            let record = &document.text[start..document.text.len() - rest.len()];
            joined = whole_rows_in(record, separator, row.written()).map(|lines| {
                let cell =
                    cell.trim_start_matches(is_space)[1..].split([separator.character(), '\r', '\n']).next();
                JoinedLines { name: document.shown_name(), lines, start: abridged(cell.unwrap_or_default()) }
            });
        }
        (rest, records) = (rest.trim_start_matches(['\n', '\r']), records + 1);
    }
    table.notes.extend(joined.map(Error::new));
    Ok(table)
}

/// How many lines `record` has, if each of them alone would be a row of `width` cells. Then its
/// quotes may be cells' own, such as the marks for inches.
fn whole_rows_in(record: &str, separator: Separator, width: usize) -> Option<usize> {
    let lines = || record.lines().filter(|line| !line.is_empty());
    let is_row = |line: &str| line.split(separator.character()).count() == width;
    lines().all(is_row).then(|| lines().count())
}

/// The first field of the row at `start`, as it is written.
pub fn first_field(document: Document<'_>, start: usize, separator: Separator) -> &str {
    let row = &document.text[start..];
    let row = if separator == Separator::Bar { after_table_frame(row, false) } else { row };
    Fields::new(document, separator).first_of(row).map_or("", |(_, after)| &row[..row.len() - after.len()])
}

/// A Markdown table opens each row with a bar, and has a rule such as `|---|--:|` under its header.
/// Anywhere else, `| - | - |` is a row.
fn after_table_frame(row: &str, is_second: bool) -> &str {
    let after_rule = row.trim_start_matches(['|', '-', ':', ' ']);
    let dashes = if is_second { "-" } else { "---" };
    let is_rule =
        after_rule.starts_with(['\n', '\r']) && row[..row.len() - after_rule.len()].contains(dashes);
    if is_rule { after_rule } else { row.trim_start_matches(' ').strip_prefix('|').unwrap_or(row) }
}

enum DelimitedField<'a> {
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
    fn first_of(&mut self, text: &'a str) -> Result<(DelimitedField<'_>, &'a str), Error> {
        let length = memchr::memchr3(self.separator.byte(), b'\n', b'\r', text.as_bytes());
        let (field, after) = text.split_at(length.unwrap_or(text.len()));
        let unpadded = field.trim_start_matches(is_space);
        if unpadded.starts_with('"') {
            let quoted = &text[field.len() - unpadded.len()..];
            if let Some((length, after)) = self.unquote(quoted)? {
                // Only whole characters were left out, so this cannot fail.
                return Ok((
                    DelimitedField::Quoted(str::from_utf8(&self.unquoted[..length]).unwrap_or_default()),
                    after,
                ));
            }
            // Between tabs, spreadsheets write `"Yes" or "No"` as it is.
            if self.separator != Separator::Tab {
                let start = self.document.text.len() - quoted.len();
                let error = Error::new(UnclosedQuote { name: self.document.shown_name() });
                return Err(error.at(self.document.excerpt(start..start + 1, "it starts here")));
            }
        }
        Ok((DelimitedField::Bare(unpadded.trim_end_matches(is_space)), after))
    }

    /// Puts the quoted field that `text` starts with in `unquoted`, and returns its length there and
    /// the rest of the text. It is `None` unless the field ends at its closing quote.
    fn unquote(&mut self, text: &'a str) -> Result<Option<(usize, &'a str)>, Error> {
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
        let inside = closed[1..].strip_suffix('"');
        let is_whole = inside.is_some_and(|inside| inside.split("\"\"").all(|piece| !piece.contains('"')));
        // The reader keeps the spaces after the closing quote.
        Ok(is_whole.then(|| (self.unquoted.len() - (written.len() - closed.len()), after)))
    }
}
