//! Works out what a user meant by text that is not a script, and says so in their terms.

mod arithmetic;
mod braces;
mod cells;
mod habits;
mod modifiers;
mod moves;
mod spelling;
mod statement;

pub use braces::{after_brace, stray_brace};
pub use cells::{bad_cell, hash_in_grid, misplaced_comma};
pub use modifiers::misplaced_modifier;
pub use spelling::{call_form, closest, note_late_definitions, unknown_command, unknown_name};
pub use statement::Statement;
