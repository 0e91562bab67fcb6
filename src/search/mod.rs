//! The exact search behind `permute-min` and `permute-max`. `docs/search.md` explains the method.
//!
//! `fast` reduces a grid and its items to a `board` and `routes`, `strategy` hands those to one of
//! two engines, `tables` or `parts`, and the engine offers what it finds to the `leader`.
//! `every_order` is the plain twin of all that.

mod board;
mod climb;
mod every_order;
mod fast;
mod goal;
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
pub use goal::{Goal, Outcome, SearchError, Solution};
use limits::Limits;
use scores::Scores;

use crate::base::monitor::Monitor;
use crate::grid::{Grid, Permutation};

/// The most items a search takes, so that a set of them is one machine word.
pub const MAX_ITEMS: usize = 64;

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

/// Finds the best order of at most [`MAX_ITEMS`] `items`.
///
/// The written order is evaluated first. A search that is stopped after that still has an outcome.
pub fn best_order(
    grid: &Grid,
    items: &[Permutation],
    goal: Goal,
    settings: Settings,
    monitor: &Monitor,
) -> Result<Outcome, SearchError> {
    let scores = Scores::new(grid, goal, monitor)?;
    Ok(match settings.method {
        Method::Fast => {
            fast::search(scores, items, settings.threads, Limits::STANDARD, monitor, strategy::search)?
        }
        Method::EveryOrder => every_order::search(scores, items, monitor)?,
    })
}
