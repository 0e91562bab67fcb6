//! Runs a script's tree.
//!
//! One interpreter serves `run`, `solve`, `gen`, `judge` and the REPL. They differ only in the
//! [`Input`] that it takes numbers from and the [`Observer`] that it reports to.

mod arithmetic;
mod control;
mod error;
mod grids;
mod input;
mod interpreter;
mod items;
mod memo;
mod moving;
mod observer;
mod origins;
mod progression;
mod queries;
mod read_moves;
mod reading;
mod repeat;
mod runs;
mod searching;
mod state;
mod text_input;

pub use input::{Ask, Input, Landmark, Unit, Wanted};
pub use interpreter::{Context, Settings, run};
pub use observer::{Event, Observer, Printed};
pub use progression::Progression;
pub use searching::numbered;
pub use state::State;
pub use text_input::TextInput;
