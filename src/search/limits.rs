//! The thresholds of a search. Tests lower them, so that small inputs take every path.

use std::num::NonZeroUsize;
use std::thread::available_parallelism;

/// When to change strategy. No value here changes an answer.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// The bytes that a search may allocate, over all its threads.
    pub memory: usize,
    /// The share of the parts engine's memory that goes to its memos. The graph has the rest.
    pub memo_share: f64,
    /// With fewer states of one cell than this, tables on one thread take about a millisecond, and
    /// nothing else is worth weighing or starting.
    pub small_search: f64,
    /// Items overlap heavily when more than this share of those states is live, which is where the
    /// two engines take about as long.
    pub heavy_overlap: f64,
    /// A part with this many items is bounded by its two sides before it is searched.
    pub items_to_cut: usize,
    /// More threads than this would only take memory, whatever number was asked for.
    pub threads_per_core: usize,
}

impl Limits {
    pub const STANDARD: Self = Self {
        memory: 672 << 20,
        memo_share: 0.5,
        small_search: 2e5,
        heavy_overlap: 0.015,
        items_to_cut: 9,
        threads_per_core: 1,
    };

    pub fn threads(self, wanted: Option<NonZeroUsize>) -> usize {
        let cores = available_parallelism().map_or(1, NonZeroUsize::get);
        wanted.map_or(cores, |wanted| wanted.get().min(cores * self.threads_per_core))
    }

    pub fn is_small(self, spots: usize, items: usize) -> bool {
        all_states(spots, items) < self.small_search
    }

    pub fn is_heavy(self, spots: usize, items: usize, live_states: f64) -> bool {
        live_states > self.heavy_overlap * all_states(spots, items)
    }
}

/// A state of one cell is a spot and a set of items still to place.
fn all_states(spots: usize, items: usize) -> f64 {
    spots as f64 * 2f64.powi(items as i32)
}
