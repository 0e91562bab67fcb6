//! The exact search behind `permute-min` and `permute-max`. `docs/search.md` explains the method.
//!
//! `fast` reduces a grid and its items to a `board` and `routes`, `strategy` hands those to one of
//! two engines, `tables` or `parts`, and the engine offers what it finds to the `leader`.
//! `every_order` is the plain twin of all that.

mod board;
mod climb;
mod every_order;
mod fast;
mod item_set;
mod job;
mod leader;
mod limits;
mod parts;
mod routes;
mod scores;
mod spots;
mod strategy;
mod tables;
#[cfg(test)]
mod tests;
mod workers;

use std::num::NonZeroUsize;

pub use every_order::every_order;
use limits::Limits;
use scores::Scores;

use crate::grid::{Extreme, Grid, Lines, NotAnInteger, Permutation};
use crate::monitor::{Monitor, Stop};

/// The most items a search takes, so that a set of them is one machine word.
pub const MAX_ITEMS: usize = 64;

/// What a search is after: the lowest line sum that any order can make, or the highest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Goal {
    pub extreme: Extreme,
    pub lines: Lines,
}

/// How to search. Both ways give the same answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Method {
    /// Branch and bound.
    #[default]
    Fast,
    /// Carries out every order on the whole grid.
    EveryOrder,
}

/// The choices that affect how long a search takes, and never its answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    pub method: Method,
    /// The most threads to use. `None` stands for one on every core, which is also the limit.
    pub threads: Option<NonZeroUsize>,
}

/// An order and the extreme line sum that it leaves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pub value: i128,
    /// Items count from 0, and `order[0]` is applied first.
    pub order: Vec<usize>,
}

/// How a search ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// The lexicographically first optimal order or, after a stop, the best one met so far.
    pub best: Solution,
    /// How many states were examined. With several threads it varies from run to run.
    pub nodes: u64,
    pub stopped: Option<Stop>,
}

/// Finds the best order of at most [`MAX_ITEMS`] `items`.
///
/// The written order is always evaluated in full, so that even a stopped search has an answer.
pub fn best_order(
    grid: &Grid,
    items: &[Permutation],
    goal: Goal,
    settings: Settings,
    monitor: &Monitor,
) -> Result<Outcome, NotAnInteger> {
    let scores = Scores::new(grid, goal)?;
    Ok(match settings.method {
        Method::Fast => {
            fast::search(scores, items, settings.threads, Limits::STANDARD, monitor, strategy::search)
        }
        Method::EveryOrder => every_order::search(scores, items, monitor),
    })
}
