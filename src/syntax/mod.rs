//! From a script's text to a tree that loses none of it: comments and errors are in it too.
//!
//! `grammar/gridspin.pest` defines the syntax, and [`Parser`] applies it one [`Piece`] at a time.
//! `compile` takes the pieces as they come, and a tool keeps them all, as a [`Tree`]. `mistakes`
//! words what did not parse.

pub mod commands;
mod error;
mod grammar;
mod leaves;
pub mod mistakes;
mod parser;
mod tokens;
mod tree;

pub use error::{Mistake, SyntaxError};
pub use grammar::{Node, Nodes, Rule, is_name, is_reserved, match_at, matches, quoted, unquoted};
pub use leaves::{Leaf, LeafKind};
pub use mistakes::closest;
pub use parser::{Parser, Part, Piece, opens_grid};
pub use tokens::{Token, TokenKind, tokens};
pub use tree::{Tree, pieces};
