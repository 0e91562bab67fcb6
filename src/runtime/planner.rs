//! Works out what a block of moves alone comes to, and so folds a `repeat` at the same cost for any count.
//!
//! A plan stands for the block on every grid of its shape, which holds only if the block never looks
//! at a cell. The [`Planner`] has no grid to look at: all that it can do with its [`Target`] is to
//! ask for the shape and to hand it moves.

use std::rc::Rc;

use super::calculator::Sight;
use super::control::{Pass, block};
use super::cycles::{self, Cycles};
use super::error::RunError;
use super::machine::{Exit, Flow, Machine};
use super::memo::Key;
use super::moving::play;
use super::observer::Event;
use super::run::Run;
use super::state::SideHistory;
use super::statements::reading::read;
use crate::base::diagnostic::Error;
use crate::base::source::Span;
use crate::engine::{Board, Evaluator, Plan, Target};
use crate::grid::{Grid, Shape};
use crate::ir::{Action, Block, Repeat};
use crate::moves::Move;

/// An observer follows this many moves of a search item one by one; a longer item is one event.
const LONGEST_WITNESS: usize = 32;

/// The machine that notes moves down instead of carrying them out.
pub struct Planner<'a> {
    target: &'a mut dyn Target,
    sides: SideHistory,
    /// For an observer: the first moves, with their statements.
    witness: Option<Witness>,
}

/// Moves, with their statements.
pub type Witness = Vec<(Move, Span)>;

impl Machine for Planner<'_> {
    fn sight(&mut self) -> Sight<'_> {
        Sight::Shape(self.target.shape())
    }

    fn target(&mut self, _run: &mut Run<'_>, _span: Span) -> Result<&mut dyn Target, Error> {
        Ok(self.target)
    }

    fn sides(&mut self) -> &mut SideHistory {
        &mut self.sides
    }

    fn events_followed(&self) -> Option<u128> {
        self.witness
            .as_ref()
            .map(Vec::len)
            .filter(|&count| count < LONGEST_WITNESS)
            .map(|count| count as u128)
    }

    fn tell(&mut self, _run: &mut Run<'_>, event: Event<'_>, span: Span) -> Result<(), Error> {
        if let Event::Moved { step, .. } = event
            && let Some(witness) = self.witness.as_mut().filter(|witness| witness.len() < LONGEST_WITNESS)
        {
            witness.push((*step, span));
        }
        Ok(())
    }

    fn act(&mut self, run: &mut Run<'_>, action: &Action, span: Span) -> Flow {
        match action {
            Action::Repeat(repeated) => repeat(self, run, repeated, span),
            Action::Inverse(body) => Ok(inverse(self, run, body, span)?),
            Action::Read(numbers) => Ok(read(self, run, numbers, span)?),
            _ => Err(run.fail(RunError::NotAMove, span).into()),
        }
    }
}

/// What `body`, which is moves alone, does to a grid of shape `shape`.
pub fn plan<'a>(
    run: &mut Run<'a>,
    shape: Shape,
    sides: SideHistory,
    body: impl FnOnce(&mut Planner<'_>, &mut Run<'a>) -> Flow,
) -> Result<Plan, Error> {
    let (mut plan, _) = record(run, shape, sides, None, body)?;
    plan.compact(run.monitor).map_err(Error::new)?;
    Ok(plan)
}

/// [`plan`] as it was recorded. If there is a `witness`, it comes back with all the moves, or not at all.
pub fn record<'a>(
    run: &mut Run<'a>,
    shape: Shape,
    sides: SideHistory,
    witness: Option<Witness>,
    body: impl FnOnce(&mut Planner<'_>, &mut Run<'a>) -> Flow,
) -> Result<(Plan, Option<Witness>), Error> {
    let record_on = |target: &mut dyn Target, run: &mut Run<'a>| {
        let mut planner = Planner { target, sides, witness };
        body(&mut planner, run).or_else(Exit::into_result).map(|()| planner.witness)
    };
    let (witness, plan) = if run.is_lazy() {
        let mut plan = Plan::new(shape);
        (record_on(&mut plan, run)?, plan)
    } else {
        // The plain twin: the moves are carried out on a numbered grid.
        let mut scratch = Board::new(Grid::numbered(shape), Evaluator::Eager);
        (record_on(&mut scratch, run)?, scratch.into_plan(shape, run.monitor).map_err(Error::new)?)
    };
    let witness = witness.filter(|moves| moves.len() as u128 == plan.moves());
    Ok((plan, witness))
}

