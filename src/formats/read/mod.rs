//! From bytes to a grid.
//!
//! ```text
//! bytes --decode--> text --detect--> Layout --split--> Table --header--> --rectangle--> Grid
//! ```

mod delimited;
mod detect;
mod document;
mod header;
mod integer_run;
mod layout;
mod lists;
mod number;
mod plain_file;
mod rectangle;
mod table;
mod trial;
mod unspaced;

pub(super) use delimited::FORMULA_STARTS;
pub(super) use detect::FormatHint;
use document::Document;
pub use header::Header;
#[cfg(fuzzing)]
pub use integer_run::SKIPS_INTEGER_RUNS;
pub(super) use number::integer;
pub(super) use plain_file::read_plain;

use crate::base::diagnostic::Error;
use crate::base::monitor::Monitor;
use crate::base::text::{Decoded, decode};
use crate::grid::{Format, Grid};

/// Room for the largest grid of the longest integers.
pub const MAX_FILE_BYTES: u64 = 2 << 30;

/// What the user said about a file. Whatever is `None` is worked out from the file.
#[derive(Clone, Copy, Debug, Default)]
pub struct ReadOptions {
    pub format: Option<Format>,
    pub header: Option<Header>,
}

/// A grid, with one-line notes on what was skipped to get it.
#[derive(Debug)]
pub struct Loaded {
    pub grid: Grid,
    pub notes: Vec<Error>,
}

/// Reads the grid in `bytes`. `name` is for messages, and its extension may name the format.
pub fn read(name: &str, bytes: Vec<u8>, options: ReadOptions, monitor: &Monitor) -> Result<Loaded, Error> {
    read_hinted(name, bytes, FormatHint::new(options.format, name.as_ref()), options.header, monitor)
}

pub(super) fn read_hinted(
    name: &str,
    bytes: Vec<u8>,
    hint: FormatHint,
    header: Option<Header>,
    monitor: &Monitor,
) -> Result<Loaded, Error> {
    let Decoded { mut text, note } = decode(name, bytes)?;
    document::remove_wrapping(&mut text);
    let document = Document { name, text: &text, monitor };
    let layout = detect::layout(document, hint, header)?;
    let mut table = layout.split(document)?;
    let notes = note.into_iter().chain(header::skip(&mut table, layout, header)).collect();
    Ok(Loaded { grid: rectangle::into_grid(table, layout)?, notes })
}
