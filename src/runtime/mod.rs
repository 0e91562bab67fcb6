//! Runs the IR.
//!
//! `control` walks blocks, loops and calls for a [`machine::Machine`], of which there are two. The
//! `Executor` has the current grid, and does everything. The `Planner` has a shape and no grid, and
//! only notes moves down, so that they can be folded. Both work expressions out with a `Calculator`,
//! and share what lasts for the whole `Run`: the names' values, the `Reader` of input, the memo.
//!
//! Commands differ only in the [`Input`], the [`Observer`] and the [`Host`] that they hand in.

mod arithmetic;
mod assigning;
mod calculator;
mod cell_loops;
mod closed_pipe;
mod control;
mod cycles;
mod error;
mod executor;
mod host;
mod input;
mod items;
mod machine;
mod making;
mod memo;
mod moving;
mod observer;
mod planner;
mod queries;
mod reader;
mod retries;
mod run;
mod shortcuts;
mod state;
mod statements;
mod text_input;
mod trying;
mod variables;

pub use executor::StartingGrid;
pub use host::{Host, System};
pub use input::{GridRequest, Input, Landmark, MovesRequest, NumberRequest, Restoring, Retry};
pub use observer::{Event, Observer, Printed, Writer, numbered};
pub use run::Settings;
pub use state::{Change, MoveLog, State};
pub use statements::{Surroundings, run};
pub use text_input::TextInput;
