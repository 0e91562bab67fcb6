//! The least total that some order gives a group of tracked cells.

use super::graph::{CellNodeId, Graph};
use super::list_map::ListMap;
use super::part::{LinePart, bound_of};
use crate::base::monitor::Stop;
use crate::search::order::goal::Score;
use crate::search::order::job::{OrderJob, StateCounter};

/// What is known of a part's least total.
#[derive(Clone, Copy)]
enum KnownTotal {
    Exactly(Score),
    AtLeast(Score),
}

/// One thread's branch and bound over parts.
///
/// Its methods take a *cutoff*: a result below the cutoff is exact, and any other is only a lower
/// bound.
pub struct PartSolver<'a> {
    job: &'a OrderJob<'a>,
    graph: &'a Graph,
    counter: StateCounter<'a>,
    known: ListMap<KnownTotal>,
    budget: usize,
}

impl<'a> PartSolver<'a> {
    pub fn new(job: &'a OrderJob<'a>, graph: &'a Graph, budget: usize) -> Self {
        Self { job, graph, counter: StateCounter::new(job), known: ListMap::new(), budget }
    }

    pub fn least(&mut self, nodes: &[CellNodeId], cutoff: Score) -> Result<Score, Stop> {
        let mut total = bound_of(self.graph, nodes);
        if total >= cutoff {
            return Ok(total);
        }
        for part in LinePart::split(self.graph, nodes) {
            let others = total - part.bound;
            total = others + self.least_of_part(&part, cutoff - others)?;
            if total >= cutoff {
                break;
            }
        }
        Ok(total)
    }

    pub fn least_of_part(&mut self, part: &LinePart, cutoff: Score) -> Result<Score, Stop> {
        if part.nodes.len() == 1 {
            return Ok(part.bound);
        }
        let floor = match self.known.get(&part.nodes) {
            Some(KnownTotal::Exactly(total)) => return Ok(total),
            Some(KnownTotal::AtLeast(total)) if total >= cutoff => return Ok(total),
            Some(KnownTotal::AtLeast(total)) => total,
            None => part.bound,
        };
        self.counter.count()?;
        let floor = floor.max(self.least_of_sides(part, cutoff)?);
        let total = if floor >= cutoff { floor } else { self.least_of_branches(part, floor, cutoff)? };
        let known = if total < cutoff { KnownTotal::Exactly(total) } else { KnownTotal::AtLeast(total) };
        self.known.set_within(self.budget, &part.nodes, known);
        Ok(total)
    }

    /// A lower bound: the total if the two sides of `part` could each have an order of their own.
    /// A step seldom changes both sides, so most of this is already known.
    fn least_of_sides(&mut self, part: &LinePart, cutoff: Score) -> Result<Score, Stop> {
        let is_large = part.items.len() >= self.job.thresholds.items_to_cut;
        let Some((left, right)) = is_large.then(|| part.sides(self.graph)).flatten() else {
            return Ok(part.bound);
        };
        let left = self.least(left, cutoff - bound_of(self.graph, right))?;
        Ok(left + self.least(right, cutoff - left)?)
    }

    /// Tries each last item, and stops early on reaching `floor`, which no order goes below.
    fn least_of_branches(&mut self, part: &LinePart, floor: Score, cutoff: Score) -> Result<Score, Stop> {
        let mut branches = part.branches(self.graph, self.job.routes);
        branches.sort_unstable();
        let mut best = Score::MAX;
        for branch in branches {
            let cutoff = cutoff.min(best);
            if branch.bound >= cutoff || floor >= cutoff {
                return Ok(best.min(branch.bound.max(floor)));
            }
            best = best.min(self.least(&part.after(self.graph, branch.item), cutoff)?);
        }
        Ok(best)
    }
}
