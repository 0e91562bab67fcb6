//! Reads a problem's input: numbers, grids and moves, from tokens that know their line and column.

mod allowed;
mod codes;
mod cursor;
mod error;
mod grid;
mod grid_format;
mod label;
mod label_list;
mod moves;
mod padded_rows;
mod reader;
mod terminator;
mod tokens;
#[cfg(target_arch = "x86_64")]
mod vector;

pub use allowed::Allowed;
pub use codes::{CodeTable, Folded, Kernel};
pub use cursor::{Cursor, write_integer};
pub use error::{Breach, Enforcement, Wanted, without_advice_on_strictness};
pub use grid_format::{CellFormat, GridFormat, GridNotation, Length};
pub use label::{Hole, Label, LabelError, MoveFormat, may_be_confused};
pub use label_list::LabelList;
pub use moves::MoveList;
pub use reader::InputReader;
pub use terminator::Terminator;
pub use tokens::Mark;
