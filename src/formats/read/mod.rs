//! From bytes to a grid.
//!
//! ```text
//! bytes --decode--> text --detect--> Dialect --split--> Table --labels, header--> --rectangle--> Grid
//! ```
//!
//! `spelling.rs` has the rule for what a cell becomes.

mod blanks;
mod delimited;
mod detect;
mod dialect;
mod document;
mod doubts;
mod formula;
mod header;
mod integer_run;
mod labels;
mod latex;
mod lists;
mod margins;
mod number;
mod plain_file;
mod rectangle;
mod spelling;
mod table;
mod trial;
mod unspaced;

pub(super) use detect::FormatHint;
use dialect::Dialect;
use document::Document;
use doubts::Doubt;
pub(super) use formula::needs_guard;
pub use header::Header;
#[cfg(fuzzing)]
pub use integer_run::SKIPS_INTEGER_RUNS;
pub use labels::Labels;
use lists::Nested;
pub use margins::Margins;
pub(super) use margins::{Fit, Instructions};
pub(super) use number::integer;
pub(super) use plain_file::read_plain;
pub use rectangle::Loaded;
pub(super) use spelling::as_whole_number;

use crate::base::diagnostic::Error;
use crate::base::monitor::Monitor;
use crate::base::text::{Encoding, decode};
use crate::grid::Format;

/// Room for the largest grid of the longest integers.
pub const MAX_FILE_BYTES: u64 = 2 << 30;

/// What the user said about a file. Whatever is `None` is worked out from the file.
#[derive(Clone, Copy, Debug, Default)]
pub struct ReadOptions {
    pub format: Option<Format>,
    pub header: Option<Header>,
    pub labels: Option<Labels>,
    pub encoding: Option<&'static Encoding>,
}

/// Reads the grid in `bytes`. `name` is for messages, and its extension may name the format.
pub fn read(name: &str, bytes: Vec<u8>, options: ReadOptions, monitor: &Monitor) -> Result<Loaded, Error> {
    read_hinted(name, bytes, FormatHint::new(options.format, name.as_ref()), options, monitor)
}

/// [`read`], with `hint` in place of the name's extension and the options' format.
pub(super) fn read_hinted(
    name: &str,
    bytes: Vec<u8>,
    hint: FormatHint,
    options: ReadOptions,
    monitor: &Monitor,
) -> Result<Loaded, Error> {
    let mut text = decode(name, bytes, options.encoding)?;
    document::remove_wrapping(&mut text);
    let prompt = if hint == FormatHint::Unknown { document::remove_prompt(name, &mut text) } else { None };
    let mut loaded = read_document(Document { name, text: &text, monitor }, hint, options)?;
    loaded.notes.splice(..0, prompt);
    Ok(loaded)
}

fn read_document(document: Document<'_>, hint: FormatHint, options: ReadOptions) -> Result<Loaded, Error> {
    let read = |dialect| read_as(document, dialect, hint, options);
    if let Some(dialect) = detect::stated_dialect(document, hint) {
        return read(dialect);
    }
    let header = if options.labels == Some(Labels::Yes) { Some(Header::Yes) } else { options.header };
    let table = detect::best_dialect(document, hint, header).and_then(read);
    // A nested list among other text is the grid, unless that text is a table or a map around it.
    let list = Nested::find(document, 0).filter(|_| !matches!(hint, FormatHint::Named(_)));
    let Some(list) = list else { return table };
    match (table, read(Dialect::Lists)) {
        (Ok(mut table), lists)
            if list.is_doubtful() || list.is_among_cells(document.text, &table.grid, lists.is_ok()) =>
        {
            if hint == FormatHint::Unknown && lists.is_ok() && !list.has_one_cell && !table.grid.is_unspaced()
            {
                table.notes.push(Error::new(Doubt::List { name: document.shown_name() }));
            }
            Ok(table)
        }
        (Err(error), _) if list.is_doubtful() || list.has_one_cell => Err(error),
        (_, lists) => lists,
    }
}

fn read_as(
    document: Document<'_>,
    dialect: Dialect,
    hint: FormatHint,
    options: ReadOptions,
) -> Result<Loaded, Error> {
    let mut table = dialect.split(document)?;
    let (mut labels, mut doubt) = (options.labels.unwrap_or(Labels::No), None);
    match (options.labels, options.header) {
        (Some(Labels::Yes), _) => labels::remove_first_row(&mut table, dialect),
        (_, Some(Header::Yes)) if !table.rows.is_empty() => header::remove(&mut table, 1),
        // JSON must be able to hold any first row.
        (_, header) if header == Some(Header::No) || !dialect.has_lines() => {}
        (None, _) if dialect == Dialect::Words && labels::remove_printed(&mut table) => labels = Labels::Yes,
        (stated, _) => {
            doubt = doubts::labels(&table).filter(|_| stated.is_none());
            let rows = table.rows.len();
            header::skip(&mut table, dialect);
            if doubt.is_none() && table.rows.len() == rows {
                doubt = doubts::first_line(&table, dialect);
            }
        }
    }
    if matches!(dialect, Dialect::Words | Dialect::Delimited(_)) {
        let others = [
            doubts::separator(&table, dialect, hint),
            doubts::thousands(&table, dialect),
            doubts::number_as_text(&table),
        ];
        table.notes.extend(others.into_iter().flatten().map(Error::new));
    }
    table.notes.extend(doubt.map(Error::new));
    rectangle::into_grid(
        table,
        dialect,
        labels,
        Instructions { hint, header: options.header, labels: options.labels },
    )
}
