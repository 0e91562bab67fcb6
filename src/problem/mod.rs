//! Problems: scripts that `read` their input.
//!
//! The script is the only description of its input. To make one up, the script is run against an
//! `Author`, which answers each `read` from its range and keeps a `Record` of the answers. To
//! shrink one, the script is run against an edited record. Either way, the run that makes an input
//! also proves it valid and gives its right answer.

mod author;
mod built_in;
mod dice;
mod error;
mod generate;
mod guide;
mod ladder;
mod outline;
mod record;
mod schedule;
mod shrink;
mod solver;
#[cfg(test)]
mod tests;
mod transcript;

pub use built_in::{built_in, built_ins};
pub use dice::{Recipe, Size};
pub use generate::{Case, Generator};
pub use schedule::{Schedule, Stage};
pub use shrink::{Budget, Depth, shrink};
pub use solver::Solver;
