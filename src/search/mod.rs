//! Exact searches over plain permutations. They know no spans, names or syntax.

mod budget;
#[allow(dead_code)]
mod group;
mod order;
#[allow(dead_code, unused_imports)]
mod shortest;
mod workers;

pub use order::{Goal, MAX_ITEMS, Method, Settings, Solution, best_order, every_order};
