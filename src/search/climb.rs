//! A quick local search, so that a search too large to finish has a good order to report.

use super::board::Line;
use super::item_set::Item;
use super::job::Job;
use super::leader::Candidate;
use super::scores::Score;
use crate::base::monitor::Stop;

/// The most times that a cell is followed through an item: about a tenth of a second.
const MOST_EFFORT: usize = 20_000_000;

/// Offers the leader a good order for each line, from the lines that start best. It proves nothing,
/// so it spends only a sliver of what an exact search over `live_states` will.
pub fn climb(job: &Job<'_>, live_states: f64) -> Result<(), Stop> {
    /// The effort runs out long before this many, and sorting millions would delay a stop.
    const MOST_LINES: usize = 1024;
    let mut lines: Vec<&Line> = job.board.lines.iter().take(MOST_LINES).collect();
    lines.sort_by_cached_key(|line| line.base + job.board.total(line.spots.clone()));
    let mut effort = MOST_EFFORT.min(live_states as usize);
    lines.into_iter().try_for_each(|line| climb_line(job, line, &mut effort))
}

/// Moves one item at a time to another place in the order, for as long as that helps `line`.
fn climb_line(job: &Job<'_>, line: &Line, effort: &mut usize) -> Result<(), Stop> {
    let mut best = Candidate { score: Score::MAX, order: job.routes.items().iter().collect() };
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
            (best, failures) = (Candidate { score, order }, 0);
            job.leader.offer(best.clone());
        } else if failures == count * count {
            break;
        } else {
            failures += 1;
        }
    }
    Ok(())
}

fn score_after(job: &Job<'_>, line: &Line, order: &[Item]) -> Score {
    let origin = |spot| order.iter().rfold(spot, |spot, &item| job.routes.source(spot, item));
    line.base + job.board.total(line.spots.clone().map(origin))
}
