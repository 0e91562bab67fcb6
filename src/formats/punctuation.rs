//! What is written around the cells.

use std::borrow::Cow;

use crate::grid::Format;

/// All that decides the bytes of a grid, besides its cells.
#[derive(Clone, Debug)]
pub struct Punctuation {
    /// How each cell is spelled and quoted.
    pub format: Format,
    pub opening: Cow<'static, str>,
    /// One for each row, to stand before its cells; or none at all.
    pub labels: Vec<String>,
    pub after_cell: Option<u8>,
    pub between_rows: Cow<'static, str>,
    pub closing: Cow<'static, str>,
}

impl Punctuation {
    pub fn of(format: Format) -> Self {
        let (opening, after_cell, between_rows, closing) = match format {
            Format::Text => ("", Some(b' '), "\n", "\n"),
            Format::Chars => ("", None, "\n", "\n"),
            Format::Csv => ("", Some(b','), "\n", "\n"),
            Format::Tsv => ("", Some(b'\t'), "\n", "\n"),
            Format::List => ("[[", Some(b','), "],[", "]]\n"),
            Format::Json => ("[[", Some(b','), "],\n [", "]]\n"),
        };
        let (opening, between_rows, closing) = (opening.into(), between_rows.into(), closing.into());
        Self { format, opening, labels: Vec::new(), after_cell, between_rows, closing }
    }
}
