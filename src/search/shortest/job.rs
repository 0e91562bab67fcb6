//! What a search for the fewest items may use, and what it has found out.

use super::layers::ItemNumber;
use crate::base::monitor::{Monitor, Stop};
use crate::search::budget::granted;

/// The most items that a search for the fewest takes, so that the number of one is a byte.
pub const MAX_SHORTEST_ITEMS: usize = ItemNumber::MAX as usize;

/// The first of the shortest sequences, if there is any.
pub type Way = Option<Vec<ItemNumber>>;

/// One search: its limits, and how far it has come. That stays true if it fails.
pub struct ShortestJob<'a> {
    /// Longer sequences do not count.
    pub within: u64,
    /// The bytes that it may allocate, over all its threads.
    pub memory: usize,
    pub threads: usize,
    pub monitor: &'a Monitor,
    /// The length being tried. No shorter sequence reaches the goal.
    pub length: u64,
    /// How many states were made.
    pub states: u64,
    /// The way to the state in which an item or the goal failed, if one did.
    pub trail: Vec<ItemNumber>,
}

impl<'a> ShortestJob<'a> {
    pub fn new(within: Option<u64>, memory: usize, threads: usize, monitor: &'a Monitor) -> Self {
        let (memory, threads) = granted(memory, threads);
        Self {
            within: within.unwrap_or(u64::MAX),
            memory,
            threads,
            monitor,
            length: 0,
            states: 0,
            trail: Vec::new(),
        }
    }

    /// What is known so far, in words.
    pub fn proved(&self) -> Option<String> {
        self.length.checked_sub(1).map(|most| format!("no sequence of {most} or fewer"))
    }

    /// Fails once a stop was asked for, and otherwise offers a line of progress: the current step is
    /// `done` of the way to `all`.
    #[inline]
    pub(super) fn check(&self, done: usize, all: usize) -> Result<(), Stop> {
        self.monitor.progress().offer(|| {
            let (proved, percent) =
                (self.proved().unwrap_or_default(), 100 * done as u64 / all.max(1) as u64);
            Some(format!("searching: {proved}; {percent}% of the next step"))
        });
        self.monitor.check()
    }
}
