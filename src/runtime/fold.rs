//! Works out what a block of moves alone comes to, and so folds a `repeat` at the same cost for any count.
//!
//! The machine runs the block's own code, with a plan in the place of the grid.

use std::rc::Rc;

use super::cycles::Repetition;
use super::interpreter::Interpreter;
use super::memo::PlanKey;
use crate::base::source::Span;
use crate::engine::{Plan, Target};
use crate::grid::Shape;
use crate::vm::{Flow, MoveWitness, Operand, Planner, RepeatBody, Routine, RunError, SideHistory};

/// Under so many routines, which only recursion gets to, a `repeat` runs every pass.
const MOST_FOLDING_DEPTH: usize = 220;

impl Interpreter<'_> {
    /// What `body`, which is moves alone, does to a grid of shape `shape`.
    pub fn plan(
        &mut self,
        shape: Shape,
        sides: SideHistory,
        body: impl FnOnce(&mut Self) -> Flow,
    ) -> Flow<Plan> {
        let (mut plan, _) = self.record(shape, sides, false, body)?;
        plan.compact(self.machine.monitor)?;
        Ok(plan)
    }

    /// [`Self::plan`] as it was recorded and, if it `is_witnessed` and they are few, all its moves.
    pub fn record(
        &mut self,
        shape: Shape,
        sides: SideHistory,
        is_witnessed: bool,
        body: impl FnOnce(&mut Self) -> Flow,
    ) -> Flow<(Plan, Option<MoveWitness>)> {
        let planner = Planner::new(shape, sides, self.environment.settings.evaluator, is_witnessed);
        let (planner, flow) = self.with_planner(planner, body);
        flow?;
        Ok(planner.finish(self.machine.monitor)?)
    }

    pub fn with_planner<T>(
        &mut self,
        planner: Planner,
        work: impl FnOnce(&mut Self) -> T,
    ) -> (Box<Planner>, T) {
        let outer = self.machine.planner.replace(Box::new(planner));
        let outcome = work(self);
        let planner = std::mem::replace(&mut self.machine.planner, outer);
        (planner.expect("whatever takes a planner away puts it back"), outcome)
    }

    pub fn inverse(&mut self, body: Routine, span: Span) -> Flow {
        let (shape, sides) = (self.need_grid(span)?, *self.machine.sides());
        let forwards = self.plan(shape, sides, |this| this.run_routine(body))?;
        if forwards.shape() != shape {
            return Err(self.blame_shape(RunError::InverseChangesShape { from: shape }, span).into());
        }
        self.play(&forwards.inverse(self.machine.monitor)?, span)
    }

    pub fn repeat(&mut self, count: &Operand, body: &RepeatBody, span: Span) -> Flow {
        let repetition = Repetition { body, span, total: self.machine.count(count, "repeat")? };
        if self.open_routines > MOST_FOLDING_DEPTH {
            return self.repeat_in_place(repetition);
        }
        if !body.summary.effects.is_moves_alone() || !self.machine.is_lazy() || repetition.total == 1 {
            return self.repeat_to_a_cycle(repetition);
        }
        // Passes run one by one for an observer, and to find out whether the body needs a grid.
        let mut done = 0;
        while done < repetition.total
            && (self.events_followed().is_some() || self.machine.current_shape().is_none())
        {
            let before = self.events_followed();
            self.run_passes(repetition, done..done + 1)?;
            done += 1;
            if self.events_followed() == before {
                break;
            }
        }
        match self.machine.current_shape() {
            Some(shape) if done < repetition.total => self.fold(repetition, done, shape),
            _ => Ok(()),
        }
    }

    /// Runs the passes after the first `done`. A body leaves the shape as it is or swaps its sides, so
    /// after at most one pass the rest come round in ones or in twos.
    fn fold(&mut self, repetition: Repetition<'_>, done: u64, start: Shape) -> Flow {
        let (left, span, sides) = (repetition.total - done, repetition.span, *self.machine.sides());
        let first = self.plan_of_pass(repetition, done, start, sides)?;
        if first.shape() == start || left == 1 {
            return self.move_cells(span, |target, monitor| first.play(target, left, monitor));
        }
        let swapped = SideHistory { last_swap: Some(span), ..sides };
        let second = self.plan_of_pass(repetition, done + 1, first.shape(), swapped)?;
        self.move_cells(span, |target, monitor| {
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
        &mut self,
        repetition: Repetition<'_>,
        pass: u64,
        shape: Shape,
        sides: SideHistory,
    ) -> Flow<Rc<Plan>> {
        let variables = &self.machine.state.variables;
        let values =
            repetition.body.summary.free.iter().map(|&variable| variables.fingerprint(variable)).collect();
        let key = PlanKey { block: repetition.span, shape, values };
        if let Some(plan) = self.memo.get(&key) {
            return Ok(plan);
        }
        let plan = Rc::new(self.plan(shape, sides, |this| this.run_passes(repetition, pass..pass + 1))?);
        self.memo.insert(key, Rc::clone(&plan));
        Ok(plan)
    }
}
