//! What a move is: numbers only, checked against a shape.
//!
//! A [`Request`] is a move as a user wrote it, counting from 1. Checking it against a grid's shape
//! gives a [`Move`], which counts from 0 and cannot fail.

mod checked;
mod error;
mod kind;
mod request;
mod symmetry;

pub use checked::{Move, Pair, Scope};
pub use error::MoveError;
pub use kind::{Heading, Kind, Mirror};
pub use request::{Area, Count, Direction, Request, Subject, position};
pub use symmetry::{Orientation, Symmetry};
