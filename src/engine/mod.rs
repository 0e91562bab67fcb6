//! Carries moves out. Nothing here knows of scripts, names or spans.
//!
//! A [`Target`] takes moves: a [`Board`] applies them to a grid, and a [`Plan`] records them so
//! that they can be repeated, searched over or explained. `eager` is the plain twin of all the rest.

mod board;
mod eager;
mod layout;
mod lazy;
mod lens;
mod lines;
mod local;
mod plan;
mod rebuild;
mod rim;
mod step;
mod store;
mod tilt;
mod trail;
mod view;
mod window;

#[cfg(test)]
mod tests;

pub use board::{Board, Evaluator, Tally};
pub use plan::Plan;
pub use step::Target;
pub use store::{Loan, Storage};
pub use window::Window;
