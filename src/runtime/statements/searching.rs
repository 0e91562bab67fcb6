//! `permute-min` and `permute-max`.

use std::sync::Arc;

use crate::base::diagnostic::Error;
use crate::base::source::Span;
use crate::engine::{Board, Evaluator, Plan, Target};
use crate::grid::{Grid, Permutation, Shape};
use crate::ir::Search;
use crate::moves::Move;
use crate::runtime::control::Items;
use crate::runtime::error::RunError;
use crate::runtime::executor::Executor;
use crate::runtime::machine::Machine;
use crate::runtime::observer::{Event, Printed, numbered};
use crate::runtime::planner::Planner;
use crate::runtime::run::Run;
use crate::search::{self, Goal, MAX_ITEMS, Method, Solution};

/// For a search of up to this many items, an observer is shown every order.
const MOST_ITEMS_LISTED: usize = 4;

struct Item {
    plan: Plan,
    span: Span,
    /// All its moves, if there is an observer and they are few.
    witness: Option<Vec<(Move, Span)>>,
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
    run.observer.print(Printed::Text(&format!("{}\n", best.value)))?;
    run.outcomes.order = Some(best.order);
    Ok(())
}

fn resolve_items(
    executor: &mut Executor<'_>,
    run: &mut Run<'_>,
    search: &Search,
    span: Span,
) -> Result<Vec<Item>, Error> {
    let (shape, mut resolved) = (executor.shape(run, span)?, Vec::new());
    for statement in &search.items.statements {
        let Some(items) = Items::of(executor, run, statement)? else { continue };
        let count = resolved.len() as u128 + items.count();
        if count > MAX_ITEMS as u128 {
            return Err(run.fail_for(
                RunError::TooManyItems { count },
                statement.span,
                run.reader.origin_of(items.names()),
            ));
        }
        for index in 0..items.count() as u64 {
            let item = resolve_item(executor, run, items, index, shape, statement.span)?;
            if item.plan.shape() != shape {
                let error = RunError::ItemChangesShape { item: resolved.len() + 1, from: shape };
                return Err(run.fail_for(error, statement.span, run.reader.origin_of_shape));
            }
            resolved.push(item);
        }
    }
    Ok(resolved)
}

fn resolve_item(
    executor: &mut Executor<'_>,
    run: &mut Run<'_>,
    items: Items<'_>,
    index: u64,
    shape: Shape,
    span: Span,
) -> Result<Item, Error> {
    let record = |target: &mut dyn Target, run: &mut Run<'_>| {
        let mut planner = Planner::new(target, executor.current.sides);
        planner.witness = executor.is_observed.then(Vec::new);
        items.run(&mut planner, run, index).map(|()| planner.witness)
    };
    let (witness, plan) = if run.is_lazy() {
        let mut plan = Plan::new(shape);
        (record(&mut plan, run)?, plan)
    } else {
        // The plain twin: the moves are carried out on a numbered grid.
        let mut scratch = Board::new(Grid::numbered(shape), Evaluator::Eager);
        (record(&mut scratch, run)?, scratch.into_plan(shape, run.monitor).map_err(Error::new)?)
    };
    Ok(Item { witness: witness.filter(|moves| moves.len() as u128 == plan.moves()), plan, span })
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
    let cores = executor.host.cores();
    let threads = Some(run.settings.threads.map_or(cores, |wanted| wanted.min(cores)));
    let (settings, monitor) = (search::Settings { method, threads }, run.monitor);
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
