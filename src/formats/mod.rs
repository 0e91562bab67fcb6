//! Grid files in and out. `docs/grid-files.md` has the rules as users see them.
//!
//! Reading is forgiving about spelling and never guesses between two readings. Saving is defined
//! by reading: a file is written only if it loads back as the same grid.

mod disk;
mod encoding;
mod punctuation;
mod read;
mod rehearsal;
#[cfg(test)]
mod tests;
mod write;

pub use disk::{is_standard_output, is_stream, load, read_file, remove_drafts, save, unreadable, write_file};
#[cfg(fuzzing)]
pub use read::SKIPS_INTEGER_RUNS;
pub use read::{Header, Labels, Loaded, MAX_FILE_BYTES, Margins, ReadOptions, read};
pub use rehearsal::Saveable;
pub use write::{WriteFailed, is_closed_pipe, write};
