//! From bytes to a grid.
//!
//! ```text
//! bytes --decode--> text --detect--> Layout --split--> Table --header--> --rectangle--> Grid
//! ```

mod characters;
mod delimited;
mod detect;
mod file;
mod header;
mod integer_run;
mod layout;
mod lists;
mod number;
mod plain_file;
mod ragged;
mod rectangle;
mod separator;
mod size_line;
mod source;
mod table;
mod trial;
mod unspaced;
mod width;
mod words;
mod wrapping;

use std::fs::File;
use std::path::Path;

pub(super) use delimited::FORMULA_STARTS;
pub(super) use detect::Expected;
pub(super) use file::MAX_FILE_BYTES;
pub use header::Header;
#[cfg(fuzzing)]
pub use integer_run::SKIPS_INTEGER_RUNS;
pub(super) use number::integer;
use source::Source;

use super::decode;
use crate::base::diagnostic::Error;
use crate::base::monitor::Monitor;
use crate::grid::{Format, Grid};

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

/// Reads the grid file at `path`.
pub fn load(path: &Path, options: ReadOptions, monitor: &Monitor) -> Result<Loaded, Error> {
    let expected = Expected::new(options.format, path);
    // Only a regular file can be read again from its start if the fast path gives up.
    if options.header != Some(Header::Yes)
        && path.is_file()
        && let Some(grid) = File::open(path).ok().and_then(|file| plain_file::read(file, expected, monitor))
    {
        return Ok(Loaded { grid, notes: Vec::new() });
    }
    read_expecting(&path.to_string_lossy(), file::contents(path, monitor)?, expected, options.header, monitor)
}

/// Reads a grid that has no file name to go by, such as standard input. `name` is for messages.
pub fn read(name: &str, bytes: Vec<u8>, options: ReadOptions, monitor: &Monitor) -> Result<Loaded, Error> {
    let expected = options.format.map_or(Expected::Anything, Expected::Named);
    read_expecting(name, bytes, expected, options.header, monitor)
}

pub(super) fn read_expecting(
    name: &str,
    bytes: Vec<u8>,
    expected: Expected,
    header: Option<Header>,
    monitor: &Monitor,
) -> Result<Loaded, Error> {
    let mut text = decode(name, bytes)?;
    wrapping::remove(&mut text);
    let source = Source { name, text: &text, monitor };
    let layout = detect::layout(source, expected, header)?;
    let mut table = layout.split(source)?;
    let notes = header::skip(&mut table, layout, header);
    Ok(Loaded { grid: rectangle::into_grid(table, layout)?, notes })
}
