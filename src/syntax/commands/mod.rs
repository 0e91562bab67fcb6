//! The commands as data: each one's forms, its summary and its examples.

mod command;
mod form;
mod table;

pub use self::command::Command;
pub use self::form::{Form, FormPart, spelled};
pub use self::table::{COMMANDS, EXPRESSION_WORDS, MODIFIERS, command, hides_a_def};
