//! The plain search: carry out every order on the whole grid. The engines are tested against it.

use std::iter::successors;

use super::goal::{Goal, OrderOutcome, Score, Scores, SearchError, Solution};
use crate::base::memory::room_for;
use crate::base::monitor::{Monitor, Stop};
use crate::grid::{CellIndex, Grid, Permutation};

/// Every order of `items` with its value, in lexicographic order. There are K! of them.
pub fn every_order(
    grid: &Grid,
    items: &[Permutation],
    goal: Goal,
    monitor: &Monitor,
) -> Result<Vec<Solution>, SearchError> {
    let scores = Scores::new(grid, goal, monitor)?;
    let solution = |order: Vec<usize>| {
        Ok(Solution { value: scores.oriented(score_of(scores, items, &order, monitor)?), order })
    };
    orders(items.len()).map(solution).collect()
}

pub fn search(scores: Scores<'_>, items: &[Permutation], monitor: &Monitor) -> Result<OrderOutcome, Stop> {
    let mut best_order: Vec<usize> = (0..items.len()).collect();
    let mut best = score_of(scores, items, &best_order, monitor)?;
    let mut nodes = 1;
    let ending = orders(items.len()).skip(1).try_for_each(|order| {
        monitor
            .progress()
            .offer(|| Some(format!("searching: best so far {}, at order {nodes}", scores.oriented(best))));
        let score = score_of(scores, items, &order, monitor)?;
        if score < best {
            (best, best_order) = (score, order);
        }
        nodes += 1;
        Ok(())
    });
    Ok(OrderOutcome {
        best: Solution { value: scores.oriented(best), order: best_order },
        nodes,
        stopped: ending.err(),
    })
}

/// The score of the best line after `order`.
fn score_of(
    scores: Scores<'_>,
    items: &[Permutation],
    order: &[usize],
    monitor: &Monitor,
) -> Result<Score, Stop> {
    // Moving indices instead of values halves the memory.
    let mut sources = room_for(scores.shape().area())?;
    for cell in 0..scores.shape().area() as CellIndex {
        monitor.check()?;
        sources.push(cell);
    }
    for pair in order.iter().flat_map(|&item| items[item].cycles()).flat_map(|cycle| cycle.windows(2)) {
        monitor.check()?;
        sources.swap(pair[0] as usize, pair[1] as usize);
    }
    let mut best = Score::MAX;
    scores.visit_lines(|cell| sources[cell as usize], monitor, |_, score| best = best.min(score))?;
    Ok(best)
}

/// The orders of `count` items, lexicographically.
fn orders(count: usize) -> impl Iterator<Item = Vec<usize>> {
    successors(Some((0..count).collect()), |order: &Vec<usize>| {
        let pivot = order.windows(2).rposition(|pair| pair[0] < pair[1])?;
        let larger = order.iter().rposition(|&item| item > order[pivot])?;
        let mut next = order.clone();
        next.swap(pivot, larger);
        next[pivot + 1..].reverse();
        Some(next)
    })
}
