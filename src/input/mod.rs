//! A problem's input, as a stream of tokens that know their line and column.

mod codes;
mod tokens;
#[cfg(target_arch = "x86_64")]
mod vector;

pub use codes::{CodeTable, Folded, Kernel};
pub use tokens::{Mark, Tokens};
