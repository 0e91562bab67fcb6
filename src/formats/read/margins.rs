//! What a file holds around its grid, so that saving over the file does not lose it.

use super::delimited::{self, Separator};
use super::detect::FormatHint;
use super::dialect::{self, Dialect};
use super::document::is_space;
use super::header::Header;
use super::labels::Labels;
use super::table::{Row, Table};
use super::{lists, number};
use crate::base::diagnostic::abridged;
use crate::formats::punctuation::Punctuation;
use crate::grid::{Format, Shape};

/// The titles, header, size line or labels of a file, or the text around its list.
#[derive(Clone, Debug)]
pub struct Margins {
    /// What a message calls them: "the header `a,b`".
    pub(in crate::formats) description: String,
    /// The file without its cells, unless rows cannot be written as it has them.
    pub(in crate::formats) punctuation: Option<Punctuation>,
    pub(in crate::formats) fit: Fit,
    pub(in crate::formats) instructions: Instructions,
}

/// Which grids some margins fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fit {
    Any,
    Columns(usize),
    Shape(Shape),
}

/// What the user said about the file, and will say again to load it.
#[derive(Clone, Copy, Debug)]
pub struct Instructions {
    pub hint: FormatHint,
    pub header: Option<Header>,
    pub labels: Option<Labels>,
}

impl Margins {
    /// Of a `table` whose rows are those of a grid of `shape`, each after its label if it has `labels`.
    pub(super) fn of(
        table: &Table<'_>,
        dialect: Dialect,
        labels: Labels,
        shape: Shape,
        instructions: Instructions,
    ) -> Option<Self> {
        let text = table.document.text;
        let line_of = |row: Row| table.line_of(row).text.trim_matches(is_space);
        let first = *table.skipped_rows.first().unwrap_or(&table.rows[0]);
        let around = if dialect.has_lines() { [""; 2] } else { [&text[..first.start()], &text[table.end..]] };
        let remark =
            around.iter().flat_map(|side| side.lines()).find(|line| line.contains(char::is_alphanumeric));
        if table.skipped_rows.is_empty() && remark.is_none() {
            return None;
        }

        let states_size = |text: &str| {
            let mut numbers =
                text.split(|character: char| !character.is_ascii_digit()).flat_map(str::parse::<usize>);
            numbers.any(|number| number == shape.rows || number == shape.cols)
        };
        let is_numbers =
            |row: Row| dialect.has_lines() && number::integers(line_of(row)).all(|word| word.is_some());
        // R leaves out the name of the first column.
        let is_header = |row: Row| {
            (row.filled() > 1 || shape.cols == 1) && (row.spans(shape.cols) || row.filled() + 1 == shape.cols)
        };
        let skipped = || table.skipped_rows.iter().copied();
        let size_line =
            skipped().find(|&row| (is_numbers(row) || !is_header(row)) && states_size(line_of(row)));
        let quoted = |what: &str, line: &str| format!("the {what} `{}`", abridged(line.trim()));
        let (description, fit) = if labels == Labels::Yes {
            ("the labels".to_owned(), Fit::Shape(shape))
        } else if let Some(row) = size_line {
            (quoted("line", line_of(row)), Fit::Shape(shape))
        } else if around.into_iter().any(states_size) {
            (quoted("text", remark.unwrap_or_default()), Fit::Shape(shape))
        } else if let Some(row) = skipped().rfind(|&row| is_header(row)) {
            (quoted("header", line_of(row)), Fit::Columns(shape.cols))
        } else {
            (remark.map_or_else(|| quoted("title", line_of(first)), |line| quoted("text", line)), Fit::Any)
        };
        Some(Self { description, punctuation: punctuation(table, dialect, labels), fit, instructions })
    }
}

fn punctuation(table: &Table<'_>, dialect: Dialect, labels: Labels) -> Option<Punctuation> {
    let (document, first) = (table.document, table.rows[0]);
    let (above, first_line) = (&document.text[..first.start()], table.line_of(first).text);
    let line_end = ["\r\n", "\r"].into_iter().find(|end| above.ends_with(end)).unwrap_or("\n");
    let (format, after_cell) = match dialect {
        Dialect::Words => (Format::Text, Some(if first_line.trim().contains('\t') { b'\t' } else { b' ' })),
        Dialect::Characters => (Format::Chars, None),
        Dialect::Delimited(Separator::Tab) => (Format::Tsv, Some(b'\t')),
        Dialect::Delimited(separator) => (Format::Csv, Some(separator.byte())),
        Dialect::Lists if lists::has_plain_rows(table) => (Format::Json, Some(b',')),
        Dialect::Lists | Dialect::Latex => return None,
    };
    let (open, close, between, below) = match dialect {
        Dialect::Lists => {
            let is_one_line = first.start() + first_line.len() >= table.end;
            ("[", "]", if is_one_line { "," } else { ",\n " }, &document.text[table.end..])
        }
        Dialect::Delimited(Separator::Bar) if first_line.trim_start().starts_with('|') => {
            ("|", "|", line_end, line_end)
        }
        _ => ("", "", line_end, line_end),
    };
    let label_of = |&row: &Row| {
        let label = match dialect {
            Dialect::Delimited(separator) => delimited::first_field(document, row.start(), separator),
            Dialect::Lists => lists::first_cell(document, row.start()),
            Dialect::Characters => dialect::first_character(table.line_of(row).text),
            Dialect::Words | Dialect::Latex => dialect::first_word(table.line_of(row).text),
        };
        label.chars().chain(after_cell.map(char::from)).collect()
    };
    Some(Punctuation {
        format,
        opening: [above, open].concat().into(),
        labels: if labels == Labels::Yes { table.rows.iter().map(label_of).collect() } else { Vec::new() },
        after_cell,
        between_rows: [close, between, open].concat().into(),
        closing: [close, below].concat().into(),
    })
}
