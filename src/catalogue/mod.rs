//! The built-in problems, and how to find one.
//!
//! Only `built_in` has their scripts. The playground leaves it out, and hands in those that it has fetched.

mod built_in;
mod entry;
mod finding;
mod moves;
mod reference;
#[cfg(test)]
mod tests;

pub use built_in::{built_in, built_ins};
pub use entry::{Entry, Origin};
pub use finding::{Finding, find};
pub use reference::{is_address, referred_to};
