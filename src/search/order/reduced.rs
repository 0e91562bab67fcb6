//! The problem that the engines solve: spots, what they hold, and the lines that they lie on.

use std::mem::swap;
use std::ops::Range;

use super::goal::{Score, Scores};
use super::item_set::ItemIndex;
use super::spots::{Spot, Spots};
use crate::base::memory::room_for;
use crate::base::monitor::{Monitor, Stop};
use crate::grid::Permutation;

/// How far a cell's score is above the lowest that moves. Any two 64-bit integers are this close.
pub type Cost = u64;

/// A row or column with at least one spot. Its score is `base` plus the costs on its spots.
#[derive(Clone, Debug)]
pub struct SpotLine {
    pub base: Score,
    pub spots: Range<Spot>,
}

/// An order and the score of some line after it. The least of all candidates is the answer, which
/// is why it does not depend on which thread finds what, or when.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ScoredOrder {
    pub score: Score,
    pub order: Vec<ItemIndex>,
}

impl ScoredOrder {
    /// Whether a candidate with this score and order would be the better one.
    pub fn loses_to(&self, score: Score, order: impl Iterator<Item = ItemIndex>) -> bool {
        score < self.score || (score == self.score && order.lt(self.order.iter().copied()))
    }
}

/// The part of a grid that an order can change.
pub struct ReducedGrid {
    /// What each spot holds before any item is applied.
    pub costs: Vec<Cost>,
    pub lines: Vec<SpotLine>,
    /// The best score among the lines without spots, which is the same in every order.
    still_score: Score,
}

impl ReducedGrid {
    /// The most that a reduced grid with these spots takes, with the copy of its costs that
    /// [`Self::evaluate`] makes and the lists of lines that the engines are given.
    pub fn bytes(scores: Scores<'_>, spots: &Spots) -> usize {
        spots.count() * 2 * size_of::<Cost>()
            + spots.count().min(scores.line_count()) * (size_of::<SpotLine>() + 4 * size_of::<&SpotLine>())
    }

    pub fn new(scores: Scores<'_>, spots: &Spots, monitor: &Monitor) -> Result<Self, Stop> {
        let lowest = spots.cells().map(|cell| scores.of_cell(cell)).min().unwrap_or(0);
        let mut costs = room_for(spots.count())?;
        spots.cells().for_each(|cell| costs.push((scores.of_cell(cell) - lowest) as Cost));

        let mut lines = room_for(spots.count().min(scores.line_count()))?;
        let mut still_score = Score::MAX;
        let add_line = |line, score: Score| match spots.of_line(line) {
            spots if spots.is_empty() => still_score = still_score.min(score),
            spots => lines.push(SpotLine { base: score - total(&costs, spots.clone()), spots }),
        };
        scores.visit_lines(|cell| cell, monitor, add_line)?;
        Ok(Self { costs, lines, still_score })
    }

    /// `order`, scored by the best of all lines after it.
    pub fn evaluate(
        &self,
        spots: &Spots,
        items: &[&Permutation],
        order: Vec<ItemIndex>,
        monitor: &Monitor,
    ) -> Result<ScoredOrder, Stop> {
        let mut costs = room_for(self.costs.len())?;
        costs.extend_from_slice(&self.costs);
        carry_out(&mut costs, spots, order.iter().map(|&item| items[item]), monitor)?;
        let scores = self.lines.iter().map(|line| line.base + total(&costs, line.spots.clone()));
        Ok(ScoredOrder { score: scores.fold(self.still_score, Score::min), order })
    }

    /// The sum of what `spots` hold at the start.
    pub fn total(&self, spots: impl IntoIterator<Item = Spot>) -> Score {
        total(&self.costs, spots)
    }
}

/// Moves the `costs` of spots as `items` do, in turn.
pub fn carry_out<'p>(
    costs: &mut [Cost],
    spots: &Spots,
    items: impl Iterator<Item = &'p Permutation>,
    monitor: &Monitor,
) -> Result<(), Stop> {
    for cycle in items.flat_map(Permutation::cycles) {
        let mut carried = costs[spots.of_cell(cycle[0]) as usize];
        for &cell in cycle.iter().rev() {
            monitor.check()?;
            swap(&mut carried, &mut costs[spots.of_cell(cell) as usize]);
        }
    }
    Ok(())
}

fn total(costs: &[Cost], spots: impl IntoIterator<Item = Spot>) -> Score {
    spots.into_iter().map(|spot| Score::from(costs[spot as usize])).sum()
}
