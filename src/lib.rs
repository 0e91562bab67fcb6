//! A scripting language for moving the cells of a grid.

mod diagnostic;
mod grid;
mod monitor;
mod search;

pub use diagnostic::Error;
pub use grid::{Grid, Value};
