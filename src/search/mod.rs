//! Exact searches over plain permutations. They know no spans, names or syntax.

mod order;
mod workers;

pub use order::{Goal, MAX_ITEMS, Method, Settings, Solution, best_order, every_order};
