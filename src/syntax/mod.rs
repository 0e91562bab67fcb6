//! From a script's text to a typed tree. No other module knows the grammar's rules.
//!
//! `grammar/gridspin.pest` defines the syntax, and [`Parser`] applies it one [`Piece`] at a time. The
//! pieces lose nothing, comments and errors included, and tools such as `fmt` go by their leaves.
//! [`AstBuilder`] turns each into an element of the [`ast`]. `mistakes` words what did not parse.

pub mod ast;
mod build;
pub mod commands;
mod error;
mod grammar;
mod leaves;
pub mod mistakes;
mod parser;
mod tokens;

pub use build::{AstBuilder, MAX_DEPTH};
pub use error::{Mistake, SyntaxError, Warning};
pub use grammar::{is_name, is_reserved, quoted, unquoted};
pub use leaves::{Construct, Leaf, LeafKind};
pub use mistakes::closest;
pub use parser::{Parser, Piece, PieceKind, pieces};
pub use tokens::{Token, TokenKind, tokens};
