//! The engine for items that overlap lightly: it splits each line into independent parts.

mod arranger;
mod graph;
mod list_map;
mod part;
mod solver;

use arranger::Arranger;
use graph::{CellNodeId, Graph, NotAdded};
use part::{LinePart, bound_of};

use super::goal::Score;
use super::job::OrderJob;
use super::reduced::{ScoredOrder, SpotLine};
use crate::base::monitor::Stop;
use crate::base::workers::share;

/// A line with every item still to place.
struct LineRoot {
    base: Score,
    nodes: Vec<CellNodeId>,
    bound: Score,
}

/// Searches `lines` in batches whose graph fits the budget. If one line alone does not fit, it is
/// returned unsearched, with those after it.
pub fn search<'s, 'l>(job: &OrderJob<'_>, mut lines: &'s [&'l SpotLine]) -> Result<&'s [&'l SpotLine], Stop> {
    let for_memos = (job.budget as f64 * job.thresholds.memo_share) as usize;
    while !lines.is_empty() {
        let mut graph = Graph::new(job.budget - for_memos);
        let roots = add_roots(job, &mut graph, lines)?;
        if roots.is_empty() {
            break;
        }
        lines = &lines[roots.len()..];
        search_roots(job, &graph, roots, for_memos)?;
    }
    Ok(lines)
}

/// Adds as many of the first `lines` as fit.
fn add_roots(job: &OrderJob<'_>, graph: &mut Graph, lines: &[&SpotLine]) -> Result<Vec<LineRoot>, Stop> {
    /// Keeps the list of roots small beside the graph, and quick to sort and to drop.
    const MOST_ROOTS: usize = 1 << 16;
    let items = job.routes.items();
    let mut roots = Vec::new();
    for line in lines.iter().take(MOST_ROOTS) {
        match line.spots.clone().map(|spot| graph.add(job, spot, items)).collect::<Result<Vec<_>, _>>() {
            Ok(nodes) => {
                roots.push(LineRoot { base: line.base, bound: line.base + bound_of(graph, &nodes), nodes })
            }
            Err(NotAdded::OverBudget) => break,
            Err(NotAdded::Stopped(stop)) => return Err(stop),
        }
    }
    Ok(roots)
}

fn search_roots(
    job: &OrderJob<'_>,
    graph: &Graph,
    mut roots: Vec<LineRoot>,
    budget: usize,
) -> Result<(), Stop> {
    let is_promising = |root: &LineRoot| job.leader.best().loses_to(root.bound, job.routes.items().iter());
    roots.sort_by_key(|root| root.bound);
    for root in roots.iter().take_while(|root| is_promising(root)) {
        job.leader.offer(greedy_candidate(job, graph, root)?);
    }
    roots.retain(is_promising);

    let threads = job.threads.min(roots.len()).max(1);
    share(
        threads,
        roots.iter(),
        || Arranger::new(job, graph, budget / threads),
        |arranger, root| {
            job.check()?;
            if is_promising(root)
                && let Some(candidate) = arranger.candidate(root.base, &root.nodes, job.leader.score())?
            {
                job.leader.offer(candidate);
            }
            Ok(())
        },
    )
}

/// Always takes the branch with the lowest bound. The result is a first cutoff, and something to
/// show if the search is stopped.
fn greedy_candidate(job: &OrderJob<'_>, graph: &Graph, root: &LineRoot) -> Result<ScoredOrder, Stop> {
    let (mut nodes, mut unplaced, mut placed) = (root.nodes.clone(), job.routes.items(), Vec::new());
    while let Some(part) = LinePart::split(graph, &nodes).pop()
        && let Some(branch) = part.branches(graph, job.routes).into_iter().min()
    {
        job.check()?;
        nodes.iter_mut().for_each(|id| *id = graph.step(*id, branch.item));
        unplaced = unplaced.without(branch.item);
        placed.push(branch.item);
    }
    let order = unplaced.iter().chain(placed.into_iter().rev()).collect();
    Ok(ScoredOrder { score: root.base + bound_of(graph, &nodes), order })
}
