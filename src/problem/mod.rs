//! Problems: scripts that `read` their input.
//!
//! The script is the only description of its input. To make one up, the script is run against a
//! `GeneratedInput`, which answers each `read` from its range and keeps a `Record` of the answers.
//! To shrink one, the script is run against an edited record. Either way, the run that makes an
//! input also proves it valid and gives its right answer.

mod built_in;
mod choices;
mod error;
mod generate;
mod generated_input;
mod input_text;
mod outline;
mod recipe;
mod record;
mod recording_input;
mod replay;
mod sampler;
mod shrink;
mod solver;
mod test_set;
#[cfg(test)]
mod tests;
mod validate;

pub use built_in::{BuiltIn, built_in, built_ins, opening_comment, similar_built_in};
pub use generate::{Case, Generator};
pub use recipe::{Recipe, Schedule, Size, Stage, Values};
pub use shrink::{Budget, Depth, shrink, with_low_cells};
pub use solver::Solver;
pub use validate::validate;
