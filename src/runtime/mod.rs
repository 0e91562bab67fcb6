//! Runs a script's tree.
//!
//! One interpreter serves `run`, `solve`, `gen`, `judge` and the REPL. They differ only in the
//! [`Input`] that it takes numbers from and the [`Observer`] that it reports to.

mod arithmetic;
mod asserting;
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
mod printing;
mod progression;
mod queries;
mod read_moves;
mod reading;
mod recording;
mod repeat;
mod runs;
mod searching;
mod settings;
mod state;
mod text_input;
mod writer;

pub use input::{Ask, Input, Landmark, Unit, Wanted};
pub use interpreter::{Context, run};
pub use observer::{Event, Observer, Printed};
pub use progression::Progression;
pub use searching::numbered;
pub use settings::Settings;
pub use state::State;
pub use text_input::TextInput;
pub use writer::Writer;