pub fn inverse(machine: &mut impl Machine, run: &mut Run<'_>, body: &Block, span: Span) -> Result<(), Error> {
    let shape = machine.shape(run, span)?;
    let forwards = plan(run, shape, *machine.sides(), |planner, run| block(planner, run, body))?;
    if forwards.shape() != shape {
        return Err(run.fail_for(
            RunError::InverseChangesShape { from: shape },
            span,
            run.reader.origin_of_shape,
        ));
    }
    let backwards = forwards.inverse(run.monitor).map_err(Error::new)?;
    play(machine, run, &backwards, span)
}

/// Runs a `repeat` whose body is blind to the cells of the current grid.
pub fn repeat(machine: &mut impl Machine, run: &mut Run<'_>, repeat: &Repeat, span: Span) -> Flow {
    let total = machine.count(run, &repeat.count, "repeat", span)?;
    let mut next = Pass { body: &repeat.body, span, number: 0, total };
    if !repeat.body.effects.is_moves_alone() || !run.is_lazy() || total == 1 {
        return cycles::repeat(machine, run, next, fold_cycles);
    }
    // Passes run one by one for an observer, and to find out whether the body needs a grid.
    while next.number < total && (machine.events_followed().is_some() || machine.sight().shape().is_none()) {
        let before = machine.events_followed();
        next.run(machine, run)?;
        next.number += 1;
        if machine.events_followed() == before {
            break;
        }
    }
    match machine.sight().shape() {
        Some(shape) if next.number < total => Ok(fold(machine, run, next, shape)?),
        _ => Ok(()),
    }
}

/// The variables and the shape come back after each of `cycles`, so each makes the same moves.
fn fold_cycles(machine: &mut impl Machine, run: &mut Run<'_>, cycles: Cycles<'_>) -> Flow {
    let Some(shape) = machine.sight().shape() else { return Ok(()) };
    let cycle = plan(run, shape, *machine.sides(), |planner, run| cycles.run_one(planner, run))?;
    Ok(machine.perform(run, cycles.span(), |target, monitor| cycle.play(target, cycles.times, monitor))?)
}

/// Runs `next` and the passes after it. A body leaves the shape as it is or swaps its sides, so
/// after at most one pass the rest come round in ones or in twos.
fn fold(machine: &mut impl Machine, run: &mut Run<'_>, next: Pass<'_>, start: Shape) -> Result<(), Error> {
    let (left, sides) = (next.total - next.number, *machine.sides());
    let first = plan_of_pass(run, next, start, sides)?;
    if first.shape() == start || left == 1 {
        return machine.perform(run, next.span, |target, monitor| first.play(target, left, monitor));
    }
    let swapped = SideHistory { last_swap: Some(next.span), ..sides };
    let second = plan_of_pass(run, Pass { number: next.number + 1, ..next }, first.shape(), swapped)?;
    machine.perform(run, next.span, |target, monitor| {
        if second.shape() != start {
            first.play(target, 1, monitor)?;
            return second.play(target, left - 1, monitor);
        }
        let mut both = Plan::clone(&first);
        second.play(&mut both, 1, monitor)?;
        both.play(target, left / 2, monitor)?;
        first.play(target, left % 2, monitor)
    })
}

fn plan_of_pass(
    run: &mut Run<'_>,
    pass: Pass<'_>,
    shape: Shape,
    sides: SideHistory,
) -> Result<Rc<Plan>, Error> {
    let values = pass.body.free.iter().map(|&slot| run.variables.fingerprint(slot)).collect();
    let key = Key { block: pass.span, shape, values };
    if let Some(plan) = run.memo.get(&key) {
        return Ok(plan);
    }
    let plan = Rc::new(plan(run, shape, sides, |planner, run| pass.run(planner, run))?);
    run.memo.insert(key, Rc::clone(&plan));
    Ok(plan)
}
