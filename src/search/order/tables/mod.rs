//! The engine for items that overlap heavily: depth-first search with tabulated bounds.

mod bounds;
mod scale;
mod vectors;
mod walk;

use bounds::Bounds;
use scale::Scale;
use walk::TableWalk;

use super::goal::Score;
use super::item_set::ItemIndex;
use super::job::OrderJob;
use super::reduced::SpotLine;
use super::routes::FlatRoutes;
use super::spots::Spot;
use crate::base::monitor::Stop;
use crate::base::workers::share;

/// How many lines are sorted together, which keeps the list of tasks within a few megabytes.
const BATCH: usize = 1024;

/// The orders that end with `last`, as seen from one line.
struct OrderEnding<'l> {
    line: &'l SpotLine,
    last: ItemIndex,
    bound: Score,
}

/// Whether every set of items can have its table. The search is right either way.
pub fn fit(job: &OrderJob<'_>) -> bool {
    Bounds::plan(job).len() == job.routes.items().len()
}

pub fn search(job: &OrderJob<'_>, lines: &[&SpotLine]) -> Result<(), Stop> {
    let scale = Scale::of(&job.reduced.costs);
    let flat = FlatRoutes::new(job.routes, job.budget, job.monitor)?;
    let bounds = Bounds::new(job, &flat, scale)?;
    for lines in lines.chunks(BATCH) {
        let mut tasks = Vec::new();
        for line in lines {
            job.check()?;
            tasks.extend(tasks_of(job, bounds.as_ref(), scale, line));
        }
        tasks.sort_by_key(|task| task.bound);
        share(
            job.threads,
            tasks.into_iter(),
            || TableWalk::new(job, &flat, bounds.as_ref(), scale),
            |walk, task| {
                if task.bound <= job.leader.score() { walk.explore(task.line, task.last) } else { Ok(()) }
            },
        )?;
    }
    Ok(())
}

fn tasks_of<'l>(
    job: &OrderJob<'_>,
    bounds: Option<&Bounds>,
    scale: Scale,
    line: &'l SpotLine,
) -> impl Iterator<Item = OrderEnding<'l>> {
    let items = job.routes.items();
    let tracked: Vec<Spot> = line.spots.clone().collect();
    let sums = bounds.and_then(|bounds| bounds.table(items, items.len())).map(|table| table.sums(&tracked));
    job.routes.choices(items).iter().map(move |last| {
        let grades = sums.map_or(0, |sums| sums[last]);
        OrderEnding { line, last, bound: line.base + scale.least_cost(tracked.len(), grades, || true) }
    })
}
