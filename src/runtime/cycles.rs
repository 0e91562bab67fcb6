//! Runs a `repeat` that is no one permutation, and skips whole cycles once its state comes back.
//!
//! The state is the shape, the variables that the body assigns to and, unless the body is blind to
//! them, the cells. It is kept after 4, 8, 16, ... passes and compared after each, as in Brent's method.
//! The plain twin is running every pass, as `--eager` does.

use std::sync::Arc;
use std::time::Duration;

use super::calculator::Calculated;
use super::control::{MAX_PASSES, Pass, Passes, until_break};
use super::error::RunError;
use super::machine::{Exit, Flow, Machine};
use super::run::Run;
use super::variables::Scalar;
use crate::base::diagnostic::Error;
use crate::base::monitor::{Monitor, Stop};
use crate::base::source::Span;
use crate::engine::{Board, Target};
use crate::grid::{Grid, Position, Shape};
use crate::ir::{Block, Effects, GridRef};

/// A loop that is too long to run must be in a cycle after this many passes, and in one no longer than that.
const PATIENCE: u64 = 1_000_000;
/// To copy this many cells costs about as much as a few passes do.
const FEW_CELLS: usize = 4096;

/// Passes that leave the state as they found it, and are to be done `times` times over.
#[derive(Clone, Copy)]
pub struct Cycles<'a> {
    first: Pass<'a>,
    length: u64,
    pub times: u64,
}

impl Cycles<'_> {
    pub fn span(self) -> Span {
        self.first.span
    }

    pub fn run_one(self, machine: &mut impl Machine, run: &mut Run<'_>) -> Flow {
        run_passes(machine, run, self.first, self.length)
    }
}

/// Runs `first` and the passes after it. `run_cycles` has the effect of the cycles that it is given.
pub fn repeat<'r, M: Machine>(
    machine: &mut M,
    run: &mut Run<'r>,
    first: Pass<'_>,
    run_cycles: impl FnOnce(&mut M, &mut Run<'r>, Cycles<'_>) -> Flow,
) -> Flow {
    let all_passes = || {
        if !Effects::QUIET.contains(first.body.effects) || !run.is_lazy() {
            return run_passes(machine, run, first, first.total);
        }
        let Some((mut next, length)) = run_to_cycle(machine, run, first)? else { return Ok(()) };
        let times = (next.total - next.number) / length;
        if times > 0 {
            run_cycles(machine, run, Cycles { first: next, length, times })?;
        }
        next.number += times * length;
        run_passes(machine, run, next, next.total - next.number)
    };
    until_break(all_passes())
}

fn run_passes(machine: &mut impl Machine, run: &mut Run<'_>, first: Pass<'_>, count: u64) -> Flow {
    let passes =
        Passes::allow(run, count.into(), first.body.effects.intersects(Effects::LEAVES), first.span)?;
    (0..count).try_for_each(|done| {
        passes.before(run, done)?;
        Pass { number: first.number + done, ..first }.run(machine, run)
    })
}

/// Runs passes until the state is one that it was before. Returns the next pass, and how many ago that was.
fn run_to_cycle<'a>(
    machine: &mut impl Machine,
    run: &mut Run<'_>,
    mut next: Pass<'a>,
) -> Result<Option<(Pass<'a>, u64)>, Exit> {
    let (passes, is_too_long) =
        (Passes::allow(run, next.total.into(), true, next.span)?, next.total > MAX_PASSES);
    let (mut kept, mut started) = (None::<Snapshot>, None);
    while next.number < next.total {
        passes.before(run, next.number)?;
        next.run(machine, run)?;
        next.number += 1;
        let done = next.number;
        if let Some(kept) = &mut kept
            && kept.is_now(machine, run, next)?
        {
            return Ok(Some((next, done - kept.passes)));
        }
        if is_too_long && done == 2 * PATIENCE {
            return Err(run.fail(RunError::NoCycle { passes: next.total }, next.span).into());
        }
        let is_due = done.is_power_of_two() && done <= next.total / 4 && !(is_too_long && done > PATIENCE);
        if is_due && is_worth_a_snapshot(machine, run, next, &mut started) || done == PATIENCE {
            kept = Some(Snapshot::take(machine, run, next)?);
        }
    }
    Ok(None)
}

