//! A scripting language for moving the cells of a grid.

mod diagnostic;
mod grid;
mod monitor;

pub use diagnostic::Error;
pub use grid::{Grid, Value};
