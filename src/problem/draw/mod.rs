//! Draws numbers, cells and codes from their ranges. Nothing here runs a script.

mod dice;
mod habits;
mod layouts;
mod palette;
mod pattern;
mod recipe;
mod sampler;
mod slips;

pub use dice::Dice;
pub use habits::{Pace, Turn};
pub use layouts::Layout;
pub use pattern::{Course, Pattern};
pub use recipe::{Recipe, Size, Values};
pub use sampler::Sampler;
pub use slips::slip;