/// Whether the passes before `next` have cost about as much as a copy of the state's grids would.
/// This picks the moment of a snapshot, and changes no result.
fn is_worth_a_snapshot(
    machine: &mut impl Machine,
    run: &mut Run<'_>,
    next: Pass<'_>,
    started: &mut Option<Duration>,
) -> bool {
    let grids = grids_of(run, next.body);
    let area_of = |grid: GridRef| match grid {
        GridRef::Current => machine.sight().shape().map_or(0, Shape::area),
        GridRef::Named(slot) => run.variables.grids.board(slot).shape().area(),
    };
    let cells: usize = grids.into_iter().map(area_of).sum();
    if cells <= FEW_CELLS.max(16 * next.number as usize) {
        return next.number >= 4;
    }
    let now = run.host.now();
    now - *started.get_or_insert(now) >= Duration::from_nanos(cells as u64)
}

/// The grids in the state of `body`.
fn grids_of(run: &Run<'_>, body: &Block) -> Vec<GridRef> {
    let current = (!Effects::BLIND.contains(body.effects)).then_some(GridRef::Current);
    let named = body.assigned.iter().filter(|&&slot| run.variables.grids.holds(slot));
    current.into_iter().chain(named.map(|&slot| GridRef::Named(slot))).collect()
}

/// The state after some passes.
struct Snapshot {
    passes: u64,
    shape: Option<Shape>,
    /// A cycle is not skipped while somebody follows events in it.
    events: Option<u128>,
    values: Vec<Scalar>,
    grids: Vec<KeptGrid>,
}

struct KeptGrid {
    of: GridRef,
    grid: Arc<Grid>,
    /// Where the last comparison found a difference. The next starts there, and mostly ends there.
    differed_at: Position,
}

impl Snapshot {
    fn take(machine: &mut impl Machine, run: &mut Run<'_>, next: Pass<'_>) -> Result<Self, Error> {
        let (shape, monitor, grids) = (machine.sight().shape(), run.monitor, grids_of(run, next.body));
        let grids = machine.calculate(run, next.span, |calculator| {
            let present = grids.iter().copied().filter(|&grid| grid != GridRef::Current || shape.is_some());
            let keep = |of: GridRef| -> Calculated<_> {
                Ok(KeptGrid {
                    of,
                    grid: calculator.board(of)?.0.share(monitor)?,
                    differed_at: Position::new(0, 0),
                })
            };
            present.map(keep).collect()
        })?;
        let values = next.body.assigned.iter().map(|&slot| run.variables.get(slot)).collect();
        Ok(Self { passes: next.number, shape, events: machine.events_followed(), values, grids })
    }

    fn is_now(
        &mut self,
        machine: &mut impl Machine,
        run: &mut Run<'_>,
        next: Pass<'_>,
    ) -> Result<bool, Error> {
        let values = next.body.assigned.iter().map(|&slot| run.variables.get(slot));
        if !values.eq(self.values.iter().copied())
            || machine.sight().shape() != self.shape
            || machine.events_followed().is_some_and(|events| Some(events) != self.events)
        {
            return Ok(false);
        }
        let monitor = run.monitor;
        machine.calculate(run, next.span, |calculator| {
            for kept in &mut self.grids {
                if !kept.is_same_as(calculator.board(kept.of)?.0, monitor)? {
                    return Ok(false);
                }
            }
            Ok(true)
        })
    }
}

impl KeptGrid {
    fn is_same_as(&mut self, board: &mut Board, monitor: &Monitor) -> Result<bool, Stop> {
        let (shape, at) = (self.grid.shape, &mut self.differed_at);
        if (board.shape(), board.spacing()) != (shape, self.grid.spacing) {
            return Ok(false);
        }
        for _ in 0..shape.area() {
            let cell = board.cell(*at, monitor)?;
            if board.palette().value(cell) != self.grid.value_at(*at) {
                return Ok(false);
            }
            at.col += 1;
            if at.col == shape.cols {
                monitor.check()?;
                *at = Position::new((at.row + 1) % shape.rows, 0);
            }
        }
        Ok(true)
    }
}
