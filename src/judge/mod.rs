//! Tries a user's program on a problem's inputs, and explains the first one that it gets wrong.
//!
//! A [`Runner`] runs the program. Nothing here knows of processes or files, so the command and the
//! browser share it.

mod compare;
mod listing;
mod report;
mod runner;
mod trial;

pub use report::report;
pub use runner::{Ending, Limits, Run, Runner};
pub use trial::{NamedInput, Trial};
