//! From a script's text to its tree, with every name resolved.
//!
//! `grammar/gridspin.pest` defines the syntax. `parser` feeds it one piece at a time, `blocks` nests
//! the pieces, the `*_syntax` files build statements, and `mistakes` words what did not parse.

pub mod ast;
mod blocks;
mod builder;
mod cache;
pub mod commands;
mod error;
mod expression;
mod expression_syntax;
mod grammar;
mod literal_syntax;
mod mistakes;
mod move_syntax;
mod names;
mod open_block;
mod parser;
mod slot;
mod source;
mod statement_syntax;
#[cfg(test)]
mod tests;
mod tokens;

pub use error::Mistakes;
pub use expression::{Expr, Operation, Operator};
pub use grammar::{is_name, is_reserved, quoted, unquoted};
pub use mistakes::closest;
pub use names::{Meaning, Names};
pub use parser::{Caching, parse, parse_with};
pub use slot::Slot;
pub use source::{Source, Span};
pub use tokens::{Token, TokenKind, tokens};
