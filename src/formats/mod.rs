//! Grid files in and out. `docs/grid-files.md` has the rules as users see them.
//!
//! Reading is forgiving about spelling and never guesses between two readings. Saving is defined
//! by reading: a file is written only if it loads back as the same grid.

mod decode;
mod read;
mod replace;
mod save;
#[cfg(test)]
mod tests;
mod unreadable;
mod write;

pub use decode::decode;
#[cfg(fuzzing)]
pub use read::SKIPS_INTEGER_RUNS;
pub use read::{Header, Loaded, ReadOptions, load, read};
pub use replace::write_file;
pub use save::save;
pub use unreadable::unreadable;
pub use write::{WriteFailed, write};
