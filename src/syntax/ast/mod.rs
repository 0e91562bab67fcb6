//! A script as it is written, in types. Names are still words, and nothing is known of what they mean.
//!
//! It comes one [`Element`] at a time, so that a script of millions of lines streams. A block is its
//! [`Element::Opening`], the elements inside it, and its [`Element::Closing`].

mod expression;
mod statement;

pub use expression::*;
pub use statement::*;
