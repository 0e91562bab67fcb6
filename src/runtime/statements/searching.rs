//! `permute-min` and `permute-max`.

use std::sync::Arc;

use crate::base::diagnostic::Error;
use crate::base::source::Span;
use crate::engine::{Plan, Target};
use crate::grid::Permutation;
use crate::ir::{Destination, Expr, Search};
use crate::runtime::assigning::assign;
use crate::runtime::error::RunError;
use crate::runtime::executor::Executor;
use crate::runtime::items::Items;
use crate::runtime::machine::Machine;
use crate::runtime::observer::{Event, Printed, numbered};
use crate::runtime::planner::{Witness, record};
use crate::runtime::run::Run;
use crate::search::{self, Goal, MAX_ITEMS, Method, Solution};

/// For a search of up to this many items, an observer is shown every order.
const MOST_ITEMS_LISTED: usize = 4;

struct Item {
    plan: Plan,
    /// Its label, or else its number.
    name: Arc<str>,
    span: Span,
    /// All its moves, if there is an observer and they are few.
    witness: Option<Witness>,
}

pub fn search(
    executor: &mut Executor<'_>,
    run: &mut Run<'_>,
    search: &Search,
    span: Span,
) -> Result<(), Error> {
    let goal = Goal { extreme: search.extreme, lines: search.lines };
    let items = resolve_items(executor, run, search, span)?;
    let permutations = items.iter().map(|item| item.plan.permutation(run.monitor).map(Arc::unwrap_or_clone));
    let permutations = permutations.collect::<Result<Vec<_>, _>>().map_err(Error::new)?;
    let (best, orders) = best_order(executor, run, &permutations, goal, span)?;

    executor.announce(run, Event::Searched { best: &best, orders: &orders }, span)?;
    for &index in &best.order {
        carry_out(executor, run, &items[index], index + 1)?;
    }
    if executor.is_observed || run.observer.wants_results() {
        let sums = executor.settled_grid(run, span)?.line_sums(goal.lines).unwrap_or_default();
        let line = sums.iter().position(|&sum| sum == best.value).unwrap_or_default();
        executor.announce(run, Event::Won { goal, best: &best, line }, span)?;
    }
    run.outcomes.order = Some(best.order.iter().map(|&index| Arc::clone(&items[index].name)).collect());
    deliver(executor, run, search.result.as_ref(), best.value, span)
}

/// Prints the number that a search found, or gives it to `destination`.
pub fn deliver(
    executor: &mut Executor<'_>,
    run: &mut Run<'_>,
    destination: Option<&Destination>,
    number: i128,
    span: Span,
) -> Result<(), Error> {
    let Some(destination) = destination else {
        let outcome = run.observer.print(Printed::Text(&format!("{number}\n")));
        return run.printed(outcome, span);
    };
    let number = number
        .try_into()
        .map_err(|_| run.fail(RunError::Overflow { calculation: number.to_string() }, span))?;
    assign(executor, run, destination, &Expr::Number(number), span)
}

fn resolve_items(
    executor: &mut Executor<'_>,
    run: &mut Run<'_>,
    search: &Search,
    span: Span,
) -> Result<Vec<Item>, Error> {
    let (shape, mut resolved) = (executor.shape(run, span)?, Vec::new());
    for statement in &search.items.statements {
        let groups = Items::up_to(executor, run, statement, resolved.len(), MAX_ITEMS)?;
        for (items, index) in
            groups.iter().flat_map(|items| (0..items.count() as u64).map(move |index| (items, index)))
        {
            let (sides, witness) = (executor.current.sides, executor.is_observed.then(Vec::new));
            let (plan, witness) =
                record(run, shape, sides, witness, |planner, run| items.run(planner, run, index))?;
            let number = resolved.len() + 1;
            if plan.shape() != shape {
                let error = RunError::ItemChangesShape { item: number, from: shape };
                return Err(run.fail_for(error, statement.span, run.reader.origin_of_shape));
            }
            let name = items.label().cloned().unwrap_or_else(|| number.to_string().into());
            resolved.push(Item { plan, name, span: statement.span, witness });
        }
    }
    run.variables.grids.release_all(&search.items.own_grids);
    Ok(resolved)
}

/// The answer and, for an observer of a small search, every order.
fn best_order(
    executor: &mut Executor<'_>,
    run: &mut Run<'_>,
    items: &[Permutation],
    goal: Goal,
    span: Span,
) -> Result<(Solution, Vec<Solution>), Error> {
    let method = if run.is_lazy() { Method::Fast } else { Method::EveryOrder };
    let settings =
        search::OrderSettings { method, threads: run.search_threads(), memory: run.search_memory() };
    let monitor = run.monitor;
    let lists_orders = executor.is_observed && items.len() <= MOST_ITEMS_LISTED;
    let grid = executor.settled_grid(run, span)?;
    let found = monitor.with_cleanup(|| search::best_order(grid, items, goal, settings, monitor)).and_then(
        |outcome| {
            Ok((
                outcome,
                if lists_orders { search::every_order(grid, items, goal, monitor)? } else { Vec::new() },
            ))
        },
    );
    let (outcome, orders) = found.map_err(|error| run.fail(error, span))?;
    run.outcomes.search_nodes += outcome.nodes;
    match outcome.stopped {
        None => Ok((outcome.best, orders)),
        Some(stop) => {
            let Solution { value, order } = outcome.best;
            Err(run.fail(RunError::Unproven { stop, value, order: numbered(&order) }, span))
        }
    }
}

fn carry_out(
    executor: &mut Executor<'_>,
    run: &mut Run<'_>,
    item: &Item,
    number: usize,
) -> Result<(), Error> {
    let Some(witness) = &item.witness else {
        executor.perform(run, item.span, |target, monitor| item.plan.play(target, 1, monitor))?;
        return executor.announce(run, Event::Item { plan: &item.plan, item: number }, item.span);
    };
    witness.iter().try_for_each(|(step, span)| {
        executor.perform(run, *span, |target, monitor| target.apply(step, monitor))?;
        executor.announce(run, Event::Moved { step, item: Some(number) }, *span)
    })
}
