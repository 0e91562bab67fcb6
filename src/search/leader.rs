//! The best order found so far, which every thread of a search shares.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::item_set::Item;
use super::scores::Score;

/// An order and the score of some line after it. The least of all candidates is the answer, which
/// is why it does not depend on which thread finds what, or when.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Candidate {
    pub score: Score,
    pub order: Vec<Item>,
}

impl Candidate {
    /// Whether a candidate with this score and order would be the better one.
    pub fn loses_to(&self, score: Score, order: impl Iterator<Item = Item>) -> bool {
        score < self.score || (score == self.score && order.lt(self.order.iter().copied()))
    }
}

/// The least candidate on offer so far.
pub struct Leader {
    best: Mutex<Candidate>,
    /// How often `best` has changed, so that a hot loop can keep a copy and stay off the lock.
    changes: AtomicU64,
}

impl Leader {
    pub fn new(first: Candidate) -> Self {
        Self { best: Mutex::new(first), changes: AtomicU64::new(0) }
    }

    pub fn offer(&self, candidate: Candidate) {
        let mut best = self.lock();
        if candidate < *best {
            *best = candidate;
            self.changes.fetch_add(1, Relaxed);
        }
    }

    pub fn best(&self) -> Candidate {
        self.lock().clone()
    }

    pub fn score(&self) -> Score {
        self.lock().score
    }

    #[inline]
    pub fn changes(&self) -> u64 {
        self.changes.load(Relaxed)
    }

    fn lock(&self) -> MutexGuard<'_, Candidate> {
        self.best.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
