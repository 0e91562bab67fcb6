//! Runs a user's program on a problem's inputs, and explains the first one that it gets wrong.

mod capture;
mod compare;
mod error;
mod files;
mod group;
mod listing;
mod program;
mod report;
mod session;
mod verdict;

pub use files::input_files;
pub use program::Program;
pub use report::report;
pub use session::{Cases, judge};
