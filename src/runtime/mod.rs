//! Runs a program: drives the machine, and carries out the statements that it hands over.
//!
//! `driver` has the loop between the two. A statement with a block, such as a search or a `repeat`, has
//! the machine run that block as often as it needs. Commands differ only in the [`Input`], the
//! [`Observer`] and the [`Host`] that they hand in.

mod asserting;
mod blame;
mod cycles;
mod driver;
mod editing;
mod fold;
mod grids;
mod host;
mod input;
mod interpreter;
mod items;
mod making;
mod memo;
mod metering;
mod moving;
mod observer;
mod printing;
mod read_grid;
mod read_moves;
mod reader;
mod reading;
mod retries;
mod saving;
mod searching;
mod settings;
mod shortest;
mod side_by_side;
mod sliding;
mod spelling;
mod steering;
mod text_input;
mod trying;

pub use driver::run;
pub use host::{Host, System};
pub use input::{
    Boundary, EndRequest, GridRequest, Input, KeepsRecord, MakesAnswers, MovesRequest, NumberRequest,
    Restoring, Retry,
};
pub use interpreter::{Environment, StartingGrid, Streams};
pub use observer::{Event, Observer, PlainOutput, Printed, numbered};
pub use settings::Settings;
pub use text_input::TextInput;
