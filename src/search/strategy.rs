//! Which engine searches which lines.

use super::board::Line;
use super::climb::climb;
use super::job::Job;
use super::{parts, tables};
use crate::base::monitor::Stop;

/// Leaves the best candidate of all with the job's leader.
pub fn search(job: &Job<'_>) -> Result<(), Stop> {
    let (spots, items) = (job.board.costs.len(), job.routes.items().len());
    if job.limits.is_small(spots, items) && tables::fit(job) {
        return tables::search(job, &job.all_lines());
    }

    let (mut light, mut heavy, mut live_in_all) = (Vec::new(), Vec::new(), 0.0);
    for line in &job.board.lines {
        let live = live_states(job, line)?;
        live_in_all += live;
        let group = if job.limits.is_heavy(line.spots.len(), items, live) { &mut heavy } else { &mut light };
        group.push(line);
    }
    // Tables cover the whole board, so a few heavy lines do not pay for them.
    if !(job.limits.is_heavy(spots, items, live_in_all) && tables::fit(job)) {
        light.append(&mut heavy);
    }

    climb(job, live_in_all)?;
    let too_large = parts::search(job, &light)?;
    heavy.extend(too_large);
    if heavy.is_empty() { Ok(()) } else { tables::search(job, &heavy) }
}

/// Roughly how many states the cells of `line` have if each counts only the items that reach it.
fn live_states(job: &Job<'_>, line: &Line) -> Result<f64, Stop> {
    let of_spot = |spot| job.check().map(|()| job.routes.distinct_subsets(job.routes.nearby(spot)));
    line.spots.clone().map(of_spot).sum()
}
