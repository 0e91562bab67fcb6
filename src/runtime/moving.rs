//! Checks moves against the shape, and hands them to a machine's target.

use super::error::RunError;
use super::machine::Machine;
use super::observer::Event;
use super::run::Run;
use super::shortcuts;
use crate::base::diagnostic::Error;
use crate::base::source::Span;
use crate::engine::Plan;
use crate::grid::{Position, Shape};
use crate::ir::{Cycle, Expr, Form, GridRef, ShortMove, Slot, Statement};
use crate::moves::{Count, Heading, Kind, Request, Scope, Subject, Symmetry};

/// Works the numbers of `request` out, and makes the move.
#[inline(always)]
pub fn calculated_move(
    machine: &mut impl Machine,
    run: &mut Run<'_>,
    request: &Request<Expr>,
    span: Span,
) -> Result<(), Error> {
    if let Some(heading) = unchecked_shift(machine, run, request)
        && let Count::By(steps) = &request.count
        && let Some(steps) = shortcuts::integer(machine, run, steps)
    {
        return shift(machine, run, heading, steps, span);
    }
    calculate_and_make(machine, run, request, span)
}

#[inline(never)]
fn calculate_and_make(
    machine: &mut impl Machine,
    run: &mut Run<'_>,
    request: &Request<Expr>,
    span: Span,
) -> Result<(), Error> {
    let numbers = match request.try_map(|number| shortcuts::integer(machine, run, number).ok_or(())) {
        Ok(numbers) => numbers,
        Err(()) => request.try_map(|number| machine.integer(run, number, span))?,
    };
    make_move(machine, run, &numbers, || request.numbers().into_iter().flat_map(Expr::names).collect(), span)
}

/// `names` gives those that the numbers of `request` came from.
#[inline(always)]
pub fn make_move(
    machine: &mut impl Machine,
    run: &mut Run<'_>,
    request: &Request<i64>,
    names: impl FnOnce() -> Vec<Slot>,
    span: Span,
) -> Result<(), Error> {
    match (unchecked_shift(machine, run, request), request.count.steps()) {
        (Some(heading), Ok(steps)) => shift(machine, run, heading, steps, span),
        _ => check_and_make(machine, run, request, names, span),
    }
}

/// The heading of `request`, if it shifts the whole grid and nobody follows it. That fits any shape,
/// and costs less to make than to check.
#[inline(always)]
fn unchecked_shift<N>(machine: &impl Machine, run: &Run<'_>, request: &Request<N>) -> Option<Heading> {
    let Request { kind: Kind::Shift(heading), subject: Subject::Grid, scope: Scope::Whole, .. } = *request
    else {
        return None;
    };
    (run.is_lazy() && machine.events_followed().is_none()).then_some(heading)
}

#[inline(always)]
fn shift(
    machine: &mut impl Machine,
    run: &mut Run<'_>,
    heading: Heading,
    steps: i64,
    span: Span,
) -> Result<(), Error> {
    machine.target(run, span)?.apply_shift(heading, steps, run.monitor).map_err(Error::new)
}

#[inline(never)]
fn check_and_make(
    machine: &mut impl Machine,
    run: &mut Run<'_>,
    request: &Request<i64>,
    names: impl FnOnce() -> Vec<Slot>,
    span: Span,
) -> Result<(), Error> {
    // The move stays where it was built: copying it at once would stall for as long as a shift takes.
    match request.check(machine.shape(run, span)?) {
        Ok(ref step) => {
            machine.perform(run, span, |target, monitor| target.apply(step, monitor))?;
            machine.tell(run, Event::Moved { step, item: None }, span)
        }
        Err(error) => Err(machine.misfit(run, error, names(), span)),
    }
}

/// Runs the whole-grid flips, turns and quads that `statements` start with as one symmetry, and
/// returns how many that was. It leaves one that does not fit for [`make_move`], its plain twin, to report.
#[inline]
pub fn fold_symmetries(
    machine: &mut impl Machine,
    run: &mut Run<'_>,
    statements: &[Statement],
) -> Result<usize, Error> {
    /// A longer run is taken in parts, with a look out for a stop between them.
    const LONGEST_RUN: usize = 1 << 16;
    let symmetry_of = |statement: &Statement| match statement.form {
        Form::Short(ShortMove::Whole { symmetry, .. }) => symmetry,
        _ => None,
    };
    if symmetry_of(&statements[0]).is_none() || machine.events_followed().is_some() || !run.is_lazy() {
        return Ok(0);
    }
    let allows_quads = Shape::square(2).divides(machine.shape(run, statements[0].span)?);
    let symmetries = statements.iter().take(LONGEST_RUN).map_while(symmetry_of);
    let (mut sum, mut count, mut last_swap) = (Symmetry::IDENTITY, 0, 0);
    for symmetry in symmetries.take_while(|symmetry| allows_quads || symmetry.quads() == 0) {
        last_swap = if symmetry.orientation().transposed { count } else { last_swap };
        (sum, count) = (sum.then(symmetry), count + 1);
    }
    machine.perform(run, statements[last_swap].span, |target, monitor| {
        target.apply_symmetry(sum, count as u128, monitor)
    })?;
    Ok(count)
}

pub fn cycle(machine: &mut impl Machine, run: &mut Run<'_>, cycle: &Cycle, span: Span) -> Result<(), Error> {
    let names = || cycle.cells.iter().flatten().flat_map(Expr::names);
    let cells: Vec<Position> = machine.calculate(run, span, |calculator| {
        let cells = cycle.cells.iter().map(|[row, col]| {
            let (row, col) = (calculator.integer(row)?, calculator.integer(col)?);
            calculator.position(GridRef::Current, row, Some(col)).map_err(|fault| fault.using(names()))
        });
        cells.collect()
    })?;
    let mut sorted = cells.clone();
    sorted.sort_unstable_by_key(|cell| (cell.row, cell.col));
    if let Some(&[cell, _]) = sorted.array_windows().find(|[one, next]| one == next) {
        return Err(run.fail_for(RunError::CellTwice { cell }, span, run.reader.origin_of(names())));
    }
    let plan = Plan::of_cycle(machine.shape(run, span)?, &cells, machine.integer(run, &cycle.steps, span)?);
    play(machine, run, &plan, span)
}

/// Carries out `plan`, which is all that the statement at `span` does.
pub fn play(machine: &mut impl Machine, run: &mut Run<'_>, plan: &Plan, span: Span) -> Result<(), Error> {
    machine.perform(run, span, |target, monitor| plan.play(target, 1, monitor))?;
    machine.tell(run, Event::Played(plan), span)
}
