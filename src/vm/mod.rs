//! The register machine that runs every script.
//!
//! Every variable, constant and temporary has a register of its own, so an [`Op`] names its operands
//! directly. `step` says what each op does; `quick` is its fast path, for integers and cells.
//! `covering` watches both in a run that the generator follows.
//!
//! The machine works expressions out, assigns, branches, loops and calls. At any other statement, a
//! [`Task`], it pauses for the runtime, which may in turn have it run a [`Routine`].

mod arithmetic;
mod backtrace;
mod builtins;
mod calls;
mod code;
mod compare;
mod coverage;
mod covering;
mod error;
mod fault;
mod frames;
mod fuel;
mod ledger;
mod list;
mod list_ops;
mod machine;
mod meter;
mod op;
mod origins;
mod places;
mod planner;
mod probe;
mod probing;
mod queries;
mod quick;
mod rectangle;
mod registers;
mod scalar;
mod snapshot;
mod state;
mod step;
mod task;
mod value;
mod variables;
mod version;

pub use builtins::{Arity, BUILTINS, Builtin, builtin, builtin_named, functions, method_named};
pub use code::*;
pub use coverage::{Coverage, Mutation, MutationKind, OpCoverage, bucket};
pub use error::RunError;
pub use fault::{Exit, Fault, FaultCause, Faultable, Flow};
pub use fuel::MAX_PASSES;
pub use list::{List, ListItem};
pub use machine::Machine;
pub use meter::Meter;
pub use op::*;
pub use origins::Origin;
pub use planner::{MoveWitness, Planner};
pub use probe::Probe;
pub use rectangle::are_equal;
pub use scalar::{Scalar, Texts, as_cell, shown};
pub use snapshot::{Kept, Snapshot};
pub use state::{Change, Current, MoveLog, Outcomes, SideHistory, State};
pub use step::Pause;
pub use task::*;
pub use value::ScriptValue;
pub use variables::Fingerprint;
