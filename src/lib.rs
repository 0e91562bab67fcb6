//! A scripting language for moving the cells of a grid.

mod diagnostic;
mod engine;
mod formats;
mod grid;
mod monitor;
mod moves;
mod search;
#[cfg(test)]
mod testing;

pub use diagnostic::Error;
pub use grid::{Grid, Value};
