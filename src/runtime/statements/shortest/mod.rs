//! `shortest` and `print group-size`.

mod item_list;
mod stepping;

use std::sync::Arc;

use item_list::ItemList;
use rustc_hash::FxHashMap;
use stepping::{GoalTest, SearchFailure, Stepping};

use super::searching::deliver;
use crate::base::diagnostic::Error;
use crate::base::memory::room_for;
use crate::base::monitor::Stop;
use crate::base::source::Span;
use crate::engine::Target;
use crate::grid::{Grid, Permutation, Value};
use crate::ir::{Block, Shortest};
use crate::runtime::error::RunError;
use crate::runtime::executor::Executor;
use crate::runtime::machine::Machine;
use crate::runtime::observer::{Event, Printed};
use crate::runtime::run::Run;
use crate::runtime::trying::on_a_copy;
use crate::search::{self, ANY, Colour, MAX_SHORTEST_ITEMS, ShortestJob, Way};

/// The most items of `group-size`: a few for each cell of a large puzzle.
const MOST_GENERATORS: usize = 100_000;

pub fn shortest(
    executor: &mut Executor<'_>,
    run: &mut Run<'_>,
    shortest: &Shortest,
    span: Span,
) -> Result<(), Error> {
    let start = executor.board(run, span)?.share(run.monitor).map_err(Error::new)?;
    let wanted = executor.calculate(run, span, |calculator| GoalTest::of(&shortest.aim, calculator))?;
    let within =
        shortest.within.as_ref().map(|most| executor.count(run, most, "within", span)).transpose()?;
    let items = ItemList::of(executor, run, &shortest.items, MAX_SHORTEST_ITEMS)?;

    let monitor = run.monitor;
    let job = &mut ShortestJob::new(within, run.search_memory(), run.search_threads(), monitor);
    let way = monitor.with_cleanup(|| first_way(executor, run, &start, &wanted, &items, job, span));
    run.outcomes.search_nodes += job.states;
    let way = way.map_err(|failure| match (failure, monitor.check()) {
        (SearchFailure::Stopped(stop), _) | (_, Err(stop)) => run.fail(unfinished(stop, job), span),
        (SearchFailure::Error(error), Ok(())) if job.trail.is_empty() => error,
        (SearchFailure::Error(error), Ok(())) => {
            run.explain(error, span, &format!("after the items {}", items.spelled(&job.trail)))
        }
    })?;

    let sequence = way.as_deref().unwrap_or_default();
    for (place, &item) in sequence.iter().enumerate() {
        carry_out(executor, run, &items, item.into(), (place + 1, sequence.len()))?;
    }
    let found = way.as_ref().map(|way| (way.len(), items.spelled(way)));
    executor.announce(
        run,
        Event::Shortest(found.as_ref().map(|(length, order)| (*length, &order[..]))),
        span,
    )?;
    run.outcomes.order = Some(sequence.iter().map(|&item| items.name(item.into())).collect());
    items.release(run);
    deliver(executor, run, shortest.result.as_ref(), way.map_or(-1, |way| way.len() as i128), span)
}

/// Searches from both ends if the goal is a grid and the items are permutations, and else forwards.
fn first_way(
    executor: &mut Executor<'_>,
    run: &mut Run<'_>,
    start: &Grid,
    wanted: &GoalTest<'_>,
    items: &ItemList<'_>,
    job: &mut ShortestJob<'_>,
    span: Span,
) -> Result<Way, SearchFailure> {
    if let GoalTest::Picture(picture) = wanted
        && run.is_lazy()
        && job.within > 0
        && !picture.matches(start)
        && let Some(permutations) = items.permutations(run, start.shape, executor.current.sides)?
    {
        if picture.grid.shape != start.shape {
            return Ok(None);
        }
        let mut numbers = FxHashMap::default();
        let start = colours(start.values().map(Some), &mut numbers)?;
        let goal = colours(picture.values(), &mut numbers)?;
        return Ok(search::shortest_by_permutations(&start, &goal, &permutations, job)?);
    }
    let mut stepping = Stepping::new(run, items, wanted, span);
    let start = stepping.state_of(start);
    search::shortest_by_rules(&start, &mut stepping, job)
}

/// A number for each of `values`, the same for equal ones. `None` is a wildcard.
fn colours<'v>(
    values: impl ExactSizeIterator<Item = Option<Value<'v>>>,
    numbers: &mut FxHashMap<Value<'v>, Colour>,
) -> Result<Vec<Colour>, Stop> {
    let mut colours = room_for(values.len())?;
    for value in values {
        let next = numbers.len() as Colour;
        colours.push(value.map_or(ANY, |value| *numbers.entry(value.canonical()).or_insert(next)));
    }
    Ok(colours)
}

fn unfinished(stop: Stop, job: &ShortestJob<'_>) -> RunError {
    let proved = job.proved().map_or("nothing is proved".into(), |proved| format!("there is {proved} items"));
    match stop {
        Stop::OutOfMemory => RunError::NoRoomToSearch { proved, mebibytes: job.memory >> 20 },
        stop => RunError::Unfinished { stop, proved },
    }
}

/// Runs `item` on the current grid. To an observer it is one step, the `place.0`th of `place.1`.
fn carry_out(
    executor: &mut Executor<'_>,
    run: &mut Run<'_>,
    items: &ItemList<'_>,
    item: usize,
    place: (usize, usize),
) -> Result<(), Error> {
    if !executor.is_observed {
        return items.run(executor, run, item);
    }
    let span = items.span(item);
    let before = executor.board(run, span)?.share(run.monitor).map_err(Error::new)?;
    let plan = on_a_copy(run, before, |copy, run| {
        copy.current.start_log();
        items.run(copy, run, item)?;
        Ok(copy.current.log().filter(|_| copy.current.was_only_moved()).cloned())
    })?;
    executor.is_observed = false;
    let outcome = items.run(executor, run, item);
    executor.is_observed = true;
    outcome?;
    let (name, plan) = (items.title(item), plan.flatten());
    executor.announce(run, Event::Used { item: &name, place, plan: plan.as_ref() }, span)
}

pub fn group_size(
    executor: &mut Executor<'_>,
    run: &mut Run<'_>,
    block: &Block,
    span: Span,
) -> Result<(), Error> {
    let (shape, sides) = (executor.shape(run, span)?, executor.current.sides);
    let items = ItemList::of(executor, run, block, MOST_GENERATORS)?;
    let mut permutations: Vec<Permutation> = Vec::new();
    for item in 0..items.len() {
        let plan = items.plan(run, item, shape, sides)?;
        if plan.shape() != shape {
            let error = RunError::ItemChangesShape { item: item + 1, from: shape };
            return Err(run.fail_for(error, items.span(item), run.reader.origin_of_shape));
        }
        permutations.push(Arc::unwrap_or_clone(plan.permutation(run.monitor).map_err(Error::new)?));
    }
    items.release(run);
    let size =
        search::group_size(&permutations, run.search_memory(), run.monitor).map_err(|stop| match stop {
            Stop::OutOfMemory => run.fail(
                RunError::NoRoomToSearch {
                    proved: "the group is not counted".into(),
                    mebibytes: run.search_memory() >> 20,
                },
                span,
            ),
            stop => Error::new(stop),
        })?;
    let outcome = run.observer.print(Printed::Text(&format!("{size}\n")));
    run.printed(outcome, span)
}
