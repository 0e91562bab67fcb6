//! Makes a failing input as simple as it can be while it still fails.
//!
//! An edit changes the record, and a replay makes a valid case of it or drops it. Only a case
//! that is strictly simpler is tried, so shrinking ends.

mod complexity;
mod edit;
mod proposals;

use std::hash::BuildHasher;
use std::time::Duration;

use rustc_hash::{FxBuildHasher, FxHashSet};

use self::complexity::Complexity;
use self::proposals::Phase;
use super::case::Case;
use super::generator::Generator;
use crate::base::diagnostic::Error;

/// Shrinking stops when either runs out. A program may take a long time just to start.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    pub runs: usize,
    pub time: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// Fewer numbers and plainer cells, for a failure that is slow to see.
    Rough,
    Thorough,
}

pub struct Shrunk {
    pub case: Case,
    /// Whether it stopped because nothing more could go, rather than at its budget.
    pub is_finished: bool,
}

/// `case` with each cell's value replaced by its rank, which is easier to read, if that is valid.
pub fn with_low_cells(generator: &Generator<'_>, case: &Case) -> Option<Case> {
    let mut record = case.record.clone();
    edit::renumber_all(&mut record);
    generator.replay_whole(&record)
}

/// `fails` says whether a case still fails. The last one for which it did is the result.
pub fn shrink(
    generator: &Generator<'_>,
    case: Case,
    depth: Depth,
    budget: Budget,
    fails: &mut dyn FnMut(&Case) -> Result<bool, Error>,
) -> Result<Shrunk, Error> {
    let mut shrinker = Shrinker {
        generator,
        fails,
        complexity: Complexity::of(&case.record),
        best: case,
        tried: FxHashSet::default(),
        started: generator.solver.now(),
    };
    // Making the input short must leave some of the budget for making it readable.
    let most = Budget { runs: budget.runs / 3 * 2, time: budget.time / 3 * 2 };
    let phases: &[(Phase, Budget)] = match depth {
        Depth::Rough => &[(Phase::Cut, most), (Phase::Renumber, budget)],
        Depth::Thorough => &[
            (Phase::Cut, budget),
            (Phase::Refill, most),
            (Phase::Redraw, most),
            (Phase::Renumber, budget),
            (Phase::LowerNumbers, budget),
            (Phase::LowerCells, budget),
        ],
    };
    loop {
        let before = shrinker.complexity;
        for &(phase, budget) in phases {
            shrinker.sweep(phase, budget)?;
        }
        if shrinker.complexity == before {
            return Ok(Shrunk { is_finished: !shrinker.has_spent(budget), case: shrinker.best });
        }
    }
}

struct Shrinker<'a> {
    generator: &'a Generator<'a>,
    fails: &'a mut dyn FnMut(&Case) -> Result<bool, Error>,
    best: Case,
    complexity: Complexity,
    /// The hash of each input that was run. Many edits come to the same one.
    tried: FxHashSet<u64>,
    started: Duration,
}

impl Shrinker<'_> {
    /// Tries each edit of `phase`. After a success it goes on from the same place in the new list.
    fn sweep(&mut self, phase: Phase, budget: Budget) -> Result<(), Error> {
        let mut edits = phase.edits(&self.best.record, &self.generator.outline);
        let mut next = 0;
        while let Some(edit) = edits.get(next).filter(|_| !self.has_spent(budget)) {
            let candidate = edit.apply(&self.best.record, self.complexity, self.generator);
            self.generator.solver.monitor.check().map_err(Error::new)?;
            if candidate.map_or(Ok(false), |candidate| self.consider(candidate))? {
                edits = phase.edits(&self.best.record, &self.generator.outline);
            } else {
                next += 1;
            }
        }
        Ok(())
    }

    /// Whether `candidate` has become the best.
    fn consider(&mut self, candidate: Case) -> Result<bool, Error> {
        let complexity = Complexity::of(&candidate.record);
        let is_better = complexity < self.complexity
            && self.tried.insert(FxBuildHasher.hash_one(&candidate.input))
            && (self.fails)(&candidate)?;
        if is_better {
            (self.best, self.complexity) = (candidate, complexity);
        }
        Ok(is_better)
    }

    fn has_spent(&self, budget: Budget) -> bool {
        self.tried.len() >= budget.runs || self.generator.solver.now() - self.started >= budget.time
    }
}
