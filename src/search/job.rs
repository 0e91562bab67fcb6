//! What the engines and threads of one search have in common.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::board::{Board, Line};
use super::leader::Leader;
use super::limits::Limits;
use super::routes::Routes;
use super::scores::Scores;
use crate::base::monitor::{Monitor, Stop};

/// One search in progress.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub scores: Scores<'a>,
    pub board: &'a Board,
    pub routes: &'a Routes,
    pub leader: &'a Leader,
    pub nodes: &'a AtomicU64,
    pub monitor: &'a Monitor,
    pub limits: Limits,
    pub threads: usize,
    /// The bytes that an engine may use, over all its threads.
    pub budget: usize,
}

impl<'a> Job<'a> {
    pub fn all_lines(&self) -> Vec<&'a Line> {
        self.board.lines.iter().collect()
    }

    pub fn count_states(&self, states: u64) {
        self.nodes.fetch_add(states, Relaxed);
    }

    /// Fails once a stop was asked for, and otherwise offers a line of progress.
    #[inline]
    pub fn check(&self) -> Result<(), Stop> {
        self.monitor.report(|| self.progress());
        self.monitor.check()
    }

    #[cold]
    fn progress(&self) -> String {
        let (nodes, best) = (self.nodes.load(Relaxed), self.scores.oriented(self.leader.score()));
        format!("searching: best so far {best}, at state {nodes}")
    }
}

/// One thread's count of states. It reaches the job's in batches, so that threads do not contend.
pub struct Tally<'a> {
    job: &'a Job<'a>,
    unreported: u64,
}

impl<'a> Tally<'a> {
    const BATCH: u64 = 1024;

    pub fn new(job: &'a Job<'a>) -> Self {
        Self { job, unreported: 0 }
    }

    /// Counts one state, and then does what [`Job::check`] does.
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

impl Drop for Tally<'_> {
    fn drop(&mut self) {
        self.flush();
    }
}
