//! Problems: scripts that `read` their input.

mod built_in;

pub use built_in::{built_in, built_ins};
