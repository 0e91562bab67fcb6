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
pub use modifiers::{looks_like_degrees, misplaced_modifier};
pub use spelling::{Role, Vocabulary, advice_on_name, closest, unknown_command};
pub use statement::{WrongStatement, on_a_named_grid};
