//! What every stage needs, and none of which knows of grids.

pub mod diagnostic;
pub mod digits;
pub mod memory;
pub mod monitor;
pub mod progression;
pub mod source;
pub mod text;
pub mod workers;
