//! Grids and their geometry. Every coordinate here counts from 0.

mod cell;
mod format;
mod geometry;
mod permutation;
mod random;
mod table;

pub use cell::{ASCII, Cell, NotAnInteger, Palette, Value};
pub use format::Format;
pub use geometry::{Lines, MAX_CELLS, Position, Region, Shape, ShapeError};
pub use permutation::{CellIndex, Permutation, Transfer};
pub use random::SplitMix64;
pub use table::{Extreme, Grid, Spacing};
