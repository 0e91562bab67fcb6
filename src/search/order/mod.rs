//! The exact search behind `permute-min` and `permute-max`. `docs/search.md` explains the method.
//!
//! `fast` makes a `reduced` grid and `routes` of a grid and its items, `strategy` hands that `job` to
//! an engine, `small_group`, `tables` or `parts`, which offers what it finds to the job's leader.
//! `every_order` is the plain twin of all that.

mod commuting;
mod every_order;
mod fast;
mod goal;
mod item_set;
mod job;
mod parts;
mod reduced;
mod routes;
mod small_group;
mod spots;
mod strategy;
mod tables;
#[cfg(test)]
mod tests;

pub use every_order::every_order;
use goal::Scores;
pub use goal::{Goal, OrderOutcome, SearchError, Solution};
pub use item_set::MAX_ITEMS;
use job::Thresholds;

use super::budget::granted;
use crate::base::monitor::Monitor;
use crate::grid::{Grid, Permutation};

/// How to search. Both ways give the same answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// Branch and bound.
    Fast,
    /// Carries out every order on the whole grid.
    EveryOrder,
}

/// The choices that affect how long a search takes, and never its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OrderSettings {
    pub method: Method,
    pub threads: usize,
    /// The bytes that it may allocate, over all its threads.
    pub memory: usize,
}

/// Finds the best order of at most [`MAX_ITEMS`] `items`.
///
/// The written order is evaluated first. A search that is stopped after that still has an outcome.
pub fn best_order(
    grid: &Grid,
    items: &[Permutation],
    goal: Goal,
    settings: OrderSettings,
    monitor: &Monitor,
) -> Result<OrderOutcome, SearchError> {
    let scores = Scores::new(grid, goal, monitor)?;
    Ok(match settings.method {
        Method::Fast => {
            let (memory, threads) = granted(settings.memory, settings.threads);
            fast::search(
                scores,
                items,
                threads,
                Thresholds { memory, ..Thresholds::STANDARD },
                monitor,
                strategy::search,
            )?
        }
        Method::EveryOrder => every_order::search(scores, items, monitor)?,
    })
}
