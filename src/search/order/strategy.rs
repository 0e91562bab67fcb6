//! Which engine searches which lines, after a quick local search that leaves a good order to report
//! if the engines cannot finish.

use super::goal::Score;
use super::item_set::ItemIndex;
use super::job::OrderJob;
use super::reduced::{ScoredOrder, SpotLine};
use super::{parts, small_group, tables};
use crate::base::monitor::Stop;

/// Leaves the best candidate of all with the job's leader.
pub fn search(job: &OrderJob<'_>) -> Result<(), Stop> {
    let (spots, items) = (job.reduced.costs.len(), job.routes.items().len());
    if items >= job.thresholds.items_to_group && small_group::search(job)? {
        return Ok(());
    }
    if job.thresholds.is_small(spots, items) && tables::fit(job) {
        return tables::search(job, &job.all_lines());
    }

    let (mut light, mut heavy, mut live_in_all) = (Vec::new(), Vec::new(), 0.0);
    for line in &job.reduced.lines {
        let live = live_states(job, line)?;
        live_in_all += live;
        let group =
            if job.thresholds.is_heavy(line.spots.len(), items, live) { &mut heavy } else { &mut light };
        group.push(line);
    }
    // Tables cover the whole grid, so a few heavy lines do not pay for them.
    if !(job.thresholds.is_heavy(spots, items, live_in_all) && tables::fit(job)) {
        light.append(&mut heavy);
    }

    climb(job, live_in_all)?;
    let too_large = parts::search(job, &light)?;
    heavy.extend(too_large);
    if heavy.is_empty() { Ok(()) } else { tables::search(job, &heavy) }
}

/// Roughly how many states the cells of `line` have if each counts only the items that reach it.
fn live_states(job: &OrderJob<'_>, line: &SpotLine) -> Result<f64, Stop> {
    let of_spot = |spot| job.check().map(|()| job.routes.distinct_subsets(job.routes.nearby(spot)));
    line.spots.clone().map(of_spot).sum()
}

/// The most times that a cell is followed through an item: about a tenth of a second.
const MOST_EFFORT: usize = 20_000_000;

/// Offers the leader a good order for each line, from the lines that start best. It proves nothing,
/// so it spends only a sliver of what an exact search over `live_states` will.
pub fn climb(job: &OrderJob<'_>, live_states: f64) -> Result<(), Stop> {
    /// The effort runs out long before this many, and sorting millions would delay a stop.
    const MOST_LINES: usize = 1024;
    let mut lines: Vec<&SpotLine> = job.reduced.lines.iter().take(MOST_LINES).collect();
    lines.sort_by_cached_key(|line| line.base + job.reduced.total(line.spots.clone()));
    let mut effort = MOST_EFFORT.min(live_states as usize);
    lines.into_iter().try_for_each(|line| climb_line(job, line, &mut effort))
}

/// Moves one item at a time to another place in the order, for as long as that helps `line`.
fn climb_line(job: &OrderJob<'_>, line: &SpotLine, effort: &mut usize) -> Result<(), Stop> {
    let mut best = ScoredOrder { score: Score::MAX, order: job.routes.items().iter().collect() };
    let count = best.order.len();
    let mut failures = 0;
    for (from, to) in (0..count).flat_map(|from| (0..count).map(move |to| (from, to))).cycle() {
        let Some(left) = effort.checked_sub(line.spots.len() * count) else { break };
        *effort = left;
        job.check()?;

        let mut order = best.order.clone();
        let item = order.remove(from);
        order.insert(to, item);
        let score = score_after(job, line, &order);
        if score < best.score {
            (best, failures) = (ScoredOrder { score, order }, 0);
            job.leader.offer(best.clone());
        } else if failures == count * count {
            break;
        } else {
            failures += 1;
        }
    }
    Ok(())
}

fn score_after(job: &OrderJob<'_>, line: &SpotLine, order: &[ItemIndex]) -> Score {
    let origin = |spot| order.iter().rfold(spot, |spot, &item| job.routes.source(spot, item));
    line.base + job.reduced.total(line.spots.clone().map(origin))
}
