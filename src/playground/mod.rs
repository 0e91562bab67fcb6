//! What the playground in `web/` asks of the core. It is no part of the API.
//!
//! Questions and answers are JSON, in the shapes of `types.rs`. An `Err` is a message for
//! the user.

mod editing;
mod practising;
mod running;
mod tab;
mod types;
mod wording;

pub use editing::{complete, inspect};
pub use practising::{UserProgram, judge, problems, sample};
pub use running::{decode, page, run, svg};
pub use tab::Browser;
