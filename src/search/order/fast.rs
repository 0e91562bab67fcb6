//! The frame of the fast search: it shrinks the problem, and shares out memory and threads.

use std::sync::atomic::AtomicU64;

use super::commuting::{free_items, interleave};
use super::every_order;
use super::goal::{OrderOutcome, Score, Scores, Solution};
use super::item_set::{ItemIndex, ItemSet};
use super::job::{Leader, OrderJob, Thresholds};
use super::reduced::{ReducedGrid, ScoredOrder, carry_out};
use super::routes::Routes;
use super::spots::{Spot, Spots};
use crate::base::monitor::{Monitor, Stop};
use crate::grid::{CellIndex, Permutation};

/// Sets up a job and has `engine` search it, unless it is trivial or too large to set up.
pub fn search(
    scores: Scores<'_>,
    items: &[Permutation],
    threads: usize,
    thresholds: Thresholds,
    monitor: &Monitor,
    engine: impl FnOnce(&OrderJob<'_>) -> Result<(), Stop>,
) -> Result<OrderOutcome, Stop> {
    let written_order = (0..items.len()).collect();
    let outcome = |best: ScoredOrder, nodes, stopped| OrderOutcome {
        best: Solution { value: scores.oriented(best.score), order: best.order },
        nodes,
        stopped,
    };
    if changes_no_sum(scores, items, monitor) {
        let mut best = Score::MAX;
        scores.visit_lines(|cell| cell, monitor, |_, score| best = best.min(score))?;
        return Ok(outcome(ScoredOrder { score: best, order: written_order }, 1, None));
    }

    let spots = Spots::new(scores.shape(), scores.lines(), items, monitor)?;
    let fixed = spots.bytes() + ReducedGrid::bytes(scores, &spots) + Routes::bytes(&spots, items);
    // A thread keeps up to two lists of tracked spots for each item that it has placed.
    let stack = 2 * spots.count().min(scores.line_length()) * items.len() * size_of::<Spot>();
    let most_threads = (thresholds.memory / 2).saturating_sub(fixed) / stack;
    if most_threads == 0 {
        return every_order::search(scores, items, monitor);
    }

    let mut reduced = ReducedGrid::new(scores, &spots, monitor)?;
    let all: Vec<&Permutation> = items.iter().collect();
    // The engines can ignore the lines without spots: the written order gives those their score,
    // and wins every tie.
    let written = reduced.evaluate(&spots, &all, written_order, monitor)?;
    let spare = thresholds.memory - fixed;
    let (free, routes) = match set_aside_free_items(&mut reduced, &spots, &all, spare, thresholds, monitor) {
        Ok((_, routes)) if routes.items().is_empty() => return Ok(outcome(written, 1, None)),
        Ok(found) => found,
        Err(stop) => return Ok(outcome(written, 1, Some(stop))),
    };

    let others: Vec<ItemIndex> = (ItemSet::first(items.len()) - free).iter().collect();
    let first = ScoredOrder { score: written.score, order: routes.items().iter().collect() };
    let (leader, nodes) = (Leader::new(first.clone()), AtomicU64::new(1));
    let threads =
        if thresholds.is_small(spots.count(), others.len()) { 1 } else { threads.min(most_threads) };
    let ending = {
        let (reduced, routes, leader, nodes, budget) =
            (&reduced, &routes, &leader, &nodes, spare - threads * stack);
        engine(&OrderJob { scores, reduced, routes, leader, nodes, monitor, thresholds, threads, budget })
    };
    let mut best = leader.best();
    if ending.is_err() && best != first {
        // An order is scored by one line, and another that was not yet searched may be better.
        let items: Vec<&Permutation> = others.iter().map(|&item| all[item]).collect();
        best = reduced.evaluate(&spots, &items, best.order, &Monitor::default())?;
    }
    let order: Vec<ItemIndex> = best.order.iter().map(|&place| others[place]).collect();
    best.order = interleave(&order, &Vec::from_iter(free.iter()));
    Ok(outcome(best, nodes.into_inner(), ending.err()))
}

/// Carries out the items that commute with all others. Returns them, and the routes of the rest.
fn set_aside_free_items(
    reduced: &mut ReducedGrid,
    spots: &Spots,
    items: &[&Permutation],
    budget: usize,
    thresholds: Thresholds,
    monitor: &Monitor,
) -> Result<(ItemSet, Routes), Stop> {
    let routes = Routes::new(spots, items, monitor)?;
    let free = if items.len() < thresholds.items_to_group {
        ItemSet::EMPTY
    } else {
        free_items(&routes, budget, monitor)?
    };
    if free.is_empty() {
        return Ok((free, routes));
    }
    let others: Vec<&Permutation> = (routes.items() - free).iter().map(|item| items[item]).collect();
    drop(routes);
    carry_out(&mut reduced.costs, spots, free.iter().map(|item| items[item]), monitor)?;
    Ok((free, Routes::new(spots, &others, monitor)?))
}

/// Whether the items move only equal values, or move cells only along their own lines. After a stop
/// it says no.
fn changes_no_sum(scores: Scores<'_>, items: &[Permutation], monitor: &Monitor) -> bool {
    let keep = |property: &dyn Fn(CellIndex) -> Score| {
        let mut pairs = items.iter().flat_map(Permutation::cycles).flat_map(|cycle| cycle.windows(2));
        pairs.all(|pair| property(pair[0]) == property(pair[1]) && monitor.check().is_ok())
    };
    keep(&|cell| scores.of_cell(cell))
        || keep(&|cell| scores.lines().of(scores.shape().position_of(cell as usize)) as Score)
}
