//! Works out what a block of moves alone comes to, and so folds a `repeat` at the same cost for any count.
//!
//! A plan stands for the block on every grid of its shape, which holds only if the block never looks
//! at a cell. The [`Planner`] has no grid to look at: all that it can do with its [`Target`] is to
//! ask for the shape and to hand it moves.

use std::rc::Rc;

use super::calculator::Sight;
use super::control::{Pass, allow_passes, before_pass};
use super::error::RunError;
use super::machine::Machine;
use super::memo::Key;
use super::run::Run;
use super::state::SideHistory;
use super::statements::reading::read;
use crate::base::diagnostic::Error;
use crate::base::source::Span;
use crate::engine::{Plan, Target};
use crate::grid::Shape;
use crate::ir::{Action, Repeat};
use crate::moves::Move;

/// An observer follows this many moves of a search item one by one; a longer item is one event.
const LONGEST_WITNESS: usize = 32;

/// The machine that notes moves down instead of carrying them out.
pub struct Planner<'a> {
    target: &'a mut dyn Target,
    sides: SideHistory,
    /// For an observer: the first moves, with their statements.
    pub witness: Option<Vec<(Move, Span)>>,
}

impl<'a> Planner<'a> {
    pub fn new(target: &'a mut dyn Target, sides: SideHistory) -> Self {
        Self { target, sides, witness: None }
    }
}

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

    fn moves_followed(&self) -> Option<u128> {
        self.witness
            .as_ref()
            .map(Vec::len)
            .filter(|&count| count < LONGEST_WITNESS)
            .map(|count| count as u128)
    }

    fn moved(&mut self, _run: &mut Run<'_>, step: &Move, span: Span) -> Result<(), Error> {
        if let Some(witness) = self.witness.as_mut().filter(|witness| witness.len() < LONGEST_WITNESS) {
            witness.push((*step, span));
        }
        Ok(())
    }

    fn act(&mut self, run: &mut Run<'_>, action: &Action, span: Span) -> Result<(), Error> {
        match action {
            Action::Repeat(repeated) => repeat(self, run, repeated, span),
            Action::Read(numbers) => read(self, run, numbers, span),
            _ => Err(run.fail(RunError::NotAMove, span)),
        }
    }
}

/// What `body`, which is moves alone, does to a grid of shape `shape`.
pub fn plan<'a>(
    run: &mut Run<'a>,
    shape: Shape,
    sides: SideHistory,
    body: impl FnOnce(&mut Planner<'_>, &mut Run<'a>) -> Result<(), Error>,
) -> Result<Plan, Error> {
    let mut plan = Plan::new(shape);
    body(&mut Planner::new(&mut plan, sides), run)?;
    plan.compact(run.monitor).map_err(Error::new)?;
    Ok(plan)
}

pub fn repeat(
    machine: &mut impl Machine,
    run: &mut Run<'_>,
    repeat: &Repeat,
    span: Span,
) -> Result<(), Error> {
    let total = machine.count(run, &repeat.count, "repeat", span)?;
    let mut next = Pass { body: &repeat.body, span, number: 0, total };
    if !repeat.body.effects.is_moves_alone() || !run.is_lazy() || total == 1 {
        return (0..allow_passes(run, total.into(), span)?).try_for_each(|number| {
            before_pass(run, number, total)?;
            Pass { number, ..next }.run(machine, run)
        });
    }
    // Passes run one by one for an observer, and to find out whether the body needs a grid.
    while next.number < total && (machine.moves_followed().is_some() || machine.sight().shape().is_none()) {
        let before = machine.moves_followed();
        next.run(machine, run)?;
        next.number += 1;
        if machine.moves_followed() == before {
            break;
        }
    }
    match machine.sight().shape() {
        Some(shape) if next.number < total => fold(machine, run, next, shape),
        _ => Ok(()),
    }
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
    let values = pass.body.free.iter().map(|&slot| run.variables.get(slot)).collect();
    let key = Key { block: pass.span, shape, values };
    if let Some(plan) = run.memo.get(&key) {
        return Ok(plan);
    }
    let plan = Rc::new(plan(run, shape, sides, |planner, run| pass.run(planner, run))?);
    run.memo.insert(key, Rc::clone(&plan));
    Ok(plan)
}
