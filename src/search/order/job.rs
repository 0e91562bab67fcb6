//! What the engines and threads of one search share: its thresholds, its problem and the best
//! order so far.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::goal::{Score, Scores};
use super::reduced::{ReducedGrid, ScoredOrder, SpotLine};
use super::routes::Routes;
use crate::base::monitor::{Monitor, Stop};
use crate::search::budget::DEFAULT_MEMORY;

/// When to change strategy. No value here changes an answer, and tests lower them so that small
/// inputs take every path.
#[derive(Clone, Copy, Debug)]
pub struct Thresholds {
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
    /// With fewer items, trying their orders is quicker than asking what they make together.
    pub items_to_group: usize,
    /// The most members of a group that is listed.
    pub small_group: u64,
}

impl Thresholds {
    pub const STANDARD: Self = Self {
        memory: DEFAULT_MEMORY,
        memo_share: 0.5,
        small_search: 2e5,
        heavy_overlap: 0.015,
        items_to_cut: 9,
        items_to_group: 7,
        small_group: 1 << 17,
    };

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

/// One search in progress.
#[derive(Clone, Copy)]
pub struct OrderJob<'a> {
    pub scores: Scores<'a>,
    pub reduced: &'a ReducedGrid,
    pub routes: &'a Routes,
    pub leader: &'a Leader,
    pub nodes: &'a AtomicU64,
    pub monitor: &'a Monitor,
    pub thresholds: Thresholds,
    pub threads: usize,
    /// The bytes that an engine may use, over all its threads.
    pub budget: usize,
}

impl<'a> OrderJob<'a> {
    pub fn all_lines(&self) -> Vec<&'a SpotLine> {
        self.reduced.lines.iter().collect()
    }

    pub fn count_states(&self, states: u64) {
        self.nodes.fetch_add(states, Relaxed);
    }

    /// Fails once a stop was asked for, and otherwise offers a line of progress.
    #[inline]
    pub fn check(&self) -> Result<(), Stop> {
        self.monitor.progress().offer(|| Some(self.progress()));
        self.monitor.check()
    }

    #[cold]
    fn progress(&self) -> String {
        let (nodes, best) = (self.nodes.load(Relaxed), self.scores.oriented(self.leader.score()));
        format!("searching: best so far {best}, at state {nodes}")
    }
}

/// One thread's count of states. It reaches the job's in batches, so that threads do not contend.
pub struct StateCounter<'a> {
    job: &'a OrderJob<'a>,
    unreported: u64,
}

impl<'a> StateCounter<'a> {
    const BATCH: u64 = 1024;

    pub fn new(job: &'a OrderJob<'a>) -> Self {
        Self { job, unreported: 0 }
    }

    /// Counts one state, and then does what [`OrderJob::check`] does.
    #[inline]
    pub fn count(&mut self) -> Result<(), Stop> {
        self.unreported += 1;
        if self.unreported == Self::BATCH {
            self.flush();
        }
        self.job.check()
    }

    fn flush(&mut self) {
        self.job.count_states(std::mem::take(&mut self.unreported));
    }
}

impl Drop for StateCounter<'_> {
    fn drop(&mut self) {
        self.flush();
    }
}

/// The least candidate on offer so far.
pub struct Leader {
    best: Mutex<ScoredOrder>,
    /// How often `best` has changed, so that a hot loop can keep a copy and stay off the lock.
    changes: AtomicU64,
}

impl Leader {
    pub fn new(first: ScoredOrder) -> Self {
        Self { best: Mutex::new(first), changes: AtomicU64::new(0) }
    }

    pub fn offer(&self, candidate: ScoredOrder) {
        let mut best = self.lock();
        if candidate < *best {
            *best = candidate;
            self.changes.fetch_add(1, Relaxed);
        }
    }

    pub fn best(&self) -> ScoredOrder {
        self.lock().clone()
    }

    pub fn score(&self) -> Score {
        self.lock().score
    }

    #[inline]
    pub fn changes(&self) -> u64 {
        self.changes.load(Relaxed)
    }

    fn lock(&self) -> MutexGuard<'_, ScoredOrder> {
        self.best.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
